import { expect, test } from "./playground";

test("the picture follows the text, and an error is marked in place with its hint", async ({ app, page }) => {
  await app.visit({ text: "grid 2 x 2\npiece 😀 (count = 2) { ## }\n", mode: "write" });
  await expect(app.all(".token-keyword")).toHaveText(["grid", "piece"]);
  await expect(app.all(".preview .cell")).toHaveCount(4);
  const editor = page.getByLabel("The puzzle's text");
  await editor.fill("grid 2 x 3\npiece 😀 (cuont = 3) { ## }\n");
  await expect(app.all(".cm-lintRange-error")).toHaveText("cuont");
  await app.says("did you mean count?");
  await expect(app.all(".preview.stale .cell")).toHaveCount(4);

  await editor.fill("grid 2 x 3\npiece 😀 (count = 3) { ## }\n");
  await expect(app.all(".preview .cell")).toHaveCount(6);
  await expect(app.all(".cm-lintRange-error")).toHaveCount(0);
  await app.counts("3");
});

test("an edited default wins over an earlier setting, which comes back with the original", async ({ app, page }) => {
  await app.visit({ shipped: "queens", params: { n: "5" }, mode: "write" });
  await app.hasSide(5);
  await page.getByLabel("The puzzle's text").fill("param n: int = 3\ngrid n x n\npiece Q");
  await app.hasSide(3);
  await app.click("Restore the original");
  await app.hasSide(5);
});

test("text from a link or a file stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const start = `// ${markup}\npuzzle "${markup}"\nparam n: int = 1 "${markup}"\n`;
  const bodies = [
    `grid { "<b>" # }\npiece "<b>x"`,
    `let p = { "<b>" "</svg>" }\ngrid box(p)\nfind a on cells: ["<b>", "&"]\nrule "${markup}": distinct(a)\nshow p`,
    `grid { "<b>" "<b>" }\nconstraint connect\nconstraint clear`,
  ];
  for (const body of bodies) {
    await app.visit({ name: `${markup}.puz`, text: start + body });
    await expect(app.all("h1")).toHaveText(markup);
    await expect(app.board()).toContainText("<b>");
    await app.click("Solution");
    await expect(app.all(".pager")).toBeVisible();
    await app.click("Puzzles");
    await app.says(markup);
    await expect(page.locator("img:not(#printed > section > img), b")).toHaveCount(0);
  }
});

test("an edit brings no warnings about shipped rules, and an address can be pasted in", async ({ app, page }) => {
  await app.visit({ shipped: "sudoku-variants", params: { block_rows: "2", block_columns: "2" }, mode: "write" });
  await app.editor().press("Control+Home");
  await page.keyboard.insertText('about "Mine."\nlet unread = 1\n// ');
  await app.editor().evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "https://puzz.link/p?slither/2/1/dd\n");
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(app.editor()).toContainText("// https://puzz.link/p?slither");
  await expect(app.all(".tools .message")).toHaveText([/unread/]);

  await app.press("Control+f");
  await expect(app.all(".cm-search .cm-textfield").first()).toHaveCSS("border-radius", "8px");
});
