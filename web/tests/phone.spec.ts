import { expect, FENCES, TWO_CORNERS, test } from "./playground";

test.use({
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  locale: "zh-CN",
  colorScheme: "dark",
});

test("it takes the phone's language and theme, and remembers another choice", async ({ app, page }) => {
  await app.visit();
  await expect(app.all("h1")).toHaveText("日历拼图");
  await expect(app.all("html")).toHaveAttribute("data-theme", "dark");
  await expect(app.button("下一个解")).toBeInViewport({ ratio: 1 });
  await app.click("浅色主题");
  await app.click("English");
  await page.reload();
  await expect(app.all("h1")).toHaveText("Calendar");
  await expect(app.all("html")).toHaveAttribute("data-theme", "light");
});

test("pieces are placed by tapping, and lines drawn by a finger", async ({ app }) => {
  await app.visit({ text: TWO_CORNERS });
  await app.button("拼块 A").tap();
  await app.tap(1, 0);
  await expect(app.pieces()).toHaveCount(1);
  for (let tap = 0; tap < 3; tap++) await app.button("拼块 B").tap();
  await app.tap(0, 2);
  await app.says("完成了");

  await app.visit(FENCES);
  await app.swipe([
    [0, 0],
    [0, 2],
    [1, 2],
    [1, 0],
    [0, 0],
  ]);
  await app.says("完成了");
});

test("no view is wider than the screen", async ({ app, page }) => {
  const views = [
    ["calendar", "write"],
    ["shisen-sho", "play"],
    ["soma", "solution"],
    ["killer-sudoku", "clues"],
  ];
  await app.visit();
  await app.click("全年热力图");
  await app.all(".heat-map").waitFor();
  for (const [shipped, mode] of views) {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await app.visit({ shipped, mode });
    await app.all(".picture .board").first().waitFor();
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
