// Clues that are each one key: pick a label, and tap or drag it onto its places.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../board/geometry";
import { rowsIn } from "../params/text";
import { Button } from "../shell/Button";
import { quick } from "../state/lanes";
import { source } from "../state/source";
import { words } from "../words";
import type { Layer } from "./papers";
import { along } from "./rooms";
import { slotAt, slotsOf } from "./slots";
import { faceOf, keyTyped } from "./spelling";
import type { Subject, Tool } from "./tool";
import { useTyping } from "./typing";
import { relabel } from "./writing";

const MOST_BRUSHES = 60;

/** Where nothing is declared: the labels of the file's own sample, any that have been used, and the other digits. */
function useOpenPalette({ param, labels, isDeclared }: Layer): string[] {
  const sample = useSignal<string[]>([]);
  const seen = useRef(new Set<string>()).current;
  useEffect(() => {
    if (isDeclared) return;
    const read = quick.ask("describe", { source: { ...source.peek(), params: {} } }).catch(() => null);
    void read.then((described) => {
      const rows = rowsIn(described?.params?.find(({ name }) => name === param.name)?.value ?? null);
      sample.value = rows?.flat().flatMap((label) => (label === null ? [] : [label || "#"])) ?? [];
    });
  }, []);
  for (const label of [...(labels?.flat() ?? []), ...sample.value]) if (label) seen.add(label);
  const hasDigits = [...seen].some((label) => /^\d$/.test(label));
  const named = [..."*+?#"].filter((sign) => param.help?.includes(sign));
  const all = [...new Set([...seen, ...(hasDigits ? "0123456789" : [])])];
  const sorted = all.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).slice(0, MOST_BRUSHES);
  return [...new Set([...sorted.filter((label) => !named.includes(label)), ...named])];
}

export function useBrushTool({ paper, layer, spots }: Subject): Tool {
  const open = useOpenPalette(layer);
  const palette = layer.isDeclared ? layer.keys.map(({ label }) => label) : open;
  const slots = slotsOf(paper, layer, spots);
  const picked = useSignal<string | null | undefined>(undefined);
  const uses = (label: string) => slots.filter((slot) => slot.label === label).length;
  const first = useRef(palette.find(uses)).current;
  const brush = picked.value === undefined ? (first ?? palette[0] ?? "1") : picked.value;
  const stroke = useRef<{ ink: string | null; last: Point } | null>(null);
  const typing = useTyping();
  const pick = (label: string | null) => {
    picked.value = label;
  };

  function paint(point: Point, label: string | null) {
    const slot = slotAt(layer, slots, point);
    relabel(paper, layer, (old, row, column) => (row === slot?.row && column === slot.column ? label : old));
  }

  function onKey(key: string, cursor: Point) {
    const erases = ["Backspace", "Delete", "."].includes(key);
    if (!erases && [...key].length > 1) return false;
    const texts = typing.add(key, `${cursor}`);
    const label = layer.isDeclared ? texts.map((text) => keyTyped(layer.keys, text)?.label).find(Boolean) : texts[0];
    if (erases || label) paint(cursor, erases ? null : (label ?? null));
    if (erases) typing.end();
    return true;
  }

  return {
    how: words().howToEnter,
    pad: (
      <div class="pad">
        {palette.map((label) => (
          <button
            key={label}
            type="button"
            class="key"
            aria-label={label}
            aria-pressed={label === brush}
            onClick={() => pick(label)}
          >
            {label === "#" ? "■" : faceOf(layer.keys, label)}
            {!layer.isDeclared && uses(label) > 0 && <span class="copies">{uses(label)}</span>}
          </button>
        ))}
        <Button icon="erase" label={words().erase} pressed={brush === null} onClick={() => pick(null)} />
        {!layer.isDeclared && (
          <input
            class="other"
            aria-label={words().otherLabel}
            placeholder={words().otherLabel}
            onInput={({ currentTarget }) => pick(currentTarget.value.trim() || null)}
          />
        )}
      </div>
    ),
    touches: {
      targets: slots.map(({ point }) => point),
      drags: true,
      onKey,
      describe(point) {
        const slot = slotAt(layer, slots, point);
        return words().cell([slot?.row ?? 0, slot?.column ?? 0, 0], slot?.label ?? null);
      },
      onDown(point, isSecondary) {
        typing.end();
        stroke.current = {
          ink: isSecondary || slotAt(layer, slots, point)?.label === brush ? null : brush,
          last: point,
        };
        paint(point, stroke.current.ink);
      },
      onMove(point, isDown) {
        if (!point || !isDown || !stroke.current) return;
        for (const passed of along(stroke.current.last, point)) paint(passed, stroke.current.ink);
        stroke.current.last = point;
      },
    },
  };
}
