import { expect, middleOf, PHONE, type Playground, test } from "./playground";

const CORNER = `grid 2 x 3
pieces { AB. / ... }
move slide(all)
goal within(A, (0, 2))
minimize moves(per = piece)`;

const made = (app: Playground, moves: number) => app.says(`Moves: ${moves}.`);

test("a piece is dragged round a corner in one move, which is kept and can be undone @main", async ({ app }) => {
  await app.visit({ text: CORNER });
  await app.isDrawn();
  await app.drag(middleOf(0, 0), middleOf(1, 0), middleOf(1, 2));
  await made(app, 1);
  await app.reload();
  await made(app, 1);
  await app.tap(1, 2);
  await expect(app.all(".landing")).toHaveCount(4);
  await app.tap(0, 2);
  await expect(app.all(".solved")).toBeVisible();
  await made(app, 1);
  await app.click("Undo");
  await app.click("Undo");
  await made(app, 0);
});

test("the arrows walk and push, and a lost game says how far to go back", async ({ app }) => {
  await app.visit({ shipped: "sokoban", params: { board: "{ ######## / #@$.---# / ######## }" } });
  await app.isDrawn();
  await app.board().focus();
  for (const moves of [1, 2, 3]) {
    await app.press("ArrowRight");
    await made(app, moves);
  }
  await app.click("Check");
  await app.says("There is no way to finish from here.");
  await app.click("Take back 2 moves");
  await expect(app.all(".solved")).toBeVisible();
});

test("hints lead along a shortest solution, which is also shown a move at a time", async ({ app }) => {
  await app.visit({ shipped: "lunar-lockout" });
  await app.click("Check");
  await app.says("in 4 more moves");
  await app.followHints();
  await made(app, 4);
  await app.click("Solution");
  await app.click("Next move");
  await app.says("Move 2 of 4");
  await expect(app.all(".way")).toHaveCount(1);
});

test("a Sokoban file opens as a puzzle", async ({ app }) => {
  await app.visit();
  await app.openFiles({ "one.xsb": "######\n#@$ .#\n######\n" });
  await app.click("Solution");
  await app.says("fewer than 2 moves");
});

test("a Sokoban level is entered with its goals in sight, and a key for each sign", async ({ app }) => {
  await app.visit({ shipped: "sokoban", mode: "clues", params: { board: "{ ###### / #@$-.# / ###### }" } });
  const goals = app.all(".stage .playable .targets path");
  await expect(goals).toHaveCount(1);
  await app.click("*");
  await app.tap(1, 3);
  await expect(goals).toHaveCount(2);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a flick sends a robot all the way, and a tap slides a tile", async ({ app }) => {
    await app.visit({ shipped: "lunar-lockout", params: { board: "{ ..... / ..... / R..A. / ..... / ..... }" } });
    await app.isDrawn();
    await app.swipe([middleOf(2, 0), [2.5, 0.8], [2.5, 1.1]]);
    await expect(app.all(".solved")).toBeVisible();
    await app.visit({ shipped: "fifteen", params: { board: "{ 1 2 / . 3 }" } });
    await made(app, 0);
    await app.tap(1, 1);
    await expect(app.all(".solved")).toBeVisible();
  });
});
