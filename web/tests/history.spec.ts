// The history keeps only differences. It is checked here against keeping every document whole, and needs no browser.

import { expect, test } from "@playwright/test";
import { type Document, merged, readDocument } from "../src/state/document";
import { readHistory, type Step, stepBetween, stepped, withStep } from "../src/state/history";

const AWKWARD = ["", "a", "aa", '"', "\\", "\n", "😀", "😁", "连", "7", "10", "__proto__"];

function randomEdits(seed: number) {
  let state = seed;
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const word = () => AWKWARD[below(AWKWARD.length)] ?? "";
  return (document: Document): Document => {
    const [text, at] = [document.text ?? "", below(9)];
    const position = { placements: [], entries: [{ unknown: word(), cells: [], value: below(12) }], moves: [] };
    const parts: Partial<Document>[] = [
      { text: text.slice(0, at) + word() + text.slice(at + below(3)) },
      { text: null },
      { params: { ...document.params, [word()]: word() } },
      { params: {}, positions: [...document.positions.slice(below(2)), { board: word(), day: "", position }] },
    ];
    return { ...document, ...parts[below(parts.length)] };
  };
}

const throughStorage = (data: unknown) => JSON.parse(JSON.stringify(data));

test("steps lead back and forth through exactly the documents that there were", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const [edited, documents] = [randomEdits(seed), [readDocument({})]];
    let done: Step[] = [];
    for (let count = 0; count < 40; count++) {
      const before = documents.at(-1) as Document;
      const after = edited(before);
      const step = stepBetween(before, after);
      if (step) documents.push(after);
      done = readHistory(throughStorage(withStep(done, step))).done;
    }
    const stored = documents.map((document) => readDocument(throughStorage(document)));
    expect(done.map((step, index) => stepped(stored[index + 1] as Document, step, "undo"))).toEqual(
      documents.slice(0, -1),
    );
    expect(done.map((step, index) => stepped(stored[index] as Document, step, "redo"))).toEqual(documents.slice(1));
  }
});

test("a step is refused by another document, and old steps make room for a new one of any size", () => {
  const [short, long] = [readDocument({ text: "grid" }), readDocument({ text: "x".repeat(200_000) })];
  const step = stepBetween(short, long) as Step;
  expect(stepped(readDocument({ text: "other" }), step, "undo")).toBeNull();
  expect(withStep([step, step], step).done).toHaveLength(1);
});

test("a merge takes from each side what only that side changed", () => {
  const base = readDocument({ text: "a", params: { kept: "1", reset: "1" } });
  const mine = readDocument({ text: "a", params: { kept: "1", mine: "2" } });
  const theirs = readDocument({ text: "b", params: { kept: "3", reset: "1" } });
  expect(merged(base, mine, theirs)).toEqual(readDocument({ text: "b", params: { kept: "3", mine: "2" } }));
});
