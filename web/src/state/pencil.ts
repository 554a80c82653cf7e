// Pencil marks: the values that a player notes in a cell. They are the player's own, and no hint rests on them.

import type { At, Mark, SheetUnknown } from "puzzle-engine";
import { advising } from "./advice";
import { edit } from "./edits";
import { entryKey, position } from "./position";
import { whenRead } from "./puzzle";
import { work } from "./work";

const keyOf = (unknown: string, cells: At[]) => entryKey({ unknown, cells });
const notedUnder = (key: string) => work.value.pencil[key]?.split(" ") ?? [];

/** In the order of the unknown's values. */
export function pencilledAt({ name, values }: SheetUnknown, cells: At[]): Mark[] {
  const noted = notedUnder(keyOf(name, cells));
  return values?.filter((value) => noted.includes(String(value))) ?? [];
}

function withMarks(changes: [key: string, marks: Mark[]][]) {
  const all = Object.entries({
    ...work.peek().pencil,
    ...Object.fromEntries(changes.map(([key, it]) => [key, it.join(" ")])),
  });
  return { pencil: Object.fromEntries(all.filter(([, marks]) => marks !== "")) };
}

/** With no mark, it erases them all. */
export function togglePencilled(unknown: SheetUnknown, cells: At[], mark: Mark | undefined) {
  const now = pencilledAt(unknown, cells);
  const others = now.filter((other) => other !== mark);
  const next = mark === undefined ? [] : now.includes(mark) ? others : [...others, mark];
  edit(withMarks([[keyOf(unknown.name, cells), next]]));
}

/** A cell that has marks only loses some, so what the player has ruled out stays out. */
export async function fillInPencil() {
  const source = (await whenRead())?.source;
  if (!source) return;
  const question = { source, position: position.peek() };
  const possible = await advising.run((lane, asking) => lane.ask("pencil_marks", question, asking));
  const changes = possible?.map(({ unknown, at, values }): [string, Mark[]] => {
    const key = keyOf(unknown, [at]);
    const kept = values.filter((value) => notedUnder(key).includes(String(value)));
    return [key, kept.length > 0 ? kept : values];
  });
  if (changes) edit(withMarks(changes));
}
