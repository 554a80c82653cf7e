// Where the places of unknowns lie in the engine's picture.

import { add, direction, distance, least, middle, minus, sharedSide, times } from "../board/geometry";
import type { Layout } from "../board/layout";
import type { At, Board, Mark, Point, SheetUnknown, Whereabouts } from "../engine/protocol";

/** Whether a value says that there is nothing at a place. */
export const isCross = (on: Whereabouts, value: Mark) =>
  on === "walls" ? Boolean(value) : value === false || (on !== "cells" && value === 0);

/** The two ends of a link or an edge, or a cell's middle twice. */
export function endsOf(board: Board, layout: Layout, on: Whereabouts, cells: At[]): Point[] {
  const [first, second] = layout.find(cells);
  if (!first) return [];
  if (on !== "edges" && on !== "walls") return [first.point, (second ?? first).point];
  return second ? sharedSide(first.outline, second.outline) : outerSide(board, layout, cells);
}

/** The cell beyond an outer edge is not drawn, so its side is found by the step that leads to it. */
function outerSide(board: Board, layout: Layout, [a, b]: At[]): Point[] {
  const [inside] = layout.find(a && b ? [a, b] : []);
  if (!inside || !a || !b) return [];
  const [rows, columns] = [0, 1].map((axis) => (a[axis] ?? 0) + (b[axis] ?? 0) - 2 * (inside.at[axis] ?? 0));
  const step = add(times(board.steps[0], rows ?? 0), times(board.steps[1], columns ?? 0));
  const beyond = add(inside.point, times(step, layout.unit));
  const sides = inside.outline.map((corner, index) => [
    corner,
    inside.outline[(index + 1) % inside.outline.length] ?? corner,
  ]);
  return least(sides, (side) => distance(middle(side), beyond)) ?? [];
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

/** The cells that a stroke passes within `reach` of, or the lines that it runs along, in order. */
export function swept(targets: Target[], stroke: [Point, Point], reach: number): Target[] {
  const runsAlong = ({ heading }: Target) =>
    dot(heading, heading) === 0 || Math.abs(dot(heading, direction(...stroke))) > 0.6;
  const isNear = ({ span }: Target) => Math.min(distanceTo(stroke, middle(span)), distanceTo(span, stroke[1])) < reach;
  const order = ({ point }: Target) => distance(point, stroke[0]);
  return targets.filter((target) => runsAlong(target) && isNear(target)).sort((a, b) => order(a) - order(b));
}
