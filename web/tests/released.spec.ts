// Storage and links as released pages wrote them. The files in saved/ are never edited.

import { readFileSync } from "node:fs";
import { PAGE } from "../scripts/chromium";
import { expect, type Playground, test } from "./playground";

const saved = (name: string) => readFileSync(new URL(`saved/${name}`, import.meta.url), "utf8").trim();

async function restore(app: Playground, name: string) {
  await app.visit();
  await app.page.evaluate((text) => {
    sessionStorage.clear();
    for (const [key, value] of Object.entries(JSON.parse(text))) localStorage[key] = JSON.stringify(value);
  }, saved(name));
  await app.reload();
}

test("what the first version stored, and its links, still open", async ({ app, page }) => {
  await restore(app, "v1-storage.json");
  await expect(app.all("h1")).toHaveText("Sample");
  await expect(app.all("html")).toHaveAttribute("data-theme", "dark");
  await expect(app.pieces()).toHaveCount(1);
  await app.counts("2");

  await page.goto(PAGE + saved("v1-link.txt"));
  await expect(app.written()).toHaveCount(6);
});

test("the storage of 0.2.0 opens whole, and stays so once it is written in today's form", { tag: "@main" }, async ({
  app,
  page,
}) => {
  await restore(app, "v0.2.0-storage.json");
  await expect(app.all("h1")).toHaveText("拼图");
  await expect(app.all("html")).toHaveAttribute("data-theme", "dark");
  await expect(app.all(".cell")).toHaveCount(6);
  await expect(app.pieces()).toHaveCount(1);
  await app.click("English");

  await app.openCard("Calendar");
  await expect(app.all(".cell.open")).toHaveText(["Dec", "4"]);
  await expect(app.pieces()).toHaveCount(3);
  await app.click("The day before");
  await app.reload();
  await expect(app.pieces()).toHaveCount(2);

  await app.openCard("Kanoodle");
  await expect(app.pieces()).toHaveCount(4);

  await app.openCard("Queens");
  await app.hasSide(7);
  await expect(app.written()).toHaveCount(1);
  await app.click("N: more");
  await expect(app.written()).toHaveCount(2);

  // A cage of one cell shows its 6 twice. The first 6 and the 2 are entries, and the ? is an edited clue.
  await app.openCard("KenKen");
  await expect(app.all(".drawing text").filter({ hasText: /^[62?]$/ })).toHaveText(["6", "?", "6", "6", "2"]);

  await app.openCard("Slitherlink");
  await expect(app.button("Clear")).toBeEnabled();

  await app.openCard("Skyscrapers");
  await expect(page.getByLabel("Top", { exact: true })).toHaveValue(/^4 2 3 0 1O$/);

  await app.openCard("Shisen-Sho");
  await app.says("138 left");

  await app.openCard("Lianliankan: can one pair link?");
  await app.says("These two tiles can be linked.");
  await expect(app.all(".tile")).toHaveCount(12);

  await app.openCard("Soma cube");
  await expect(app.editor()).toContainText("我的笔记");
});

test("the links of 0.2.0 open", async ({ app, page }) => {
  const links = JSON.parse(saved("v0.2.0-links.json"));
  await page.goto(PAGE + links.calendar);
  await expect(app.all(".cell.open")).toHaveText(["Dec", "4"]);
  await page.goto(PAGE + links.kenken);
  await expect(app.all(".drawing")).toContainText("?");
  await page.goto(PAGE + links.lianliankan);
  await expect(app.all(".tile")).toHaveCount(12);
  await page.goto(PAGE + links.own);
  await expect(app.all("h1")).toHaveText("拼图");
  await app.counts("2");
});

test("digits, stars and queens that 0.2.0 stored as pieces open as marks, each on its own board", async ({ app }) => {
  await restore(app, "v0.2.0-marks-storage.json");
  await app.hasSide(7);
  await expect(app.written()).toHaveText(["Q"]);
  await app.click("N: more");
  await expect(app.written()).toHaveText(["Q", "Q", "Q"]);

  await app.openCard("Star battle");
  await expect(app.written()).toHaveText(["★", "★"]);

  await app.openCard("Sudoku");
  await expect(app.written()).toHaveText(["4"]);
  await app.click("Reset");
  await expect(app.written()).toHaveText(["1", "2", "7"]);
  await app.tap(0, 4);
  await app.press("5");
  await app.reload();
  await expect(app.written()).toHaveText(["1", "2", "7", "5"]);
});

test("the links of 0.2.0 to puzzles of marks open", async ({ app, page }) => {
  const links = JSON.parse(saved("v0.2.0-marks-links.json"));
  await page.goto(PAGE + links.sudoku);
  await expect(app.all(".drawing text")).toHaveCount(21);
  await page.goto(PAGE + links["sudoku with a clue more"]);
  await expect(app.all(".drawing text")).toHaveCount(22);
  await page.goto(PAGE + links["star-battle"]);
  await app.hasSide(6);
  await page.goto(PAGE + links.queens);
  await app.hasSide(7);
});
