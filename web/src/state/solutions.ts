// The solution that is on show. None is looked for until a person goes to see one.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Position, Question, Solved, Source } from "puzzle-engine";
import { current, currentSource, isGame } from "./puzzle";
import { language } from "./settings";
import { Task } from "./task";
import { mode } from "./work";

interface Shown {
  of: Source;
  index: number;
  position: Position;
  text: string | null;
  objective: string | null;
}

const LOOK_AHEAD_MS = 1000;

export const solving = new Task();
export const distinct = signal(false);
export const shown = signal<Shown | null>(null);
/** Once the search has run out: how many solutions there are and, if none, why. */
export const ending = signal<Extract<Solved, { outcome: "ended" }> | null>(null);

export async function showSolution(index: number) {
  const of = current.peek();
  if (!of) return;
  const question = { source: of.source, index, distinct: distinct.peek() && (of.puzzle.symmetries ?? 1) > 1 };
  const started = performance.now();
  const solved = await solving.run((lane, asking) => lane.ask("solve", question, asking));
  if (!solved) return;
  if (solved.outcome === "ended") ending.value = solved;
  else {
    shown.value = { of: of.source, index, ...solved };
    const wasQuick = performance.now() - started < LOOK_AHEAD_MS;
    if (wasQuick && !ending.peek() && !isGame(of.puzzle)) await lookAhead({ ...question, index: index + 1 });
  }
}

/** So that the last solution says that it is. A search that takes long is given up, and made again if it is asked for. */
async function lookAhead(question: Question<"solve">) {
  const wasDistinct = distinct.peek();
  const asking = { signal: AbortSignal.timeout(LOOK_AHEAD_MS) };
  const next = await solving.lane.ask("solve", question, asking).catch(() => undefined);
  if (next?.outcome === "ended" && question.source === currentSource.peek() && wasDistinct === distinct.peek()) {
    ending.value = next;
  }
}

export function followSolutions() {
  const isWanted = computed(() => mode.value === "solution");
  let searched: [Source | undefined, boolean] = [undefined, false];
  effect(() => {
    const [of, isDistinct, wanted] = [currentSource.value, distinct.value, isWanted.value];
    untracked(() => {
      if (of !== searched[0] || isDistinct !== searched[1]) shown.value = ending.value = null;
      searched = [of, isDistinct];
      solving.reset();
      if (wanted && !shown.value && !ending.value) void showSolution(0);
    });
  });
  // Only the reason why there is no solution has words in it.
  language.subscribe(() => {
    if (ending.peek()?.total !== 0) return;
    ending.value = null;
    if (isWanted.peek()) void showSolution(0);
  });
}
