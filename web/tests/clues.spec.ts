// The editor follows from a genre's clue declarations.

import { readdirSync } from "node:fs";
import { Pool } from "puzzle-engine";
import { keyTyped, spelt } from "../src/clues/spelling";
import { expect, middleOf, test } from "./playground";

test("every label of every shipped sample can be spelt with its clue's keys", async () => {
  const [pool, files] = [new Pool(), readdirSync(new URL("../../puzzles/", import.meta.url))];
  let spellings = 0;
  for (const file of files.filter((name) => name.endsWith(".puz"))) {
    const source = { name: file, text: `use ${file.slice(0, -4)}`, params: {}, files: {}, today: null, original: null };
    for (const { keys, labels, strays } of (await pool.ask("describe", { source })).form?.fields ?? []) {
      expect(strays, file).toEqual([]);
      for (const label of keys.length > 0 ? new Set(labels?.flat().filter((it) => it !== null)) : []) {
        const whole = keyTyped(keys, label);
        const pressed = whole ? [whole] : [...label].flatMap((character) => keyTyped(keys, character) ?? []);
        expect(
          pressed.reduce((text, key) => spelt(keys, text, key), ""),
          file,
        ).toBe(label);
        spellings++;
      }
    }
  }
  expect(spellings).toBeGreaterThan(300);
});

test("two equal digits are marked as they are typed, and an audit names the spare clues", async ({ app }) => {
  await app.visit({ shipped: "sudoku", params: { side: "4", clues: "{ 1234 / 3412 / 2143 / .... }" }, mode: "clues" });
  await app.tap(0, 2);
  await app.press("2");
  await expect(app.all(".status")).toContainText("This puzzle has no solution.");
  await expect(app.all(".fault")).toHaveCount(1);
  await app.press("3");
  await app.hasClues(/^1 2 3 4 3/);
  await app.click("Audit");
  await expect(app.all(".marks .spare")).toHaveCount(12);

  // The size of this grid is a param, which the clues follow.
  await app.click("Size: more");
  await app.click("Size: more");
  await app.hasClues(/^1 2 3 4 \. \. 3 4/);
  await expect(app.all(".status .message:not(.idle, .error)")).toBeVisible();
});

test("rooms are dragged, extended and cut, and stay in one piece", async ({ app }) => {
  await app.visit({ shipped: "heyawake", params: { rooms: "{ ... / ... }", clues: "{ . }" }, mode: "clues" });
  await app.says("No clues yet.");
  await app.drag(middleOf(0, 0), middleOf(0, 1));
  await app.says("4 cells are in no area yet.");
  await app.drag(middleOf(0, 1), middleOf(0, 2));
  await app.drag(middleOf(1, 0), middleOf(1, 2));
  await expect(app.all(".clues .room")).toHaveCount(2);
  await app.says("Several solutions.");
  await app.drag(middleOf(1, 1), middleOf(0, 1));
  await expect(app.all(".clues .room")).toHaveCount(3);
});

test("clues go round the grid, on its vertices and across its rim", async ({ app }) => {
  await app.visit({ shipped: "skyscrapers", mode: "clues" });
  await app.click("Enter a new one");
  await app.says("No clues yet.");
  await app.tap(1, 5);
  await expect(app.button("Right")).toHaveAttribute("aria-pressed", "true");
  await app.click("5");
  await expect(app.all(".preview .drawing text")).toHaveText(["5"]);

  await app.visit({ shipped: "slant", params: { clues: "{ .. / .. }" }, mode: "clues" });
  await app.click("1");
  await app.drag([1, 1]);
  await app.hasClues(". . . 1");
  await app.says("Exactly one solution.");

  const icebarn = { ice: "{ .#. }", arrows: "[]", entrance: "[[(0, -1), (0, 0)]]", exit: "[]" };
  await app.visit({ shipped: "icebarn", params: icebarn, mode: "clues" });
  await app.click("Exit");
  await app.drag(middleOf(0, 2), middleOf(0, 3));
  await app.says("Exactly one solution.");
});

test("a genre of one's own gets its palette from its declaration", async ({ app }) => {
  const text = `param marks: picture = { . . }
clue marks on cells: "sun" or "s", "moon" or "m"
grid box(marks)
find lit on cells
rule for c in marks: lit[c] == (marks[c] == "sun")`;
  await app.visit({ text, mode: "clues" });
  await expect(app.all(".clues .key")).toHaveText(["sun", "moon"]);
  await app.tap(0, 0);
  await app.press("ArrowRight", "m");
  await app.hasClues("sun moon");
  await app.says("Exactly one solution.");
});

test("a shipped rule that fails on what was entered names the param, and not the language", async ({ app }) => {
  await app.visit({ shipped: "sudoku-variants", params: { whispers: "[5]" } });
  await expect(app.all(".message.error")).toContainText(/Check what you entered for .*[Ww]hispers/);
  await expect(app.all(".message.error")).not.toContainText("zip");
});
