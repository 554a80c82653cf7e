// A hint may be taken in stages: where to look, the technique, and then the step. The first two show parts of a hint
// that is otherwise hidden, as that of a check is.

import { computed, signal } from "@preact/signals";
import type { Hint } from "puzzle-engine";
import { advice, askAdvice } from "../state/advice";
import { position } from "../state/position";

type Stage = "look" | "technique";

/** A stage belongs to its position, and not to its hint, so that it outlasts a change of language. */
const reached = signal<{ stage: Stage; of: string } | null>(null);
const positionKey = computed(() => JSON.stringify(position.value));

/** The first deduction of the hint, if a part of it is shown, and how much. */
export const nudge = computed(() => {
  const [reasoning] = advice.value && !advice.value.isShown ? deductionsOf(advice.value.hint) : [];
  return reasoning && reached.value?.of === positionKey.value ? { reasoning, stage: reached.value.stage } : null;
});

/** A piece or a move is shown on the board, and has no technique to learn. */
export function deductionsOf({ reasoning }: Hint) {
  return reasoning.filter(({ technique_id }) => !["move", "fitting", "choice"].includes(technique_id));
}

export function askStage(stage: Stage | null) {
  reached.value = stage && { stage, of: positionKey.peek() };
  return askAdvice(false);
}
