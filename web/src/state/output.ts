// Downloads.

import type { Position, Subject } from "puzzle-engine";
import { START } from "./position";
import { source } from "./source";
import { Task } from "./task";
import { work } from "./work";

export const exporting = new Task();

/** The title that the person gave, without what a file's name cannot have, or else the name of the puzzle's file. */
export const fileStem = () =>
  work.peek().title?.replace(/[\\/:*?"<>|]/g, "-") ?? source.peek().name.replace(/\.\w+$/, "");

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
  if (what === "file" && needsNothingElse) return saveFile(fileStem() + (/\.\w+$/.exec(name)?.[0] ?? ""), text);
  const bytes = await make(what, format, position);
  const suffix = what === "solution" ? "-solution" : what === "export" && format === "svg" ? "-pieces" : "";
  if (bytes) saveFile(`${fileStem()}${suffix}.${extensionOf(format)}`, bytes);
}
