// Puzzles from paper, entered by touch on a small phone, each with a mistake, and never in the Write view.

import { expect, middleOf, PHONE, type Playground, test } from "./playground";

test.use(PHONE);

const status = (app: Playground) => app.all(".status");

async function keys(app: Playground, ...names: string[]) {
  for (const name of names) await app.button(name).tap();
}

async function startBlank(app: Playground, shipped: string, sizes: Record<string, number>) {
  await app.visit({ shipped, mode: "clues" });
  await app.click("Enter a new one");
  await expect(status(app)).toHaveText("No clues yet.");
  for (const [name, size] of Object.entries(sizes)) {
    await app.page.getByRole("spinbutton", { name, exact: true }).fill(String(size));
    await app.press("Tab");
  }
}

test("a killer sudoku: cages by dragging, and totals on them", async ({ app }) => {
  await startBlank(app, "killer-sudoku", { Rows: 4, Columns: 4 });
  await keys(app, "Box height: less", "Box width: less");
  // The answer is 1234 / 3412 / 2143 / 4321. Each cage is its cells, as a row and a column, and then its total.
  const cages = ["00 01 = 3", "02 03 13 = 9", "10 20 = 5", "11 12 = 5", "21 31 30 = 8", "22 = 4", "23 33 32 = 6"];
  const cellsOf = (cage: string) =>
    cage.match(/\d\d(?= )/g)?.map(([row, column]) => middleOf(Number(row), Number(column))) ?? [];
  for (const cage of cages) await app.swipe(cellsOf(cage));
  await expect(app.all(".clues .room")).toHaveCount(cages.length);

  await app.click("Totals");
  for (const cage of cages) {
    await app.swipe(cellsOf(cage).slice(-1));
    await keys(app, ...(cage === cages[0] ? "13" : cage.slice(-1)));
  }
  await app.hasClues("13 . 9 . 5 5 . . . 8 4 6 . . . .");
  await expect(status(app)).toContainText("This puzzle has no solution.");
  await expect(status(app)).toContainText("13");
  await expect(app.all(".fault").first()).toBeVisible();
  await app.tap(0, 1);
  await keys(app, "3");
  await expect(status(app)).toContainText("Several solutions.");
  await expect(app.all(".fault")).toHaveCount(0);
  await keys(app, "Givens", "2");
  await app.tap(0, 1);
  await app.tap(2, 0);
  await keys(app, "3");
  await app.tap(0, 2);
  await app.tap(3, 1);
  await expect(status(app)).toContainText("Exactly one solution.");

  await app.click("Solution");
  await app.counts("1");
  await app.says("The only solution");
  await expect(app.all("h1")).toHaveText("Killer sudoku 1");
});

test("a nonogram: runs line by line", async ({ app, page }) => {
  await startBlank(app, "nonogram", { Rows: 3, Columns: 3 });
  await keys(app, "1", "Space", "1", "Next place", "3", "Next place");
  // A letter O for a zero, from the phone's own keyboard.
  await page.getByLabel("Row 3").fill("1O");
  await expect(app.all(".fault")).toHaveCount(1);
  await expect(status(app)).toContainText("1O");
  await app.reload();
  await app.tap(2, 1);
  await expect(page.getByLabel("Row 3")).toHaveValue("1O");
  await keys(app, "1");

  await app.tap(-1, 0);
  await keys(app, "2", "Next place", "2", "Next place", "1");
  await expect(status(app)).toContainText("This puzzle has no solution.");
  await app.tap(1, 2);
  await keys(app, "2");
  await expect(status(app)).toContainText("Exactly one solution.");

  await app.click("Play");
  await app.isDrawn();
  await app.followHints();
});

test("a pyramid card: pieces by the balls that they cover, flat or standing", async ({ app }) => {
  const touch = async (...cells: string[]) => {
    for (const cell of cells) await app.all(`.playable [data-at="${cell}"]`).tap({ force: true });
  };
  await app.visit({ shipped: "kanoodle-pyramid" });
  await touch("0,1,0", "1,0,0", "1,1,0", "4,4,0");
  await app.says("No spare piece covers those cells.");
  await touch("4,4,0", "1,2,0", "2,1,0");
  await expect(app.pieces()).toHaveCount(1);

  // The straight piece of four runs up an edge. A longer piece has those cells too, so the page asks.
  await touch("0,0,0", "0,0,1", "0,0,2", "0,0,3");
  await app.button("Place I4").tap();
  await expect(app.pieces()).toHaveCount(2);

  await app.click("Fix as the start");
  await expect(app.all(".piece.given")).toHaveCount(2);
  await app.counts("2");
  await app.click("Solution");
  await expect(app.pieces()).toHaveCount(12);
  await expect(app.all(".piece.given")).toHaveCount(2);
});

test("a Lianliankan board: tiles from a palette that counts them", async ({ app }) => {
  await startBlank(app, "lianliankan-game", { Rows: 2, Columns: 3 });
  const tiles = { "🍎": [0, 2], "🍋": [1, 3], "🍇": [4], "🍉": [5] };
  for (const [tile, places] of Object.entries(tiles)) {
    await keys(app, tile);
    for (const place of places) await app.tap(Math.floor(place / 3), place % 3);
  }
  await expect(status(app)).toContainText("This puzzle has no solution.");
  await expect(app.button("🍇").locator(".copies")).toHaveText("1");
  await keys(app, "🍇");
  await app.tap(1, 2);
  await expect(status(app)).toContainText("It can be solved.");
  await app.click("Play");
  await app.says("6 left");
  await app.followHints();
});

test("a toy of one's own is drawn with no text", async ({ app }) => {
  await app.visit();
  await app.click("Puzzles");
  await app.click("Draw a toy");
  await app.click("Columns: less");
  await app.tap(2, 2);
  await app.hasClues("# # # # # # # # .");

  // The first piece grows from two cells to a square of four.
  await app.click("Pieces");
  await app.swipe([middleOf(1, 0), middleOf(1, 1)]);
  await expect(status(app)).toContainText("This puzzle has no solution.");
  await app.click("New piece");
  await app.swipe([middleOf(2, 2), middleOf(3, 2)]);
  await app.click("One more like it");
  await expect(status(app)).toContainText("Several solutions.");
  await app.reload();
  await expect(app.all("h1")).toHaveText("My toy 1");
  // The square lies in one of the three corners, and the dominoes then have one way.
  await app.counts("3");
});
