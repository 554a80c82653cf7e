import { readdirSync } from "node:fs";
import { expect, test } from "./playground";

const FOLDER = new URL("../../puzzles/", import.meta.url);
const SHIPPED = readdirSync(FOLDER).filter((name) => name.endsWith(".puz"));

test("the gallery has a picture of every shipped puzzle", async ({ app }) => {
  await app.visit();
  await app.click("Puzzles");
  await expect(app.all(".gallery-card")).toHaveCount(SHIPPED.length);
  for (const card of await app.all(".gallery-card").all()) {
    await card.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await card.locator(".thumbnail > svg").waitFor();
  }
  await app.page.getByLabel("Search").fill("soma");
  await app.all(".gallery-card").click();
  await expect(app.all("h1")).toHaveText("Soma cube");
  await expect(app.board()).toBeVisible();
  await expect(app.pieces()).toHaveCount(0);
});

test("the search finds a puzzle by any of its names, and by its group in either language", async ({ app, page }) => {
  await app.visit();
  await app.click("Puzzles");
  for (const name of ["ましゅ", "Ｍａｓｈｕ", "珍珠"]) {
    await page.getByLabel("Search").fill(name);
    await expect(app.all(".gallery-card")).toHaveText([/Masyu$/]);
  }
  for (const [query, title] of Object.entries({
    "a puzzle a day": /Calendar$/,
    "A-Puzzle-A-Day": /Calendar$/,
    "pyramid kanoodle": /Kanoodle pyramid$/,
    连连看: /(?<! )Lianliankan$/,
  })) {
    await page.getByLabel("Search").fill(query);
    await expect(app.all(".gallery-card").filter({ hasText: title }), query).toHaveCount(1);
  }
  await page.getByLabel("Search").fill("日历");
  await expect(app.all(".gallery-card")).toHaveCount(3);
});

test("every shipped puzzle can be played and solved", async ({ app, page }) => {
  await app.visit();
  for (const name of SHIPPED) {
    await test.step(name, async () => {
      await app.visit({ shipped: name.replace(".puz", "") });
      await expect(app.all('.play[aria-busy="false"]')).toBeVisible();
      await page.getByRole("button", { name: "Solution", exact: true }).click();
      await expect(app.all(".pager")).toBeVisible();
      await expect(app.all(".message.error")).toHaveCount(0);
    });
  }
});

test("each sort of param has a control that changes the answer", async ({ app, page }) => {
  await app.visit({ shipped: "queens" });
  await app.click("N: less");
  await app.counts("40");
  await page.getByLabel("count once").check();
  await app.counts("6");

  await app.visit({ shipped: "calendar", params: { date: "10-6" } });
  await page.getByLabel("Flips").uncheck();
  await app.click("Count solutions");
  await expect(app.all(".total strong")).toHaveText(/^[0-6]$/);
  await app.click("Reset");
  await app.counts("7");

  await app.visit({ shipped: "genius-square" });
  await app.tap(0, 5, app.all(".param .playable"));
  await app.tap(0, 0, app.all(".param .playable"));
  await expect(app.all(".cell.open")).toHaveText(["A1", "B1", "B5", "D1", "E3", "F2", "F4"]);

  const runs = "param runs: list = [[1], [1]]\ngrid 2 x 3\nfind on_ on cells";
  await app.visit({ text: `${runs}\nrule for line, wanted in zip(rows, runs): runs(on_[line], wanted)` });
  await page.getByLabel("Runs").fill("1 1\n2");
  await app.counts("2");
});

test("counts are exact where a word has 32 bits", async ({ app }) => {
  await app.visit({ shipped: "dominoes", params: { n: "16" } });
  await app.counts("2,444,888,770,250,892,795,802,079,170,816");
  await app.visit({ shipped: "kanoodle" });
  await app.counts("371,020");
});

test("a new puzzle has one solution, which is not shown", async ({ app }) => {
  await app.visit({ shipped: "pentominoes" });
  await app.click("New puzzle");
  await app.click("Make one");
  await expect(app.all(".piece.given").first()).toBeVisible();
  await expect(app.button("Play")).toHaveAttribute("aria-pressed", "true");
  await app.counts("1");
});

test("a new logic puzzle has the size that was asked for", async ({ app, page }) => {
  await app.visit({ shipped: "slitherlink" });
  await app.click("New puzzle");
  for (const side of ["Rows", "Columns"]) {
    await page.getByRole("spinbutton", { name: side }).fill("4");
    await app.press("Tab");
  }
  await app.click("Make one");
  await app.hasSide(4);
  await app.counts("1");
});
