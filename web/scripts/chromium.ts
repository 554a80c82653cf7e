// The system's Chromium, for the tests and the benchmark. The variable CHROMIUM names another.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { findProgram } from "./programs";

function findChromium(): string {
  // The headless shell has no windows to draw, and so halves the cost of a test.
  const found = findProgram("CHROMIUM", ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]);
  if (!found) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export const launchOptions = {
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

export const PAGE = pathToFileURL(join(import.meta.dirname, "..", "dist", "index.html")).href;

export interface Linked {
  shipped?: string;
  text?: string;
  name?: string;
  params?: Record<string, string>;
  mode?: string;
}

/** The part of a link from its `#`, made as docs/playground.md says. */
export const fragment = (linked: Linked) =>
  `#v1=${deflateSync(JSON.stringify({ name: `${linked.shipped ?? "test"}.puz`, ...linked })).toString("base64url")}`;
