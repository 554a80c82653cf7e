// What the page has to say that belongs to no one part of it.

import { signal } from "@preact/signals";
import { OutOfMemory, Refused, Stopped } from "../engine/lane";
import type { Problem } from "../engine/protocol";
import { words } from "../words";

export const notices = signal<Problem[]>([]);

export function plainProblem(message: string, severity: Problem["severity"] = "error", hint?: string): Problem {
  return { severity, message, hint: hint ?? null, locations: [], words: message };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refused) return error.problem;
  if (error instanceof Stopped) return plainProblem(words().stopped, "info");
  if (error instanceof OutOfMemory) return plainProblem(words().outOfMemory, "error", words().outOfMemoryHint);
  return plainProblem(words().crashed, "error", error instanceof Error ? error.message : String(error));
}

export function tell(...problems: Problem[]) {
  notices.value = problems;
}

export function complain(error: unknown) {
  if (!(error instanceof Stopped)) tell(problemOf(error));
}
