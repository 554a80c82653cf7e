// Where the places of unknowns lie in the engine's picture.

import type { At, Board, Mark, SheetUnknown, Whereabouts } from "puzzle-engine";
import { add, direction, distance, least, middle, minus, type Point, sharedSide, times } from "../board/geometry";
import type { Layout } from "../board/layout";

/** Whether a value says that there is nothing at a place. */
export const isCross = ({ on, blank }: SheetUnknown, value: Mark) =>
  on === "walls" ? Boolean(value) : value === false || value === blank || (isLine(on) && value === 0);

export const isLine = (on: Whereabouts) => on !== "cells" && on !== "points";

/** The middles of neighbouring cells. One beyond the rim is not drawn, so it is found by the step that leads to it. */
function middlesOf(board: Board, layout: Layout, cells: At[]): Point[] {
  const [inside] = layout.find(cells);
  if (!inside) return [];
  const beyond = ([row, column]: At) => {
    const step = add(times(board.steps[0], row - inside.at[0]), times(board.steps[1], column - inside.at[1]));
    return add(inside.point, times(step, layout.unit));
  };
  return cells.map((at) => layout.find([at])[0]?.point ?? beyond(at));
}

/** The two ends of a line, or the middle of a cell or a point twice. */
export function endsOf(board: Board, layout: Layout, on: Whereabouts, cells: At[]): Point[] {
  const [[first, second], middles] = [layout.find(cells), middlesOf(board, layout, cells)];
  if (!first) return [];
  if (!isLine(on)) return [middle(middles), middle(middles)];
  if (on !== "edges" && on !== "walls") return middles;
  if (second) return sharedSide(first.outline, second.outline);
  const sides = first.outline.map((corner, index) => [
    corner,
    first.outline[(index + 1) % first.outline.length] ?? corner,
  ]);
  return least(sides, (side) => distance(middle(side), middle(middles))) ?? [];
}

export interface Target {
  cells: At[];
  /** Where the keyboard's cursor rests. */
  point: Point;
  /** What can be touched: a line without its ends, where others meet it. */
  span: [Point, Point];
  /** The way that a line runs, or nothing for a cell. */
  heading: Point;
}

export function targetsOf(board: Board, layout: Layout, { on, places }: SheetUnknown): Target[] {
  return places.flatMap((cells): Target[] => {
    const [from, to] = endsOf(board, layout, on, cells);
    if (!from || !to) return [];
    const heading = direction(from, to);
    // Long lines may cross at their middles, so the cursor rests near one end.
    const trim = times(heading, Math.min(distance(from, to) / 2, 0.7 * layout.unit));
    return [{ cells, point: add(from, trim), span: [add(from, trim), minus(to, trim)], heading }];
  });
}

const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1];

export function distanceTo([from, to]: [Point, Point], point: Point): number {
  const along = dot(minus(point, from), direction(from, to));
  return distance(point, add(from, times(direction(from, to), Math.min(Math.max(along, 0), distance(from, to)))));
}

/** Whether a stroke goes from the first cell of a line towards its second. */
export const isForwards = ({ heading }: Target, stroke: [Point, Point]) => dot(heading, direction(...stroke)) > 0;

/** The cells that a stroke passes within `reach` of, or the lines that it runs along, in order. */
export function swept(targets: Target[], stroke: [Point, Point], reach: number): Target[] {
  const runsAlong = ({ heading }: Target) =>
    dot(heading, heading) === 0 || Math.abs(dot(heading, direction(...stroke))) > 0.6;
  const isNear = ({ span }: Target) => Math.min(distanceTo(stroke, middle(span)), distanceTo(span, stroke[1])) < reach;
  const order = ({ point }: Target) => distance(point, stroke[0]);
  return targets.filter((target) => runsAlong(target) && isNear(target)).sort((a, b) => order(a) - order(b));
}
