// The engine's requests and answers, whose types are generated from its Rust.

import type { Reply, Request } from "../../src/api/request/types.js";

export type * from "../../src/api/request/types.js";

export type Ask = Request["ask"];
export type Question<Name extends Ask> = Omit<Extract<Request, { ask: Name }>, "ask">;
/** An export comes as its bytes, since a file is too large to spell in JSON. */
export type Answer<Name extends Ask> = Name extends "export"
  ? Uint8Array<ArrayBuffer>
  : Extract<Reply, { ask: Name }>["answer"];

/** How far a search has come. */
export interface Progress {
  /** A guess at the part that is done, from 0 to 1. */
  fraction: number;
  solutions: bigint;
  /** The best value so far of a `maximize` or `minimize`. */
  best?: bigint;
}
