// Plane geometry for drawing. The engine says where cells are; nothing here knows a hexagon from a square.

export type Point = [number, number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middle = (points: Point[]) => times(points.reduce(add, [0, 0]), 1 / points.length);
export const direction = (from: Point, to: Point) => times(minus(to, from), 1 / (distance(from, to) || 1));

export function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  let best: { item: T; cost: number } | undefined;
  for (const item of items) {
    const itsCost = cost(item);
    if (!best || itsCost < best.cost) best = { item, cost: itsCost };
  }
  return best?.item;
}

export function boxAround(points: Point[], margin: number): Box {
  const ends = (axis: 0 | 1) => [1, -1].map((sign) => least(points, (point) => sign * point[axis])?.[axis] ?? 0);
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [ends(0), ends(1)];
  return { x: left - margin, y: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

export function widened({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Whether a point is in a convex outline that runs clockwise. */
export function isInside(point: Point, outline: Point[]): boolean {
  return corners(outline).every(([, from, to]) => {
    const [side, towards] = [minus(to, from), minus(point, from)];
    return side[0] * towards[1] >= side[1] * towards[0];
  });
}

export const viewBox = ({ x, y, width, height }: Box) => `${x} ${y} ${width} ${height}`;

const spelt = (point: Point) => point.map((at) => Math.round(at * 1000) / 1000).join(" ");
export const polygon = (corners: Point[]) => `M${corners.map(spelt).join("L")}Z`;
export const polyline = (points: Point[]) => `M${points.map(spelt).join("L")}`;

/** A line through these points that stops short at both ends. */
export function shortened(points: Point[], by: number): Point[] {
  const drawnIn = (end: Point, neighbour = end) => add(end, times(direction(end, neighbour), by));
  return points.map((point, index) => {
    if (index === 0) return drawnIn(point, points[1]);
    return index === points.length - 1 ? drawnIn(point, points[index - 1]) : point;
  });
}

/** Each corner, with the one before it and the one after. */
function corners(loop: Point[]): [Point, Point, Point][] {
  return loop.map((corner, index) => [loop.at(index - 1) ?? corner, corner, loop[(index + 1) % loop.length] ?? corner]);
}

/** The two corners that touching outlines share. */
export function sharedSide(a: Point[], b: Point[]): Point[] {
  return a.filter((corner) => b.some((other) => distance(corner, other) < 0.01));
}

/** The closed borders of some cells taken together, each running with the cells on its right. */
function borders(outlines: Point[][]): Point[][] {
  const sides = outlines.flatMap((outline) => corners(outline).map(([, from, to]) => ({ from, to })));
  const names = new Set(sides.map(({ from, to }) => `${spelt(from)},${spelt(to)}`));
  const leaving = new Map<string, typeof sides>();
  for (const side of sides.filter(({ from, to }) => !names.has(`${spelt(to)},${spelt(from)}`))) {
    leaving.set(spelt(side.from), [...(leaving.get(spelt(side.from)) ?? []), side]);
  }
  const loops: Point[][] = [];
  for (const [start, waiting] of leaving) {
    while (waiting.length > 0) {
      const loop: Point[] = [];
      for (
        let side = waiting.pop();
        side;
        side = spelt(side.to) === start ? undefined : leaving.get(spelt(side.to))?.pop()
      ) {
        loop.push(side.from);
      }
      loops.push(loop);
    }
  }
  return loops;
}

const bends = ([before, at, after]: [Point, Point, Point]) =>
  distance(direction(before, at), direction(at, after)) > 0.01;

function inset(loop: Point[], depth: number): Point[] {
  const inwards = ([x, y]: Point): Point => [-y, x];
  return corners(loop)
    .filter(bends)
    .map(([before, at, after]) => {
      const [a, b] = [inwards(direction(before, at)), inwards(direction(at, after))];
      return add(at, times(add(a, b), depth / Math.max(0.2, 1 + a[0] * b[0] + a[1] * b[1])));
    });
}

/** A path around these cells, drawn in by `depth` (or out, if that is negative), with rounded corners. */
export function silhouette(outlines: Point[][], depth: number, radius: number): string {
  const rounded = ([before, at, after]: [Point, Point, Point], index: number) => {
    const towards = (end: Point) => add(at, times(direction(at, end), Math.min(radius, distance(at, end) / 2)));
    return `${index === 0 ? "M" : "L"}${spelt(towards(before))}Q${spelt(at)} ${spelt(towards(after))}`;
  };
  return borders(outlines)
    .map((loop) => `${corners(inset(loop, depth)).map(rounded).join("")}Z`)
    .join("");
}
