// Makes the package in build/, and with it dist/index.html.
// `--draft` skips optimisation and the limit on size; `--page` reuses the last engine.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { BROWSERS, buildPackage } from "./package";
import { buildWasm, fail, WEB } from "./wasm";

const MOST_GZIPPED_BYTES = 2_500_000;

const { values: flags } = parseArgs({ options: { draft: { type: "boolean" }, page: { type: "boolean" } } });

/** The package's engine goes in an element of its own, because a browser takes 50 ms more to read it as a script. */
const engineFromElement: Plugin = {
  name: "engine from element",
  setup({ onLoad }) {
    const contents = 'export default document.getElementById("engine").textContent';
    onLoad({ filter: /build[\\/]packed\.js$/ }, () => ({ contents }));
  },
};

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(WEB, "src", entry)],
    bundle: true,
    write: false,
    minify: !flags.draft,
    charset: "utf8",
    format: "iife",
    target: BROWSERS,
    plugins: [engineFromElement],
  });
  return outputFiles.map((file) => file.text).join("");
}

if (!flags.page) buildWasm(flags.draft ?? false);
buildPackage();

const script = await bundle("main.tsx");
const parts: Record<string, string> = {
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: await bundle("styles/index.css"),
  engine: readFileSync(join(WEB, "generated", "engine.wasm.xz"), "base64"),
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
