// Whether the clues so far have no solution, one or several; and, if it is asked for, a setter's audit of them.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Asking, At, Audited, Pool } from "puzzle-engine";
import { type Built, current, isGame } from "../state/puzzle";
import { Task } from "../state/task";
import { mode } from "../state/work";

/** The search waits for a pause in the tapping, since ending one costs a worker. */
const PAUSE_MS = 250;

export type Outlook = { solutions: "one" | "several" | "some" } | { solutions: "none"; reason: string; blamed: At[][] };

export const judging = new Task();
export const outlook = signal<Outlook | null>(null);
export const audit = signal<Audited | null>(null);

async function judge({ source, puzzle }: Built, lane: Pool, asking: Asking): Promise<Outlook> {
  const solve = (index: number) => lane.ask("solve", { source, index, distinct: false }, asking);
  const first = await solve(0);
  if (first.outcome === "ended") {
    const blamed = first.suspects.length > 0 ? first.suspects : first.because.map(({ cells }) => cells);
    return { solutions: "none", reason: first.reason ?? "", blamed };
  }
  if (isGame(puzzle)) return { solutions: "some" };
  return { solutions: (await solve(1)).outcome === "found" ? "several" : "one" };
}

export async function askAudit() {
  const source = current.peek()?.source;
  if (source) audit.value = (await judging.run((lane, asking) => lane.ask("audit", { source }, asking))) ?? null;
}

export function followOutlook() {
  const subject = computed(() => (mode.value === "clues" ? current.value : null));
  effect(() => {
    const asked = subject.value;
    untracked(() => judging.reset());
    outlook.value = audit.value = null;
    if (!asked) return;
    const timer = setTimeout(async () => {
      const found = await judging.run((lane, asking) => judge(asked, lane, asking));
      if (found) outlook.value = found;
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  });
}
