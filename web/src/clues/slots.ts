// Where the cells of a paper, and the places of each layer's clues, lie in its picture. Lengths are in cells.

import type { At, Board, Shape } from "puzzle-engine";
import { add, type Box, boxAround, distance, least, type Point, times } from "../board/geometry";
import { layOut, type Spot, spotOf } from "../board/layout";
import { cellKey } from "../state/position";
import { isOutside, type Layer, type Paper, resized, type Table, tableSize } from "./papers";

/** The place of one label. `row` and `column` are its place in the layer's table. */
export interface Slot {
  row: number;
  column: number;
  point: Point;
  label: string | null;
}

/** The items of a line's list are this far apart. */
export const LIST_PITCH = 0.62;

export function squaresOf(table: Table): Shape[] {
  const square = (label: string | null, y: number, x: number): Shape => ({
    at: [y, x, 0],
    label,
    outline: [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ],
    centre: [x + 0.5, y + 0.5, 0],
  });
  return table.flatMap((labels, row) => labels.map((label, column) => square(label, row, column)));
}

/** The board lends its cells' shapes, such as hexagons, if it has the same size. */
export function spotsOf({ size, layers }: Paper, board: Board | null | undefined): Spot[] {
  const hasLabels = layers.some(({ labels }) => labels);
  if (board && !hasLabels) return layOut(board.cells, 1.4).spots;
  const isWhole = board?.layers === 1 && board.rows === size[0] && board.cells.length === size[0] * size[1];
  const outlines = new Map(isWhole ? board.cells.map(({ at, outline }) => [cellKey(at), outline]) : []);
  const shift = isWhole ? boxAround([...outlines.values()].flat(), 0) : { x: 0, y: 0 };
  return squaresOf(resized([], size)).map((square) => {
    const lent = outlines.get(cellKey(square.at))?.map((corner) => add(corner, [-shift.x, -shift.y]));
    return spotOf({ ...square, outline: lent ?? square.outline });
  });
}

/** The cells just off the grid, from which a way in can start. */
export function rimOf({ size: [rows, columns] }: Paper): Spot[] {
  const isOff = (at: number, length: number) => at < 0 || at >= length;
  const ring = squaresOf(resized([], [rows + 2, columns + 2])).map(({ at, outline }) => {
    const moved: At = [at[0] - 1, at[1] - 1, 0];
    return spotOf({ at: moved, label: null, outline: outline.map((corner) => add(corner, [-1, -1])) });
  });
  return ring.filter(({ at }) => isOff(at[0], rows) !== isOff(at[1], columns));
}

/** The way from the grid to a layer's clues: the first list is on the left or on top, and the second opposite. */
export function outwards({ layers }: Paper, layer: Layer): Point {
  const sign = layers.filter(({ site }) => site === layer.site).indexOf(layer) % 2 === 0 ? -1 : 1;
  return layer.site === "rows" ? [sign, 0] : [0, sign];
}

export function slotsOf(paper: Paper, layer: Layer, spots: Spot[]): Slot[] {
  const [rows, columns] = paper.size;
  const pointOf = (row: number, column: number): Point => {
    const [right, down] = outwards(paper, layer);
    if (layer.site === "rows") return [right < 0 ? -0.5 : columns + 0.5, column + 0.5];
    if (layer.site === "columns") return [column + 0.5, down < 0 ? -0.5 : rows + 0.5];
    if (layer.site === "vertices") return [column, row];
    if (layer.site === "points") return [(column + 1) / 2, (row + 1) / 2];
    return spots[row * columns + column]?.point ?? [0, 0];
  };
  const labels = layer.labels ?? resized([], tableSize(layer.site, paper.size));
  return labels.flatMap((line, row) =>
    line.map((label, column) => ({ row, column, label, point: pointOf(row, column) })),
  );
}

/** A line is also picked by any cell along it, which is a far larger target than its clue. */
export function slotAt(layer: Layer, slots: Slot[], [x, y]: Point): Slot | undefined {
  if (layer.site === "rows") return least(slots, ({ point }) => Math.abs(point[1] - y));
  if (layer.site === "columns") return least(slots, ({ point }) => Math.abs(point[0] - x));
  return least(slots, ({ point }) => distance(point, [x, y]));
}

export const itemsOf = (label: string | null) => label?.split(",").filter(Boolean) ?? [];

/** With room for the clues round the grid. Lists get more than they need, so that the grid seldom moves. */
export function boxOf(paper: Paper, spots: Spot[]): Box {
  const corners = spots.flatMap(({ outline }) => outline);
  const reaches = paper.layers.filter(isOutside).flatMap((layer) => {
    const longest = Math.max(...(layer.labels?.flat().map((label) => itemsOf(label).length) ?? []), 3);
    const depth = layer.has_lists ? (longest - 1) * LIST_PITCH + 0.4 : 0.4;
    return slotsOf(paper, layer, spots).map(({ point }) => add(point, times(outwards(paper, layer), depth)));
  });
  const rim = paper.layers.some(({ site }) => site === "edges") ? rimOf(paper).flatMap(({ outline }) => outline) : [];
  const margin = paper.layers.some(({ site }) => site === "vertices") ? 0.42 : 0.1;
  return boxAround([...corners, ...reaches, ...rim], margin);
}

/** The layer whose clues lie at a point beyond the grid, if any do. */
export function layerBeyond(paper: Paper, [x, y]: Point): Layer | undefined {
  const beyond = (at: number, length: number) => (at < 0 ? -1 : Number(at > length));
  const way = [beyond(x, paper.size[1]), beyond(y, paper.size[0])];
  return paper.layers.find((layer) => isOutside(layer) && `${outwards(paper, layer)}` === `${way}`);
}

/** The cells of each room, by its label. */
export function roomsOf({ labels }: Layer, spots: Spot[]): Map<string, Spot[]> {
  const rooms = new Map<string, Spot[]>();
  for (const spot of spots) {
    const label = labels?.[spot.at[0]]?.[spot.at[1]];
    if (label) rooms.set(label, [...(rooms.get(label) ?? []), spot]);
  }
  return rooms;
}
