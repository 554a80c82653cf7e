// Hints and checks. A check is a hint of which only the verdict is shown.

import { computed, signal } from "@preact/signals";
import type { At, Hint, Position } from "../engine/protocol";
import { advance, plus, position, START, without } from "./position";
import { currentSource } from "./puzzle";
import { language } from "./settings";
import { Task } from "./task";

export const advising = new Task();
const given = signal<{ hint: Hint; isShown: boolean } | null>(null);
export const advice = computed(() => given.value);

export interface Highlight {
  /** What to add, and what to take back. */
  next: Position;
  wrong: Position;
  causes: At[];
}

export const highlight = computed((): Highlight => {
  const hint = given.value?.isShown ? given.value.hint : undefined;
  return {
    next: hint?.advice === "next" ? hint.step : START,
    wrong: hint?.advice === "take_back" ? hint.step : START,
    causes: hint?.because.flatMap(({ cells }) => cells) ?? [],
  };
});

/** Whether the last thing asked for was a hint, and not a check. */
let wasShown = false;

export async function askAdvice(isShown: boolean) {
  wasShown = isShown;
  const source = currentSource.peek();
  if (!source) return;
  const known = given.peek()?.hint;
  const hint =
    known ?? (await advising.run((lane, asking) => lane.ask("hint", { source, position: position.peek() }, asking)));
  if (hint) given.value = { hint, isShown };
}

export function takeAdvice() {
  const { next, wrong } = highlight.peek();
  advance(plus(without(position.peek(), wrong), next));
}

export function followAdvice() {
  const forget = () => {
    advising.reset();
    given.value = null;
  };
  position.subscribe(forget);
  currentSource.subscribe(forget);
  language.subscribe(() => {
    const isWanted = given.peek() !== null || advising.isRunning.peek();
    forget();
    if (isWanted) void askAdvice(wasShown);
  });
}
