// The path of a move on a linking board. It only draws.

import type { At } from "puzzle-engine";
import { add, distance, middle, minus, type Point, polygon, polyline, shortened, silhouette, times } from "./geometry";
import { byLayer } from "./layout";
import type { Scene } from "./Picture";

/** However wide the rules' margin is, a path in it is drawn just outside the board: this many steps from its last cell. */
const OUTSIDE = 0.74;
/** A path stops at the rim of its tiles. */
const TILE_RADIUS = 0.46;

function pointOf({ board, layout }: Scene, [row, column, layer]: At): Point {
  const within = (at: number, length: number) => Math.min(Math.max(at, 0), length - 1);
  const nearest: At = [within(row, board.rows), within(column, board.columns), within(layer, board.layers)];
  const [down, right] = board.steps;
  const beyond = add(times(down, Math.sign(row - nearest[0])), times(right, Math.sign(column - nearest[1])));
  return add(layout.find([nearest])[0]?.point ?? [0, 0], times(beyond, OUTSIDE));
}

interface Stretch {
  points: Point[];
  /** Whether it goes from one layer to another. */
  climbs: boolean;
}

/** Layers lie side by side, so a step between two is an arch over the tiles that it does not pass. */
function arch(from: Point, to: Point): Point[] {
  const [[right, down], pieces] = [minus(to, from), 16];
  const rise = times([down, -right], (right < 0 ? -0.45 : 0.45) / distance(from, to));
  return Array.from({ length: pieces + 1 }, (_, index) => {
    const share = index / pieces;
    return add(add(from, times([right, down], share)), times(rise, 4 * share * (1 - share)));
  });
}

function stretchesOf(scene: Scene, path: At[]): Stretch[] {
  const points = path.map((at) => pointOf(scene, at));
  const flat = shortened(points, TILE_RADIUS);
  const stretches: Stretch[] = [];
  for (let to = 1; to < path.length; to++) {
    const [last, climbs] = [stretches.at(-1), path[to]?.[2] !== path[to - 1]?.[2]];
    const [start = [0, 0], end = [0, 0]] = (climbs ? points : flat).slice(to - 1, to + 1);
    if (!climbs && last?.climbs === false) last.points.push(end);
    else stretches.push({ points: climbs ? arch(start, end) : [start, end], climbs });
  }
  return stretches;
}

/** A point half way along a path, which is on no tile unless the path climbs. */
export function middleOfPath(scene: Scene, path: At[]): Point {
  const [from, to] = [path[Math.floor((path.length - 1) / 2)], path[Math.floor(path.length / 2)]];
  if (!from || !to) return [0, 0];
  const ends: [Point, Point] = [pointOf(scene, from), pointOf(scene, to)];
  return middle(from[2] === to[2] ? ends : arch(...ends));
}

export function PathLine({ scene, path }: { scene: Scene; path: At[] }) {
  return (
    <>
      {stretchesOf(scene, path).map(({ points, climbs }) => (
        <path key={points.join()} class={climbs ? "line climb" : "line"} d={polyline(points)} />
      ))}
    </>
  );
}

export function LinkPath({ scene, path, class: look }: { scene: Scene; path: At[]; class: string }) {
  const ends = scene.layout.find([...path.slice(0, 1), ...path.slice(-1)]).map(({ outline }) => outline);
  const layers = look === "next" ? byLayer(scene.layout.spots) : [];
  const veiled = layers.map((spots) =>
    silhouette(
      spots.map(({ outline }) => outline),
      0,
      0,
    ),
  );
  return (
    <g class={`link ${look}`}>
      {look === "next" && <path class="veil" d={[...veiled, ...ends.map(polygon)].join("")} />}
      <PathLine scene={scene} path={path} />
      <path class="ends" d={ends.map((outline) => silhouette([outline], 0.04, 0.16)).join("")} />
    </g>
  );
}
