// Spelling a label key by key. The engine says which keys a clue has, and what each of them does.

import type { Key } from "puzzle-engine";

/** No clue's number is longer, so a further digit starts another. */
const MOST_DIGITS = 6;

/** The label after one more key. */
export function spelt(keys: Key[], before: string, { label, role }: Key): string {
  if (role === "whole") return label;
  const having = (wanted: Key["role"]) => keys.filter((key) => key.role === wanted).map((key) => key.label);
  const text = having("whole").includes(before) ? "" : before;
  if (role === "joint") return text + label;
  if (role === "ending") {
    const ending = having("ending").find((other) => text.endsWith(other)) ?? "";
    return text.slice(0, text.length - ending.length) + label;
  }
  const ends = having("joint").map((joint) => (text.includes(joint) ? text.lastIndexOf(joint) + joint.length : 0));
  const start = Math.max(0, ...ends);
  const number = text.slice(start);
  const goesOn = role === "digit" && /^[1-9]\d*$/.test(number) && number.length < MOST_DIGITS;
  return (goesOn ? text : text.slice(0, start)) + label;
}

/** The key that some typed characters stand for. A label comes before another spelling, and case matters last. */
export function keyTyped(keys: Key[], typed: string): Key | undefined {
  const isTyped = (spelling: string) => spelling.toLowerCase() === typed.toLowerCase();
  return (
    keys.find(({ label }) => label === typed) ??
    keys.find(({ spellings }) => spellings.includes(typed)) ??
    keys.find(({ label, spellings }) => [label, ...spellings].some(isTyped))
  );
}

/** A spelling that is a picture, such as ○, says more on a key and on the grid than a letter that stands for it. */
export function faceOf(keys: Key[], label: string): string {
  const spellings = /^[a-z]$/i.test(label) ? keys.find((key) => key.label === label)?.spellings : undefined;
  return spellings?.find((spelling) => /^[\p{So}≈]$/u.test(spelling)) ?? label;
}
