// What the page has to say that belongs to no one part of it.

import { signal } from "@preact/signals";
import { OutOfMemoryError, type Problem, PuzzleError } from "puzzle-engine";
import { words } from "../words";

export const notices = signal<Problem[]>([]);

export function plainProblem(message: string, severity: Problem["severity"] = "error", hint?: string): Problem {
  return { severity, message, hint: hint ?? null, locations: [], words: message };
}

const isAborted = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

export function problemOf(error: unknown): Problem {
  if (error instanceof PuzzleError) return error.problem;
  if (isAborted(error)) return plainProblem(words().stopped, "info");
  if (error instanceof OutOfMemoryError) return plainProblem(words().outOfMemory, "error", words().outOfMemoryHint);
  return plainProblem(words().crashed, "error", error instanceof Error ? error.message : String(error));
}

export function tell(...problems: Problem[]) {
  notices.value = problems;
}

export function complain(error: unknown) {
  if (!isAborted(error)) tell(problemOf(error));
}
