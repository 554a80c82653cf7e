// What passes between a pool and its workers.

import type { Language, Progress } from "./protocol.js";

/** Requests, replies and problems travel as JSON, which is quicker to write and read than a deep object is to copy. */
export interface ToWorker {
  request: string;
  language: Language;
  /** The bytes of the file that an `open` is about. */
  contents?: Uint8Array;
}

/** After a crash the worker is of no more use. It has no message if memory ran out. */
export type Outcome = { reply: Uint8Array } | { problem: string } | { crash: string | null };
export type FromWorker = Outcome | { progress: Progress };

/** A worker, as each platform starts it. Its first message is the compiled module, and the rest are requests. */
export interface Thread {
  post(message: object): void;
  /** Only a busy worker keeps a Node process alive. */
  setBusy(isBusy: boolean): void;
  end(): void;
}
