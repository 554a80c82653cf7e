// Times each verb of the built package in Node: `npm run bench:package -- [FILTER]`.
// Times are the CPU time of all threads. The first call also pays for compiling the code that it runs.

import { load, type Puzzle } from "puzzle-engine";

const ROUNDS = 5;
/** A round repeats a quick call for this long. */
const ROUND_MS = 100;

const calendar = load("calendar", { date: "12-3" });
const [sudoku, slitherlink, linking] = [load("sudoku"), load("slitherlink"), load("lianliankan-game")];

/** One easy sudoku with its digits renamed in 9 x 8 x 7 ways, so that no two calls in a row have the same puzzle. */
function renamedSudokus(): string[] {
  const clues = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  return Array.from({ length: 504 }, (_, way) => {
    const rest = [..."123456789"];
    const first = [way % 9, Math.floor(way / 9) % 8, Math.floor(way / 72)].flatMap((index) => rest.splice(index, 1));
    return clues.replace(/\d/g, (digit) => [...first, ...rest][Number(digit) - 1] ?? digit);
  });
}
const sudokus = renamedSudokus();
const tenThousand = Array.from({ length: 10_000 }, (_, index) => sudokus[index % sudokus.length] ?? "");
let turn = 0;

async function listAll(puzzle: Puzzle) {
  for await (const _ of puzzle.solutions());
}

async function playThrough() {
  const game = await linking.game();
  for (const path of (await linking.solve()).moves) await game.playMove(path);
}

const VERBS: Record<string, () => Promise<unknown>> = {
  "start, and `count` 4 queens": () => load("queens", { n: 4 }).count(),
  "`describe` the calendar": () => calendar.describe(),
  "`solve` the calendar": () => calendar.solve(),
  "`count` the calendar": () => calendar.count(),
  "`counts` of the year": () => calendar.counts("date"),
  "`counts` of the year, with a limit of 1": () => calendar.counts("date", { limit: 1 }),
  "`solutions`: the 9,356 of the pentominoes": () => listAll(load("pentominoes")),
  "`solutions`: the 2,680 of 11 queens": () => listAll(load("queens", { n: 11 })),
  "`solve` a sudoku, in a loop": () => sudoku.with({ clues: sudokus[turn++ % sudokus.length] }).solve(),
  "`solveEach` of 10,000 sudokus": () => sudoku.solveEach("clues", tenThousand),
  "`solve` the Slitherlink": () => slitherlink.solve(),
  "`hint` for the calendar": () => calendar.hint(),
  "`hint` for the sudoku": () => sudoku.hint(),
  "`steps` of the Slitherlink": () => slitherlink.steps(),
  "`solve` and `verify` the Slitherlink": async () => slitherlink.verify(await slitherlink.solve()),
  "`solve` the calendar, and its `svg`": async () => calendar.svg(await calendar.solve()),
  "`audit` the Slitherlink": () => slitherlink.audit(),
  "`generate` a sudoku": () => sudoku.generate({ seed: 1 }),
  "`generate` a 10 x 10 Slitherlink": () => slitherlink.generate({ seed: 1, size: 10 }),
  "`generate` an 8 x 12 Lianliankan": () => linking.generate({ seed: 1, size: [8, 12] }),
  "`hint` for Lianliankan": () => linking.hint(),
  "`solve` Lianliankan, and play its 40 moves": playThrough,
};

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function msPerCall(call: () => Promise<unknown>, atLeastMs: number): Promise<number> {
  const start = cpuMs();
  let calls = 0;
  do {
    await call();
    calls++;
  } while (cpuMs() - start < atLeastMs);
  return (cpuMs() - start) / calls;
}

const shown = (ms: number) => ms.toLocaleString("en", { maximumSignificantDigits: 2 });

console.log("| call | first, ms | later, ms |\n| --- | --- | --- |");
for (const [name, call] of Object.entries(VERBS).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const first = await msPerCall(call, 0);
  const later: number[] = [];
  while (later.length < ROUNDS) later.push(await msPerCall(call, ROUND_MS));
  console.log(`| ${name} | ${shown(first)} | ${shown(Math.min(...later))} |`);
}
