// Values written as the command line takes them.

import type { At, Param, ParamValue } from "puzzle-engine";
import { chainOf } from "../state/chains";

/** A flat picture. `null` is nothing, and "" a cell with no label. */
export type Rows = Extract<ParamValue, { rows: unknown }>["rows"];

const quoted = (text: string) => `"${text.replace(/[\\"]/g, "\\$&")}"`;
const word = (text: string) => (/^[A-Za-z0-9\p{Script=Han}]+$/u.test(text) ? text : quoted(text));
const cellText = ([row, column, layer]: At) => (layer === 0 ? `(${row}, ${column})` : `(${row}, ${column}, ${layer})`);

export const cellsText = (cells: At[]) => cells.map(cellText).join(" ");

export function pictureText(rows: Rows): string {
  const mark = (label: string | null, _: number, row: Rows[number]) => {
    if (!label || label === "#") return label === null ? "." : "#";
    // With no space in its row, a long word would be read as one cell for each character.
    return row.length === 1 && label.length > 1 ? quoted(label) : word(label);
  };
  return `{\n${rows.map((row) => `  ${row.map(mark).join(" ")}\n`).join("")}}`;
}

/** The clues of the lines on one side of a grid. If they are lists, each label has commas between its items. */
export function linesText(labels: (string | null)[], hasLists: boolean): string {
  const item = (label: string | null) => (label && /^(0|[1-9]\d{0,14})$/.test(label) ? label : quoted(label ?? "."));
  const list = (label: string | null) => `[${(label?.split(",") ?? []).map(item).join(", ")}]`;
  return `[${labels.map(hasLists ? list : item).join(", ")}]`;
}

/** The row and column of the label at a line and column of `pictureText`'s own text, which count from 1. */
export function cellAtPlace(text: string, [line, column]: [number, number]): [number, number] {
  const upToIt = [...(text.split("\n")[line - 1] ?? "")].slice(0, column).join("");
  return [line - 2, (upToIt.match(/"(\\.|[^"])*"?|\S+/g)?.length ?? 0) - 1];
}

export const rowsIn = (value: ParamValue | null): Rows | null =>
  value && typeof value === "object" && "rows" in value ? value.rows : null;

export function valueText(value: ParamValue | null): string | null {
  if (value === null) return null;
  if (typeof value === "string") return word(value);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if ("cells" in value) return cellsText(value.cells);
  return "rows" in value ? pictureText(value.rows) : `${value.month}-${value.day}`;
}

const cellsIn = (value: ParamValue | null): At[] | null =>
  value && typeof value === "object" && "cells" in value ? value.cells : null;

/** A list of lists of cells, such as signs or thermometers. Only the engine can say so of an empty list. */
export function chainsOf({ name, type, value }: Param): At[][] | null {
  if (type !== "list" || !Array.isArray(value)) return null;
  if (value.flat().length === 0) return chainOf(name) ? [] : null;
  const isChain = (item: ParamValue): item is ParamValue[] => Array.isArray(item) && item.every(cellsIn);
  return value.every(isChain) ? value.map((chain) => chain.flatMap((cell) => cellsIn(cell) ?? [])) : null;
}

export const chainsText = (chains: At[][]) =>
  `[${chains.map((chain) => `[${chain.map(cellText).join(", ")}]`).join(", ")}]`;

/**
 * How deep a list of numbers is, if it can be typed as plain lines: 1 for one line, and 2 for a line for each list.
 * The default says so, since the value may be anything while it is being typed.
 */
export function plainDepth({ type, value, default: fallback }: Param): 1 | 2 | null {
  const sample = fallback ?? valueText(value) ?? "";
  if (type !== "list" || !/^\[[\d\s,"?[\]-]*$/.test(sample) || /^(\[\s*){3}/.test(sample)) return null;
  return /^\[\s*\[/.test(sample) ? 2 : 1;
}

/** Null if the value is no list of that depth. */
export function plainText(value: ParamValue | null, depth: 1 | 2): string | null {
  const line = (list: ParamValue | null) => {
    const isFlat = Array.isArray(list) && list.every((item) => typeof item !== "object");
    return isFlat ? list.map(valueText).join(" ") : null;
  };
  if (depth === 1 || !Array.isArray(value)) return line(value);
  const lines = value.map(line);
  return lines.includes(null) ? null : lines.map((text) => text || "0").join("\n");
}

export function listFromPlain(text: string, depth: 1 | 2): string {
  if (text.trim().startsWith("[")) return text;
  const list = (line: string) => `[${(line.match(/[^\s,，、]+/g) ?? []).join(", ")}]`;
  return depth === 1 ? list(text) : `[${text.trim().split("\n").map(list).join(", ")}]`;
}
