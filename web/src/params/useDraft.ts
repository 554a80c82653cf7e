import { useRef } from "preact/hooks";
import { setParam, settingOf } from "../state/source";

const MOST_DRAFTS = 50;

/**
 * A param's value for a control to edit. The engine's reading of the document comes a moment after each change, so the
 * control remembers which value each text that it wrote stands for, and a quick second tap builds on the first.
 */
export function useDraft<T>(name: string, read: T, write: (value: T) => string): [T, (value: T) => void] {
  const drafts = useRef<{ value: T; text: string }[]>([]);
  const set = (value: T) => {
    const text = write(value);
    drafts.current = [...drafts.current.slice(-MOST_DRAFTS), { value, text }];
    setParam(name, text);
  };
  const text = settingOf(name);
  const draft = drafts.current.findLast((it) => it.text === text);
  return [draft ? draft.value : read, set];
}
