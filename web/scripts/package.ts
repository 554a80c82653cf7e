// Makes the npm package in build/, from lib/ and the engine in generated/.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { fail, WEB } from "./wasm";

export const BROWSERS = ["chrome111", "firefox115", "safari16.4"];

const at = (...path: string[]) => join(WEB, ...path);
const exporting = (text: string) => `export default ${JSON.stringify(text)};\n`;

function bundle(entry: string, options: BuildOptions): string {
  const common = { absWorkingDir: WEB, bundle: true, target: BROWSERS } as const;
  return buildSync({ ...common, ...options, entryPoints: [entry], write: false }).outputFiles[0]?.text ?? "";
}

/** One script for each file of lib/platform/. They share the packed engine, which is fetched only when it is needed. */
function writeScripts() {
  writeFileSync(at("generated", "worker.js"), exporting(bundle("lib/worker.ts", { minify: true })));
  writeFileSync(at("build", "packed.js"), exporting(readFileSync(at("generated", "engine.wasm.xz"), "base64")));
  copyFileSync(at("generated", "engine.wasm"), at("build", "engine.wasm"));
  for (const name of ["browser", "node", "bundled"]) {
    const alias = {
      "#platform": `./lib/platform/${name}.ts`,
      "#worker": "./generated/worker.js",
      "#packed": "./packed.js",
    };
    const script = bundle("lib/index.ts", { format: "esm", alias, external: ["./packed.js", "node:*"] });
    writeFileSync(at("build", `${name}.js`), script);
  }
}

/** The types of the requests lie beside their Rust, so the package takes a copy. */
function writeTypes() {
  const tsc = spawnSync(process.execPath, [at("node_modules", "typescript", "bin", "tsc"), "-p", at("lib")], {
    stdio: "inherit",
  });
  if (tsc.status !== 0) fail("the package's types are wrong");
  const protocol = at("build", "types", "protocol.d.ts");
  writeFileSync(protocol, readFileSync(protocol, "utf8").replaceAll("../../src/api/request/types.js", "./requests.js"));
  copyFileSync(at("..", "src", "api", "request", "types.d.ts"), at("build", "types", "requests.d.ts"));
  rmSync(at("build", "types", "platform"), { recursive: true });
}

export function buildPackage() {
  rmSync(at("build"), { recursive: true, force: true });
  mkdirSync(at("build"));
  writeScripts();
  writeTypes();
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(at("..", licence), at("build", licence));
}
