// Files and addresses that a person opens, drops or pastes. The engine says what each one is.

import { signal } from "@preact/signals";
import { type Opened, type Param, type Problem, PuzzleError } from "puzzle-engine";
import { valueText } from "../params/text";
import { words } from "../words";
import { bringBack, isBackup, readBackup } from "./backup";
import { asOneStep, edit } from "./edits";
import { quick } from "./lanes";
import { fragmentOf, readLink } from "./link";
import { notices, plainProblem, tell } from "./notices";
import { advance, leaveBehind } from "./position";
import { params } from "./puzzle";
import { count, dateParam, printout } from "./questions";
import { distinct } from "./solutions";
import { setParam, source, textHash } from "./source";
import { Task } from "./task";
import { contentsOfText, openContents, showView, work } from "./work";

/** The engine's own limit, applied before the file is in memory. */
const MOST_FILE_BYTES = 64 << 20;

const PASTED = "pasted";

export const opening = new Task();
/** A file that holds several puzzles, until the person says which. */
export const undecided = signal<{ file: File; choices: string } | null>(null);

/** Text that reads as a board, as almost any text does, until the person says that it is meant as one. */
export const unconfirmed = signal<{ param: string; text: string } | null>(null);

interface Options {
  /** The picture param that the file is for. */
  param?: string;
  problem?: string;
}

type Read = Opened & { fileName: string };

const isNamedAsData = (name: string) => /\.(json|toml|csv|tsv)$/i.test(name);
const isNamedIn = (text: string, name: string) => text.includes(`"${name}"`) || text.includes(`/${name}"`);

const add = (...problems: Problem[]) => tell(...notices.peek(), ...problems);

/** The files that are left for the engine: those that are not too large, and are no backup of the page's own. */
async function sifted(files: File[]): Promise<File[]> {
  const left: File[] = [];
  for (const file of files) {
    if (file.size > MOST_FILE_BYTES) add(plainProblem(words().fileTooLarge(file.name)));
    else if (await isBackup(file)) {
      const works = readBackup(await file.text());
      add(
        works
          ? plainProblem(words().broughtBack(bringBack(works), works.length), "info")
          : plainProblem(words().badBackup(file.name)),
      );
    } else left.push(file);
  }
  return left;
}

/** Whether all of them were opened. One that is refused does not hold up the others. */
export async function openFiles(given: File[], options: Options = {}): Promise<boolean> {
  undecided.value = unconfirmed.value = null;
  tell();
  const files = await sifted(given);
  // Puzzles go first, since the other files may be their params or solutions.
  for (const group of [
    files.filter(({ name }) => !isNamedAsData(name)),
    files.filter(({ name }) => isNamedAsData(name)),
  ]) {
    if (group.length === 0) continue;
    const read = await readAll(group, options);
    if (!read) return false;
    add(...read.flatMap(({ notes }) => notes));
    await apply(read, options);
  }
  return !unconfirmed.peek() && !undecided.peek() && notices.peek().every(({ severity }) => severity !== "error");
}

export async function openLink(fragment: string): Promise<boolean> {
  const linked = await readLink(fragment);
  opening.reset();
  tell(...(linked ? [] : [plainProblem(words().badLink, "error", words().badLinkHint)]));
  if (linked) openContents(linked.contents, linked.mode);
  return linked !== null;
}

export function openText(text: string): Promise<boolean> {
  const fragment = fragmentOf(text);
  return fragment ? openLink(fragment) : openFiles([new File([text.trim()], PASTED)]);
}

export function setBoard(param: string, text: string) {
  asOneStep(() => {
    setParam(param, text);
    leaveBehind();
  });
}

/** Several files may be opened at once, so a refusal must say which one it is of. */
function naming({ name }: File, problem: Problem): Problem {
  return problem.message.includes(name) || name === PASTED
    ? problem
    : { ...problem, message: `${name}: ${problem.message}` };
}

function readAll(files: File[], { param, problem }: Options) {
  return opening.run(async (lane, asking) => {
    const all: Read[] = [];
    for (const file of files) {
      const contents = new Uint8Array(await file.arrayBuffer());
      const question = { source: source.peek(), file: { name: file.name, bytes: [], problem: problem ?? null }, param };
      const opened = await lane.ask("open", question, { ...asking, contents }).catch((error) => {
        if (!(error instanceof PuzzleError)) throw error;
        add(naming(file, error.problem));
      });
      if (opened?.kind === "several") undecided.value = { file, choices: opened.choices };
      else if (opened) all.push({ ...opened, fileName: file.name });
    }
    return all;
  });
}

async function apply(read: Read[], options: Options) {
  const puzzles = read.filter((opened) => opened.kind === "puzzle");
  openPuzzles(puzzles);
  if (puzzles[0]?.fileName === PASTED) await writeIfFaulty();
  for (const opened of read) applyOne(opened, options);
  const shards = read.flatMap((it): [string, string][] => (it.kind === "shard" ? [[it.fileName, it.text]] : []));
  if (shards.length === 0) return;
  const totals = await opening.run((lane, asking) => lane.ask("merge", { shards }, asking));
  if (totals) printout.value = { name: shards.map(([name]) => name).join(", "), text: totals.text };
}

/** Pasted text has no other home in which to mend it. */
async function writeIfFaulty() {
  const asked = source.peek();
  const described = await quick.ask("describe", { source: asked }).catch(() => null);
  if (described?.puzzle === null && asked.text === source.peek().text) showView("write");
}

/** A file that another one names is a part of that one, and not a puzzle to open. */
function openPuzzles(puzzles: Extract<Read, { kind: "puzzle" }>[]) {
  const isPart = (part: Read) => puzzles.some((other) => other !== part && isNamedIn(other.text, part.fileName));
  const filesOf = (parts: typeof puzzles) =>
    Object.fromEntries(parts.map((it) => [it.fileName, it.unconverted ?? it.text]));
  const wholes = puzzles.filter((puzzle) => !isPart(puzzle));
  for (const { name, fileName, text, original: file } of wholes.length > 0 ? wholes : puzzles.slice(0, 1)) {
    const open = source.peek();
    if (name !== open.name && [open.text, ...Object.values(open.files)].some((user) => isNamedIn(user, fileName))) {
      edit({ files: { ...work.peek().files, ...filesOf(puzzles) } });
    } else {
      const original = file ? { file, textHash: textHash(text) } : null;
      openContents({ ...contentsOfText(name, text), files: filesOf(puzzles.filter(isPart)), original }, "play");
    }
  }
}

const refuse = (message: string, hint: string) => add(plainProblem(message, "error", hint));

function applyPicture({ fileName, param, text }: Extract<Read, { kind: "picture" }>, options: Options) {
  if (options.param) return setBoard(options.param, text);
  if (param === null) return refuse(words().noPictureParam(shownName(fileName)), words().noPictureParamHint);
  if (isNamedAsData(fileName)) return setBoard(param, text);
  unconfirmed.value = { param, text };
}

const shownName = (fileName: string) => (fileName === PASTED ? words().pastedText : fileName);

function applyOne(opened: Read, options: Options) {
  switch (opened.kind) {
    case "unknown":
      return refuse(words().unknownFile(shownName(opened.fileName)), words().unknownFileHint);
    case "picture":
      return applyPicture(opened, options);
    case "params":
      return asOneStep(() => opened.params.forEach(setIfChanged));
    case "position":
      advance(opened.position);
      return showView("play");
    case "checkpoint": {
      distinct.value = opened.distinct;
      const each = opened.is_series ? dateParam.peek()?.name : undefined;
      return void count({ checkpoint: opened.text, distinct: opened.distinct, each });
    }
    case "rulings":
      printout.value = { name: opened.fileName, text: opened.text };
  }
}

function setIfChanged({ name, value }: Param) {
  const [before, text] = [params.peek().find((param) => param.name === name), valueText(value)];
  if (text !== null && text !== valueText(before?.value ?? null)) setParam(name, text);
}
