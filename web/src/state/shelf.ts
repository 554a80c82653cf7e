// Every puzzle that a person has worked on. Storage has the truth, which other tabs change too; what storage will not
// take is held here, and offered to it again at each chance.

import { signal } from "@preact/signals";
import { merged } from "./document";
import { NO_HISTORY, stepBetween, withStep } from "./history";
import { eraseWork, readWork, storedIds, storedWork, type Work, writeWork } from "./saved";

interface Held {
  work: Work;
  /** What storage had when this tab last looked. */
  stored: string | null;
  isSaved: boolean;
}

const held = new Map<string, Held>();

/** The puzzles whose latest changes would be lost with this tab. */
export const unsaved = signal<Work[]>([]);

function listUnsaved() {
  unsaved.value = [...held.values()].filter(({ isSaved }) => !isSaved).map(({ work }) => work);
}

/** Unsaved changes become one more step on top of what another tab has saved meanwhile. */
function rebased({ work, stored }: Held, theirs: Work): Work {
  const document = merged(readWork(work.id, stored) ?? theirs, work, theirs);
  return { ...theirs, ...document, history: withStep(theirs.history.done, stepBetween(theirs, document)) };
}

export function findWork(id: string): Work | null {
  const [mine, stored] = [held.get(id), storedWork(id)];
  if (mine?.stored === stored) return mine.work;
  const theirs = readWork(id, stored);
  if (mine && !mine.isSaved) held.set(id, { work: theirs ? rebased(mine, theirs) : mine.work, stored, isSaved: false });
  else if (theirs) held.set(id, { work: theirs, stored, isSaved: true });
  else held.delete(id);
  return held.get(id)?.work ?? null;
}

/** If there is room for the document only, its history lasts as long as this tab. */
function offer(work: Work) {
  const isSaved = writeWork(work) || writeWork({ ...work, history: NO_HISTORY });
  held.set(work.id, { work, stored: storedWork(work.id), isSaved });
}

export function saveWork(work: Work) {
  offer(work);
  listUnsaved();
}

export function saveUnsaved() {
  for (const work of unsaved.peek()) offer(findWork(work.id) ?? work);
  listUnsaved();
}

export function deleteWork(id: string) {
  held.delete(id);
  eraseWork(id);
  listUnsaved();
  saveUnsaved();
}

/** The person's own puzzles, and the shipped ones that they have changed or played. */
export function allWork(): Work[] {
  const ids = new Set([...storedIds(), ...unsaved.peek().map(({ id }) => id)]);
  return [...ids].flatMap((id) => findWork(id) ?? []);
}
