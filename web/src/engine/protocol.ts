// The JSON that web/engine reads and writes.

/** Row, column and layer. */
export type At = [number, number, number];
export type Point = [number, number];
export type Mark = boolean | number | string;

export interface Source {
  name: string;
  text: string;
  params: Record<string, string>;
  files: Record<string, string>;
  today: [number, number, number];
  /** It is read in place of the text, which was converted from it and says less. */
  original: Original | null;
}

/** A file as it was opened, and which of its problems was picked. */
export interface Original {
  name: string;
  bytes: number[];
  problem: string | null;
}

export interface Placed {
  piece: string;
  cells: At[];
  edges: string[] | null;
}

/** A value in no cell, in one, or on the line between two. */
export interface Entry {
  unknown: string;
  cells: At[];
  value: Mark;
}

export interface Position {
  placements: Placed[];
  entries: Entry[];
  /** The path of each. */
  moves: At[][];
}

export interface Location {
  file: string;
  /** Line and column, from 1. */
  start: [number, number];
  end: [number, number];
  label: string;
}

export interface Problem {
  severity: "error" | "warning" | "info";
  message: string;
  hint: string | null;
  locations: Location[];
}

/** `null` is nothing, and "" a cell with no label. */
export type Rows = (string | null)[][];
export type ParamValue = Mark | { cells: At[] } | { month: number; day: number } | { rows: Rows } | ParamValue[] | null;

export interface Param {
  name: string;
  type: string;
  /** The words that it may be, if its type is `choice`. */
  choices: string[];
  help: string | null;
  default: string | null;
  value: ParamValue;
}

export interface Shape {
  at: At;
  label: string | null;
  outline: Point[];
  centre: [number, number, number];
}

export interface Pose {
  cells: Shape[];
  edges: string[] | null;
  turned: number;
  flipped: number;
  tipped: number;
}

export interface Piece {
  name: string;
  colour: string | null;
  most: number | null;
  poses: Pose[];
}

export interface Tray {
  pieces: Piece[];
  givens: Placed[];
  open: At[];
  pegs: At[];
  areas: At[][];
}

export interface Unknown {
  name: string;
  /** Walls are links that are drawn across, where they are false. */
  on: "nothing" | "cells" | "links" | "edges" | "walls";
  /** Those that are not given. */
  places: At[][];
  /** Null if there are too many to list. */
  values: Mark[] | null;
}

export interface Sheet {
  unknowns: Unknown[];
  outlines: { at: At; outline: Point[] }[];
}

export interface Board {
  cells: Shape[];
  rows: number;
  columns: number;
  layers: number;
  balls: boolean;
  /** From a cell to the one in the next row, and to the one in the next column. */
  steps: [Point, Point];
  tray: Tray | null;
  sheet: Sheet | null;
}

export interface Puzzle {
  title: string | null;
  heading: string;
  /** The value of each date param, in words. */
  dates: string[];
  family: string;
  description: string[];
  /** The words of its rules, if it has any. */
  rules: string[];
  symmetries: number | null;
  exports: string[];
  /** Null if it is too large to draw. */
  board: Board | null;
}

export interface Description {
  /** Null if the text does not parse. */
  params: Param[] | null;
  puzzle: Puzzle | null;
  problems: Problem[];
}

/** A tile or, with no label, a wall. */
export interface Square {
  at: At;
  label: string | null;
}

export interface View {
  solved: boolean;
  svg: string | null;
  squares: Square[] | null;
}

export type Level = "easy" | "medium" | "hard";

export interface Hint {
  advice: "next" | "takeBack" | "finished" | "hopeless" | "open";
  step: Position;
  because: { rule: string; cells: At[] }[];
  level: Level | null;
  reason: string | null;
  remaining: string | null;
}

export type Linked =
  | { path: At[] }
  | { refusal: "different" | "blocked" }
  | { refusal: "turns"; needed: number; allowed: number }
  | { refusal: "other"; message: string };

export type Solved =
  | { position: Position; text: string | null; objective: string | null }
  | { position: null; total: number; reason: string | null };

/** With no text, there is no such puzzle, or none was found. */
export type Generated = { text: string } | { text: null; isProved: boolean };

export interface Totals {
  count: string | null;
  cases: [string, string][];
  svg: string | null;
  text: string;
  /** The year whose days the cases are, if the puzzle reads the weekday. */
  year?: number | null;
}

export interface Shipped {
  name: string;
  title: string;
  group: string;
  text: string;
}

export type Opened = { notes?: Problem[] } & (
  | { kind: "puzzle"; name: string; text: string; unconverted?: string | null; original?: Original | null }
  | { kind: "picture"; param: string | null; text: string }
  | { kind: "params"; params: Param[] }
  | { kind: "position"; position: Position }
  | { kind: "checkpoint"; text: string; distinct: boolean; isSeries: boolean }
  | { kind: "shard"; text: string }
  | { kind: "rulings"; text: string }
  | { kind: "unknown" }
);

export type Subject = "file" | "unsolved" | "solution" | "export";

export interface Progress {
  fraction: number;
  solutions: string;
  best?: string;
}

type About<Extra = unknown> = { source: Source } & Extra;

/** Each question's arguments and its answer. */
export interface Questions {
  catalog: [object, Shipped[]];
  open: [About<{ name: string; file: Uint8Array; problem?: string; param?: string }>, Opened];
  merge: [{ shards: [string, string][] }, Totals];
  params: [About, Param[]];
  describe: [About, Description];
  fits: [About<{ piece: string; pose: number }>, Placed[]];
  view: [About<{ position: Position }>, View];
  /** What still fits of a position that was played before the puzzle was edited. */
  carry: [About<{ position: Position }>, Position];
  /** The statement that fixes a position's pieces. */
  give: [About<{ position: Position }>, string];
  link: [About<{ position: Position; from: At; to: At }>, Linked];
  hint: [About<{ position: Position }>, Hint];
  solve: [About<{ index: number; distinct: boolean }>, Solved];
  count: [About<{ distinct: boolean; each?: string; year: number; checkpoint?: string }>, Totals];
  generate: [About<{ seed: number; level?: Level; size?: [number, number] }>, Generated];
  export: [About<{ what: Subject; format: string; position: Position }>, Uint8Array<ArrayBuffer>];
}

export type Request = { ask: keyof Questions; file?: Uint8Array };

/** After a crash the worker is of no more use. It has no message if memory ran out. */
export type Reply = { answer: unknown } | { progress: Progress } | { problem: Problem } | { crash: string | null };
