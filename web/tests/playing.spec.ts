// Pencil marks, broken rules, strokes, zooming, and hints that are followed link by link.

import { expect, FENCES, PHONE, type Playground, TWO_CORNERS, test } from "./playground";

const noted = (app: Playground) => app.all(".pencil text");

test("pencil marks are noted, filled in, kept and undone, and a repeated digit is marked", { tag: "@main" }, async ({
  app,
  page,
}) => {
  await app.visit({ shipped: "sudoku", params: { side: "4", clues: "{ ..34 / ..12 / 2143 / 432. }" } });
  await app.tap(0, 0);
  await app.click("Pencil marks");
  await app.click("1");
  await app.click("4");
  await expect(noted(app)).toHaveText(["1", "4"]);
  await app.click("Fill in pencil marks");
  await expect(noted(app)).toHaveText(["1", "2", "3", "4", "1"]);
  await app.reload();
  await app.click("Undo");
  await expect(noted(app)).toHaveText(["1", "4"]);
  await app.click("Redo");

  await app.tap(0, 0);
  await app.press("3");
  await expect(noted(app)).toHaveCount(4);
  await expect(app.all(".breach")).toHaveCount(2);
  await expect(app.all(".how.refused")).toContainText("No digit repeats in a row");
  await page.getByLabel("Mark broken rules").uncheck();
  await expect(app.all(".breach")).toHaveCount(0);
  await app.click("Clear");
  await expect(noted(app)).toHaveCount(0);
});

test("a drag from a line goes on drawing, goes back with the finger, and erases along lines", async ({ app }) => {
  const lines = () =>
    app.page.evaluate(() => {
      const own = Object.keys(localStorage).find((key) => key.includes("work/own-")) ?? "";
      const { entries } = JSON.parse(localStorage[own]).positions.at(-1).position;
      return entries.map(({ value }: { value: boolean }) => value);
    });
  await app.visit(FENCES);
  await app.drag([0, 0], [0, 1]);
  await app.drag([0, 0], [0, 2], [1, 2]);
  expect(await lines()).toEqual([true, true, true]);
  await app.drag([1, 2], [1, 0], [1, 1]);
  expect(await lines()).toEqual([true, true, true, true]);
  await app.drag([0, 0], [0, 2]);
  expect(await lines()).toEqual([true, true]);

  await app.visit({ shipped: "hashi", params: { islands: "{ 2 . 2 }" } });
  await app.says("Again for a second line");
  for (let tap = 0; tap < 2; tap++) await app.tap(0, 1);
  await app.says("Solved.");
});

test("a chain is shown link by link on the numbered board, in either language", async ({ app }) => {
  await app.visit({ shipped: "slitherlink", params: { clues: "{ . 2 2 / 1 1 . / . . 3 }" } });
  await app.isDrawn();
  await app.click("Hint");
  await app.button("Do it").waitFor();
  while (!(await app.button("Step by step").isVisible())) {
    await app.click("Do it");
    await app.isDrawn();
    await app.click("Hint");
    await app.button("Do it").waitFor();
  }
  await app.click("Step by step");
  await expect(app.all(".step-by-step")).toContainText(/Step 1 of \d+ Suppose/);
  await expect(app.all(".numbers")).toBeVisible();
  await app.click("Next step");
  await expect(app.all(".link-number")).toHaveText(["1", "2"]);
  await app.click("中文");
  await expect(app.all(".step-by-step")).toContainText("第 2 步");
  await expect(app.all(".step-by-step")).not.toContainText(/[a-z]{2}/);

  while (await app.button("下一步").isVisible()) {
    await expect(app.all(".step-by-step p")).not.toBeEmpty();
    await app.click("下一步");
  }
  await expect(app.button("照做")).toBeVisible();

  await app.visit({ shipped: "zebra" });
  await app.click("提示");
  await expect(app.all(".deduction")).toContainText("绿色");
  await expect(app.all(".play-bar .message")).not.toContainText(/[a-z]{2}/);
});

test("a selection does not outlive its tile, and the board and the tray have the names that hints use", async ({
  app,
}) => {
  await app.visit({ shipped: "lianliankan-game", params: { board: "{ AABB }" } });
  await app.tap(0, 0);
  await expect(app.all(".ring.held")).toHaveCount(1);
  await app.takeHints(1);
  await expect(app.all(".ring.held")).toHaveCount(0);

  await app.visit({ shipped: "lianliankan-ice" });
  await app.click("Hint");
  await app.says("at (0, 0) and (3, 0)");
  await expect(app.all(".numbers text").getByText("0", { exact: true })).toHaveCount(2);

  await app.visit({ text: TWO_CORNERS });
  await expect(app.all(".piece-name")).toHaveText(["A", "B"]);
});

test.describe("on a small phone", () => {
  test.use(PHONE);

  test("a hint hides nothing, and moves no button", async ({ app }) => {
    for (const shipped of ["kanoodle-pyramid", "calendar", "killer-sudoku"]) {
      await app.visit({ shipped });
      await app.isDrawn();
      await app.all(".desk").scrollIntoViewIfNeeded();
      const placeOfHint = () => app.button("Hint").evaluate((button) => button.getBoundingClientRect().y + scrollY);
      const before = await placeOfHint();
      await app.click("Hint");
      await app.button("Do it").waitFor();
      expect(await placeOfHint(), shipped).toBe(before);
      const hidden = await app.all(".desk").evaluate((desk) =>
        [...desk.querySelectorAll("button, .board")].flatMap((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          const isOnTop = (y: number) => element.contains(document.elementFromPoint((left + right) / 2, y));
          return isOnTop(top + 2) && isOnTop(bottom - 2) ? [] : [element.outerHTML.slice(0, 100)];
        }),
      );
      expect(hidden, shipped).toEqual([]);
    }
  });

  test("two fingers zoom and draw nothing, one still draws, and the next puzzle fits again", async ({ app, page }) => {
    const width = async () => (await app.board().boundingBox())?.width ?? 0;
    await app.visit({ shipped: "slitherlink" });
    await app.isDrawn();
    const [fitting, [x, y]] = [await width(), await app.onScreen([3, 3])];
    const fingers = await page.context().newCDPSession(page);
    const spread = (type: "touchStart" | "touchMove", apart: number) =>
      fingers.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [-1, 1].map((side, id) => ({ x: x + side * apart, y, id })),
      });
    await spread("touchStart", 30);
    for (const apart of [45, 60]) await spread("touchMove", apart);
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(width).toBeGreaterThan(1.8 * fitting);
    await expect(app.button("Clear")).toBeDisabled();
    await app.swipe([
      [3, 3],
      [3, 4],
    ]);
    await expect(app.button("Clear")).toBeEnabled();

    await app.visit({ shipped: "masyu" });
    await app.isDrawn();
    expect(await width()).toBeLessThan(360);
  });

  test("the tiles of a wide board are large enough to tap, and a hint is brought into sight", async ({ app }) => {
    await app.visit({ shipped: "shisen-sho", params: { board: `{ ${"#".repeat(16)}AA }` } });
    await expect.poll(async () => (await app.all(".tile").first().boundingBox())?.width).toBeGreaterThan(25);
    await app.click("Hint");
    await expect(app.all(".link.next .ends").first()).toBeInViewport();
  });

  test("a count's answer comes into sight", async ({ app }) => {
    await app.visit({ text: TWO_CORNERS, mode: "write" });
    await app.all(".preview .cell").first().waitFor();
    await app.button("Count solutions").evaluate((button: HTMLElement) => {
      button.scrollIntoView({ block: "end" });
      button.click();
    });
    await expect(app.all(".total")).toBeInViewport({ ratio: 0.9 });
  });
});
