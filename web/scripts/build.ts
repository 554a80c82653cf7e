// Makes dist/index.html. `--draft` skips optimisation and the limit on size; `--page` reuses the last engine.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { buildWasm, fail, PACKED_WASM, WEB } from "./wasm";

const MOST_GZIPPED_BYTES = 2_500_000;

const { values: flags } = parseArgs({ options: { draft: { type: "boolean" }, page: { type: "boolean" } } });

function bundle(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [join(WEB, "src", entry)],
    bundle: true,
    write: false,
    minify: !flags.draft,
    charset: "utf8",
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

if (!flags.page) buildWasm(flags.draft ?? false);

const script = bundle("main.tsx", { WORKER_SCRIPT: JSON.stringify(bundle("engine/worker.ts")) });
const parts: Record<string, string> = {
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: bundle("styles/index.css"),
  engine: readFileSync(PACKED_WASM).toString("base64"),
};
const template = readFileSync(join(WEB, "src", "index.html"), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? fail(`the page has no part ${name}`));

const gzipped = gzipSync(page).length;
if (gzipped > MOST_GZIPPED_BYTES && !flags.draft) {
  fail(`the page is ${gzipped} bytes gzipped, and may be ${MOST_GZIPPED_BYTES}`);
}
mkdirSync(join(WEB, "dist"), { recursive: true });
writeFileSync(join(WEB, "dist", "index.html"), page);
console.log(`dist/index.html is ${Buffer.byteLength(page)} bytes, and ${gzipped} gzipped.`);
