// Compiles the engine to WebAssembly, and writes it with its JavaScript bindings into generated/.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
export const WEB = join(import.meta.dirname, "..");

export function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

function checkToolchain() {
  const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { cwd: WEB, encoding: "utf8" });
  if (rustc.error)
    fail(`Rust is not installed.\nGet it from https://rustup.rs, and then run: rustup target add ${TARGET}`);
  if (!existsSync(rustc.stdout.trim())) {
    fail(`Rust's WebAssembly target is not installed.\nInstall it with: rustup target add ${TARGET}`);
  }
}

function cargo(...args: string[]) {
  if (spawnSync("cargo", args, { cwd: WEB, stdio: "inherit" }).status !== 0) fail(`\`cargo ${args.join(" ")}\` failed`);
}

/** A draft is quick to build, but large and slow. */
export function buildWasm(isDraft: boolean) {
  checkToolchain();
  const folder = ["--locked", "--target-dir", "target"];
  cargo("build", ...folder, "-p", "playground-engine", "--target", TARGET, "--profile", isDraft ? "dev" : "release");
  const built = join(WEB, "target", TARGET, isDraft ? "debug" : "release", "playground_engine.wasm");
  cargo("run", ...folder, "-p", "playground-bindgen", "--example", "bindgen", "--", built, "generated");
}
