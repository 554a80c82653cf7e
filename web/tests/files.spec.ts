import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fragment, PAGE } from "../scripts/chromium";
import { expect, FENCES, TWO_CORNERS, test } from "./playground";

const saved = (name: string) => readFileSync(new URL(`../../tests/saved/${name}`, import.meta.url));

function burrTools(...names: string[]) {
  const shapes = '<voxel x="2" y="1" z="1" type="0">##</voxel><voxel x="2" y="2" z="1" type="0">####</voxel>';
  const problem = (name: string) =>
    `<problem name="${name}"><shapes><shape id="0" count="2"/></shapes><result id="1"/></problem>`;
  const xml = `<puzzle version="2"><gridType type="0"/><shapes>${shapes}</shapes><problems>${names.map(problem).join("")}</problems></puzzle>`;
  return gzipSync(xml);
}

test("puzzles open in every format and encoding", async ({ app, page }) => {
  await app.visit();
  await app.openFiles({ "wide.puz": Buffer.from(`\ufeffpuzzle "拼图"\n${TWO_CORNERS}`, "utf16le") });
  await expect(app.all("h1")).toHaveText("拼图");
  await app.counts("4");

  await app.openFiles({ "matrix.dlx": "a b\na\nb\na b\n" });
  await expect(app.all("h1")).toHaveText("matrix");
  await app.counts("2");

  await app.openFiles({ "cross.non": "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n" });
  await expect(app.all(".drawing")).toBeVisible();
  await app.counts("1");

  await app.openFiles({ "two.xmpuzzle": burrTools("first", "second") });
  await page.getByLabel("Which one?").fill("second");
  await app.all("dialog .primary").click();
  await expect(app.all(".cell")).toHaveCount(4);
});

test("a file that is used can come with its user, or later", async ({ app }) => {
  const [whole, part] = ['use "parts/corners.puz"\n', TWO_CORNERS];
  await app.visit();
  await app.openFiles({ "corners.puz": part, "whole.puz": whole });
  await expect(app.all("h1")).toHaveText("whole");
  await app.counts("4");
  await app.openFiles({ "alone.puz": whole });
  await app.says("the file parts/corners.puz is not open");
  await app.openFiles({ "corners.puz": part });
  await expect(app.all(".cell")).toHaveCount(6);
  await expect(app.all("h1")).toHaveText("alone");
});

test("boards, params and solutions go to the open puzzle", async ({ app }) => {
  await app.visit({ shipped: "shisen-sho" });
  await app.openFiles({ "deal.csv": "A,B\nA,B\n" });
  await expect(app.all(".tile")).toHaveCount(4);

  await app.visit({ shipped: "calendar", mode: "solution" });
  await app.openFiles({ "day.toml": 'date = "10-6"' });
  await expect(app.all(".cell.open")).toHaveText(["Oct", "6"]);
  await expect(app.pieces()).toHaveCount(8);
  await app.openFiles({ "mine.json": await app.download("This solution as data") });
  await app.says("Solved.");
  await app.openFiles({ "deal.csv": "A,B\nA,B\n" });
  await app.says("deal.csv is a board, but this puzzle takes none.");
});

test("checkpoints, shards and a contest's input give their answers", async ({ app, page }) => {
  await app.visit({ text: `${saved("v1-kanoodle.puz")}` });
  await app.board().waitFor();
  await app.openFiles({ "count.toml": saved("v1-checkpoint.toml") });
  await expect(app.all(".total strong")).toHaveText("92,755");
  await expect(page.getByLabel("count once")).toBeChecked();
  await app.openFiles({ "1.json": saved("v1-shard-1.json"), "2.json": saved("v1-shard-2.json") });
  await expect(app.all("dialog pre")).toHaveText("92755");
  await app.click("Close");
  await app.openFiles({ "input.txt": "1,2,7,7,0,0,0,1" });
  await expect(app.all("dialog pre")).toHaveText("2");
});

test("a tap that follows a file is for that file, however long it takes to read", async ({ app, page }) => {
  await app.visit();
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    Blob.prototype.arrayBuffer = function () {
      return new Promise((resume) => setTimeout(resume, 1500)).then(() => read.call(this));
    };
  });
  await app.openFiles({ "slow.puz": TWO_CORNERS });
  await app.click("Solution");
  await expect(app.all("h1")).toHaveText("slow");
  await expect(app.pieces()).toHaveCount(2);
});

test("a file can be dropped, and an address pasted", async ({ app, page }) => {
  await app.visit();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "dropped.puz"));
    return data;
  }, TWO_CORNERS);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(app.all("h1")).toHaveText("dropped");

  await app.click("Open");
  await page.getByLabel("puzz.link").fill("https://puzz.link/p?slither/2/1/33");
  await app.all("dialog .primary").click();
  await expect(app.all(".drawing text")).toHaveText(["3", "3"]);
});

test("a file that is no puzzle is refused, and the open one stays", async ({ app }) => {
  await app.visit();
  for (const name of ["photo.png", "broken.xmpuzzle", "broken.json"]) {
    await app.openFiles({ [name]: Buffer.from([0x89, 0x50, 0, 0, 1, 0xff, 0, 3]) });
    await expect(app.all(".notices .error")).toContainText(name);
    await expect(app.pieces()).toHaveCount(8);
  }
});

test("text that is given to Open replaces no clues until that is confirmed", async ({ app, page }) => {
  await app.visit({ ...FENCES, mode: "clues" });
  await app.openText("hello");
  await expect(app.all("dialog .error")).toContainText("This text is no puzzle");
  await app.press("Escape");
  await app.openFiles({ "list.txt": "1 2\n2 1\n" });
  await app.click("Keep mine");
  await app.hasClues("3 3");

  await app.openText("1 2\n2 1");
  await app.click("Replace");
  await app.hasClues("1 2 2 1");
  await app.click("Undo");
  await app.hasClues("3 3");

  await app.openText(PAGE + fragment({ shipped: "soma" }));
  await expect(app.all("h1")).toHaveText("Soma cube");
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("pasted text is never thrown away", async ({ app, page }) => {
  const typo = TWO_CORNERS.replace("grid", "gird");
  await app.visit();
  await app.click("Open");
  await page.getByLabel("puzz.link").fill(typo);
  await page.mouse.click(2, 2);
  await app.click("Open");
  await expect(page.getByLabel("puzz.link")).toHaveValue(typo);
  await app.all("dialog .primary").click();
  await expect(app.all(".cm-lintRange-error")).toHaveText("gird");

  await app.openText("no keyword is here");
  await app.click("Open it in the editor");
  await expect(app.editor()).toHaveText("no keyword is here");
});

test("a BurrTools file with colours is counted as BurrTools counts it", async ({ app, page }) => {
  // Two cells on a board of two colours, which both take either. The colours leave the board no symmetry.
  const colours = '<colors><color red="9" green="0" blue="0"/><color red="0" green="9" blue="0"/></colors>';
  const voxels = ['x="2" y="1" z="1" type="0">#1#2', 'x="1" y="1" z="1" type="0">#', 'x="1" y="1" z="1" type="0">#'];
  const shapes = voxels.map((voxel) => `<voxel ${voxel}</voxel>`).join("");
  const problem =
    '<problem><shapes><shape id="1" count="1"/><shape id="2" count="1"/></shapes><result id="0"/></problem>';
  const xml = `<puzzle version="2"><gridType type="0"/>${colours}<shapes>${shapes}</shapes><problems>${problem}</problems></puzzle>`;
  await app.visit();
  await app.openFiles({ "colours.xmpuzzle": gzipSync(xml) });
  await expect(app.all("h1")).toHaveText("S1");
  await app.reload();
  await page.getByLabel("count once").check();
  await app.counts("2");

  // Once it is edited, it is a .puz file like any other.
  await app.click("Write");
  await app.editor().press("Control+End");
  await page.keyboard.insertText("\nlet x = 1");
  await app.counts("1");
});

test("a bad file does not hold up a good one, and its error goes when work goes on", async ({ app }) => {
  await app.visit();
  await app.openFiles({ "broken.non": "width 2\nheight x\nrows\n1", "good.puz": `puzzle "Good"\n${TWO_CORNERS}` });
  await expect(app.all("h1")).toHaveText("Good");
  await expect(app.all(".notices .error")).toContainText("broken.non");
  await app.click("Solution");
  await expect(app.all(".notices .error")).toHaveCount(0);
});
