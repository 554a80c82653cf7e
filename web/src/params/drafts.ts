// The engine's reading of the document comes a moment after each change. So the page remembers which value each text
// that a control wrote stands for, and a quick second tap builds on the first.

import { setParam, settingOf } from "../state/source";
import { workId } from "../state/work";

const MOST_DRAFTS = 200;

const drafts = new Map<string, unknown>();
const keyOf = (name: string, text: string | undefined) => JSON.stringify([workId.value, name, text]);

/** `T` is whatever the param's one control writes. */
export const draftOf = <T>(name: string) => drafts.get(keyOf(name, settingOf(name))) as T | undefined;

export function setDraft(name: string, value: unknown, text: string) {
  drafts.set(keyOf(name, text), value);
  for (const oldest of [...drafts.keys()].slice(0, -MOST_DRAFTS)) drafts.delete(oldest);
  setParam(name, text);
}

/** A param's value for a control to edit, and the way to set it. */
export function drafted<T>(name: string, read: T, write: (value: T) => string): [T, (value: T) => void] {
  return [draftOf<T>(name) ?? read, (value) => setDraft(name, value, write(value))];
}
