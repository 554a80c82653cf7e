// The ways to a puzzle. None of them waits for the engine, so a fault in a puzzle is thrown by its first question.

import { nameOf, read } from "#platform";
import { PuzzleError, unplaced } from "./errors.js";
import type { Language, Shipped, Source } from "./protocol.js";
import { Puzzle } from "./puzzle.js";
import { type Call, shared } from "./shared.js";
import { dayOf, type Params, valuesOf } from "./values.js";

export interface LoadOptions {
  /** The language of its hints, reasons and errors. It is English unless given. */
  language?: Language;
  /** Which problem of a BurrTools file, if it has several. */
  problem?: string;
}

export interface ParseOptions {
  language?: Language;
  /** The name of its file, for errors. */
  name?: string;
  /** The text of each file that it may `use`, by its path. */
  files?: Record<string, string>;
}

export interface Items {
  /** Each must be covered once, or from so many times to so many. */
  primary?: readonly Item[] | Record<string, number | readonly [number, number]>;
  /** Each may be covered once, or by any options that give it one colour, as in `x:red`. */
  secondary?: readonly Item[];
}
type Item = string | number;

function sourceOf(parts: Partial<Source>): Source {
  return { name: "", text: "", params: {}, files: {}, today: dayOf(new Date()), original: null, ...parts };
}

/**
 * A shipped puzzle by its name, a link such as one of puzz.link, or a file. A file is a path in Node and an address in
 * a browser, and must have an extension unless it is a `URL`.
 */
export function load(puzzle: string | URL, params: Params = {}, options: LoadOptions = {}): Puzzle {
  if (typeof puzzle !== "string" && !(puzzle instanceof URL))
    throw new TypeError("`load` takes a name, a link or a file");
  if (String(puzzle).includes("\n")) throw new TypeError("`load` takes a name, a link or a file; `parse` takes text");
  const values = valuesOf(params);
  if (puzzle instanceof URL || /^[^?#]*\.\w+$/.test(puzzle)) {
    // With whole paths, no file that it uses is taken for another of the same name.
    return new Puzzle(fileSource(nameOf(puzzle), options), { values }, options.language);
  }
  const parts = puzzle.includes(":") ? { name: "link", text: puzzle } : { name: `${puzzle}.puz`, shipped: puzzle };
  return new Puzzle(sourceOf(parts), { values }, options.language);
}

/** A puzzle from the text of a `.puz` file, or of any other text format that the engine reads. */
export function parse(text: string, params: Params = {}, options: ParseOptions = {}): Puzzle {
  if (typeof text !== "string") throw new TypeError("`parse` takes text; `load` reads a file, in any encoding");
  const source = sourceOf({ name: options.name ?? "puzzle", text, files: { ...options.files } });
  return new Puzzle(source, { values: valuesOf(params) }, options.language);
}

/** Bare exact cover. Items that neither list names are primary, or secondary if only the primary ones are listed. */
export function exactCover(options: readonly (readonly Item[])[], { primary, secondary }: Items = {}): Puzzle {
  const bounds = Array.isArray(primary)
    ? primary.map((item) => [item, 1] as const)
    : primary && Object.entries(primary);
  const matrix: Source["matrix"] = {
    options: options.map((items) => items.map(String)),
    primary: bounds?.map(([item, times]) => {
      const [least, most] = typeof times === "number" ? [times, times] : times;
      return [String(item), least, most];
    }),
    secondary: secondary?.map(String),
  };
  return new Puzzle(sourceOf({ matrix }), {});
}

/** The puzzles that `load` knows by name. */
export function shipped(call: Call = {}): Promise<Shipped[]> {
  return shared().ask("catalog", {}, call);
}

/** Reads a file and all that it uses, once, when it is first needed. After a failure it tries again. */
function fileSource(name: string, options: LoadOptions): () => Promise<Source> {
  let source: Promise<Source> | undefined;
  return () => {
    source ??= readSource(name, options).catch((error) => {
      source = undefined;
      throw error;
    });
    return source;
  };
}

async function readSource(name: string, { language, problem }: LoadOptions): Promise<Source> {
  const open = async (name: string, param?: string) => {
    const question = { source: sourceOf({}), file: { name, bytes: [], problem: problem ?? null }, param };
    return shared().ask("open", question, { language, contents: await read(name) });
  };
  const opened = await open(name);
  if (opened.kind === "several")
    throw new PuzzleError(unplaced(`${name} has several problems`, `set \`problem\` to ${opened.choices}`));
  // The engine says best what is wrong with anything that is not a puzzle.
  const textOf = async (name: string) => ((await open(name, "text")) as { text: string }).text;
  const parts =
    opened.kind === "puzzle" ? { text: opened.text, original: opened.original } : { text: await textOf(name) };
  const source = sourceOf({ name, ...parts });
  for (let used = await missingFile(source); used; used = await missingFile(source)) {
    source.files[used] = await textOf(used);
  }
  return source;
}

/** The path of a file that the puzzle uses and its source lacks. Any other fault is left to the first question. */
async function missingFile(source: Source): Promise<string | undefined> {
  try {
    await shared().ask("params", { source });
  } catch (error) {
    if (!(error instanceof PuzzleError)) throw error;
    const words = error.problem.words as { id?: string; arguments?: { name?: string } };
    if (words.id === "file-not-open") return words.arguments?.name;
  }
}
