// JavaScript's values, as the requests take them. The engine reads and checks them.

import type { At, Mark, ParamValue, Position, Rows } from "./protocol.js";

/** Text as on the command line, a number, a truth, a date, nested arrays, or a value from `describe`. */
export type Value = ParamValue | bigint | Date | null | ArrayLike<Value> | ReadonlySet<Value>;
/** One that is `undefined` keeps its default. */
export type Params = Readonly<Record<string, Value | undefined>>;
/** Text as in a file, or its rows. */
export type Picture = string | Rows;
/** A row, a column and, if the board has them, a layer, each from 0. */
export type Cell = readonly [number, number] | Readonly<At>;
/** What has been played, or an answer: a solution or some of its parts, the rows of the board, or a picture as text. */
export type Played = Parts | string | Rows | undefined;

interface Parts extends Omit<Position, "placements" | "entries" | "moves"> {
  placements?: readonly { piece: string; cells: readonly Cell[]; edges?: string[] | null }[];
  entries?: readonly { unknown: string; cells: readonly Cell[]; value: Mark }[];
  moves?: readonly (readonly Cell[])[];
}

const DAY_MS = 86_400_000;
const MOST_WHOLE = 2 ** 32 - 1;

export const dayOf = (date: Date): [number, number, number] => [
  date.getFullYear(),
  date.getMonth() + 1,
  date.getDate(),
];

/** `new Date("2026-12-03")` and a date field's value are midnight in UTC, which is still 2 December in America. */
function dateValue(date: Date) {
  const isUtcDay = date.getTime() % DAY_MS === 0;
  const [year, month, day] = isUtcDay
    ? [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]
    : dayOf(date);
  return { year, month, day };
}

/** A copy that JSON can hold, so that changing an array later changes no puzzle. `name` is for errors. */
export function plain(value: unknown, name: string): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  // JSON would turn each of these into a blank, without a word.
  const isNumeric = typeof value === "number" || value instanceof Date;
  if (typeof value === "function" || value instanceof Promise || (isNumeric && !Number.isFinite(Number(value)))) {
    throw new TypeError(`\`${name}\` cannot be ${typeof value === "function" ? "a function" : value}`);
  }
  if (value instanceof Date) return dateValue(value);
  if (typeof value !== "object" || value === null) return value;
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (item) => plain(item, name));
  return JSON.parse(JSON.stringify(value));
}

export function valuesOf(params: Params): Record<string, unknown> {
  if (typeof params !== "object" || params === null || Symbol.iterator in params || params instanceof Date) {
    throw new TypeError('params are an object of names and values, such as { date: "12-3" }');
  }
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, plain(value, name)]));
}

export function positionOf(played: Played = {}): Position {
  const empty: Position = { placements: [], entries: [], moves: [] };
  if (typeof played === "string") return { ...empty, text: played };
  if (typeof played !== "object" || played === null || played instanceof Promise) {
    throw new TypeError(`a position is an object, an array or text, not ${played}`);
  }
  if (Array.isArray(played)) return { ...empty, text: JSON.stringify(plain(played, "position")) };
  const { placements = [], entries = [], moves = [], ...rest } = played as Parts;
  return {
    ...structuredClone(rest),
    placements: placements.map(({ piece, cells, edges = null }) => ({ piece, cells: cells.map(atOf), edges })),
    entries: entries.map((entry) => ({ ...entry, cells: entry.cells.map(atOf) })),
    moves: moves.map((path) => path.map(atOf)),
  };
}

export function atOf(cell: Cell): At {
  if (!Array.isArray(cell) || ![2, 3].includes(cell.length) || !cell.every(Number.isInteger)) {
    throw new TypeError(`a cell is [row, column] or [row, column, layer], not ${JSON.stringify(cell)}`);
  }
  return [cell[0], cell[1], cell[2] ?? 0];
}

/** An option that is a count, a size or a seed. */
export function whole(name: string, value: number | bigint, least?: number): number;
export function whole(name: string, value: number | bigint | undefined, least?: number): number | undefined;
export function whole(name: string, value: number | bigint | undefined, least = 0): number | undefined {
  if (value === undefined) return undefined;
  const number = typeof value === "bigint" ? Number(value) : value;
  if (Number.isInteger(number) && least <= number && number <= MOST_WHOLE) return number;
  throw new RangeError(
    `\`${name}\` must be a whole number from ${least} to ${MOST_WHOLE}, not ${JSON.stringify(number)}`,
  );
}

/** An option that is two such numbers, or one for both. */
export function pairOf(name: string, value: number | readonly [number, number] | undefined, least = 0) {
  if (value === undefined) return undefined;
  const [first, second] = Array.isArray(value) ? value : [value, value];
  return [whole(name, first ?? null, least), whole(name, second ?? null, least)] as [number, number];
}

export function pictureOf(name: string, picture: Picture | undefined): string | undefined {
  return typeof picture === "object" ? JSON.stringify(plain(picture, name)) : picture;
}

export const seedOr = (seed: number | undefined): number =>
  whole("seed", seed) ?? Math.floor(Math.random() * MOST_WHOLE);
