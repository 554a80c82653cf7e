// Long calls, calls that overlap, and calls that are stopped.

import { getEventListeners } from "node:events";
import { expect, test } from "@playwright/test";
import { load, Pool, type Progress, type Solution } from "puzzle-engine";

const endless = load("queens", { n: 24 });
const eight = load("queens");

test("an endless count reports progress, holds nothing up, and stops", async () => {
  const controller = new AbortController();
  let onProgress = (_: Progress) => {};
  const reported = new Promise<Progress>((resolve) => {
    onProgress = resolve;
  });
  const counting = endless.count({ signal: controller.signal, onProgress });
  expect(await reported).toMatchObject({ fraction: expect.any(Number), solutions: expect.any(BigInt) });
  expect(await eight.count()).toBe(92n);
  controller.abort(new Error("enough"));
  await expect(counting).rejects.toThrow("enough");
  await expect(eight.count({ signal: controller.signal })).rejects.toThrow("enough");
  expect(await eight.count()).toBe(92n);
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});

test("a listener that throws ends its own call", async () => {
  const onProgress = () => {
    throw new Error("my own slip");
  };
  await expect(endless.count({ onProgress })).rejects.toThrow("my own slip");
});

test("calls that overlap each get their own answer", async () => {
  const sizes = Array.from({ length: 40 }, (_, index) => 1 + (index % 8));
  const counts = await Promise.all(sizes.map((n) => load("queens", { n }).count()));
  expect(counts).toEqual(sizes.map((n) => [1n, 0n, 0n, 2n, 10n, 4n, 40n, 92n][n - 1]));
});

test("a question that waits behind an aborted one is answered, and one that is aborted as it waits is not", async () => {
  const pool = new Pool();
  const count = (n: number, signal?: AbortSignal) => {
    const source = { name: "", text: `use queens(n = ${n})`, params: {}, files: {}, today: null, original: null };
    return pool.ask("count", { source, distinct: false }, { signal }).then(
      ({ count }) => count,
      ({ name }) => name,
    );
  };
  const answers = [count(24, AbortSignal.timeout(200)), count(24, AbortSignal.timeout(1)), count(6)];
  expect(await Promise.all(answers)).toEqual(["TimeoutError", "TimeoutError", "4"]);
  pool.rest();
});

test("solutions come lazily, and once each however many listings take turns", async () => {
  const controller = new AbortController();
  const listing = endless.solutions({ signal: controller.signal });
  expect(await endless.verify((await listing.next()).value as Solution)).toBeNull();
  controller.abort();
  await expect(listing.next()).rejects.toMatchObject({ name: "AbortError" });

  const all: Solution[] = [];
  for await (const solution of eight.solutions()) all.push(solution);
  expect(new Set(all.map((solution) => JSON.stringify(solution))).size).toBe(92);
  // On a small machine there are more of these than workers.
  const listings = Array.from({ length: 6 }, () => eight.solutions());
  for (const solution of [...all, undefined]) {
    for (const one of listings) expect((await one.next()).value).toEqual(solution);
  }
});
