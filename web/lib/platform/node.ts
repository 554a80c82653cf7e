// Node. It reads the engine from its own file, which is quicker than unpacking it.

import { readFile } from "node:fs/promises";

export { cores, nameOf, read, startThread } from "./bundled.js";

export async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL("engine.wasm", import.meta.url)));
}
