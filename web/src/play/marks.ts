// The values in the places of a worksheet: reading them, writing them, and the order that taps go through them in.

import type { At, Entry, Mark, SheetUnknown } from "puzzle-engine";
import { advance, cellsKey, entryKey, plus, position, without } from "../state/position";
import { isCross } from "./places";

export function markAt(unknown: SheetUnknown, cells: At[]): Mark | undefined {
  const key = entryKey({ unknown: unknown.name, cells });
  return position.value.entries.find((entry) => entryKey(entry) === key)?.value;
}

/** The same line the other way round, if lines have a direction and it may run that way too. */
export function opposite({ on, places }: SheetUnknown, cells: At[]): At[] | undefined {
  const key = cellsKey(cells.toReversed());
  return on === "arcs" ? places.find((place) => cellsKey(place) === key) : undefined;
}

/** A line runs only one way, so whatever is written on it crosses out its opposite, and erasing it erases both. */
export function write(unknown: SheetUnknown, cells: At[], value: Mark | undefined) {
  const back = typeof unknown.values?.[0] === "boolean" ? opposite(unknown, cells) : undefined;
  const entries: Entry[] = [{ unknown: unknown.name, cells, value: value ?? 0 }];
  if (back) entries.push({ unknown: unknown.name, cells: back, value: false });
  const isThere = (entry: Entry) => markAt(unknown, entry.cells) === (value === undefined ? undefined : entry.value);
  if (!entries.every(isThere)) advance((value === undefined ? without : plus)(position.value, { entries }));
}

/** The order in which taps go through the values: a cross comes last. Null if there are too many. */
export function cycleOf(unknown: SheetUnknown): (Mark | undefined)[] | null {
  const { on, values, blank } = unknown;
  if (!values || values.length > (on === "cells" && blank === null ? 2 : 3)) return null;
  const crosses = values.filter((mark) => isCross(unknown, mark));
  return [undefined, ...values.filter((mark) => !crosses.includes(mark)), ...crosses];
}

export function typedMark({ values }: SheetUnknown, text: string): Mark | undefined {
  if (!values) return /^-?\d{1,15}$/.test(text) ? Number(text) : undefined;
  return (
    values.find((mark) => String(mark) === text) ??
    values.find((mark) => String(mark).toLowerCase() === text.toLowerCase())
  );
}

/** What stands for a value on a key or in a hint. */
export function symbolOf(unknown: SheetUnknown, value: Mark): string {
  if (isCross(unknown, value)) return "×";
  return value === true || colourOfMark(unknown, value) ? (unknown.symbol ?? "■") : String(value);
}

export const colourOfMark = ({ values, colours }: SheetUnknown, value: Mark) =>
  colours?.[values?.indexOf(value) ?? -1] ?? undefined;
