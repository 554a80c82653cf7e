// The questions about a whole puzzle: its count, its year, and a new one like it.

import { computed, signal } from "@preact/signals";
import type { Question, Totals } from "puzzle-engine";
import { words } from "../words";
import { hash } from "./hash";
import { plainProblem } from "./notices";
import { built, params, whenRead } from "./puzzle";
import { distinct } from "./solutions";
import { settingOf, source, textHash } from "./source";
import { Task } from "./task";
import { isIsoDate, today } from "./today";
import { contentsOfText, openContents, work, workId } from "./work";

export const questioning = new Task();
/** The answer to a file that holds no puzzle: a contest's input, or shards. */
export const printout = signal<{ name: string; text: string } | null>(null);

export const dateParam = computed(() => params.value.find(({ type }) => type === "date"));

/** BurrTools may count otherwise even where the converted puzzle has no symmetry. */
export const hasDistinct = computed(() => (built.value?.puzzle.symmetries ?? 1) > 1 || source.value.original !== null);

// A count may take hours, so no edit ends it. It remembers what it is of, and says so if the puzzle has moved on.
const writing = computed(() => hash([textHash(source.value.text), source.value.files]));
const settings = computed(() => hash([source.value.params, source.value.today, distinct.value]));
const countSubject = computed(() => `${writing.value} ${settings.value}`);
/** The year stays while its days are visited. */
const yearSubject = computed(() => {
  const others = Object.entries(source.value.params).filter(([name]) => name !== dateParam.value?.name);
  return `${writing.value} ${hash(others)}`;
});

type Answer = { of: string; totals: Totals } | null;
const [lastCount, lastYear] = [signal<Answer>(null), signal<Answer>(null)];

export const counted = computed(() => {
  const last = lastCount.value;
  return last && { count: last.totals.count, isCurrent: last.of === countSubject.value };
});
export const year = computed(() => {
  const last = lastYear.value;
  return last && { totals: last.totals, isCurrent: last.of === yearSubject.value };
});

function pickedYear(): number {
  const date = settingOf(dateParam.peek()?.name ?? "") ?? "";
  return isIsoDate(date) ? Number(date.slice(0, 4)) : today.peek()[0];
}

type CountOptions = Partial<Omit<Question<"count">, "source" | "year">>;

export async function count(options: CountOptions = {}) {
  const [result, of] = options.each ? [lastYear, yearSubject.peek()] : [lastCount, countSubject.peek()];
  const isDistinct = distinct.peek() && hasDistinct.peek() && !options.each;
  const question = { source: source.peek(), distinct: isDistinct, year: pickedYear(), ...options };
  result.value = null;
  const totals = await questioning.run((lane, asking) => lane.ask("count", question, asking));
  if (totals) result.value = { of, totals };
  questioning.lane.rest();
}

export async function generate(options: Omit<Question<"generate">, "source" | "seed">) {
  const asked = await whenRead();
  if (!asked) return;
  const seed = 1 + Math.floor(Math.random() * 99_999);
  const made = await questioning.run((lane, asking) =>
    lane.ask("generate", { source: asked.source, seed, ...options }, asking),
  );
  if (!made) return;
  if (made.text === null) {
    questioning.problem.value = plainProblem(
      made.is_proved ? words().noneExists : words().noneFound,
      "warning",
      made.shortage ?? undefined,
    );
    return;
  }
  const stem = asked.source.name.replace(/(-\d+)?\.\w+$/, "");
  openContents({ ...contentsOfText(`${stem}-${seed}.puz`, made.text), files: work.peek().files }, "play");
  scrollTo({ top: 0 });
}

export function followQuestions() {
  workId.subscribe(() => {
    questioning.reset();
    lastCount.value = lastYear.value = null;
  });
  // Other settings ask another question, beside which the old answer would only mislead.
  settings.subscribe(() => {
    lastCount.value = null;
  });
  source.subscribe(() => {
    questioning.problem.value = null;
  });
}
