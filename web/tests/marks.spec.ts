// Puzzles whose pieces are single cells, which are written and not placed.

import { expect, test } from "./playground";

const SMALL_SUDOKU = { shipped: "sudoku", params: { side: "4", clues: "{ ..34 / 3412 / 2143 / 432. }" } };

test("a sudoku's digits are typed, or come from the pad, and a repeated one is to be erased", async ({ app }) => {
  await app.visit(SMALL_SUDOKU);
  await app.tap(0, 0);
  await app.press("3");
  await expect(app.written()).toHaveText(["3"]);
  await app.click("Hint");
  await app.says("Erase the entry marked in red.");
  await expect(app.all(".play-bar .deduction")).toContainText("Why");
  await app.tap(0, 0);
  await app.press("Backspace");
  await expect(app.written()).toHaveCount(0);
  await app.press("1", "ArrowRight", "2");
  await app.tap(3, 3);
  await app.click("1");
  await app.says("Solved.");
});

test("a sudoku's boxes show while its clues are entered", async ({ app }) => {
  await app.visit({ ...SMALL_SUDOKU, mode: "clues" });
  await expect(app.all(".clues .areas")).toHaveAttribute("d", /^(M[^M]+){4}$/);
});

test("a tap makes a star and then a cross, and queens need no crosses to be finished", async ({ app }) => {
  await app.visit({ shipped: "star-battle" });
  await app.tap(0, 1);
  await expect(app.written()).toHaveText(["★"]);
  await app.tap(0, 1);
  await expect(app.written()).toHaveCount(0);
  await expect(app.button("Clear")).toBeEnabled();
  await app.followHints();
  await expect(app.written()).toHaveCount(6);

  await app.visit({ shipped: "queens", params: { n: "4" } });
  await app.hasSide(4);
  for (const [row, column] of [1, 3, 0, 2].entries()) await app.tap(row, column);
  await app.says("Solved.");
});

test("a new Star battle has other areas, and one solution", async ({ app }) => {
  await app.visit({ shipped: "star-battle" });
  const before = await app.all(".drawing").innerHTML();
  await app.click("New puzzle");
  await app.click("Make one");
  await expect(app.button("Make one")).toHaveCount(0);
  await app.isDrawn();
  await app.hasSide(6);
  expect(await app.all(".drawing").innerHTML()).not.toBe(before);
  await app.counts("1");
});

test("a new sudoku has the size that was asked for", async ({ app, page }) => {
  await app.visit({ shipped: "sudoku" });
  await app.click("New puzzle");
  for (const side of ["Rows", "Columns"]) {
    await page.getByRole("spinbutton", { name: side }).fill("6");
    await app.press("Tab");
  }
  await app.click("Make one");
  await app.hasSide(6);
  await app.counts("1");
});

test("a file of one sudoku opens as that, whichever puzzle is open", async ({ app }) => {
  await app.visit({ shipped: "killer-sudoku" });
  await app.openFiles({ "daily.sdk": `123......\n${".........\n".repeat(8)}` });
  await expect(app.all("h1")).toHaveText("Sudoku");
  await expect(app.all(".drawing text")).toHaveText(["1", "2", "3"]);
});
