// The hashes that stored positions are found by. What goes into them is part of the stored form.

import type { Board, ParamValue, Placed, PuzzleData } from "puzzle-engine";
import { hash } from "./hash";

type Settings = (ParamValue | null)[];

const cellsOf = (board: Board | null) => board?.cells.map(({ at, label }) => [at, label]);

export function keyOf({ family }: PuzzleData, board: Board | null, settings: Settings, text: string): string {
  const pieces = board?.tray?.pieces.map(({ name, poses }) => [
    name,
    poses.map((pose) => `${pose.cells.map(({ at }) => at)} ${pose.edges}`).sort(),
  ]);
  const unknowns = board?.sheet?.unknowns.map(({ name, places, values }) => [name, places, values]);
  // Moves depend on the rules too, but pieces and marks can stay while those are edited.
  const rules = (family === "linking" || family === "moves") && text;
  return hash([cellsOf(board), pieces, board?.tray?.open, board?.tray?.givens, unknowns, settings, rules]);
}

/** Piece by piece, as they are first met in reading the board. */
function inFormerOrder(givens: Placed[]): Placed[] {
  const along = ({ cells }: Placed, axis: 0 | 1) => cells[0]?.[axis] ?? 0;
  const asRead = givens.toSorted((a, b) => along(a, 0) - along(b, 0) || along(a, 1) - along(b, 1));
  const names = [...new Set(asRead.map(({ piece }) => piece))];
  return names.flatMap((name) => asRead.filter(({ piece }) => piece === name));
}

/**
 * The keys that release 0.2.0 may have given this board, if its pieces are written as marks. They were in a tray then, and the file
 * may have gained params since, after those that it had.
 */
export function formerKeysOf(puzzle: PuzzleData, board: Board | null, settings: Settings): string[] {
  if (!board || board.tray || puzzle.pieces.length === 0) return [];
  const [cells, pieces] = [cellsOf(board), puzzle.pieces.map(({ name }) => [name, ["0,0,0 null"]])];
  return Array.from({ length: settings.length + 1 }, (_, length) =>
    hash([cells, pieces, puzzle.open, inFormerOrder(puzzle.givens), undefined, settings.slice(0, length), false]),
  );
}
