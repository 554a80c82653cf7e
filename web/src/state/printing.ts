// What goes on paper. The browser's own Print cannot wait for the engine, so the unsolved puzzle is kept ready.

import { effect, signal } from "@preact/signals";
import { quick } from "./lanes";
import { exporting } from "./output";
import { START } from "./position";
import { current, whenRead } from "./puzzle";
import { shown } from "./solutions";

/** Drawing the sheet waits until the puzzle has stopped changing. */
const PAUSE_MS = 700;

export interface Sheet {
  /** Each is an address that an image can have. */
  picture: string;
  answer?: string;
  hasRules: boolean;
}

const ready = signal<Sheet | null>(null);
/** One that was asked for, for as long as it is being printed. */
const asked = signal<Sheet | null>(null);
export const sheet = () => asked.value ?? ready.value;

function addressOf(svg: string | Uint8Array): string {
  return `data:image/svg+xml,${encodeURIComponent(typeof svg === "string" ? svg : new TextDecoder().decode(svg))}`;
}

async function printSheet(wanted: Sheet) {
  asked.value = wanted;
  await new Promise((resolve) => setTimeout(resolve));
  await Promise.all([...document.querySelectorAll<HTMLImageElement>("#printed img")].map((image) => image.decode()));
  print();
}

export const printPicture = (svg: string) => printSheet({ picture: addressOf(svg), hasRules: false });

/** The answer is the solution that was last on show, or else the first. */
export async function printPuzzle(hasAnswer: boolean) {
  const source = (await whenRead())?.source;
  if (!source) return;
  const made = await exporting.run(async (lane, asking): Promise<Sheet> => {
    const draw = async (what: "unsolved" | "solution", position = START) =>
      addressOf(await lane.ask("export", { source, what, format: "svg", position }, asking));
    const question = { source, index: shown.peek()?.index ?? 0, distinct: false };
    const solved = hasAnswer ? await lane.ask("solve", question, asking) : null;
    const position = solved?.outcome === "found" ? (shown.peek()?.position ?? solved.position) : undefined;
    return { picture: await draw("unsolved"), answer: position && (await draw("solution", position)), hasRules: true };
  });
  if (made) await printSheet(made);
}

export function followPrinting() {
  addEventListener("afterprint", () => {
    asked.value = null;
  });
  effect(() => {
    const open = current.value;
    ready.value = asked.value = null;
    if (!open?.board || open.puzzle.family === "matrix") return;
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      const question = { source: open.source, what: "unsolved", format: "svg", position: START } as const;
      const svg = await quick.ask("export", question, controller).catch(() => null);
      if (svg) ready.value = { picture: addressOf(svg), hasRules: true };
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });
}
