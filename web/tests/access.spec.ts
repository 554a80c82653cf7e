// What axe finds in each view and dialog, and the heat map by keyboard.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, PHONE, type Playground, test } from "./playground";

async function hasNoViolations({ page }: Playground, where: string) {
  // Without frames to look into, axe need not open a second tab.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
  expect.soft(found, where).toEqual([]);
}

async function checkViews(app: Playground, names: Record<"year" | "hint" | "take" | "gallery" | "share", string>) {
  await app.visit();
  await app.click(names.year);
  await app.all(".heat-map").waitFor();
  await hasNoViolations(app, "a solution, and the heat map");
  await app.visit({ shipped: "killer-sudoku" });
  await app.click(names.hint);
  await app.button(names.take).waitFor();
  await hasNoViolations(app, "a hint");
  await app.visit({ shipped: "nonogram", mode: "clues" });
  await app.all(".status .good").waitFor();
  await hasNoViolations(app, "clues");
  await app.visit({ text: "grid 2 x\npiece A { ## }", mode: "write" });
  await app.all(".message.error").waitFor();
  await hasNoViolations(app, "the text, with an error");
  for (const dialog of [names.gallery, names.share]) {
    await app.click(dialog);
    await hasNoViolations(app, dialog);
    await app.press("Escape");
  }
}

test("axe finds nothing at a desk, in the light and in English", async ({ app }) => {
  await checkViews(app, { year: "The whole year", hint: "Hint", take: "Do it", gallery: "Puzzles", share: "Share" });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark", locale: "zh-CN" });

  test("axe finds nothing in the dark and in Chinese", async ({ app }) => {
    await checkViews(app, { year: "全年热力图", hint: "提示", take: "照做", gallery: "题库", share: "分享" });
  });
});
