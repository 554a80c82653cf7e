// What the engine says is in the page's language, and is asked again when that changes.

import { expect, test } from "./playground";

test("a hint, a title and a param's help change language where they stand", async ({ app }) => {
  await app.visit({ shipped: "sudoku", params: { side: "4", clues: "{ 123. / .... / .... / .... }" } });
  await app.click("Hint");
  await expect(app.all(".play-bar .deduction").first()).toContainText(/r1c4.* (can|must|is) |(can|must|is) .*r1c4/);
  await app.click("中文");
  await expect(app.all(".play-bar .deduction").first()).toContainText(/\p{Script=Han}/u);
  await expect(app.all("h1")).toHaveText("数独");
  await app.says("已知数，空格写 . 或 0");
  await app.click("题库");
  await app.says("杀手数独");
});

test("clues that clash are marked, and named in either language", async ({ app }) => {
  await app.visit({
    shipped: "sudoku",
    params: { side: "4", clues: "{ 11.. / .... / .... / .... }" },
    mode: "solution",
  });
  await app.says("No digit repeats in a row");
  await expect(app.all(".causes")).toHaveAttribute("d", /^M/);
  await app.click("中文");
  await app.says("每行的数字不重复");
});

test("a day is stored by one name in both languages, and a hint about pieces is in Chinese", async ({ app }) => {
  await app.visit({ shipped: "calendar" });
  await app.click("中文");
  await expect(app.all("h1")).toHaveText("日历拼图");
  await app.click("提示");
  await app.click("照做");
  await expect(app.pieces()).toHaveCount(1);
  expect(await app.page.evaluate(() => localStorage["puzzle-engine/work/calendar"])).toContain('"day":"3 December"');

  await app.visit({ text: "grid 1 x 3\npiece D { ## }\npiece E { # }\nconstraint fill\nconstraint given({ E . . })" });
  await app.click("提示");
  await expect(app.all(".play-bar q").first()).toContainText(/\p{Script=Han}/u);
});

test("lists of cells are tapped in Chinese too", async ({ app }) => {
  await app.visit({ shipped: "sudoku-variants", params: { block_rows: "2", block_columns: "2" }, mode: "clues" });
  await app.click("中文");
  await app.click("白点");
  await app.says("按顺序点两个格子");
  await app.click("温度计");
  await expect(app.button("添加这条线")).toBeVisible();
});
