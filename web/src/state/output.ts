// Downloads and printing.

import type { Position, Subject } from "puzzle-engine";
import { START } from "./position";
import { source } from "./source";
import { Task } from "./task";

export const exporting = new Task();

export const fileStem = () => source.peek().name.replace(/\.\w+$/, "");

/** Windows would take a file that ends in `.url` for a shortcut, and this one is a line of text. */
export const extensionOf = (format: string) => (format === "url" ? "txt" : format);

export function saveFile(name: string, contents: BlobPart) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function make(what: Subject, format: string, position: Position) {
  return exporting.run((lane, asking) => lane.ask("export", { source: source.peek(), what, format, position }, asking));
}

export async function download(what: Subject, format: string, position = START) {
  const { name, text, params, files } = source.peek();
  const needsNothingElse = Object.keys({ ...params, ...files }).length === 0;
  if (what === "file" && needsNothingElse) return saveFile(name, text);
  const bytes = await make(what, format, position);
  const suffix = what === "solution" ? "-solution" : what === "export" && format === "svg" ? "-pieces" : "";
  if (bytes) saveFile(`${fileStem()}${suffix}.${extensionOf(format)}`, bytes);
}

/** The print style sheet shows only this picture. */
export async function printPicture(svg: BlobPart) {
  const picture = new Image();
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await picture.decode();
  document.getElementById("printed")?.replaceChildren(picture);
  addEventListener("afterprint", () => picture.remove(), { once: true });
  print();
}

export async function printPuzzle(solution: Position | undefined) {
  const svg = await make(solution ? "solution" : "unsolved", "svg", solution ?? START);
  if (svg) await printPicture(svg);
}
