// Titles, the search, one file of all puzzles, and the browser's Back.

import { readFileSync } from "node:fs";
import { expect, FENCES, test } from "./playground";

test("puzzles have titles and are found by them, and an edited shipped one is marked", async ({ app, page }) => {
  await app.visit({ shipped: "queens" });
  await app.click("N: less");
  for (const title of ["My puzzle 1", "My puzzle 2"]) {
    await app.click("Open");
    await app.click("Write a new one");
    await expect(app.all("h1")).toHaveText(title);
  }
  await app.click("Rename");
  await page.getByLabel("Title").fill("周日 <b>paper</b>");
  await app.click("Save");
  await app.reload();
  await expect(app.all("h1")).toHaveText("周日 <b>paper</b>");

  await app.click("Puzzles");
  await expect(app.all(".gallery-card:has(.edited)")).toHaveText(/Queens/);
  await page.getByLabel("Search").fill("paper 周日");
  await expect(app.all(".gallery-card")).toHaveCount(1);
  await page.getByLabel("Search").fill("nosuchthing");
  await app.says("No puzzle is called “nosuchthing”.");
});

test("all puzzles are saved to one file, which replaces nothing when it comes back", async ({ app, page }) => {
  await app.visit({ shipped: "queens" });
  await app.click("N: less");
  await app.visit(FENCES);
  await app.drag([0, 0], [0, 2], [1, 2], [1, 0], [0, 0]);
  await app.click("Puzzles");
  const started = page.waitForEvent("download");
  await app.click("Save all");
  const file = readFileSync(await (await started).path());
  await app.click("Close");

  await page.evaluate(() => localStorage.clear());
  await app.visit({ shipped: "queens" });
  await app.click("N: more");
  await app.openFiles({ "mine.json": file, "cut.json": file.subarray(0, 150) });
  await app.says("Puzzles brought back: 2.");
  await app.says("cut.json is damaged");
  await app.hasSide(9);
  await app.openFiles({ "mine.json": file });
  await app.says("Puzzles brought back: 0. Here already: 2.");
  await app.click("Puzzles");
  await expect(app.all(".own")).toHaveCount(2);
  await app.all(".own .gallery-card").filter({ hasText: "Slitherlink" }).click();
  await app.says("Solved.");
});

test("Back and Forward go through puzzles, views and dialogs", { tag: "@main" }, async ({ app, page }) => {
  const go = (steps: number) => page.evaluate((by) => history.go(by), steps);
  await app.visit();
  await app.openCard("Queens");
  await app.click("Write");
  await app.click("Share");
  await app.click("Close");
  await app.click("Puzzles");
  await go(-1);
  await expect(app.all("dialog")).toHaveCount(0);
  await go(-1);
  await expect(app.button("Play")).toHaveAttribute("aria-pressed", "true");
  await go(-1);
  await expect(app.all("h1")).toHaveText("Calendar");
  await go(1);
  await expect(app.all("h1")).toHaveText("Queens");
});
