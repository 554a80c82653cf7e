// Hints and checks. A check is a hint of which only the verdict is shown.

import { computed, signal } from "@preact/signals";
import type { At, Hint, Position } from "puzzle-engine";
import { advance, plus, position, START, without } from "./position";
import { currentSource, whenRead } from "./puzzle";
import { language } from "./settings";
import { Task } from "./task";

export const advising = new Task();
const given = signal<{ hint: Hint; isShown: boolean } | null>(null);
export const advice = computed(() => given.value);

/** The answer to the question for every legal move. It takes the place of a hint, and a hint takes its place. */
const listed = signal<Hint | null>(null);
export const allMoves = computed(() => listed.value);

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
    causes: (hint ?? listed.value)?.because.flatMap(({ cells }) => cells) ?? [],
  };
});

/** Asks once more for the last thing that was asked for. */
let askAgain = () => askAdvice(false);

export async function askAdvice(isShown: boolean) {
  askAgain = () => askAdvice(isShown);
  listed.value = null;
  const source = (await whenRead())?.source;
  if (!source) return;
  const known = given.peek()?.hint;
  const hint =
    known ?? (await advising.run((lane, asking) => lane.ask("hint", { source, position: position.peek() }, asking)));
  if (hint) given.value = { hint, isShown };
}

export async function toggleAllMoves() {
  askAgain = toggleAllMoves;
  const [source, wasListed] = [(await whenRead())?.source, listed.peek() !== null];
  given.value = listed.value = null;
  if (!source || wasListed) return;
  const question = { source, position: position.peek(), all: true };
  listed.value = (await advising.run((lane, asking) => lane.ask("hint", question, asking))) ?? null;
}

export function takeAdvice() {
  const { next, wrong } = highlight.peek();
  advance(plus(without(position.peek(), wrong), next));
}

export function followAdvice() {
  const forget = () => {
    advising.reset();
    given.value = listed.value = null;
  };
  position.subscribe(forget);
  currentSource.subscribe(forget);
  language.subscribe(() => {
    const isWanted = given.peek() !== null || listed.peek() !== null || advising.isRunning.peek();
    forget();
    if (isWanted) void askAgain();
  });
}
