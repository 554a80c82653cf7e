// Node, in a bundle, which has none of the package's other files beside it.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import script from "#worker";
import type { FromWorker, Thread } from "../messages.js";

export { readFile as read } from "node:fs/promises";
export { availableParallelism as cores } from "node:os";
export { compile } from "./unpack.js";

export const nameOf = (file: string | URL): string => (file instanceof URL ? fileURLToPath(file) : resolve(file));

/** Gives the worker's script the two names that it would have in a browser. */
const PRELUDE = `
  const { parentPort } = require("node:worker_threads");
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => globalThis.onmessage({ data }));
`;

export function startThread(receive: (message: FromWorker) => void): Thread {
  // The caller's own flags, such as `--input-type` or a loader's, are not meant for this script.
  const worker = new Worker(PRELUDE + script, { eval: true, execArgv: [] });
  worker.on("message", receive).on("error", ({ message }) => receive({ crash: message }));
  return {
    post: (message) => worker.postMessage(message),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}
