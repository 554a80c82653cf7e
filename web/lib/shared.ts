// The workers that all puzzles share.

import { cores } from "#platform";
import { type Asking, Pool } from "./pool.js";

/** What every call that reaches the engine takes. */
export type Call = Pick<Asking, "signal" | "onProgress" | "language">;

/** A bare signal would be taken for no options at all, and the search could then never be stopped. */
export function checkCall(call: Call): void {
  if (call instanceof AbortSignal) throw new TypeError("give a signal as an option: { signal }");
}

/** However few cores there are, a few long searches must not hold up a quick question. */
const FEWEST_WORKERS = 4;

let pool: Pool | undefined;

export function shared(): Pool {
  pool ??= new Pool({ workers: Math.max(FEWEST_WORKERS, cores()), graceMs: 50, idleMs: 20_000 });
  return pool;
}
