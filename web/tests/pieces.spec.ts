import { expect, middleOf, TWO_CORNERS, test } from "./playground";

test("pieces are placed, turned, moved and taken back", { tag: "@main" }, async ({ app }) => {
  await app.visit({ text: TWO_CORNERS });
  await app.click("Piece A");
  await app.tap(1, 1);
  await expect(app.pieces()).toHaveCount(1);
  await app.click("Check");
  await app.says("This leads to no solution.");
  await expect(app.all(".highlights .ring")).toHaveCount(0);
  await app.click("Show me");
  await app.says("Take back A");

  await app.drag(middleOf(1, 1), middleOf(1, 0));
  await expect(app.all('.play[aria-busy="false"] .picture .piece')).toHaveCount(1);
  await app.click("Check");
  await app.says("So far so good.");
  await app.click("Piece B");
  await app.tap(0, 2);
  await app.says("It does not fit");
  await app.click("Turn");
  await app.click("Flip");
  await app.click("Flip");
  await app.click("Turn");
  await app.tap(0, 2);
  await app.says("Solved.");

  await app.tap(0, 0);
  await expect(app.pieces()).toHaveCount(1);
  await app.click("Undo");
  await app.says("Solved.");
});

test("a puzzle can be finished by the keyboard alone", async ({ app }) => {
  await app.visit({ text: TWO_CORNERS });
  await app.board().focus();
  await app.press("1", "ArrowDown", "Enter");
  await expect(app.pieces()).toHaveCount(1);
  await app.press("n", "r", "r", "ArrowUp", "ArrowRight", "ArrowRight", "Enter");
  await app.says("Solved.");
  await app.press("Control+z");
  await expect(app.pieces()).toHaveCount(1);
});

test("a hint shows one piece, and hints lead to the end", async ({ app }) => {
  await app.visit({ shipped: "calendar" });
  await app.click("Hint");
  await expect(app.all(".highlights .ghost")).toHaveCount(1);
  await expect(app.pieces()).toHaveCount(0);
  await app.followHints();
  await expect(app.pieces()).toHaveCount(8);
});

test("a piece is tipped up to stand across layers", async ({ app }) => {
  await app.visit({ text: "grid 1 x 1 x 2\npiece D { ## }\nconstraint fill" });
  await app.click("Piece D");
  await app.tap(0, 0);
  await app.says("It does not fit");
  await app.click("Tip over");
  await app.tap(0, 0);
  await app.says("Solved.");
});

test("a piece that is lifted goes back as it lay, on every lattice", async ({ app, page }) => {
  for (const shipped of ["calendar-hex", "hexiamonds", "turtles", "kanoodle-pyramid"]) {
    await app.visit({ shipped });
    await app.click("Hint");
    await app.click("Do it");
    const before = await app.pieces().innerHTML();
    const name = await app.pieces().locator("text").first().boundingBox();
    const middle = [(name?.x ?? 0) + (name?.width ?? 0) / 2, (name?.y ?? 0) + (name?.height ?? 0) / 2] as const;
    await page.mouse.click(...middle);
    await expect(app.pieces()).toHaveCount(0);
    await page.mouse.click(...middle);
    expect(await app.pieces().innerHTML(), shipped).toBe(before);
  }
});

test("pieces that are fixed as the start count in every view, until they are released", async ({ app, page }) => {
  // Of the five tilings, two have a domino lying in the top left corner.
  await app.visit({ text: "grid 2 x 4\npiece D (count = 4) { ## }\nconstraint fill" });
  await app.isDrawn();
  await app.tap(0, 0);
  await app.click("Fix as the start");
  await expect(app.all(".piece.given")).toHaveCount(1);
  await app.tap(0, 0);
  await app.reload();
  await app.counts("2");
  await app.isDrawn();
  await app.tap(1, 1);
  await expect(app.pieces()).toHaveCount(2);
  await app.click("Solution");
  await expect(app.all(".piece.given")).toHaveCount(1);
  expect(`${await app.download("The puzzle's file")}`).toContain("constraint given(");

  await app.click("Share");
  await expect(page.getByLabel("This link")).toHaveValue(/#v1=/);
  const link = await page.getByLabel("This link").inputValue();
  await app.click("Close");
  await app.click("Play");
  await app.click("Release");
  await expect(app.all(".picture .piece:not(.given)")).toHaveCount(2);
  await app.counts("5");
  await app.openText(link);
  await expect(app.all(".piece.given")).toHaveCount(1);
});

test("a start can be fixed on every lattice", async ({ app }) => {
  for (const shipped of ["kanoodle", "calendar-hex", "hexiamonds", "turtles", "kanoodle-pyramid"]) {
    await app.visit({ shipped });
    await expect(app.pieces()).toHaveCount(0);
    await app.takeHints(1);
    const placed = await app.pieces().innerHTML();
    await app.click("Fix as the start");
    expect(await app.all(".picture .piece.given").first().locator("path").first().getAttribute("d"), shipped).toBe(
      / d="([^"]*)"/.exec(placed)?.[1],
    );
  }
});
