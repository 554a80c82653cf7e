// Writing on a worksheet. A place with few values goes through them as it is tapped, and a drag over cells repeats the
// first change. A cell with more values is selected, and then filled from the pad or the keyboard. But where most cells stay
// empty or take a colour, a value is picked first, and then brushed on.

import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { Mark, SheetUnknown } from "puzzle-engine";
import { distance, least, type Point } from "../board/geometry";
import type { Scene } from "../board/Picture";
import type { Touches } from "../board/Surface";
import { togglePencilled } from "../state/pencil";
import { words } from "../words";
import { cycleOf, markAt, opposite, typedMark, write } from "./marks";
import { distanceTo, isForwards, isLine, swept, type Target, targetsOf } from "./places";
import { LineStroke } from "./stroke";

/** Keys that are typed within this time make one value, such as 12. */
const TYPING_MS = 900;

interface Stroke {
  last: Point;
  crosses: boolean;
  /** Once it has passed a place: the value that it writes in cells, or the lines that it has run along. */
  ink?: { value: Mark | undefined } | LineStroke;
}

export type Pen = NonNullable<ReturnType<typeof usePen>>;

export function usePen({ board, layout }: Scene, unknown: SheetUnknown | undefined) {
  const targets = useMemo(() => (unknown ? targetsOf(board, layout, unknown) : []), [board, layout, unknown]);
  const chosen = useSignal<Point | null>(null);
  const picked = useSignal<Mark | undefined>(undefined);
  const isPencil = useSignal(false);
  const stroke = useRef<Stroke | null>(null);
  const typed = useRef({ text: "", at: 0, target: undefined as Target | undefined });
  if (!unknown) return null;

  const cycle = cycleOf(unknown);
  const brushes = cycle || unknown.blank === null ? [] : (unknown.values ?? []);
  const brush = brushes.find((mark) => mark === picked.value) ?? brushes.find((mark) => mark !== unknown.blank);
  const isDirect = cycle !== null || brush !== undefined;
  const followsFinger = isLine(unknown.on) && unknown.on !== "arcs" && cycle !== null;
  const canPencil = !isDirect && unknown.on === "cells" && unknown.values !== null;
  const targetAt = (point: Point) => {
    const nearest = least(targets, ({ span }) => distanceTo(span, point));
    return nearest && distanceTo(nearest.span, point) < (isLine(unknown.on) ? 0.52 : 0.62) * layout.unit
      ? nearest
      : undefined;
  };

  const nextMark = ({ cells }: Target, crosses: boolean) => {
    const [now, cross] = [markAt(unknown, cells), cycle?.at(-1) ?? unknown.blank ?? undefined];
    if (crosses) return now === cross ? undefined : cross;
    if (!cycle) return now === brush ? undefined : brush;
    return cycle[(cycle.indexOf(now) + 1) % cycle.length];
  };

  /** A line with a direction is drawn one way, then the other, and then crossed out. */
  const tap = (target: Target, crosses: boolean) => {
    const back = crosses ? undefined : opposite(unknown, target.cells);
    if (back && markAt(unknown, target.cells) === true) write(unknown, back, true);
    else if (back && markAt(unknown, back) === true) write(unknown, back, false);
    else write(unknown, target.cells, nextMark(target, crosses));
  };

  /** A drag draws a line with a direction whatever was there, and so turns it round if it goes against it. */
  const inkFor = (target: Target, crosses: boolean) =>
    unknown.on === "arcs" && !crosses ? (cycle?.[1] ?? true) : nextMark(target, crosses);

  /** With no mark, it erases the value or, if there is none, the pencil marks. */
  const enter = ({ cells }: Target, mark: Mark | undefined) => {
    const isNoted = mark === undefined ? markAt(unknown, cells) === undefined : isPencil.value;
    if (canPencil && isNoted) togglePencilled(unknown, cells, mark);
    else write(unknown, cells, mark);
  };

  const onKey = (key: string, cursor: Point) => {
    const target = targetAt(cursor);
    if (canPencil && key.toLowerCase() === "p" && typedMark(unknown, key) === undefined) {
      isPencil.value = !isPencil.value;
      return true;
    }
    if (!target) return false;
    const goesOn = typed.current.target === target && Date.now() - typed.current.at < TYPING_MS;
    const longer = goesOn && !isPencil.value ? typedMark(unknown, typed.current.text + key) : undefined;
    const mark = longer ?? (key === "x" && isDirect ? nextMark(target, true) : typedMark(unknown, key));
    if (key.length > 1 && key !== "Backspace" && key !== "Delete") return false;
    typed.current = { text: longer === undefined ? key : typed.current.text + key, at: Date.now(), target };
    if (mark !== undefined || key.length > 1 || key === "x") enter(target, mark);
    chosen.value = cursor;
    return true;
  };

  const touches: Touches = {
    targets: targets.map(({ point }) => point),
    drags: isDirect,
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
      if (!isDirect || !now || !point || !isDown) return;
      // A shorter stretch is a trembling tap, or too short to have a direction.
      if (distance(now.last, point) < (now.ink ? 0.2 : 0.4) * layout.unit) return;
      for (const target of swept(targets, [now.last, point], (isLine(unknown.on) ? 0.33 : 0.48) * layout.unit)) {
        if (unknown.on === "arcs" && !isForwards(target, [now.last, point])) continue;
        now.ink ??= followsFinger ? new LineStroke(unknown, now.crosses) : { value: inkFor(target, now.crosses) };
        if (now.ink instanceof LineStroke) now.ink.pass(target, isForwards(target, [now.last, point]));
        else write(unknown, target.cells, now.ink.value);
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
      if (isDirect && target) tap(target, now.crosses);
    },
  };
  return {
    unknown,
    touches,
    hasPad: !isDirect,
    brush,
    isPencil: canPencil ? isPencil : undefined,
    enter,
    /** Whether a second tap adds a line, as it does a second bridge. */
    doubles: followsFinger && (cycle?.length ?? 0) > 3,
    pick(mark: Mark) {
      picked.value = mark;
    },
    selected: !isDirect && chosen.value ? targetAt(chosen.value) : undefined,
  };
}
