// The built package, in Node.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { exactCover, load, NoSolutionError, PuzzleError, parse, shipped } from "puzzle-engine";

const calendar = load("calendar", { date: "12-3" });
const small = load("sudoku", { side: 4 });
const ROWS = [
  [1, 0, 0, 4],
  [0, 4, 0, 0],
  [2, 0, 0, 3],
  [0, 3, 0, 1],
];

test("params are JavaScript values, and are copied", async () => {
  for (const date of [new Date(2026, 11, 3, 23, 59), new Date("2026-12-03"), { month: 12, day: 3 }, "12月3日"]) {
    expect(await load("calendar", { date, flips: undefined }).count()).toBe(67n);
  }
  expect(await load("queens", { n: 6n }).count()).toBe(4n);
  const rows = ROWS.map((row) => Uint8Array.from(row));
  const sudoku = small.with({ clues: rows });
  rows[0]?.fill(1);
  expect((await sudoku.solve()).rows?.[0]).toEqual([1, 2, 3, 4]);
  const { params } = await load("futoshiki").describe();
  const copy = load("futoshiki", Object.fromEntries(params.map(({ name, value }) => [name, value])));
  expect(await copy.solve()).toEqual(await load("futoshiki").solve());
});

test("a count is exact however large it is", async () => {
  expect(await parse("grid 10 x 10\nfind lit on cells").count()).toBe(2n ** 100n);
  expect(await calendar.count({ limit: 2 })).toBe(2n);
  expect(await load("queens").count({ distinct: true })).toBe(12n);
  const year = await load("calendar").counts("date");
  expect([year.size, year.get("12-03")]).toEqual([366, 67n]);
});

test("a mistake is an exception with its place and its remedy", async () => {
  const error = await parse("grid 2 x 2\npeice A { ## }", {}, { name: "mine.puz" })
    .count()
    .catch((error) => error);
  expect(error).toBeInstanceOf(PuzzleError);
  expect(error).toMatchObject({ file: "mine.puz", line: 2, column: 1, hint: expect.stringContaining("piece") });
  expect(error.message).toMatch(/^mine\.puz:2:1: /);
  await expect(load("calendar", { dat: "12-3" }).toText()).rejects.toThrow("did you mean `date`?");
  await expect(load("calender").describe()).rejects.toThrow("`calendar`");
  await expect(load("dominoes", { n: 3 }).solve()).rejects.toThrow(NoSolutionError);
  await expect(load("dominoes", { n: 3 }, { language: "zh" }).steps()).rejects.toThrow("需要填满 9 格");
  await expect(calendar.game()).rejects.toThrow("only a linking puzzle");
  await expect(calendar.count({ limit: 0 })).rejects.toThrow(RangeError);
  await expect(calendar.count(AbortSignal.abort() as never)).rejects.toThrow("{ signal }");
  expect(() => load("calendar", { date: new Date("soon") })).toThrow("Invalid Date");
  expect(() => load("sudoku", { clues: [[Number.NaN]] })).toThrow("NaN");
  expect(() => load("calendar", "12-3" as never)).toThrow(TypeError);
  expect(() => load("grid 2 x 2\nconstraint fill")).toThrow("`parse`");
  expect((await parse('puzzle "\\\\ud83c \ud83c"\ngrid 1 x 1\nfind x on cells').describe()).title).toBe(
    "\\ud83c \ufffd",
  );
});

test("a file is read in any encoding, with the files that it uses", async () => {
  const path = (name: string) => test.info().outputPath(name);
  const save = (name: string, contents: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  save("top.puz", Buffer.from('\ufeffpuzzle "皇后"\r\nuse "parts/six.puz"\r\n', "utf16le"));
  save("parts/six.puz", 'use "../queens/six.puz"');
  save("queens/six.puz", Buffer.from("\ufeffuse queens(n = 6)", "utf16le"));
  expect(await load(path("top.puz")).describe()).toMatchObject({ title: "皇后" });
  expect(await load(pathToFileURL(path("top.puz"))).count()).toBe(4n);

  save("loop.puz", 'use "./loop.puz"');
  await expect(load(path("loop.puz")).count()).rejects.toThrow(PuzzleError);
  const late = load(path("late.dlx"));
  await expect(late.count()).rejects.toThrow("ENOENT");
  save("late.dlx", "a b\na\nb\na b\n");
  expect(await late.count()).toBe(2n);

  expect(await parse('use "a.puz"', {}, { files: { "a.puz": "use queens(n = 5)" } }).count()).toBe(10n);
  expect(await load("https://puzz.link/p?slither/2/2/8c").count()).toBe(2n);
  expect((await shipped()).map(({ name }) => name)).toContain("calendar");
});

test("hints lead to a solution, which verifies and draws", async () => {
  let hint = await calendar.hint();
  expect(await calendar.at(hint.step).count()).toBeLessThan(67n);
  let placed = 0;
  for (; hint.advice === "next"; placed++) hint = await calendar.hint(hint.next ?? "");
  expect([hint.advice, placed]).toEqual(["finished", 8]);

  const solution = await calendar.solve();
  expect(await calendar.verify(solution)).toBeNull();
  expect((await calendar.verify({ placements: solution.placements.slice(1) }))?.message).toContain("L is placed 0");
  expect(await calendar.svg(solution)).toMatch(/^<svg/);
  expect(await calendar.svg(solution)).not.toBe(await calendar.svg());
  expect(await calendar.draw(solution)).toContain("Dec");

  const sudoku = small.with({ clues: ROWS });
  expect(await sudoku.verify((await sudoku.solve()).rows)).toBeNull();
  expect(await sudoku.verify(ROWS)).not.toBeNull();
  const { steps, level } = await sudoku.steps();
  expect([steps.flatMap(({ step }) => step.entries).length, level]).toEqual([9, "easy"]);
});

test("a batch answers as a loop does, and names a value that is wrong", async () => {
  const some = ["1..4.4..2..3.3.1", "11..............", "1...............", ROWS];
  const counts = await Promise.all(some.map((clues) => small.with({ clues }).count()));
  expect(counts).toEqual([1n, 0n, 72n, 1n]);
  const many = Array.from({ length: 300 }, () => some).flat();
  expect(await small.countEach("clues", many)).toEqual(many.map((_, index) => counts[index % 4]));
  const [solved, none] = await small.solveEach("clues", some);
  expect([solved?.rows?.[0], none]).toEqual([[1, 2, 3, 4], null]);
  await expect(small.solveEach("clues", [...many, "12"])).rejects.toMatchObject({ file: "clues[1200]" });
  expect(await small.solveEach("clues", [])).toEqual([]);
});

test("a new puzzle is unique, and the same for the same seed", async () => {
  const made = await load("slitherlink").generate({ size: 4 });
  expect(await made.count()).toBe(1n);
  expect(await parse(made.text).solve()).toEqual(made.solution);
  expect(await load("slitherlink", made.params).solve()).toEqual(made.solution);
  expect((await load("slitherlink").generate({ size: [4, 4], seed: made.seed })).text).toBe(made.text);
  const three = await load("lianliankan-game").generateMany(3, { size: 4, seed: 1 });
  expect(new Set(three.map(({ text }) => text)).size).toBe(3);
  await expect(small.generate({ size: "9x9" as never })).rejects.toThrow('not "9x9"');
});

test("a setter can shape a new puzzle, and audit one", async () => {
  const made = await small.generate({ seed: 1, symmetry: "rotate", clueCount: [6, 8] });
  const places = (await made.describe()).clues?.map(({ at: [row, column] }) => 4 * row + column) ?? [];
  expect([6, 8]).toContain(places.length);
  expect(new Set(places.map((place) => 15 - place))).toEqual(new Set(places));
  const kept = await small.generate({ seed: 1, keep: ROWS.map((row, index) => (index ? [0, 0, 0, 0] : row)) });
  expect((await kept.describe()).clues?.[0]).toMatchObject({ at: [0, 0, 0], label: "1" });
  const picture = ["###", "#..", "##."].map((row) => [...row]);
  expect(await (await load("nonogram").generate({ picture })).describe()).toMatchObject({ size: [3, 3, 1] });

  expect(await small.with({ clues: ROWS }).audit()).toMatchObject({ unique: true, level: "easy" });
  const { unique, suggest } = await small.with({ clues: "12..34.........." }).audit();
  expect([unique, suggest.length > 0]).toEqual([false, true]);
});

test("a game takes its calls in order, and a refusal changes nothing", async () => {
  const game = await load("lianliankan-game", { board: "{ AABC / BCDD }" }).game();
  const [first, again, unlike] = await Promise.all([
    game.play([0, 0], [0, 1]),
    game.play([0, 0], [0, 1]),
    game.play([0, 2], [0, 3]),
  ]);
  expect([first.outcome, again.outcome, unlike.outcome]).toEqual(["linked", "refused", "different"]);
  expect([game.squares.length, game.history.length]).toEqual([6, 1]);
  await expect(game.play(0 as never, [0, 1])).rejects.toThrow(TypeError);
  expect(await game.undo()).toHaveLength(2);
  expect([await game.undo(), game.squares.length]).toEqual([null, 8]);

  const stuck = await load("shisen-sho", { board: "{ AB / BA }" }).game();
  expect([await stuck.moves(), (await stuck.hint()).advice]).toEqual([[], "hopeless"]);
  await stuck.reshuffle({ seed: 1 });
  await stuck.playMove((await stuck.moves())[0] ?? []);
  expect(await stuck.svg()).toMatch(/^<svg/);
  while (!stuck.isWon) await stuck.playMove((await stuck.hint()).step.moves[0] ?? []);
  expect(stuck.history).toHaveLength(2);
});

test("bare exact cover takes lists", async () => {
  const options = [
    ["a", "x:red"],
    ["b", "x:blue"],
    ["b", "x:red"],
  ];
  expect((await exactCover(options, { secondary: ["x"] }).solve()).options).toEqual([0, 2]);
  expect(await exactCover([[1], [1], [1]], { primary: { 1: [1, 2] } }).count()).toBe(6n);
});

test("pieces that move are solved, counted and played", async () => {
  const hanoi = load("hanoi", { discs: 2 });
  expect(await hanoi.countPositions()).toBe(9n);
  const solution = await hanoi.solve();
  expect(solution.steps?.map(({ number }) => number)).toEqual([1, 2, 3]);
  const game = await hanoi.moveGame();
  await expect(game.play([1, 0], [1, 1])).rejects.toThrow("no move lets disc go that way");
  await game.play([0, 0], [0, 2]);
  expect([game.state.moves, (await game.hint()).moves_left]).toEqual([1, 3]);
  await game.undo();
  await game.playSteps(solution.steps ?? []);
  expect([game.state.isSolved, await game.svg()]).toEqual([true, expect.stringMatching(/^<svg/)]);
});
