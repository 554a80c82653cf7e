// Writing on a worksheet. A place with few values goes through them as it is tapped, and a drag repeats the first
// change. A cell with more values is selected, and then filled from the pad or the keyboard.

import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { distance, least } from "../board/geometry";
import type { Scene } from "../board/Picture";
import type { Touches } from "../board/Surface";
import type { At, Mark, Point, SheetUnknown } from "../engine/protocol";
import { advance, entryKey, plus, position, without } from "../state/position";
import { words } from "../words";
import { distanceTo, isCross, swept, type Target, targetsOf } from "./places";

/** Keys that are typed within this time make one value, such as 12. */
const TYPING_MS = 900;

export function markAt(unknown: SheetUnknown, cells: At[]): Mark | undefined {
  const key = entryKey({ unknown: unknown.name, cells });
  return position.value.entries.find((entry) => entryKey(entry) === key)?.value;
}

export function write(unknown: SheetUnknown, cells: At[], value: Mark | undefined) {
  if (markAt(unknown, cells) === value) return;
  const entries = [{ unknown: unknown.name, cells, value: value ?? 0 }];
  advance((value === undefined ? without : plus)(position.value, { entries }));
}

/** The order in which taps go through the values: a cross comes last. Null if there are too many. */
export function cycleOf({ on, values }: SheetUnknown): (Mark | undefined)[] | null {
  if (!values || values.length > (on === "cells" ? 2 : 3)) return null;
  return [undefined, ...values.filter((mark) => !isCross(on, mark)), ...values.filter((mark) => isCross(on, mark))];
}

export function typedMark({ values }: SheetUnknown, text: string): Mark | undefined {
  if (!values) return /^-?\d{1,15}$/.test(text) ? Number(text) : undefined;
  return (
    values.find((mark) => String(mark) === text) ??
    values.find((mark) => String(mark).toLowerCase() === text.toLowerCase())
  );
}

export function usePen({ board, layout }: Scene, unknown: SheetUnknown | undefined) {
  const targets = useMemo(() => (unknown ? targetsOf(board, layout, unknown) : []), [board, layout, unknown]);
  const chosen = useSignal<Point | null>(null);
  const stroke = useRef<{ last: Point; crosses: boolean; ink?: { value: Mark | undefined } } | null>(null);
  const typed = useRef({ text: "", at: 0, target: undefined as Target | undefined });
  if (!unknown) return null;

  const cycle = cycleOf(unknown);
  const targetAt = (point: Point) => {
    const nearest = least(targets, ({ span }) => distanceTo(span, point));
    return nearest && distanceTo(nearest.span, point) < (unknown.on === "cells" ? 0.62 : 0.52) * layout.unit
      ? nearest
      : undefined;
  };

  const nextMark = ({ cells }: Target, crosses: boolean) => {
    const [now, cross] = [markAt(unknown, cells), cycle?.at(-1)];
    if (crosses) return now === cross ? undefined : cross;
    return cycle?.[(cycle.indexOf(now) + 1) % cycle.length];
  };

  const onKey = (key: string, cursor: Point) => {
    const target = targetAt(cursor);
    if (!target) return false;
    const goesOn = typed.current.target === target && Date.now() - typed.current.at < TYPING_MS;
    const longer = goesOn ? typedMark(unknown, typed.current.text + key) : undefined;
    const mark = longer ?? (key === "x" && cycle ? nextMark(target, true) : typedMark(unknown, key));
    if (key.length > 1 && key !== "Backspace" && key !== "Delete") return false;
    typed.current = { text: longer === undefined ? key : typed.current.text + key, at: Date.now(), target };
    if (mark !== undefined || key.length > 1 || key === "x") write(unknown, target.cells, mark);
    chosen.value = cursor;
    return true;
  };

  const touches: Touches = {
    targets: targets.map(({ point }) => point),
    drags: cycle !== null,
    onKey,
    describe(point) {
      const cells = targetAt(point)?.cells ?? [];
      return [...cells.map((at) => words().cell(at, null)), markAt(unknown, cells) ?? ""].join(" ");
    },
    onDown(point, crosses) {
      stroke.current = { last: point, crosses };
    },
    onMove(point, isDown) {
      const now = stroke.current;
      if (!cycle || !now || !point || !isDown) return;
      // A shorter stretch is a trembling tap, or too short to have a direction.
      if (distance(now.last, point) < (now.ink ? 0.2 : 0.4) * layout.unit) return;
      for (const target of swept(targets, [now.last, point], (unknown.on === "cells" ? 0.48 : 0.33) * layout.unit)) {
        now.ink ??= { value: nextMark(target, now.crosses) };
        write(unknown, target.cells, now.ink.value);
      }
      now.last = point;
    },
    onCancel() {
      stroke.current = null;
    },
    onUp(point) {
      const [now, target] = [stroke.current, targetAt(point)];
      stroke.current = null;
      if (!now || now.ink) return;
      chosen.value = point;
      if (cycle && target) write(unknown, target.cells, nextMark(target, now.crosses));
    },
  };
  return {
    unknown,
    touches,
    hasPad: cycle === null,
    selected: !cycle && chosen.value ? targetAt(chosen.value) : undefined,
  };
}
