// A browser. The worker's script is a string, so it works with any bundler, and from another origin or from disk.

import script from "#worker";
import type { FromWorker, Thread } from "../messages.js";

export { compile } from "./unpack.js";

let address: string | undefined;

export const cores = (): number => navigator.hardwareConcurrency;

export function startThread(receive: (message: FromWorker) => void): Thread {
  address ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ crash: message ?? "the worker failed; is `worker-src blob:` allowed?" });
  return { post: (message) => worker.postMessage(message), setBusy() {}, end: () => worker.terminate() };
}
