// Which list params hold lists of cells. The engine finds that out by trial, so typing does not wait for it.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Answer, Chain } from "puzzle-engine";
import { hash } from "./hash";
import { built, params } from "./puzzle";
import { textHash } from "./source";
import { Task } from "./task";
import { workId } from "./work";

const trying = new Task();
const found = signal<{ id: string; chains: Answer<"chains"> }>({ id: "", chains: {} });

export function chainOf(name: string): Chain | undefined {
  const { id, chains } = found.value;
  return id === workId.value && Object.hasOwn(chains, name) ? chains[name] : undefined;
}

/** The answer depends on the rules, and not on the clues. It is empty while there is nothing to ask. */
const subject = computed(() => {
  const source = built.value?.source;
  const hasLists = params.value.some(({ type }) => type === "list");
  return source && hasLists ? hash([workId.value, textHash(source.text), source.files]) : "";
});

async function findChains() {
  const [id, source] = [workId.value, built.value?.source];
  const chains = source && (await trying.run((lane, asking) => lane.ask("chains", { source }, asking)));
  if (chains) found.value = { id, chains };
}

export function followChains() {
  effect(() => {
    if (subject.value) untracked(() => void findChains());
  });
}
