// A puzzle, and all that can be asked of it.

import { cores } from "#platform";
import { NoSolutionError, PuzzleError, unplaced } from "./errors.js";
import { Game } from "./game.js";
import { MoveGame } from "./moveGame.js";
import type { Asking } from "./pool.js";
import type * as data from "./protocol.js";
import { type Call, checkCall, shared } from "./shared.js";
import {
  type Params,
  type Picture,
  type Played,
  pairOf,
  pictureOf,
  plain,
  positionOf,
  seedOr,
  type Value,
  valuesOf,
  whole,
} from "./values.js";

/** Plain data. `rows` has the board as a table, and the other keys have its pieces, values, moves or steps. */
export type Solution = data.Position;
export type Overview = data.PuzzleData &
  Pick<data.Description, "about" | "board"> & { params: data.Param[]; notes: data.Problem[] };

export interface SolveOptions extends Call {
  /** Another seed gives other solutions first. */
  seed?: number;
  /** Draws solutions at random, each as likely as any other. */
  uniform?: boolean;
  /** One of each set of solutions that are turns or mirror images of each other. */
  distinct?: boolean;
}

export interface CountOptions extends Call {
  distinct?: boolean;
  /** The count stops at this number, so 2 tells none, one and several apart. */
  limit?: number | bigint;
}

export interface GenerateOptions extends Call {
  /** The same seed gives the same puzzle. It is random unless given. */
  seed?: number;
  level?: data.Level;
  /** Rows and columns, or one number for both. */
  size?: number | readonly [number, number];
  /** Clues come in pairs that a half turn or a mirror swaps. */
  symmetry?: data.Symmetry;
  /** How many clues it has, or the least and the most. */
  clueCount?: number | readonly [number, number];
  /** Clues that must stay. */
  keep?: Picture;
  /** What the solution is to look like, as for a nonogram. */
  picture?: Picture;
  /** For a linking game: a picture of the board, and how many kinds of tile and how many walls it has. */
  shape?: Picture;
  kinds?: number;
  walls?: number;
}

/** Requests grow to this many solutions, so that a few cost little and many cost few messages. */
const MOST_SOLUTIONS_AT_ONCE = 1024;
/** A smaller part of a batch is not worth another worker's start. */
const FEWEST_IN_A_PART = 500;

/** A puzzle with its params. It is only a description, so it never changes, and calls on it may overlap. */
export class Puzzle {
  /** @internal */
  constructor(
    private readonly file: data.Source | (() => Promise<data.Source>),
    private readonly settings: Pick<data.Source, "values" | "position" | "earlier">,
    private readonly language?: data.Language,
  ) {}

  /** The same puzzle with some params changed. */
  with(params: Params): Puzzle {
    const values = { ...this.settings.values, ...valuesOf(params) };
    return new Puzzle(this.file, { ...this.settings, values }, this.language);
  }

  /** What is left of the puzzle in this position, to solve or to count from there. */
  at(position: Played): Puzzle {
    const { values, earlier = [], position: last } = this.settings;
    const settings = { values, earlier: last ? [...earlier, last] : earlier, position: positionOf(position) };
    return new Puzzle(this.file, settings, this.language);
  }

  /** Its title, params, cells, clues and pieces, the outlines to draw it by, and any warnings. It does no search. */
  async describe(call: Call = {}): Promise<Overview> {
    const { puzzle, params, about, board, problems } = await this.ask("describe", {}, call);
    if (!puzzle) throw new PuzzleError(problems[0] as data.Problem);
    return { ...puzzle, params: params ?? [], about, board, notes: problems };
  }

  /** One solution. If there is none, a `NoSolutionError` says why. */
  async solve(options: SolveOptions = {}): Promise<Solution> {
    const { solutions, reason } = await this.ask(
      "solutions",
      { order: orderOf(options), limit: 1, explain: true },
      options,
    );
    if (!solutions[0]) throw new NoSolutionError(unplaced(reason ?? "there is no solution"));
    return solutions[0];
  }

  /** Every solution. The search goes on only as they are asked for. */
  async *solutions(options: SolveOptions = {}): AsyncGenerator<Solution, void> {
    checkCall(options);
    const [order, search] = [orderOf(options), {}];
    try {
      for (let from = 0, ended = false; !ended; ) {
        const limit = Math.min(from + 2, MOST_SOLUTIONS_AT_ONCE);
        const listed = await this.ask("solutions", { order, from, limit }, { ...options, search });
        for (const solution of listed.solutions) {
          yield solution;
          options.signal?.throwIfAborted();
        }
        [from, ended] = [from + listed.solutions.length, listed.ended];
      }
    } finally {
      shared().release(search);
    }
  }

  async count(options: CountOptions = {}): Promise<bigint> {
    return BigInt((await this.ask("count", countingOf(options), options)).count ?? 0);
  }

  /** Where pieces move: how many positions can be reached. `count` gives the number of shortest solutions. */
  async countPositions(call: Call = {}): Promise<bigint> {
    return BigInt((await this.ask("count", { distinct: false, positions: true }, call)).count ?? 0);
  }

  /** The count for each value of a param, written as for `--each`: `"date"` or `"n=4..10"`. */
  async counts(each: string, options: CountOptions = {}): Promise<Map<string, bigint>> {
    const { cases } = await this.ask("count", { ...countingOf(options), each }, options);
    return new Map(cases.map(([value, count]) => [value, BigInt(count)]));
  }

  /** One solution, or `null`, for each of these values of a param. It is much faster than a loop. */
  async solveEach(param: string, values: Iterable<Value>, call: Call = {}): Promise<(Solution | null)[]> {
    return (await this.batch(param, values, {}, call)).flatMap(({ solutions }) => solutions);
  }

  /** The count for each of these values of a param. */
  async countEach(param: string, values: Iterable<Value>, options: CountOptions = {}): Promise<bigint[]> {
    const parts = await this.batch(param, values, { ...countingOf(options), count: true }, options);
    return parts.flatMap(({ counts }) => counts.map(BigInt));
  }

  /** The easiest next step and its reason, or what to take back. With `all`, every legal move of a linking game too. */
  async hint(position?: Played, options: Call & { all?: boolean } = {}): Promise<data.Hint> {
    return this.ask("hint", { position: positionOf(position), all: options.all }, options);
  }

  /** Every step to a solution with its reason, and how hard that is. */
  steps(call: Call = {}): Promise<data.Route> {
    return this.ask("steps", {}, call);
  }

  /** The rule that an answer breaks, or `null` if it is a solution. */
  async verify(answer: Played, call: Call = {}): Promise<data.Fault | null> {
    return this.ask("verify", { position: positionOf(answer) }, call);
  }

  /** Whether it has exactly one solution; then its level and its spare clues, or else the clues to add. */
  audit(call: Call = {}): Promise<data.Audited> {
    return this.ask("audit", {}, call);
  }

  /** A new puzzle like this one, with exactly one solution; or a linking board that can be cleared. */
  async generate(options: GenerateOptions = {}): Promise<Challenge> {
    return (await this.deal(undefined, options))[0] as Challenge;
  }

  /** So many different ones, the easiest first. If there are too few, a `NoSolutionError` says why. */
  async generateMany(count: number, options: GenerateOptions = {}): Promise<Challenge[]> {
    return this.deal(whole("count", count, 1), options);
  }

  /** A linking puzzle to play. */
  game(call: Call = {}): Promise<Game> {
    return Game.start(this, call);
  }

  /** A puzzle whose pieces move, to play. */
  moveGame(call: Call = {}): Promise<MoveGame> {
    return MoveGame.start(this, call);
  }

  /** A picture of a solution or a position, or of the puzzle unsolved. */
  svg(position?: Played, call: Call = {}): Promise<string> {
    return this.picture("svg", position, call);
  }

  /** The same as text, for a terminal. */
  draw(position?: Played, call: Call = {}): Promise<string> {
    return this.picture("text", position, call);
  }

  /** Its `.puz` file, with the params written in. */
  async toText(call: Call = {}): Promise<string> {
    // An editor must be able to save a file with a fault in it, so this request alone would not report one.
    await this.ask("load", {}, call);
    return new TextDecoder().decode(
      await this.ask("export", { what: "file", format: "", position: positionOf() }, call),
    );
  }

  /** The puzzle for another program, or its pieces to make, in one of the formats that `describe` lists in `exports`. */
  async export(format: string, call: Call = {}): Promise<Uint8Array> {
    const { exports } = await this.describe(call);
    if (!exports.includes(format)) throw new RangeError(`its formats are ${exports.join(", ")}, and not ${format}`);
    return this.ask("export", { what: "export", format, position: positionOf() }, call);
  }

  /** @internal */
  async ask<Name extends data.Ask>(
    ask: Name,
    question: Omit<data.Question<Name>, "source">,
    asking: Asking,
  ): Promise<data.Answer<Name>> {
    checkCall(asking);
    const { signal, onProgress, language = this.language, search } = asking;
    const source = await this.source();
    return shared().ask(ask, { source, ...question } as unknown as data.Question<Name>, {
      signal,
      onProgress,
      language,
      search,
    });
  }

  private async source(): Promise<data.Source> {
    return { ...(typeof this.file === "function" ? await this.file() : this.file), ...this.settings };
  }

  private async picture(format: string, played: Played, call: Call): Promise<string> {
    const position = positionOf(played);
    if (position.text !== undefined) return this.at(position).picture(format, undefined, call);
    const what = played === undefined ? "unsolved" : "solution";
    return new TextDecoder().decode(await this.ask("export", { what, format, position }, call));
  }

  /** A part for each core. If one fails, the others are stopped. */
  private async batch(each: string, values: Iterable<Value>, question: object, call: Call): Promise<data.Batch[]> {
    checkCall(call);
    if (typeof values === "string") throw new TypeError("give the values as an array; `split` makes one of lines");
    const all = Array.from(values, (value, index) => plain(value, `${each}[${index}]`));
    const size = Math.max(FEWEST_IN_A_PART, Math.ceil(all.length / cores()));
    const starts = Array.from({ length: Math.ceil(all.length / size) }, (_, part) => part * size);
    const [controller, done] = [new AbortController(), starts.map(() => 0n)];
    const onAbort = () => controller.abort(call.signal?.reason);
    const askPart = (from: number, part: number) => {
      const onProgress = ({ solutions }: data.Progress) => {
        done[part] = solutions;
        const total = done.reduce((sum, some) => sum + some);
        call.onProgress?.({ fraction: Number(total) / all.length, solutions: total });
      };
      const asking = { language: call.language, signal: controller.signal, onProgress };
      return this.ask("batch", { ...question, each, from, values: all.slice(from, from + size) }, asking);
    };
    call.signal?.throwIfAborted();
    call.signal?.addEventListener("abort", onAbort);
    try {
      return await Promise.all(starts.map(askPart));
    } finally {
      call.signal?.removeEventListener("abort", onAbort);
      controller.abort();
    }
  }

  private async deal(cards: number | undefined, options: GenerateOptions): Promise<Challenge[]> {
    const { language = this.language, level, size, symmetry, clueCount, keep, picture, shape, kinds, walls } = options;
    const question = {
      cards,
      seed: seedOr(options.seed),
      level,
      symmetry,
      clue_count: pairOf("clueCount", clueCount),
      keep: pictureOf("keep", keep),
      picture: pictureOf("picture", picture),
      shape: pictureOf("shape", shape),
      size: pairOf("size", size, 1),
      kinds: whole("kinds", kinds),
      walls: whole("walls", walls),
    };
    const { puzzles, shortage } = await this.ask("generate", question, options);
    if (puzzles.length < (cards ?? 1)) throw new NoSolutionError(unplaced(shortage ?? "too few puzzles were found"));
    const { name, files, today } = await this.source();
    const source = (text: string) => ({ name, text, files, today, params: {}, original: null });
    return puzzles.map((made) => new Challenge(source(made.text), made, question.seed, language));
  }
}

export class Challenge extends Puzzle {
  /** Its `.puz` file, for `parse` or the command line. */
  readonly text: string;
  /** Its clues, as params of the puzzle that it was made from. */
  readonly params: Record<string, string>;
  readonly level: data.Level | null;
  /** Its only solution, or one way to clear the board. */
  readonly solution: Solution;

  /** @internal */
  constructor(
    source: data.Source,
    made: data.NewPuzzle,
    /** The seed of the call that made it. */
    readonly seed: number,
    language?: data.Language,
  ) {
    super(source, { values: {} }, language);
    this.text = made.text;
    this.params = made.params;
    this.level = made.level;
    this.solution = made.solution as Solution;
  }
}

function orderOf({ seed, uniform, distinct }: SolveOptions): data.Order {
  return { seed: whole("seed", seed), uniform, distinct };
}

function countingOf({ distinct = false, limit }: CountOptions) {
  return { distinct, limit: whole("limit", limit, 1) };
}
