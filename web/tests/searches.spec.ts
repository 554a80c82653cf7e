import { launchOptions } from "../scripts/chromium";
import { expect, test } from "./playground";

// As on a small phone: 1,000 pages of WebAssembly's memory are 64 MB.
test.use({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=1000"] },
});

test("an endless count shows progress, leaves the page alive, and stops", async ({ app, page }) => {
  await app.visit({ shipped: "queens", params: { n: "19" } });
  await app.click("Count solutions");
  await app.says(/[\d,]+ so far/);
  await app.tap(0, 0);
  await expect(app.written()).toHaveCount(1);

  const workers = page.workers().length;
  await app.click("Stop");
  await app.says("Stopped.");
  await expect.poll(() => page.workers().length).toBeLessThan(workers);
  await page.getByRole("spinbutton", { name: "N" }).fill("8");
  await app.press("Tab");
  await app.counts("92");
});

test("running out of memory gives a message, and a page that still works", async ({ app, page }) => {
  await app.visit({ shipped: "dominoes", params: { n: "1000" } });
  await app.says("The engine ran out of memory.");
  await page.getByRole("spinbutton", { name: "N" }).fill("4");
  await app.press("Tab");
  await app.counts("36");
});

test("a puzzle with no solution says why", async ({ app }) => {
  await app.visit({ shipped: "dominoes", params: { n: "3" }, mode: "solution" });
  await expect(app.all(".stage .warning")).toHaveText(/This puzzle has no solution\..+/);
});

test("a button that is pressed while an edit is being read acts on the edited puzzle", async ({ app, page }) => {
  await app.visit({ shipped: "calendar" });
  await app.isDrawn();
  await app.slowEngine();
  await page.getByLabel("Date").fill("2026-05-05");
  await app.click("Hint");
  await expect(app.button("Do it")).toBeVisible();

  await app.click("New puzzle");
  await page.getByLabel("Date").fill("2026-06-06");
  await app.click("Make one");
  await expect(app.all(".piece.given").first()).toBeVisible();
  await expect(app.all(".cell.open")).toHaveText(["Jun", "6"]);
});

for (const mode of ["clues", "play"]) {
  test(`the board stays under the finger while an edit is read, in the view of ${mode}`, async ({ app, page }) => {
    await app.visit({ shipped: "numberlink", mode });
    const top = () => app.board().evaluate((board) => Math.round(board.getBoundingClientRect().top + scrollY));
    await expect(mode === "play" ? app.all('.play[aria-busy="false"]') : page.getByText("one solution")).toBeVisible();
    const before = await top();
    await app.slowEngine(600_000);
    await page.getByRole("checkbox", { name: "Strict" }).check();
    await expect(app.all(".stage .running")).toBeVisible();
    expect(await top()).toBe(before);
  });
}
