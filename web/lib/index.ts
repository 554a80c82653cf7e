// All that the package exports. docs/javascript.md is its manual.

export { OutOfMemoryError, PuzzleError } from "./errors.js";
export { type Asking, Pool, type PoolOptions } from "./pool.js";
export type * from "./protocol.js";
