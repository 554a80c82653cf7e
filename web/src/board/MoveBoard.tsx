// A board whose pieces move, and the way that some steps take over it. They only draw.

import { useMemo } from "preact/hooks";
import type { At, Board, Course, PieceStep, Placed } from "puzzle-engine";
import { cellKey, placedKey } from "../state/position";
import { words } from "../words";
import { colourOf, shade } from "./colours";
import { add, direction, middle, minus, type Point, polygon, polyline, silhouette, times } from "./geometry";
import type { Layout } from "./layout";
import type { Scene } from "./Picture";
import { Ground } from "./PieceBoard";
import { PieceShape } from "./PieceShape";

const ARROW_HEAD = 0.24;

interface Props {
  board: Board;
  course: Course;
  layout: Layout;
  pieces: Placed[];
}

/** The board's labels are the file's own signs for the start, which would mislead once the pieces have moved. */
function Floor({ board, course, layout }: Omit<Props, "pieces">) {
  const walls = layout.find(course.walls).map(({ outline }) => outline);
  return (
    <>
      <Ground board={board} layout={{ ...layout, spots: layout.spots.map((spot) => ({ ...spot, label: null })) }} />
      <path class="walls" d={silhouette(walls, 0, 0.1)} />
    </>
  );
}

/** They lie over the pieces, so that a box on its goal can be told from one that is not. */
export function Targets({ course, layout }: Pick<Props, "course"> & { layout: Pick<Layout, "find"> }) {
  return (
    <g class="targets">
      {course.targets.flatMap(({ at, piece }) =>
        layout
          .find([at])
          .map(({ outline }) => (
            <path
              key={cellKey(at)}
              d={silhouette([outline], 0.13, 0.12)}
              style={piece === null ? undefined : { stroke: shade(colourOf(course.pieces, piece), -0.35) }}
            />
          )),
      )}
    </g>
  );
}

export function MoveBoard({ board, course, layout, pieces }: Props) {
  const floor = useMemo(() => <Floor {...{ board, course, layout }} />, [board, layout]);
  return (
    <g class="pieces moving">
      {floor}
      {pieces.map((placed) => (
        <PieceShape
          key={placedKey(placed)}
          class="piece"
          spots={layout.find(placed.cells)}
          colour={colourOf(course.pieces, placed.piece)}
          balls={board.balls}
          name={course.pieces.length > 1 ? words().unknown(placed.piece) : undefined}
        />
      ))}
      <Targets course={course} layout={layout} />
    </g>
  );
}

function arrowHead(from: Point, to: Point): string {
  const [right, down] = times(direction(from, to), ARROW_HEAD);
  const base = minus(to, [right, down]);
  return polygon([to, add(base, [-0.7 * down, 0.7 * right]), add(base, [0.7 * down, -0.7 * right])]);
}

/** Steps name a piece's first cell, and the arrow is drawn from its middle. */
export function Way({ scene: { layout, view }, steps }: { scene: Scene; steps: PieceStep[] }) {
  const pointOf = (at: At) => layout.find([at])[0]?.point ?? [0, 0];
  const lines: { end: At; shift: Point; points: Point[] }[] = [];
  for (const { from, to } of steps) {
    if (!from || !to) continue;
    if (`${lines.at(-1)?.end}` !== `${from}`) {
      const cells = view.playing?.pieces.find(({ cells }) => `${cells[0]}` === `${from}`)?.cells ?? [from];
      const centre = middle(cells.map(pointOf));
      lines.push({ end: from, shift: minus(centre, pointOf(from)), points: [centre] });
    }
    const line = lines.at(-1);
    if (!line) continue;
    line.end = to;
    line.points.push(add(pointOf(to), line.shift));
  }
  const head = (points: Point[]) => arrowHead(points.at(-2) ?? [0, 0], points.at(-1) ?? [0, 0]);
  const path = lines.map(({ points }) => polyline(points) + head(points)).join("");
  return (
    <g class="way next">
      <path class="halo" d={path} />
      <path class="arrow" d={path} />
    </g>
  );
}
