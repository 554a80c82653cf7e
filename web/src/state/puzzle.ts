// What the engine makes of the open puzzle. It follows every change to the text, the params and the language.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Board, Description, Form, Param, Problem, PuzzleData, Source } from "puzzle-engine";
import { formerKeysOf, keyOf } from "./boardKey";
import { quick } from "./lanes";
import { language } from "./settings";
import { declare, puzzleDay, source } from "./source";
import { Task } from "./task";
import { today } from "./today";
import { workId } from "./work";

export interface Built {
  source: Source;
  puzzle: PuzzleData;
  /** Null if it is too large to draw. */
  board: Board | null;
  /** Its dates, the same in every language. */
  day: string;
  /** The same for as long as a position is sure to fit. */
  key: string;
  formerKeys: string[];
}

export const reading = new Task();
/** The last one that had no error, so that the picture stays while a line is half typed. */
export const built = signal<Built | null>(null);
export const params = signal<Param[]>([]);
/** How to enter its clues, if it declares any. */
export const form = signal<Form | null>(null);
/** The rules in words, as its file tells them. */
export const about = signal<string[]>([]);
export const problems = signal<Problem[]>([]);

/** The puzzle as it now stands, if that is known and has no error. */
export const current = computed(() => (built.value?.source === source.value ? built.value : null));
/** It stays the same when the puzzle is only described again in another language. */
export const currentSource = computed(() => current.value?.source);

/** The reading is over and gave no puzzle, so `built` is out of date for good. */
export const hasError = () => !current.value && !reading.isRunning.value;

/** For a button that is pressed just after an edit: `current`, once the engine has read it. Null if another is opened. */
export function whenRead(): Promise<Built | null> {
  const id = workId.peek();
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      const isOpen = workId.value === id;
      if (isOpen && !current.value && !hasError()) return;
      resolve(isOpen ? current.value : null);
      this.dispose();
    });
  });
}

let describedId: string | undefined;

function accept(described: Source, { puzzle, board, day, ...description }: Description) {
  if (description.params) declare(description.params);
  // An edited default has changed which params count, and the puzzle is about to be read again.
  if (source.peek() !== described) return;
  problems.value = description.problems;
  if (description.params) {
    about.value = description.about;
    form.value = description.form;
    // A control whose text cannot be read goes on showing the last value that could.
    const last = (param: Param) => params.peek().find(({ name, type }) => name === param.name && type === param.type);
    params.value = description.params.map((param) =>
      puzzle ? param : { ...param, value: param.value ?? last(param)?.value ?? null },
    );
  }
  if (!puzzle) return;
  const values = description.params?.map(({ value }) => value) ?? [];
  const [key, formerKeys] = [keyOf(puzzle, board, values, described.text), formerKeysOf(puzzle, board, values)];
  built.value = { source: described, puzzle, board, day, key, formerKeys };
}

async function describe(described: Source, id: string) {
  if (id !== describedId) {
    describedId = id;
    built.value = null;
    params.value = [];
    form.value = null;
    about.value = [];
    problems.value = [];
  }
  // The reading runs until its answer is taken in, so that no one finds it over and the puzzle still unknown.
  await reading.run(async (_, asking) => {
    const description = await quick.ask("describe", { source: described }, asking);
    if (!asking.signal?.aborted) batch(() => accept(described, description));
  });
  // The puzzle was too much for the engine, so its params must be within reach to make it smaller.
  if (!reading.problem.peek() || params.peek().length > 0) return;
  const listed = await quick.ask("params", { source: described }).catch(() => []);
  if (source.peek() === described) params.value = listed;
}

export function followSource() {
  effect(() => {
    if (built.value?.puzzle.dates.length !== 0) puzzleDay.value = today.value;
  });
  effect(() => {
    const [described, id] = [source.value, workId.value, language.value];
    untracked(() => void describe(described, id));
  });
}

/** A game is solved by moves, which can be made in many orders. So one solution is shown, and none is unique. */
export const isGame = ({ family }: PuzzleData) => family === "linking" || family === "moves";
