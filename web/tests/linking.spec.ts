import { expect, type Playground, test } from "./playground";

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
  await expect(app.all(".link.played .line")).toHaveAttribute("d", "M0.96 1.5L1.04 1.5");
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

/** Taps tiles by their labels, wherever the lattice has put them. A label's copies are taken in reading order. */
async function link(app: Playground, one: string, other = one) {
  const tiles = (label: string) => app.all(".stage .tile").filter({ has: app.page.getByText(label, { exact: true }) });
  await tiles(one).first().click();
  await tiles(other).last().click();
}

const game = (grid: string, connect = "") => `grid ${grid}\nconstraint connect(${connect})\nconstraint clear\n`;

test("a frozen tile is marked until it thaws, and refusals and hints quote the rule", async ({ app, page }) => {
  await app.visit({ shipped: "lianliankan-ice", params: { board: "{ AA / BB }", ice: "{ #. / .. }" } });
  await expect(app.all(".tile .badge")).toHaveText(["❄"]);
  await link(app, "A");
  await app.says(/Ice melts only beside a gap/);
  await app.click("Hint");
  await expect(app.all(".play-bar q")).toContainText("Ice melts only beside a gap");
  await expect(app.all(".held-back")).toHaveCount(2);
  await page.getByRole("button", { name: "中文" }).click();
  await expect(app.all("h1")).toHaveText("冰块连连看");
  await expect(app.all(".play-bar q")).toContainText("旁边有空位，冰才会融化");
  await link(app, "A");
  await expect(app.all(".refused")).toContainText("旁边有空位，冰才会融化");
  await app.tap(0, 1);
  await link(app, "B");
  await expect(app.all(".tile")).toHaveCount(2);
  await expect(app.all(".tile .badge")).toHaveCount(0);
});

test("a path that is too long is refused in the rule's words", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-ice", params: { board: "{ ABBA }", ice: "{ . }", longest: "4" } });
  await link(app, "A");
  await expect(app.all(".refused")).toContainText("A path may not be too long");
});

test("locks open when the keys have gone", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-locks", params: { board: "{ A A / 🔑 🔑 }", locks: "{ ## / .. }" } });
  await expect(app.all(".tile .badge")).toHaveCount(2);
  await link(app, "🔑");
  await expect(app.all(".tile .badge")).toHaveCount(0);
  await link(app, "A");
  await app.says("Solved. Well done!");
});

test("tiles match by a table, and a long label is shown whole", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-tens", params: { board: "{ 1 1 / 9 9 }" } });
  await link(app, "1");
  await app.says("Those tiles do not match.");
  await app.tap(1, 1);
  await app.says("2 left");

  await app.visit({ text: game('{ "chocolate ice cream" 冰淇淋 }', 'pairs = [["chocolate ice cream", "冰淇淋"]]') });
  await expect(app.all(".stage .tile text")).toHaveText(["chocolate", "ice", "cream", "冰淇淋"]);
  await link(app, "cream", "冰淇淋");
  await app.says("Solved. Well done!");
});

test("a path runs diagonally", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-diagonal", params: { board: "{ AB / BA }" } });
  await link(app, "A");
  await expect(app.all(".link.played .line")).toHaveAttribute("d", "M0.825 0.825L1.175 1.175");
});

test("hexagons and triangles link with their own neighbours", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-hex", params: { board: "{ AB / BA }" } });
  await link(app, "B");
  await app.says("2 left");
  await link(app, "A");
  await app.says("Solved. Well done!");
  await app.visit({ text: game("triangle { AABB }") });
  await link(app, "B");
  await app.says("2 left");
});

test("a path climbs from one layer to the next", async ({ app }) => {
  await app.visit({ shipped: "lianliankan-layers", params: { board: "{ A B | A B }" } });
  await expect(app.all(".stage .caption")).toHaveText(["Bottom", "Top"]);
  await link(app, "A");
  await expect(app.all(".link.played .climb")).toHaveCount(1);
  await app.says("2 left");
});

test("a game whose steps go one way is replayed from storage", async ({ app }) => {
  await app.visit({ text: game("{ A . A / B . B }", "steps = [(0, -1)]") });
  await link(app, "A");
  await app.says("2 left");
  await app.reload();
  await app.says("2 left");
  await app.followHints();
});

test("all moves are marked with a sign for whether they win, and can be played from the list", async ({ app }) => {
  const keepsTheCorner = 'rule for c in [move.from, move.to] if tile[c] == "B": tile[0, 0] != 0';
  await app.visit({ text: game("{ AA / BB }") + keepsTheCorner });
  await app.click("All moves");
  await app.says("2 legal moves. 1 keeps the game winnable.");
  await expect(app.all(".open-moves .sign")).toHaveText(["✕", "✓"]);
  await app.page.getByRole("button", { name: /can still be won/ }).click();
  await app.says("2 left");
  await expect(app.all(".open-moves .sign")).toHaveCount(0);
});

test("a lost game says how many moves to take back", async ({ app }) => {
  const keepsTheCorner = 'rule for c in [move.from, move.to] if tile[c] == "B": tile[0, 0] != 0';
  await app.visit({ text: game("{ AA / BB / CC }") + keepsTheCorner });
  for (const [row, left] of [
    [0, 4],
    [2, 2],
  ] as const) {
    await app.tap(row, 0);
    await app.tap(row, 1);
    await app.says(`${left} left`);
  }
  await app.click("Hint");
  await app.click("Take back 2 moves");
  await app.says("6 left");
});

test("a new game takes a size, a shape, kinds, walls and a level", async ({ app, page }) => {
  await app.visit({ shipped: "lianliankan-tens" });
  await app.click("New puzzle");
  await app.click("Easy");
  for (const name of ["Rows: less", "Rows: less", "Walls: more", "Walls: more"]) await app.click(name);
  await page.getByLabel("Shape").selectOption("ring");
  await page.getByLabel("Kinds of tile").selectOption("3");
  await app.click("Make one");
  await expect(app.all(".stage .tiles .wall")).toHaveCount(2);
  await expect(app.all(".stage .tile")).toHaveCount(14);
  expect(new Set(await app.all(".stage .tile").allTextContents()).size).toBeLessThanOrEqual(6);
  await app.click("Check");
  await app.says("So far so good.");
});

test("a puzzle's address is a download with a name", async ({ app }) => {
  await app.visit({ shipped: "slitherlink" });
  expect(String(await app.download("The puzzle's puzz.link address"))).toContain("slither");
});
