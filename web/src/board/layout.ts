// Where a board's cells go on the screen. Layers lie side by side, from the bottom one.

import type { At, Board, Shape } from "puzzle-engine";
import { cellKey } from "../state/position";
import { add, type Box, boxAround, distance, least, middle, minus, type Point } from "./geometry";

export interface Spot {
  at: At;
  label: string | null;
  outline: Point[];
  point: Point;
}

export interface Layout {
  box: Box;
  /** The width of a square cell, and of the room for a label. */
  unit: number;
  spots: Spot[];
  find(cells: At[]): Spot[];
  /** Where each layer's name goes. Empty if there is only one. */
  captions: Point[];
}

const MARGIN = 0.36;
const LAYER_GAP = 0.8;
const NARROWEST_LAYER = 1.4;
const CAPTION = 0.6;

function layoutOf(spots: Spot[], box: Box, unit: number, captions: Point[] = []): Layout {
  const byKey = new Map(spots.map((spot) => [cellKey(spot.at), spot]));
  return { box, unit, spots, captions, find: (cells) => cells.flatMap((at) => byKey.get(cellKey(at)) ?? []) };
}

export const spotOf = ({ at, label, outline }: Omit<Spot, "point">): Spot => ({
  at,
  label,
  outline,
  point: middle(outline),
});

const cornersOf = (cells: { outline: Point[] }[]) => cells.flatMap(({ outline }) => outline);

/** The top left of each box, when they go from left to right in rows of at most this width. */
function flowed(boxes: Box[], mostWidth: number) {
  let [x, y, width, height] = [0, 0, 0, 0];
  const corners = boxes.map((box): Point => {
    if (x > 0 && x + box.width > mostWidth + 0.01) [x, y] = [0, height + LAYER_GAP + CAPTION];
    const corner: Point = [x, y];
    [width, height] = [Math.max(width, x + box.width), Math.max(height, y + box.height)];
    x += Math.max(box.width, NARROWEST_LAYER) + LAYER_GAP;
    return corner;
  });
  return { corners, width, height };
}

/** `proportion` is the width over the height that the layers should come near to. */
export function layOut(cells: Shape[], proportion: number): Layout {
  const layers = byLayer(cells);
  if (layers.length <= 1) return layoutOf(cells.map(spotOf), boxAround(cornersOf(cells), MARGIN), 1);
  const boxes = layers.map((layer) => boxAround(cornersOf(layer), 0));
  const widths = boxes.map((_, index) => flowed(boxes.slice(0, index + 1), Infinity).width);
  const flows = widths.map((width) => flowed(boxes, width));
  const corners = least(flows, ({ width, height }) => Math.max(width / proportion, height))?.corners ?? [];
  const shifts = boxes.map(({ x, y }, index) => minus(corners[index] ?? [0, 0], [x, y]));
  const spots = layers.flatMap((layer, index) =>
    layer.map((cell) =>
      spotOf({ ...cell, outline: cell.outline.map((corner) => add(corner, shifts[index] ?? [0, 0])) }),
    ),
  );
  const captions = boxes.map(({ width }, index) => add(corners[index] ?? [0, 0], [width / 2, -CAPTION]));
  return layoutOf(spots, boxAround([...cornersOf(spots), ...captions], MARGIN), 1, captions);
}

/** The cells of the engine's own picture, whose size is read from it. */
export function layOutSheet(board: Board, svg: string): Layout {
  const [, , width = 1, height = 1] = /viewBox="([^"]*)"/.exec(svg)?.[1]?.split(" ").map(Number) ?? [];
  const spots = board.sheet?.outlines.map((cell) => spotOf({ ...cell, label: null })) ?? [];
  const [first] = spots;
  const unit = first ? boxAround(first.outline, 0).width : 44;
  return layoutOf(spots, { x: 0, y: 0, width, height }, unit);
}

/** The cells of one piece as they lie in one layer. */
export function byLayer<T extends { at: At }>(cells: T[]): T[][] {
  const layers = [...new Set(cells.map(({ at }) => at[2]))].sort((a, b) => a - b);
  return layers.map((layer) => cells.filter(({ at }) => at[2] === layer));
}

export function mostCentral<T extends { outline: Point[] }>(cells: T[]): T | undefined {
  const centre = middle(cells.map(({ outline }) => middle(outline)));
  return least(cells, ({ outline }) => Math.round(distance(middle(outline), centre) * 100));
}

export const ARROWS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** The nearest of the points that lie in a direction, for the arrow keys. */
export function nextTowards(points: Point[], from: Point, [right, down]: Point): Point | undefined {
  const ahead = (point: Point) => minus(point, from)[0] * right + minus(point, from)[1] * down;
  const aside = (point: Point) => Math.abs(minus(point, from)[0] * down - minus(point, from)[1] * right);
  const candidates = points.filter((point) => ahead(point) > 0.01 && ahead(point) > 0.3 * aside(point));
  return least(candidates, (point) => ahead(point) + 0.9 * aside(point));
}
