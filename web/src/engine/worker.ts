// Runs the engine, off the page's thread. Its first message is the compiled module, and the rest are requests.

import init, { ask } from "../../generated/engine.js";
import type { FromWorker, ToWorker } from "./protocol";

const PROGRESS_INTERVAL_MS = 100;

let ready: Promise<unknown> | undefined;
let lastProgress = 0;
let panic: string | null = null;

const reply = (message: FromWorker) => postMessage(message);

Object.assign(globalThis, {
  engineHost: {
    progress(fraction: number, solutions: string, best?: string) {
      if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
      lastProgress = performance.now();
      reply({ progress: { fraction, solutions, best } });
    },
    panicked(message: string) {
      panic = message;
    },
  },
});

/** Rust aborts when it cannot allocate, which is a trap with no panic before it. */
function crash(error: unknown): string | null {
  if (panic) return /capacity overflow|memory allocation/.test(panic) ? null : panic;
  return /unreachable|memory|allocation/i.test(String(error)) ? null : String(error);
}

async function answer({ request, language, contents }: ToWorker): Promise<FromWorker> {
  try {
    await ready;
    const bytes = ask(JSON.stringify(request, wellFormed), language, contents ?? new Uint8Array());
    return { answer: request.ask === "export" ? bytes : JSON.parse(new TextDecoder().decode(bytes)).answer };
  } catch (error) {
    return typeof error === "string" ? { problem: JSON.parse(error) } : { crash: crash(error) };
  }
}

/** Half a surrogate pair is a string to JavaScript, but not to Rust. */
function wellFormed(_key: string, value: unknown) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | ToWorker>) => {
  if (data instanceof WebAssembly.Module) ready = init({ module_or_path: data });
  else reply(await answer(data));
};
