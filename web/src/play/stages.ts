// A hint may be taken in stages: where to look, the technique, and then the step. The first two show parts of a hint
// that is otherwise hidden, as that of a check is.

import { computed, signal } from "@preact/signals";
import type { At, Hint, Link, Reasoning } from "puzzle-engine";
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

/** One sentence of a hint: a link of a chain, or what a deduction comes to. */
export interface Frame {
  deduction: Reasoning;
  /** Those of its chain so far. */
  links: Link[];
  isConclusion: boolean;
  text: string;
  cells: At[];
}

function framesOf(deduction: Reasoning): Frame[] {
  const { chain, explanation, cells } = deduction;
  const frames = chain.map((link, index) => ({
    ...link,
    deduction,
    links: chain.slice(0, index + 1),
    isConclusion: false,
  }));
  const text = explanation.split("\n").slice(chain.length).join("\n");
  return [...frames, { deduction, links: chain, isConclusion: true, text, cells }];
}

/** All those of the hint that is shown. */
export const frames = computed(() => (advice.value?.isShown ? deductionsOf(advice.value.hint).flatMap(framesOf) : []));
const followed = signal<{ index: number; of: string } | null>(null);

/** Before the first frame and after the last there is none, and the whole hint is shown. */
export const frameIndex = computed(() => (followed.value?.of === positionKey.value ? followed.value.index : -1));
export const frame = computed(() => frames.value[frameIndex.value]);

export function showFrame(index: number) {
  followed.value = { index, of: positionKey.peek() };
}
