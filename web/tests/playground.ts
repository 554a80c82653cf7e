// Drives the built page as a visitor does. Every test also fails on a script error, or on any use of the network.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { fragment, type Linked, PAGE } from "../scripts/chromium";

/** A row and a column, in cells from the board's top left corner. The middle of the first cell is [0.5, 0.5]. */
type Place = [number, number];

export const middleOf = (row: number, column: number): Place => [row + 0.5, column + 0.5];

export class Playground {
  constructor(
    readonly page: Page,
    private readonly faults: string[],
  ) {
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  }

  /** Another tab of the same browser, which shares this one's storage. */
  async newTab(linked?: Linked) {
    const tab = new Playground(await this.page.context().newPage(), this.faults);
    await tab.visit(linked);
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("h1");
  }

  /** In the Play view, unless `mode` says otherwise. With no link, as the page opens by itself. */
  async visit(linked?: Linked) {
    if (linked && this.page.url().startsWith(PAGE)) return this.follow(linked);
    await this.page.goto(PAGE + (linked ? fragment(linked) : ""));
    await this.page.waitForSelector("h1");
  }

  /** Follows a link without loading the page again. */
  private async follow(linked: Linked) {
    await this.page.goto(PAGE + fragment(linked));
    await this.page.waitForFunction(() => location.hash === "");
  }

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  click = (name: string) => this.button(name).click();
  all = (selector: string) => this.page.locator(selector);
  board = () => this.all(".stage .playable");
  pieces = () => this.all(".picture .piece");
  /** What the player has written on a sheet. Clues are bold. */
  written = () => this.all(".picture .drawing text:not([font-weight])");
  /** The sheet is a square of so many cells a side. */
  hasSide = (cells: number) => expect(this.all(".drawing > svg")).toHaveAttribute("width", String(24 + 44 * cells));
  editor = () => this.page.getByLabel("The puzzle's text");
  /** The labels of the Clues view's grid, with a dot for a blank. */
  clues = async () =>
    (await this.all(".clues .layer.active .clue text").allTextContents()).map((text) => text || ".").join(" ");
  hasClues = (labels: string | RegExp) =>
    expect
      .poll(this.clues)
      .toMatch(typeof labels === "string" ? new RegExp(`^${labels.replace(/[.+?\\]/g, "\\$&")}$`) : labels);
  /** The engine has drawn the position as it now stands. */
  isDrawn = () => expect(this.all('.play[aria-busy="false"]')).toBeVisible();
  says = (text: string | RegExp) => expect(this.page.getByText(text).first()).toBeVisible();

  /** The engine's own pictures have a margin of 12, and cells of 44. */
  async onScreen([row, column]: Place, board = this.board()) {
    await board.evaluate((svg) => svg.scrollIntoView({ block: "center" }));
    return board.evaluate(
      (svg: SVGSVGElement, [x = 0, y = 0]) => {
        const point = svg.querySelector(".drawing") ? new DOMPoint(12 + 44 * x, 12 + 44 * y) : new DOMPoint(x, y);
        const found = point.matrixTransform(svg.getScreenCTM() ?? undefined);
        return [found.x, found.y] as const;
      },
      [column, row],
    );
  }

  async tap(row: number, column: number, board = this.board()) {
    const point = await this.onScreen(middleOf(row, column), board);
    const hasTouch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    await (hasTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
  }

  async drag(from: Place, ...through: Place[]) {
    await this.page.mouse.move(...(await this.onScreen(from)));
    await this.page.mouse.down();
    for (const place of through) await this.page.mouse.move(...(await this.onScreen(place)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** A finger goes through the places, and is then lifted, or taken by the browser to scroll with. */
  async swipe(places: Place[], ending: "touchEnd" | "touchCancel" = "touchEnd") {
    const finger = await this.page.context().newCDPSession(this.page);
    const points = [];
    for (const place of places) points.push(await this.onScreen(place));
    for (const [index, [x, y]] of points.entries()) {
      await finger.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    }
    await finger.send("Input.dispatchTouchEvent", { type: ending, touchPoints: [] });
  }

  /** From now until the page is loaded again, each question takes a while to reach the engine. */
  async slowEngine(milliseconds = 700) {
    await this.page.evaluate((delay) => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (...message: [unknown]) {
        setTimeout(() => post.apply(this, message), delay);
      };
    }, milliseconds);
  }

  async takeHints(steps: number) {
    for (let step = 0; step < steps; step++) {
      await this.click("Hint");
      await this.click("Do it");
      await this.isDrawn();
    }
  }

  async openText(text: string) {
    await this.click("Open");
    await this.page.getByLabel("puzz.link").fill(text);
    await this.all("dialog .primary").click();
  }

  async openCard(title: string) {
    await this.page.getByRole("button", { name: /^(Puzzles|题库)$/ }).click();
    await this.all(".gallery-card")
      .filter({ has: this.page.getByText(title, { exact: true }) })
      .click();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async followHints() {
    while (!(await this.all(".solved").isVisible())) {
      await this.click("Hint");
      await this.button("Do it").or(this.all(".solved")).waitFor();
      if (await this.button("Do it").isVisible()) await this.click("Do it");
      await expect(this.all('.play[aria-busy="false"]')).toBeVisible();
    }
  }

  async openFiles(files: Record<string, string | Buffer>) {
    await this.click("Open");
    const listed = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
    await this.all("dialog input[type=file]").setInputFiles(listed);
    await expect(this.page.getByRole("dialog", { name: "Open", exact: true })).toHaveCount(0);
  }

  async download(name: string) {
    await this.click("Download");
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name }).click();
    return readFileSync(await (await started).path());
  }

  async counts(total: string) {
    await this.click("Count solutions");
    await expect(this.all(".total strong")).toHaveText(total);
  }
}

export const test = base.extend<{ app: Playground }>({
  async app({ page }, use) {
    const faults: string[] = [];
    page.context().on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(PAGE)) faults.push(request.url());
    });
    await page.clock.setSystemTime(new Date(2026, 11, 3, 12));
    await use(new Playground(page, faults));
    expect(faults).toEqual([]);
  },
});

export { expect };

/** One loop fits these clues: the one around both cells. */
export const FENCES = { shipped: "slitherlink", params: { clues: "{ 3 3 }" } };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const LATIN_SQUARE = `let givens = { 12. / ... / ... }
grid 3 x 3
find digit on cells: 1..3
rule "A given stays" for c in givens: digit[c] == givens[c]
rule "No digit repeats" for line in rows + columns: distinct(digit[line])
rule "The middle is 3": digit[1, 1] == 3
show givens`;

export const TWO_CORNERS = "grid 2 x 3\npiece A { #. / ## }\npiece B { #. / ## }\nconstraint fill";
