// How far the player has come with the open puzzle.
//
// A position is kept with a hash of its board. If the puzzle has been edited since, the latest position of the same
// day is carried over, as far as the engine says that it still fits. What does not fit stays in the document.

import { computed, effect, signal } from "@preact/signals";
import type { At, Entry, Placed, Position } from "puzzle-engine";
import type { KeptPosition } from "./document";
import { edit } from "./edits";
import { quick } from "./lanes";
import { complain } from "./notices";
import { built } from "./puzzle";
import { work } from "./work";

/** Enough for a month of a calendar's days. */
const MOST_POSITIONS_KEPT = 32;

export const START: Position = { placements: [], entries: [], moves: [] };

export const cellKey = (at: At) => at.join();
export const cellsKey = (cells: At[]) => cells.join(" ");
export const entryKey = ({ unknown, cells }: Omit<Entry, "value">) => `${unknown} ${cellsKey(cells)}`;
export const placedKey = ({ piece, cells }: Placed) => `${piece} ${cellsKey(cells)}`;

const sizeOf = ({ placements, entries, moves, steps = [] }: Position) =>
  placements.length + entries.length + moves.length + steps.length;
const day = computed(() => built.value?.day ?? "");

const kept = computed(() => {
  const { positions } = work.value;
  if (!built.value) return undefined;
  const { key, formerKeys } = built.value;
  return (
    positions.find(({ board }) => board === key) ??
    positions.find(({ board }) => formerKeys.includes(board)) ??
    positions.findLast((it) => it.day === day.value)
  );
});
const carried = signal<{ from: KeptPosition; onto: string; position: Position } | null>(null);

/** Null until the engine has said what is left of a position that is carried over. */
export const knownPosition = computed(() => {
  const [from, onto] = [kept.value, built.value?.key];
  if (!from || sizeOf(from.position) === 0) return START;
  if (from.board === onto) return from.position;
  return carried.value?.from === from && carried.value.onto === onto ? carried.value.position : null;
});
export const position = computed(() => knownPosition.value ?? START);
export const isStarted = computed(() => sizeOf(position.value) > 0);

export function followPosition() {
  effect(() => {
    const [from, onto] = [kept.value, built.value];
    if (knownPosition.value || !from || !onto) return;
    const controller = new AbortController();
    void quick
      .ask("carry", { source: onto.source, position: from.position }, controller)
      .catch((error) => {
        complain(error);
        return START;
      })
      .then((left) => {
        if (!controller.signal.aborted) carried.value = { from, onto: onto.key, position: left };
      });
    return () => controller.abort();
  });
}

function withLatest(others: KeptPosition[], board: string, next: Position): KeptPosition[] {
  const rest = others
    .filter((other) => other.board !== board || other.day !== day.peek())
    .slice(1 - MOST_POSITIONS_KEPT);
  return [...rest, { board, day: day.peek(), position: next }];
}

/** The document's positions, with `next` in place of the one on show. That one stays if part of it is not shown. */
export function positionsWith(next: Position, board: string): KeptPosition[] {
  const isReplaced = (it: KeptPosition) => it === kept.peek() && sizeOf(it.position) === sizeOf(position.peek());
  return withLatest(
    work.peek().positions.filter((it) => !isReplaced(it)),
    board,
    next,
  );
}

export function advance(next: Position) {
  const board = built.peek()?.key;
  if (board !== undefined) edit({ positions: positionsWith(next, board) });
}

/** For clues that are replaced, not mended: the marks stay with the old ones, and the new board starts empty. */
export function leaveBehind() {
  const { positions } = work.peek();
  edit({ pencil: {}, ...(positions.length > 0 && { positions: withLatest(positions, "", START) }) });
}

export function without(whole: Position, part: Partial<Position>): Position {
  const [placed, written] = [new Set(part.placements?.map(placedKey)), new Set(part.entries?.map(entryKey))];
  return {
    placements: whole.placements.filter((placement) => !placed.has(placedKey(placement))),
    entries: whole.entries.filter((entry) => !written.has(entryKey(entry))),
    moves: whole.moves,
    ...(whole.steps && { steps: whole.steps }),
  };
}

export function plus(whole: Position, part: Partial<Position>): Position {
  const rest = without(whole, part);
  return {
    placements: [...rest.placements, ...(part.placements ?? [])],
    entries: [...rest.entries, ...(part.entries ?? [])],
    moves: [...rest.moves, ...(part.moves ?? [])],
    ...((rest.steps ?? part.steps) && { steps: [...(rest.steps ?? []), ...(part.steps ?? [])] }),
  };
}
