// All that a person has typed, tapped or played in one puzzle, whether or not the engine accepts it. It is plain JSON.
// Undo, storage and the merging of two tabs treat every field alike, so a new field needs only a place in this file.

import type { Placed, Position } from "puzzle-engine";

export interface Document {
  name: string;
  /** What the person calls it, if they have said. */
  title: string | null;
  /** Null while it is the shipped puzzle's own text. */
  text: string | null;
  /** Those that `use` may name. */
  files: Record<string, string>;
  /** As the command line takes them. */
  params: Record<string, string>;
  /** What is in a param's box, if it was typed. A list is typed without its brackets. */
  typed: Record<string, string>;
  /** For a param that was set before the text was edited, a hash of the default that it was set over. */
  defaults: Record<string, string>;
  /** The day on which a date was last picked. */
  datedOn: string | null;
  /** The pieces that are fixed as the start, and the statements that tell the engine so. */
  start: { placements: Placed[]; statements: string } | null;
  /** The latest is last. */
  positions: KeptPosition[];
  /** The pencil marks of each place, with spaces between them. */
  pencil: Record<string, string>;
}

export interface KeptPosition {
  /** A hash of the board that it was played on, or "" if it is for whichever board comes next. */
  board: string;
  /** The puzzle's date in words, or "" if it has none. */
  day: string;
  position: Position;
}

export type Data = Record<string, unknown>;

export const isData = (value: unknown): value is Data => typeof value === "object" && value !== null;
export const isText = (value: unknown) => typeof value === "string";
export const textOrNull = (value: unknown) => (isText(value) ? value : null);
export const oneOf = <T>(choices: readonly T[], value: unknown) => choices.find((choice) => choice === value) ?? null;
export const isListOf = (value: unknown, isItem: (item: unknown) => boolean) =>
  Array.isArray(value) && value.every(isItem);

export function textsOf(value: unknown): Record<string, string> {
  const entries = Object.entries(isData(value) ? value : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => isText(entry[1])));
}

const areCells = (cells: unknown) => isListOf(cells, (at) => isListOf(at, Number.isInteger));
const hasCells = (item: unknown) => isData(item) && areCells(item.cells);

function isKeptPosition(kept: unknown): kept is KeptPosition {
  if (!isData(kept) || !isText(kept.board) || !isText(kept.day) || !isData(kept.position)) return false;
  const { placements, entries, moves, steps = [] } = kept.position;
  return (
    isListOf(placements, hasCells) &&
    isListOf(entries, hasCells) &&
    isListOf(moves, areCells) &&
    isListOf(steps, isData)
  );
}

const isStart = (start: unknown): start is Document["start"] =>
  isData(start) && isText(start.statements) && isListOf(start.placements, hasCells);

/** Anything may be in storage, so a field that is missing or damaged is taken as empty. */
export function readDocument(data: Data): Document {
  return {
    name: textOrNull(data.name) ?? "puzzle.puz",
    title: textOrNull(data.title),
    text: textOrNull(data.text),
    files: textsOf(data.files),
    params: textsOf(data.params),
    typed: textsOf(data.typed),
    defaults: textsOf(data.defaults),
    datedOn: textOrNull(data.datedOn),
    start: isStart(data.start) ? data.start : null,
    positions: Array.isArray(data.positions) ? data.positions.filter(isKeptPosition) : [],
    pencil: textsOf(data.pencil),
  };
}

export const FIELDS = Object.keys(readDocument({})) as (keyof Document)[];
/** The fields that map names to texts, in which two tabs can each change a name. */
const TABLES: readonly string[] = ["files", "params", "typed", "defaults", "pencil"];

/** `theirs`, with whatever `mine` has changed since `base`. */
export function merged(base: Document, mine: Document, theirs: Document): Document {
  const pick = (before: unknown, my: unknown, their: unknown) =>
    JSON.stringify(my) === JSON.stringify(before) ? their : my;
  const table = (before: Data, my: Data, their: Data) => {
    const names = Object.keys({ ...their, ...my });
    return Object.fromEntries(names.map((name) => [name, pick(before[name], my[name], their[name])]));
  };
  const field = (name: keyof Document) =>
    TABLES.includes(name)
      ? table(textsOf(base[name]), textsOf(mine[name]), textsOf(theirs[name]))
      : pick(base[name], mine[name], theirs[name]);
  return readDocument(Object.fromEntries(FIELDS.map((name) => [name, field(name)])));
}
