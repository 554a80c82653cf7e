import { expect, test } from "./playground";

test("it opens on today's calendar, solved, with other solutions and days a tap away", { tag: "@main" }, async ({
  app,
  page,
}) => {
  await app.visit();
  await expect(app.pieces()).toHaveCount(8);
  await expect(app.all(".cell.open")).toHaveText(["Dec", "3"]);
  const first = await app.all(".pieces").innerHTML();
  await app.click("Next solution");
  await app.says("Solution 2");
  await expect.poll(() => app.all(".pieces").innerHTML()).not.toBe(first);
  await app.counts("67");

  await page.getByLabel("Date").fill("2026-10-06");
  await expect(app.all(".cell.open")).toHaveText(["Oct", "6"]);
  for (let next = 2; next <= 7; next++) {
    await app.click("Next solution");
    await app.says(`Solution ${next}`);
  }
  // The page looks ahead only if that is quick. On a busy machine it takes this press to find the end.
  await app.button("Next solution").dispatchEvent("click");
  await app.says("Solution 7 of 7");
  await app.click("Today");
  await expect(app.all(".cell.open")).toHaveText(["Dec", "3"]);
});

test("the heat map has every day, and leads to each by tap or by keys", async ({ app }) => {
  await app.visit();
  await app.click("The whole year");
  await app.says("24,405 in all. The hardest day is October 6, with 7, and the easiest is January 25, with 216.");
  await expect(app.all(".heat-map button")).toHaveCount(366);
  await app.all('.heat-map [aria-label^="February 29"]').click();
  await expect(app.all(".cell.open")).toHaveText(["Feb", "29"]);
  await app.press("ArrowDown", "ArrowLeft", "Enter");
  await expect(app.all(".cell.open")).toHaveText(["Mar", "28"]);
});

test("a puzzle and its solution can be downloaded", async ({ app }) => {
  await app.visit({ shipped: "calendar", params: { date: "7-4", flips: "false" }, mode: "solution" });
  await expect(app.pieces()).toHaveCount(8);
  expect(JSON.parse(`${await app.download("This solution as data")}`).solutions[0].placements).toHaveLength(8);
  expect(`${await app.download("A picture of the puzzle")}`).toMatch(/^<svg/);
  expect(`${await app.download("The puzzle's file")}`).toMatch(/param flips .*: bool = false/);
  const model = await app.download("3-D printer");
  expect(model.length).toBe(84 + 50 * model.readUInt32LE(80));
});

test("a weekday calendar's year has that year's days, and names those that are impossible", async ({ app, page }) => {
  // The domino needs Saturday's and Sunday's cells, so weekends are impossible.
  const days = Array.from({ length: 31 }, (_, day) => day + 1).join(" ");
  const row = `Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ${days} Mon Tue Wed Thu Fri Sat Sun`;
  const board = `grid { ${row.replaceAll(" ", " . ").replace("Sat . Sun", "Sat Sun")} }`;
  const rules = "piece D { ## }\nconstraint uncovered(date.month, date.day, date.weekday)";
  await app.visit({ text: `param date: date = today\n${board}\n${rules}` });
  await app.click("The whole year");
  await app.says("Solutions for each day of 2026");
  await app.says(/261 in all.*104 days are impossible/);
  await expect(app.all(".heat-map button")).toHaveCount(365);
  await expect(app.button("December 3: 1")).toBeVisible();
  await expect(app.button("December 5: impossible")).toBeVisible();

  await page.getByLabel("Date").fill("2028-01-03");
  await app.click("The whole year");
  await app.click("February 29: 1");
  await expect(app.all(".cell.open")).toHaveText(["Feb", "29", "Tue"]);
});
