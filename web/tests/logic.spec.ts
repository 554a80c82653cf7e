import { expect, FENCES, LATIN_SQUARE, middleOf, test } from "./playground";

test("a loop is drawn by dragging, and needs no crosses to be finished", { tag: "@main" }, async ({ app }) => {
  await app.visit(FENCES);
  await app.drag([0, 0], [0, 2], [1, 2], [1, 0]);
  await expect(app.all(".solved")).toHaveCount(0);
  await app.tap(0, -0.5);
  await app.says("Solved.");
  await app.tap(0, -0.5);
  await expect(app.all(".solved")).toHaveCount(0);
});

test("cells are shaded, and linked through their centres", async ({ app }) => {
  await app.visit({
    text: "grid 2 x 2\nfind dark on cells\nfind line on links\nrule all(dark[row(0)]) and loop(line)",
  });
  await app.drag(middleOf(0, 0), middleOf(0, 1));
  await app.click("line");
  await app.drag(middleOf(0, 0), middleOf(0, 1), middleOf(1, 1), middleOf(1, 0), middleOf(0, 0));
  await app.says("Solved.");
});

test("digits come from the pad or the keyboard, and givens need not be written again", async ({ app }) => {
  await app.visit({ text: LATIN_SQUARE });
  await app.tap(0, 2);
  await app.click("3");
  await app.tap(1, 0);
  await app.press("2", "ArrowRight", "3", "ArrowRight", "1", "ArrowDown", "2", "ArrowLeft", "1", "ArrowLeft", "3");
  await app.says("Solved.");
});

test("unknowns that are on no grid are picked from lists", async ({ app, page }) => {
  await app.visit({ text: "find small: 1..3\nfind large: 1..1000\nrule large == 400 * small and small > 1" });
  await page.getByLabel("small").selectOption("2");
  await page.getByLabel("large").fill("800");
  await app.press("Tab");
  await app.says("Solved.");
});

test("a check finds a slip, and a hint gives its deduction", async ({ app }) => {
  await app.visit({ text: LATIN_SQUARE });
  await app.tap(0, 2);
  await app.click("1");
  await app.click("Check");
  await app.says("This leads to no solution.");
  await app.click("Show me");
  await app.says("Erase the entry marked in red.");
  await app.click("Do it");
  await app.click("Hint");
  await expect(app.all(".play-bar .deduction").first()).toContainText(/r\dc\d/);
  await expect(app.all(".play-bar .technique").first()).toBeVisible();
  await app.followHints();
});

test("a hint comes in stages, beside the numbers of the board", async ({ app }) => {
  await app.visit({ shipped: "slitherlink", params: { clues: "{ 3 . . / . . 0 }" } });
  await expect(app.all(".numbers text")).toHaveCount(5);
  await app.click("Where to look");
  await app.says(/Look at .*r2c3/);
  await expect(app.all(".play-bar .technique, .highlights .next")).toHaveCount(0);
  await app.click("Which technique?");
  await expect(app.all(".play-bar .technique")).toHaveCount(1);
  await expect(app.all(".play-bar .deduction, .highlights .next")).toHaveCount(0);
  await app.click("Show me");
  await expect(app.all(".play-bar .deduction")).toContainText("r2c3");
  await app.click("Do it");
  await app.click("Check");
  await app.says("So far so good.");
});

test("a hint and the solution both name and mark the clues that clash", async ({ app }) => {
  await app.visit({ shipped: "sudoku", params: { side: "4", clues: "{ 1..1 / .... / .... / .... }" } });
  for (const button of ["Hint", "Solution"]) {
    await app.click(button);
    await app.says(/one of these two clues is wrong: the 1 at r1c1 or the 1 at r1c4/);
    await expect(app.all(".highlights .suspect")).toHaveCount(2);
  }
});

test("hints lead to the end of a loop", async ({ app }) => {
  await app.visit({ shipped: "slitherlink", params: { clues: "{ 3 . / . 3 / 1 . }" } });
  await app.click("Hint");
  await expect(app.all(".highlights .next").first()).toBeAttached();
  await app.followHints();
});

test("clues are entered by tapping", { tag: "@main" }, async ({ app }) => {
  await app.visit({ ...FENCES, mode: "clues" });
  await app.click("Columns: more");
  await app.click("2");
  await app.tap(0, 1);
  await app.click("3");
  await app.tap(0, 2);
  await expect(app.all(".preview .drawing text")).toHaveText(["3", "2", "3"]);
  await app.counts("1");
  await app.tap(0, 0);
  await expect(app.all(".preview .drawing text")).toHaveText(["2", "3"]);
});

test("rooms are parted by drawing walls", async ({ app }) => {
  await app.visit({ shipped: "shikaku", params: { clues: "{ 2 . / . 2 }" } });
  await app.says("draw walls");
  await app.drag([1, 0], [1, 2]);
  await app.says("Solved.");
});

test("signs and thermometers are entered by tapping", async ({ app }) => {
  await app.visit({ shipped: "futoshiki", params: { givens: "{ .. / .. }", less: "[]" }, mode: "clues" });
  await app.click("Signs");
  await app.tap(0, 0);
  await app.tap(0, 1);
  await app.counts("1");
  await app.tap(0, 0);
  await app.tap(0, 1);
  await app.counts("2");

  await app.visit({ shipped: "sudoku-variants", params: { block_rows: "2", block_columns: "2" }, mode: "clues" });
  await app.click("Thermometers");
  await app.drag(middleOf(0, 0), middleOf(0, 1), middleOf(0, 2), middleOf(0, 3));
  await app.click("Add the line");
  // Of the 288 grids, one in 4! starts with 1 2 3 4.
  await app.counts("12");
});

test("a puzzle with no grid lists its clues, and its only solution says that it is", async ({ app }) => {
  await app.visit({ shipped: "zebra" });
  await app.says("The Norwegian keeps the dog");
  await app.click("Hint");
  await expect(app.all(".singles .next").first()).toBeVisible();
  await app.click("Solution");
  await expect(app.all(".singles output")).toHaveCount(25);
  await app.counts("1");
  await app.says("The only solution");
});

test("a numbered cell that is crossed out shows it", async ({ app }) => {
  await app.visit({ shipped: "hitori", params: { numbers: "{ 1 1 }" } });
  for (const column of [0, 1]) {
    await app.tap(0, column);
    await app.press("x");
    await expect(app.all(".drawing circle")).toHaveCount(column + 1);
  }
});

test("a clue of several keys is typed whole, however slowly its sign comes", async ({ app, page }) => {
  await app.visit({ shipped: "kenken", params: { cages: "{ ab / ab }", targets: "{ .. / .. }" }, mode: "clues" });
  await app.click("Targets");
  await app.board().focus();
  await app.press("1", "2");
  await page.clock.setFixedTime(new Date(2026, 11, 3, 13));
  await app.press("+", "ArrowRight", "2", "x", "/");
  await app.hasClues("12+ 2÷ . .");
});
