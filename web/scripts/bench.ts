// Times counts in the built page against the native program on one thread: `npm run bench -- PATH/TO/engine [FILTER]`.
// Both are CPU time, the least of three runs. It reads /proc, so it needs Linux.
// It first times the start of the page, by the clock. With no path, it does only that.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Browser, chromium } from "@playwright/test";
import { fragment, launchOptions, PAGE } from "./chromium";

const [RUNS, STARTS] = [3, 7];
const TICKS_A_SECOND = 100;

const COUNTS: { shipped: string; params?: Record<string, string>; distinct?: boolean; year?: boolean }[] = [
  { shipped: "calendar", year: true },
  { shipped: "kanoodle" },
  { shipped: "pentominoes", params: { height: "3", width: "4", depth: "5" }, distinct: true },
  { shipped: "bedlam", distinct: true },
  { shipped: "queens", params: { n: "15" } },
  { shipped: "dominoes", params: { n: "18" } },
  { shipped: "y-square" },
  { shipped: "slitherlink", params: { clues: "{...../...../...../...../...22}" } },
];
type Count = (typeof COUNTS)[number];

const [engine, filter = ""] = process.argv.slice(2);

/** The seconds of CPU that a process has used itself, or that its finished children have. */
function cpuSeconds(process: number | "self", of: "own" | "children"): number {
  const fields = readFileSync(`/proc/${process}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
  const first = of === "own" ? 11 : 13;
  return (Number(fields[first]) + Number(fields[first + 1])) / TICKS_A_SECOND;
}

function flagsOf({ shipped, params = {}, distinct, year }: Count): string[] {
  const set = Object.entries(params).flatMap(([name, value]) => [`--${name}`, value]);
  return [shipped, ...set, ...(distinct ? ["--distinct"] : []), ...(year ? ["--each", "date"] : [])];
}

function native(program: string, count: Count) {
  const before = cpuSeconds("self", "children");
  const output = execFileSync(program, ["count", ...flagsOf(count), "--threads", "1"], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const total = (output.match(/\d+$/gm) ?? []).reduce((sum, number) => sum + BigInt(number), 0n);
  return { seconds: cpuSeconds("self", "children") - before, answer: total.toLocaleString("en") };
}

/** From the tap to the answer in a new page, with all that its process does: compiling, counting and drawing. */
async function inPage(browser: Browser, count: Count, answer: string): Promise<number> {
  const page = await browser.newPage({ locale: "en" });
  await page.goto(PAGE + fragment({ ...count, mode: "play" }));
  await page.waitForSelector(".picture .board");
  if (count.distinct) await page.getByLabel("count once").check();
  await page.addStyleTag({ content: "progress { display: none }" });
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const used = () => renderers.reduce((sum, { id }) => sum + cpuSeconds(id, "own"), 0);
  const button = await page
    .getByRole("button", { name: count.year ? "The whole year" : "Count solutions" })
    .elementHandle();
  await page.waitForTimeout(1000);
  const before = used();
  const shown = await button?.evaluate(
    (element: HTMLElement) =>
      new Promise<string>((resolve) => {
        new MutationObserver(() => {
          const result = document.querySelector(".total, .year p, .message.error");
          if (result) resolve(result.textContent ?? "");
        }).observe(document.body, { childList: true, subtree: true });
        element.click();
      }),
  );
  const seconds = used() - before;
  if (!shown?.startsWith(`${answer} `)) throw new Error(`the page says "${shown}", and the program ${answer}`);
  await page.close();
  return seconds;
}

/** In a new browser profile: from the start of navigation until today's calendar is drawn, solved. */
async function startInSeconds(browser: Browser): Promise<number> {
  const page = await browser.newPage({ locale: "en" });
  await page.goto(PAGE, { waitUntil: "commit" });
  const seconds = await page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        setInterval(() => document.querySelector(".piece") && resolve(performance.now() / 1000), 10);
      }),
  );
  await page.close();
  return seconds;
}

async function timeStart(browser: Browser) {
  const starts: number[] = [];
  for (let run = 0; run < STARTS; run++) starts.push(await startInSeconds(browser));
  const sorted = starts.sort((a, b) => a - b).map((seconds) => seconds.toFixed(2));
  console.log(`Today's calendar shows after ${sorted[STARTS >> 1]} s, in the median of ${sorted.join(", ")}.\n`);
}

async function timeCounts(browser: Browser, program: string) {
  console.log("| count | answer | native, s | page, s | ratio |\n| --- | --- | --- | --- | --- |");
  for (const count of COUNTS.filter(({ shipped }) => shipped.includes(filter))) {
    let [own, page, answer] = [Infinity, Infinity, ""];
    for (let run = 0; run < RUNS; run++) {
      const result = native(program, count);
      [own, answer] = [Math.min(own, result.seconds), result.answer];
      page = Math.min(page, await inPage(browser, count, answer));
    }
    console.log(
      `| \`${flagsOf(count).join(" ")}\` | ${answer} | ${own.toFixed(2)} | ${page.toFixed(2)} | ${(page / own).toFixed(1)} |`,
    );
  }
}

const browser = await chromium.launch(launchOptions);
await timeStart(browser);
if (engine) await timeCounts(browser, engine);
await browser.close();
