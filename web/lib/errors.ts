// What a call throws. One that is aborted throws its signal's reason instead, as `fetch` does.

import type { Location, Problem } from "./protocol.js";

/** Something is wrong with a puzzle, its params or the question. The message has the place and the hint too. */
export class PuzzleError extends Error {
  override readonly name: string = "PuzzleError";
  /** How to fix it. */
  readonly hint: string | null;
  /** The name of the file that the fault is in, or of the param. */
  readonly file: string | null;
  /** From 1. */
  readonly line: number | null;
  /** From 1. */
  readonly column: number | null;

  /** `problem` has the bare message, and every place that led to the fault. */
  constructor(readonly problem: Problem) {
    const place: Location | undefined = problem.locations[0];
    const where = place ? `${[place.file, ...place.start].join(":")}: ` : "";
    super(where + problem.message + (problem.hint ? `\n${problem.hint}` : ""));
    this.hint = problem.hint;
    this.file = place?.file ?? null;
    [this.line, this.column] = place?.start ?? [null, null];
  }
}

/** There is no solution, or no new puzzle of the sort that was asked for. The message says why. */
export class NoSolutionError extends PuzzleError {
  override readonly name = "NoSolutionError";
}

/** For a fault that has no place. */
export function unplaced(message: string, hint: string | null = null): Problem {
  return { severity: "error", message, hint, locations: [], words: message };
}

/** A search needed more than 2 GB, or than the device allows. Later calls work as usual. */
export class OutOfMemoryError extends Error {
  override readonly name = "OutOfMemoryError";

  constructor() {
    super("the engine ran out of memory");
  }
}
