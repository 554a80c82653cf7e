// The packed file, installed outside the checkout: in Node, in bundles, and in a browser.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { WEB } from "../../scripts/wasm";

const COUNT = 'load("calendar", { date: "12-3" }).count().then(String).then(console.log);';

let project = "";
const at = (...path: string[]) => join(project, ...path);

/** It fails unless the program ends by itself. */
function run(program: string, args: string[], env: Record<string, string> = {}): string {
  const options = { cwd: project, encoding: "utf8", timeout: 120_000, env: { ...process.env, ...env } } as const;
  try {
    return execFileSync(program, args, options).trim();
  } catch (error) {
    throw new Error(`${error}\n${(error as { stdout: string }).stdout}`);
  }
}

const node = (...args: string[]) => run(process.execPath, args, { FORCE_COLOR: "0" });
const tool = (name: string, ...args: string[]) => run(join(WEB, "node_modules", ".bin", name), args);

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "puzzle-engine-"));
  writeFileSync(at("package.json"), '{ "type": "module" }');
  const packed = run("npm", ["pack", "--silent", "--ignore-scripts", WEB]);
  run("npm", ["install", "--offline", "--no-audit", `./${packed}`]);
  cpSync(at("node_modules", "puzzle-engine", "examples"), project, { recursive: true });
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("it has the engine's version", () => {
  const { version } = JSON.parse(readFileSync(at("node_modules", "puzzle-engine", "package.json"), "utf8"));
  expect(readFileSync(join(WEB, "..", "Cargo.toml"), "utf8")).toContain(`\nversion = "${version}"\n`);
});

test("3 December counts 67 when it is imported, required or bundled", () => {
  const script = `import { load } from "puzzle-engine"; ${COUNT}`;
  expect(node("--input-type=module", "--eval", script)).toBe("67");
  expect(node("--eval", `const { load } = require("puzzle-engine"); ${COUNT}`)).toBe("67");
  const outfile = at("out", "bundle.cjs");
  buildSync({ stdin: { contents: script, resolveDir: project }, bundle: true, platform: "node", outfile });
  expect(node(outfile)).toBe("67");
});

test("a script ends by itself with a listing unfinished and a count aborted, and a date is the same day in America", () => {
  const script = `import { load } from "puzzle-engine";
    const queens = load("queens", { n: 24 });
    await queens.solutions().next();
    await queens.count({ signal: AbortSignal.timeout(100) }).catch(({ name }) => console.log(name));
    for (const date of [new Date("2026-12-03"), new Date(2026, 11, 3, 23)]) {
      console.log(String(await load("calendar", { date }).count()));
    }`;
  const printed = run(process.execPath, ["--input-type=module", "--eval", script], { TZ: "America/Los_Angeles" });
  expect(printed).toBe("TimeoutError\n67\n67");
});

test("the manual's examples have the right types, and print what their comments say", () => {
  const pages = ["docs/javascript.md", "README.md", "web/README.md"].map((page) => join(WEB, "..", page));
  const blocks = pages.flatMap((page) => [...readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```/gms)]);
  const examples = blocks.map(([, code = ""], index) => ({ code, file: `example-${index}.js` }));
  expect(examples.length).toBeGreaterThan(5);
  for (const { code, file } of examples) writeFileSync(at(file), code);
  const files = examples.map(({ file }) => file);
  tool("tsc", "--allowJs", "--checkJs", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...files);

  const printed = node("--input-type=module", "--eval", files.map((file) => `await import("./${file}");`).join(""));
  const promised = examples.flatMap(({ code }) => [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)]);
  expect(printed.split("\n")).toEqual(promised.map(([, line]) => line));
});

/** Opens a page as if a folder of the project were served. */
async function open(page: Page, folder: string, file: string) {
  page.on("pageerror", (error) => expect.soft(error).toBeUndefined());
  await page.route("**/*", (route) => route.fulfill({ path: at(folder, new URL(route.request().url()).pathname) }));
  await page.clock.setSystemTime(new Date(2026, 11, 3, 12));
  await page.goto(`http://localhost/${file}`);
}

async function checkCalendar(page: Page, folder: string) {
  await open(page, folder, "calendar.html");
  await expect(page.getByRole("status")).toHaveText("Solution 1 of 67");
  await page.getByRole("button").click();
  await expect(page.getByRole("status")).toHaveText("Solution 2 of 67");
  await page.getByLabel("Date").fill("2026-10-06");
  await expect(page.getByRole("status")).toHaveText("Solution 1 of 7");
  await expect(page.locator("#board svg")).toBeVisible();
}

test("the calendar works when Vite builds it", async ({ page }) => {
  writeFileSync(at("vite.config.js"), 'export default { build: { rollupOptions: { input: "calendar.html" } } };');
  tool("vite", "build", "--logLevel", "error", "--outDir", "vite");
  await checkCalendar(page, "vite");
});

test("the calendar works when esbuild bundles it", async ({ page }) => {
  buildSync({ entryPoints: [at("calendar.js")], bundle: true, format: "esm", outdir: at("esbuild") });
  cpSync(at("calendar.html"), at("esbuild", "calendar.html"));
  await checkCalendar(page, "esbuild");
});

test("the game works as a plain module script", async ({ page }) => {
  await open(page, "node_modules/puzzle-engine", "examples/lianliankan.html");
  await expect(page.getByRole("status")).toHaveText("48 tiles left");
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("#path")).toHaveAttribute("points", /\d/);
  const corners = (await page.locator("#path").getAttribute("points"))?.split(" ") ?? [];
  for (const corner of [corners[0], corners.at(-1)]) {
    const [column = 0, row = 0] = corner?.split(",").map(Number) ?? [];
    await page.locator(`#tiles [style="grid-area: ${row + 2} / ${column + 2};"]`).click();
  }
  await expect(page.getByRole("status")).toHaveText("46 tiles left");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("status")).toHaveText("48 tiles left");
});
