// The engine's requests and answers, whose types are generated from its Rust, and the messages that carry them.

import type { Language, ParamValue, Problem, Reply, Request, Shape } from "../../../src/api/request/types";

export type * from "../../../src/api/request/types";

export type Point = Shape["outline"][number];
/** A flat picture. `null` is nothing, and "" a cell with no label. */
export type Rows = Extract<ParamValue, { rows: unknown }>["rows"];

export type Ask = Request["ask"];
export type Question<Name extends Ask> = Omit<Extract<Request, { ask: Name }>, "ask">;
/** An export comes as its bytes, since a file is too large to spell in JSON. */
export type Answer<Name extends Ask> = Name extends "export"
  ? Uint8Array<ArrayBuffer>
  : Extract<Reply, { ask: Name }>["answer"];

export interface Progress {
  fraction: number;
  solutions: string;
  best?: string;
}

export interface ToWorker {
  request: { ask: Ask };
  language: Language;
  /** The bytes of the file that an `open` is about. */
  contents?: Uint8Array;
}

/** After a crash the worker is of no more use. It has no message if memory ran out. */
export type FromWorker = { answer: unknown } | { progress: Progress } | { problem: Problem } | { crash: string | null };
