// The engine's errors and warnings as marks in the editor.

import type { Diagnostic } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import type { Location, Problem } from "puzzle-engine";

/** The engine counts characters, and the editor UTF-16 units. */
function offsetOf({ doc }: EditorState, [line, column]: Location["start"]): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, column - 1).join("").length;
}

/** A fault in a file that is used is shown at the `use`. */
export const locationIn = (file: string, { locations }: Problem) =>
  locations.find((location) => location.file === file);

export function rangeOf(state: EditorState, { start, end }: Location) {
  const [from, to] = [offsetOf(state, start), offsetOf(state, end)];
  return { from, to: to > from ? to : (state.wordAt(from)?.to ?? from) };
}

export function diagnostics(state: EditorState, file: string, problems: Problem[]): Diagnostic[] {
  return problems.flatMap((problem) => {
    const [location, { severity, message, hint }] = [locationIn(file, problem), problem];
    return location ? [{ ...rangeOf(state, location), severity, message: hint ? `${message}\n${hint}` : message }] : [];
  });
}
