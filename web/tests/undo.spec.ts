// One history for text, clues and play, and what stays in a document that has an error.

import { expect, FENCES, LATIN_SQUARE, middleOf, PHONE, TWO_CORNERS, test } from "./playground";

test("text, clues and play are undone and redone in order, across views and reloads", async ({ app, page }) => {
  await app.visit({ ...FENCES, mode: "write" });
  await app.editor().press("Control+Home");
  await page.keyboard.insertText("// Mine\n");
  await app.click("Clues");
  await app.tap(0, 1);
  await app.hasClues("3 .");
  await app.click("Play");
  await app.drag([0, 0], [0, 2], [1, 2], [1, 0], [0, 0]);
  await app.says("Solved.");
  await app.click("Write");
  await app.click("Restore the original");
  await expect(app.editor()).not.toContainText("Mine");

  await app.reload();
  await app.click("Undo");
  await expect(app.editor()).toContainText("Mine");
  await app.editor().press("Control+z");
  await expect(app.button("Clear")).toBeDisabled();
  await app.click("Undo");
  await expect(app.all(".drawing text")).toHaveText(["3", "3"]);
  await app.click("Undo");
  await expect(app.editor()).not.toContainText("Mine");
  await expect(app.button("Undo")).toBeDisabled();

  await app.reload();
  await app.press("Control+Shift+z", "Control+y", "Control+y");
  await app.says("Solved.");
});

test("a run of typing is one step, and a pause starts another", async ({ app, page }) => {
  await app.visit({ text: TWO_CORNERS, mode: "write" });
  await app.editor().press("Control+End");
  for (const [second, word] of [" //one", "two"].entries()) {
    await page.clock.setFixedTime(new Date(2026, 11, 3, 13, 0, 5 * second));
    await page.keyboard.type(word);
  }
  await app.press("Control+z");
  await expect(app.editor()).toHaveText(/one$/);
  await app.press("Control+z");
  await expect(app.editor()).toHaveText(/fill$/);
});

test("clues outlast edits to their default, and come back when those are taken back", async ({ app, page }) => {
  const text = "param clues: picture = { 1 2 }\ngrid box(clues)\nfind dark on cells\nshow clues";
  const shown = app.all(".preview .drawing text");
  await app.visit({ text, params: { clues: "{ 7 8 }" }, mode: "write" });
  await expect(shown).toHaveText(["7", "8"]);
  await app.editor().fill(text.replace("1 2", "1  2").replace("show clues", "show clues\nshow { . 9 } as corners"));
  await expect(shown).toHaveText(["7", "9", "8"]);
  await app.editor().fill(text.replace("1 2", "1 3"));
  await app.reload();
  await expect(shown).toHaveText(["1", "3"]);
  await page.getByLabel("The puzzle's text").fill(text);
  await expect(shown).toHaveText(["7", "8"]);
});

test("clearing and shrinking clues can be undone", async ({ app }) => {
  await app.visit({ shipped: "slitherlink", params: { clues: "{ 3 2 / 1 0 }" }, mode: "clues" });
  await app.click("Rows: less");
  await app.click("Rows: more");
  await app.hasClues("3 2 . .");
  await app.click("Clear");
  await app.hasClues(". . . .");
  await app.reload();
  for (let step = 0; step < 3; step++) await app.click("Undo");
  await app.hasClues("3 2 1 0");
});

test("a clue that the engine refuses is kept and marked, with all that follow it", async ({ app, page }) => {
  await app.visit({ shipped: "sudoku", mode: "clues" });
  await app.hasClues(/^8 \./);
  await app.tap(0, 1);
  await page.getByLabel("Row 1, column 2").fill("20");
  await app.board().focus();
  await app.press("ArrowRight", "2", "4", "ArrowRight", "5");
  await app.click("Play");
  await app.reload();
  await app.click("Clues");
  await app.hasClues(/^8 20 4 5 \./);
  await expect(app.all(".fault")).toHaveAttribute("x", "1.05");
  await app.board().focus();
  await app.press("ArrowRight", "1");
  await expect(app.all(".fault, .message.error")).toHaveCount(0);
});

test("a list with a slip in it is there to mend after a reload", async ({ app, page }) => {
  await app.visit({ shipped: "nonogram", params: { across: "[[1], [2]]", downwards: "[[2], [1]]" } });
  for (const slip of ["", "1 (\n2", "1O\n2"]) {
    await page.getByRole("textbox", { name: "Rows" }).fill(slip);
    await app.reload();
    await expect(page.getByRole("textbox", { name: "Rows" })).toHaveValue(slip);
    await expect(page.getByRole("textbox", { name: "Columns" })).toHaveValue("2\n1");
  }
  await page.getByRole("textbox", { name: "Rows" }).fill("1\n2");
  await app.counts("1");
});

test("marks stay when a clue is mended, but for those that no longer fit", async ({ app }) => {
  await app.visit({ shipped: "sudoku" });
  const entered = app.written();
  for (const [index, digit] of ["1", "2", "7"].entries()) {
    await app.tap(0, index + 1);
    await app.click(digit);
    await expect(entered).toHaveCount(index + 1);
  }
  await app.click("Clues");
  await app.tap(0, 3);
  await app.click("5");
  await app.click("Play");
  await app.reload();
  await expect(entered).toHaveText(["1", "2"]);
  await app.click("Undo");
  await expect(entered).toHaveText(["1", "2", "7"]);

  await app.visit({ text: LATIN_SQUARE });
  await expect(app.all(".drawing text")).toHaveCount(2);
  await app.tap(2, 2);
  await app.click("2");
  await app.click("Write");
  await app.editor().fill(LATIN_SQUARE.replace("12.", "1.3"));
  await app.click("Play");
  await expect(app.all(".drawing text")).toHaveText(["1", "3", "2"]);

  await app.visit({ shipped: "lianliankan-game", params: { board: "{ AABC }" } });
  await app.says("4 left");
  await app.tap(0, 0);
  await app.tap(0, 1);
  await app.says("2 left");
  await app.click("Clues");
  await app.click("B");
  await app.tap(0, 3);
  await app.click("Play");
  await expect(app.all(".tile")).toHaveText(["B", "B"]);
});

test("a piece that was lifted before a reload comes back by undo", async ({ app }) => {
  await app.visit({ text: TWO_CORNERS });
  await app.takeHints(2);
  await app.tap(0, 0);
  await expect(app.pieces()).toHaveCount(1);
  await app.reload();
  await app.click("Undo");
  await app.says("Solved.");
});

test("a file that is downloaded with a rule half typed has the user's clues", async ({ app, page }) => {
  await app.visit({ shipped: "slitherlink", params: { clues: "3,2\n1,0\n" }, mode: "write" });
  await app.editor().press("Control+End");
  await page.keyboard.insertText("\nrule count(");
  await app.reload();
  const file = `${await app.download("The puzzle's file")}`;
  expect(file).toMatch(/param clues .*: picture = \{\s+3 2\s+1 0\s+\} +"the numbers/);
  expect(file).toContain("rule count(");
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("a drag that is cancelled or lands nowhere changes nothing", async ({ app }) => {
    await app.visit({ text: "grid 3 x 3\npiece D (count = 2) { ## }" });
    await app.isDrawn();
    await app.tap(0, 0);
    await expect(app.pieces()).toHaveCount(1);
    const before = await app.pieces().innerHTML();
    await app.swipe([middleOf(0, 0), middleOf(2, 0)], "touchCancel");
    await app.swipe([middleOf(0, 0), middleOf(1, 0), middleOf(4, 0)]);
    await app.swipe([middleOf(0, 0), middleOf(1, 0), middleOf(0, 0)]);
    await app.isDrawn();
    expect(await app.pieces().innerHTML()).toBe(before);

    await app.swipe([middleOf(0, 0), middleOf(1, 0), middleOf(2, 0)]);
    await expect.poll(() => app.pieces().innerHTML()).not.toBe(before);
    await app.click("Undo");
    await expect.poll(() => app.pieces().innerHTML()).toBe(before);
    await app.click("Undo");
    await expect(app.button("Undo")).toBeDisabled();
  });

  test("a stroke that the browser takes for a scroll leaves no lines and no clues", async ({ app }) => {
    await app.visit(FENCES);
    await app.swipe(
      [
        [0, 0],
        [0, 2],
      ],
      "touchCancel",
    );
    await expect(app.button("Clear")).toBeDisabled();
    await app.click("Clues");
    await app.swipe([middleOf(0, 0), middleOf(0, 1)], "touchCancel");
    await app.hasClues("3 3");
    await expect(app.button("Undo")).toBeDisabled();
  });
});
