import { expect, TWO_CORNERS, test } from "./playground";

test("work survives a reload, a change of date and a change of puzzle", async ({ app, page }) => {
  await app.visit({ shipped: "calendar" });
  await app.click("Hint");
  await app.click("Do it");
  await app.click("The day after");
  await expect(app.pieces()).toHaveCount(0);
  await app.click("The day before");
  await expect(app.pieces()).toHaveCount(1);

  await app.visit({ shipped: "queens", mode: "write" });
  await page.getByLabel("The puzzle's text").fill(TWO_CORNERS);
  await page.reload();
  await expect(app.all(".preview .cell")).toHaveCount(6);
  await app.click("Puzzles");
  await app
    .all(".gallery-card")
    .filter({ hasText: /Calendar$/ })
    .first()
    .click();
  await expect(app.pieces()).toHaveCount(1);

  // A link to the shipped puzzle leaves the edited one alone.
  await app.visit({ shipped: "queens" });
  await app.hasSide(8);
  expect(await page.evaluate(() => localStorage["puzzle-engine/work/queens"])).toContain("piece A");
});

test("yesterday's date gives way to today's", async ({ app, page }) => {
  await app.visit();
  await page.getByLabel("Date").fill("2026-05-05");
  await page.reload();
  await expect(app.all(".cell.open")).toHaveText(["May", "5"]);
  await page.clock.setSystemTime(new Date(2026, 11, 4, 12));
  await page.reload();
  await expect(app.all(".cell.open")).toHaveText(["Dec", "4"]);
});

test("what a later version stored is left alone, and damage is passed over", async ({ app, page }) => {
  await app.visit();
  const later = '{"version":3,"moved":"elsewhere"}';
  await page.evaluate((text) => {
    localStorage["puzzle-engine/work/calendar"] = text;
    localStorage["puzzle-engine/work/own-bad"] = '{"version":1,"name":"bad.puz","params":7,"positions":[["a",{}],3]}';
    localStorage["puzzle-engine/settings"] = "{";
  }, later);
  await page.reload();
  await expect(app.pieces()).toHaveCount(8);
  await app.click("The day after");
  await app.says("Not saved: Calendar");
  expect(await page.evaluate(() => localStorage["puzzle-engine/work/calendar"])).toBe(later);
  await app.click("Puzzles");
  page.once("dialog", (question) => question.accept());
  await app.click("Delete bad");
  await expect(app.all(".own")).toHaveCount(0);
});

test("a link carries the puzzle and its params to another browser", async ({ app, page, browser }) => {
  await app.visit({
    text: 'puzzle "多米诺"\nparam n: int = 2\ngrid 2 x n\npiece D (count = any) { ## }\nconstraint fill',
  });
  await app.click("N: more");
  await app.click("Share");
  await expect(page.getByLabel("This link")).toHaveValue(/#v1=/);
  const link = await page.getByLabel("This link").inputValue();

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.locator("h1")).toHaveText("多米诺");
  await expect(other.locator(".cell")).toHaveCount(6);
  await other.goto(link.slice(0, -9));
  await expect(other.getByRole("alert")).toContainText("This link cannot be read.");
  await other.close();
});

test("tabs keep their own puzzle and view, and overwrite nothing that they did not change", async ({ app }) => {
  await app.visit({ shipped: "queens" });
  const other = await app.newTab();
  await other.board().waitFor();
  await app.tap(0, 0);
  await expect(other.written()).toHaveCount(1);
  await other.click("Write");
  await other.click("中文");
  await app.click("Dark theme");
  await other.editor().or(other.page.getByLabel("谜题源码")).click();
  await other.press("Control+Home");
  await other.page.keyboard.insertText("// From the other tab\n");
  await other.openCard("数独");

  await app.reload();
  await expect(app.written()).toHaveCount(1);
  await expect(app.all("html")).toHaveAttribute("data-theme", "dark");
  await app.click("源码");
  await expect(app.all(".cm-content")).toContainText("From the other tab");
  await other.reload();
  await expect(other.all("h1")).toHaveText("数独");
});

test("a tab that has missed another's change still does not overwrite it", async ({ app, page }) => {
  await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await app.visit({ shipped: "lianliankan-game" });
  const other = await app.newTab();
  await other.click("Turns: more");
  await page.waitForFunction(() => localStorage["puzzle-engine/work/lianliankan-game"]);
  await app.click("Margin: more");
  await app.reload();
  await expect(page.getByRole("spinbutton", { name: "Turns" })).toHaveValue("3");
  await expect(page.getByRole("spinbutton", { name: "Margin" })).toHaveValue("2");
});

test("work that storage refuses is marked until it is saved, and leaving asks first", async ({ app, page }) => {
  await app.visit({ name: "large.puz", text: `// ${"x".repeat(9000)}\n${TWO_CORNERS}` });
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage[`filler ${count}`] = "x".repeat(size);
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await app.takeHints(1);
  await app.says("Not saved: large");
  await app.visit({ shipped: "queens" });
  await app.hasSide(8);
  await app.tap(0, 0);
  await app.says(/Not saved: large and .*ueens/);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await app.click("Puzzles");
  page.once("dialog", (question) => question.accept());
  await app.click("Delete large");
  await expect(app.all(".not-saved")).toHaveCount(0);
  await app.reload();
  await expect(app.written()).toHaveCount(1);
});

test("a count outlasts midnight and edits, and says when it is out of date", async ({ app, page }) => {
  const passMidnight = async (day: number) => {
    await page.clock.setSystemTime(new Date(2026, 11, day, 1));
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  };
  await app.visit({ shipped: "queens", mode: "write" });
  await app.counts("92");
  await passMidnight(4);
  await app.editor().press("Control+End");
  await app.press("Space");
  await expect(app.all(".total")).toHaveText("92 solutions");
  await page.keyboard.insertText("\nlet x = 1");
  await expect(app.all(".total")).toContainText("before your last change");

  await page.getByRole("spinbutton", { name: "N" }).fill("20");
  await app.press("Tab");
  await app.hasSide(20);
  await app.click("Count solutions");
  await app.says("Counting…");
  await passMidnight(5);
  await app.editor().press("Space");
  await app.click("Stop");
  await app.says("Stopped.");
});
