// A browser. The worker's script is a string, so it works with any bundler, and from another origin or from disk.

import script from "#worker";
import type { FromWorker, Thread } from "../messages.js";

export { compile } from "./unpack.js";

let address: string | undefined;

export const cores = (): number => navigator.hardwareConcurrency;

export const nameOf = (file: string | URL): string => new URL(file, globalThis.document?.baseURI ?? location.href).href;

export async function read(name: string): Promise<Uint8Array> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`cannot read ${name}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function startThread(receive: (message: FromWorker) => void): Thread {
  address ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ crash: message ?? "the worker failed; is `worker-src blob:` allowed?" });
  return { post: (message) => worker.postMessage(message), setBusy() {}, end: () => worker.terminate() };
}
