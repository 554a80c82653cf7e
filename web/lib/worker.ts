// Runs the engine, off the caller's thread. Its first message is the compiled module, and the rest are requests.

import init, { ask } from "../generated/engine.js";
import type { FromWorker, Outcome, ToWorker } from "./messages.js";

const PROGRESS_INTERVAL_MS = 100;

let ready: Promise<unknown> | undefined;
let lastProgress = 0;
let panic: string | null = null;

const send = (message: FromWorker) => postMessage(message);

Object.assign(globalThis, {
  engineHost: {
    progress(fraction: number, solutions: string, best?: string) {
      if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
      lastProgress = performance.now();
      send({ progress: { fraction, solutions: BigInt(solutions), best: best ? BigInt(best) : undefined } });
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

async function answer({ request, language, contents }: ToWorker): Promise<Outcome> {
  try {
    await ready;
    return { reply: ask(request, language, contents ?? new Uint8Array()) };
  } catch (error) {
    return typeof error === "string" ? { problem: error } : { crash: crash(error) };
  }
}

globalThis.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | ToWorker>) => {
  if (data instanceof WebAssembly.Module) ready = init({ module_or_path: data });
  else send(await answer(data));
};
