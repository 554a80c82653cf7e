// Each way of drawing an unknown has a way of writing it.

import { expect, middleOf, test } from "./playground";

test("triangles are brushed on, and empty cells need no cross", async ({ app }) => {
  await app.visit({
    text: `grid 1 x 4
find half on cells: [".", "◤", "◥", "◣", "◢"]
rule half[cells] == ["◢", "◢", "◤", "."]
show half as triangles`,
  });
  await app.tap(0, 2);
  await app.click("◢");
  await app.drag(middleOf(0, 0), middleOf(0, 1));
  await app.says("Solved.");
  await app.tap(0, 0);
  await expect(app.all(".solved")).toHaveCount(0);
});

test("colours are picked from swatches", async ({ app }) => {
  await app.visit({
    text: `grid 1 x 3
find paint on cells: [".", "red", "gold", "navy"]
rule paint[cells] == ["navy", ".", "gold"]
show paint as fills`,
  });
  await app.click("navy");
  await app.tap(0, 0);
  await expect(app.all('.drawing path[fill="#000080"]')).toHaveCount(1);
  await app.click("Hint");
  await expect(app.all(".highlights .next").first()).toBeAttached();
  await app.click("gold");
  await app.tap(0, 2);
  await app.says("Solved.");
});

test("a tap turns a diagonal", async ({ app }) => {
  await app.visit({
    text: `grid 1 x 2
find slant on cells: ["/", "\\\\"]
rule slant[cells] == ["/", "\\\\"]
show slant as diagonals`,
  });
  for (const column of [0, 1, 1]) await app.tap(0, column);
  await app.says("Solved.");
});

test("a line has the direction of its drag, and a tap turns it round", async ({ app }) => {
  await app.visit({
    text: `grid 1 x 3
find way on arcs
rule way[(0, 2), (0, 1)] and way[(0, 1), (0, 0)] and count(way) == 2`,
  });
  await app.drag(middleOf(0, 0), middleOf(0, 2));
  await app.isDrawn();
  await expect(app.all(".solved")).toHaveCount(0);
  await app.drag(middleOf(0, 2), middleOf(0, 1));
  await app.tap(0, 0.5);
  await app.says("Solved.");
});

test("a vertex is tapped, even on the rim", async ({ app }) => {
  await app.visit({
    text: "grid 2 x 2\nfind dot on vertices\nrule dot[vertices[0]] and dot[vertices[4]] and count(dot) == 2",
  });
  // The picture has room for what lies on its rim, which moves its cells by 0.3.
  await app.tap(-0.2, -0.2);
  await app.tap(0.8, 0.8);
  await app.says("Solved.");
});
