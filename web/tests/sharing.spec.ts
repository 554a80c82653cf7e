// A link or a print gives the answer only if that is asked for.

import { expect, FENCES, type Playground, test } from "./playground";

async function linkOf(app: Playground): Promise<string> {
  await expect(app.page.getByLabel("This link")).toHaveValue(/#v1=/);
  return app.page.getByLabel("This link").inputValue();
}

test("a link made beside today's solution opens unsolved, on that day", { tag: "@main" }, async ({ app, page }) => {
  await app.visit();
  await expect(app.pieces()).toHaveCount(8);
  await app.click("Share");
  const unsolved = await linkOf(app);
  await page.getByLabel("answer showing").check();
  await expect(page.getByLabel("This link")).not.toHaveValue(unsolved);
  const solved = await linkOf(app);
  await app.click("Close");

  await page.clock.setSystemTime(new Date(2026, 11, 9, 12));
  await app.reload();
  await app.openText(unsolved);
  await expect(app.all(".cell.open")).toHaveText(["Dec", "3"]);
  await app.isDrawn();
  await expect(app.pieces()).toHaveCount(0);
  await app.openText(solved);
  await expect(app.pieces()).toHaveCount(8);
});

test("a puzzle has a puzz.link address, which opens with its rules", async ({ app, page }) => {
  await app.visit(FENCES);
  await app.isDrawn();
  await app.click("Share");
  await expect(page.getByLabel("Its address")).toHaveValue(/^https:\/\/puzz\.link\/p\?slither\/2\/1\//);
  const address = await page.getByLabel("Its address").inputValue();
  await app.click("Close");
  await app.openText(address);
  await expect(app.all("aside .card").first()).toContainText("loop");
});

test("a print has the puzzle and its rules, and the answer only if asked", async ({ app, page }) => {
  await app.visit({
    shipped: "sudoku",
    params: { side: "4", clues: "{ ..34 / 3412 / 2143 / 432. }" },
    mode: "solution",
  });
  const digits = async () => {
    const pictures = await app.all("#printed img").evaluateAll((all: HTMLImageElement[]) => all.map(({ src }) => src));
    return pictures.map((picture) => decodeURIComponent(picture).match(/>\d</g)?.length);
  };
  // The browser's own Print finds the same sheet ready.
  await expect.poll(digits).toEqual([13]);
  await page.emulateMedia({ media: "print" });
  await expect(app.all("main")).toBeHidden();
  await expect(app.all("#printed p")).toContainText("Every row, column and box");
  expect(`${await page.pdf()}`.match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.emulateMedia({ media: "screen" });

  await page.evaluate(() => Object.assign(window, { print: () => document.body.classList.add("was-printed") }));
  await app.click("Print");
  await page.getByLabel("Add the answer").check();
  await app.click("Print the sheet");
  await expect(app.all("body")).toHaveClass("was-printed");
  expect(await digits()).toEqual([13, 16]);
});

test("a day's challenge and a fixed start keep their date, and a picked date lapses at midnight", async ({
  app,
  page,
}) => {
  await page.clock.install({ time: new Date(2026, 11, 3, 23) });
  await app.visit({ shipped: "calendar" });
  await page.getByLabel("Date").fill("2026-05-05");
  await expect(app.all(".cell.open")).toHaveText(["May", "5"]);
  await page.clock.fastForward("02:00:00");
  await expect(app.all(".cell.open")).toHaveText(["Dec", "4"]);

  await app.takeHints(1);
  await app.click("Fix as the start");
  await expect(app.all(".piece.given")).toHaveCount(1);
  await page.clock.fastForward("24:00:00");
  await app.reload();
  await expect(app.all(".cell.open")).toHaveText(["Dec", "4"]);
  await app.click("Release");
  await expect(page.getByLabel("Date")).toBeVisible();

  await app.click("New puzzle");
  await app.click("Make one");
  await expect(app.all(".piece.given").first()).toBeVisible();
  await expect(page.getByLabel("Date")).toHaveCount(0);
});
