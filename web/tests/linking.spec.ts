import { expect, test } from "./playground";

const FALLING =
  "grid { AB / CC / BA }\nconstraint connect(turns = 2, margin = 1)\nconstraint gravity(down)\nconstraint clear";

test("tiles are linked with their path drawn, fall, and come back", async ({ app }) => {
  await app.visit({ text: FALLING });
  await app.tap(0, 0);
  await app.tap(0, 1);
  await app.says("Those tiles do not match.");
  await app.tap(2, 0);
  await app.says("That path needs 3 turns, and may have 2.");
  await app.tap(2, 0);

  await app.tap(1, 0);
  await app.tap(1, 1);
  await expect(app.all(".link.played path")).toHaveAttribute("d", "M0.96 1.5L1.04 1.5");
  await expect(app.all(".tile")).toHaveCount(4);
  await expect(app.all(".tile").first()).toHaveAttribute("style", /translate\(0px, 1px\)/);
  await app.click("Check");
  await app.says("There is no way to finish from here.");
  await app.click("Undo");
  await expect(app.all(".tile")).toHaveCount(6);
});

test("hints clear a board, and its solution is shown a move at a time", async ({ app }) => {
  await app.visit({ shipped: "shisen-sho-gravity", params: { board: "{ ABB / CAC }" } });
  await app.followHints();
  await expect(app.all(".tile")).toHaveCount(0);
  await app.click("Solution");
  await app.click("Next move");
  await app.says("Move 2 of 3");
  await expect(app.all(".tile")).toHaveCount(4);
  await expect(app.all(".link.next")).toHaveCount(1);
});

test("the card called Lianliankan clears whole boards", async ({ app, page }) => {
  await app.visit();
  await app.openCard("Lianliankan");
  await app.takeHints(1);
  await app.says("78 left");
  await app.click("Clues");
  await page.getByText("As text").click();
  await page.getByLabel("As text").fill("1122/3443/5566/7788");
  await page.getByLabel("Shift").selectOption("down");
  await app.click("Play");
  await app.says("16 left");
  await app.followHints();
  await expect(app.all(".tile")).toHaveCount(0);
});

test("the question of one pair is asked by tapping two tiles, and never of the sample's cells", async ({ app }) => {
  await app.visit({ shipped: "lianliankan", params: { board: "1122/3443/5566/7788" }, mode: "solution" });
  await expect(app.all("h1")).toHaveText("Lianliankan: can one pair link?");
  await app.says("Tap two tiles");
  await expect(app.all(".stage .message")).toHaveCount(0);
  await app.click("Play");
  await app.tap(1, 0);
  await app.tap(1, 3);
  await app.says("No path joins those tiles.");
  await app.tap(0, 0);
  await app.tap(0, 1);
  await app.says("These two tiles can be linked.");

  // On a smaller board the sample's cells are an error, which tapping must still be able to mend.
  await app.visit({ shipped: "lianliankan", params: { board: "11/22" } });
  await app.all(".stage .error").waitFor();
  for (const column of [0, 1]) await app.tap(0, column, app.all(".param .playable").nth(column));
  await app.says("These two tiles can be linked.");
});
