// Cubes or balls in three dimensions, seen from the front right and above.

import type { Shape } from "puzzle-engine";
import { shade } from "./colours";
import { boxAround, type Point, polygon, viewBox } from "./geometry";

export interface Block {
  centre: Shape["centre"];
  /** Null for a cell that is still empty. */
  colour: string | null;
}

const [TURN, TILT] = [0.5, 0.5];

const forwards = ([x, y]: Shape["centre"]) => x * Math.sin(TURN) + y * Math.cos(TURN);
const nearness = (point: Shape["centre"]) => forwards(point) * Math.cos(TILT) + point[2] * Math.sin(TILT);

function project(point: Shape["centre"]): Point {
  const [x, y, z] = point;
  return [x * Math.cos(TURN) - y * Math.sin(TURN), forwards(point) * Math.sin(TILT) - z * Math.cos(TILT)];
}

/** The top, the front and the right: each with its shade, and its corners as signs along x, y and z. */
const FACES: [number, string][] = [
  [0.22, "--+ +-+ +++ -++"],
  [0, "-++ +++ ++- -+-"],
  [-0.2, "+++ +-+ +-- ++-"],
];

function Cube({ centre, colour }: Block) {
  const corner = (signs: string) =>
    project(centre.map((at, axis) => at + (signs[axis] === "+" ? 0.5 : -0.5)) as Shape["centre"]);
  return (
    <g class={colour ? undefined : "hollow"} stroke={colour ? shade(colour, -0.35) : undefined} stroke-width="0.025">
      {FACES.map(([share, corners]) => (
        <path
          key={corners}
          d={polygon(corners.split(" ").map(corner))}
          fill={colour ? shade(colour, share) : undefined}
        />
      ))}
    </g>
  );
}

function Ball({ centre, colour }: Block) {
  const [x, y] = project(centre);
  if (!colour) return <circle class="hollow" cx={x} cy={y} r="0.5" stroke-width="0.025" />;
  return (
    <g>
      <circle cx={x} cy={y} r="0.5" fill={shade(colour, -0.2)} stroke={shade(colour, -0.4)} stroke-width="0.02" />
      <circle cx={x - 0.04} cy={y - 0.05} r="0.42" fill={colour} />
      <circle cx={x - 0.16} cy={y - 0.19} r="0.11" fill="#fff" opacity="0.45" />
    </g>
  );
}

export function Solid({ blocks, balls }: { blocks: Block[]; balls: boolean }) {
  const Part = balls ? Ball : Cube;
  const farthestFirst = blocks.toSorted((a, b) => nearness(a.centre) - nearness(b.centre));
  return (
    <svg
      class="solid"
      viewBox={viewBox(
        boxAround(
          blocks.map(({ centre }) => project(centre)),
          0.85,
        ),
      )}
      aria-hidden="true"
    >
      {farthestFirst.map((block) => (
        <Part key={block.centre.join()} {...block} />
      ))}
    </svg>
  );
}
