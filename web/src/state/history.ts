// A document's undo history. A step holds only the stretch of each field's JSON that changed, so hundreds fit in storage.

import { type Data, type Document, FIELDS, isData, isListOf, isText, readDocument } from "./document";

export type Splice = [at: number, removed: string, inserted: string];
export type Step = Partial<Record<keyof Document, Splice>>;

export interface History {
  /** In both lists, the step that is next to the present is last. */
  done: Step[];
  undone: Step[];
}

export const NO_HISTORY: History = { done: [], undone: [] };

const MOST_STEPS = 500;
/** A browser gives all of a page's puzzles about five million characters. */
const MOST_CHARACTERS = 100_000;

export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
}

/** Null if nothing changed. */
export function stepBetween(before: Document, after: Document): Step | null {
  const splices = FIELDS.flatMap((field) => {
    const [was, is] = [JSON.stringify(before[field]), JSON.stringify(after[field])];
    return was === is ? [] : [[field, spliceBetween(was, is)]];
  });
  return splices.length > 0 ? Object.fromEntries(splices) : null;
}

/** Null if the step was not made on this document, as after damage to storage. */
export function stepped(document: Document, step: Step, direction: "undo" | "redo"): Document | null {
  const data: Data = { ...document };
  for (const field of FIELDS) {
    if (!step[field]) continue;
    const [json, [at, removed, inserted]] = [JSON.stringify(document[field]), step[field]];
    const [from, to] = direction === "redo" ? [removed, inserted] : [inserted, removed];
    if (!json.startsWith(from, at)) return null;
    try {
      data[field] = JSON.parse(json.slice(0, at) + to + json.slice(at + from.length));
    } catch {
      return null;
    }
  }
  return readDocument(data);
}

/** The oldest steps make room for the new one, which is kept however large it is. */
export function withStep(done: Step[], step: Step | null): History {
  if (!step) return { done, undone: [] };
  let room = MOST_CHARACTERS;
  const lastTooOld = done.findLastIndex((earlier) => {
    room -= JSON.stringify(earlier).length;
    return room < 0;
  });
  return { done: [...done.slice(lastTooOld + 1), step].slice(-MOST_STEPS), undone: [] };
}

const isSplice = (it: unknown) => Array.isArray(it) && Number.isInteger(it[0]) && isText(it[1]) && isText(it[2]);
const areSteps = (steps: unknown): steps is Step[] =>
  isListOf(steps, (step) => isData(step) && Object.values(step).every(isSplice));

export function readHistory(data: unknown): History {
  if (!isData(data) || !areSteps(data.done) || !areSteps(data.undone)) return NO_HISTORY;
  return { done: data.done, undone: data.undone };
}
