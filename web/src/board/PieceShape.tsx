// One piece from above: a rounded tile or a chain of balls in each layer.

import { inkOn, shade } from "./colours";
import { add, distance, type Point, polyline, silhouette } from "./geometry";
import { Label } from "./Label";
import { byLayer, mostCentral, type Spot } from "./layout";

const EDGE_PLACES: Point[] = [
  [0, -0.31],
  [0.32, 0],
  [0, 0.31],
  [-0.32, 0],
];

interface Props {
  spots: Spot[];
  colour: string;
  balls: boolean;
  name?: string;
  edges?: string[] | null;
  class?: string;
}

function Balls({ spots, colour }: Pick<Props, "spots" | "colour">) {
  const joints = spots.flatMap((a, index) =>
    spots.slice(index + 1).flatMap((b) => (distance(a.point, b.point) < 1.01 ? [polyline([a.point, b.point])] : [])),
  );
  return (
    <>
      <path d={joints.join("")} stroke={shade(colour, -0.18)} stroke-width="0.42" />
      {spots.map(({ at, point: [x, y] }) => (
        <g key={at.join()}>
          <circle cx={x} cy={y} r="0.44" fill={colour} stroke={shade(colour, -0.25)} stroke-width="0.03" />
          <circle cx={x - 0.14} cy={y - 0.17} r="0.1" fill="#fff" opacity="0.4" />
        </g>
      ))}
    </>
  );
}

function Tile({ spots, colour }: Pick<Props, "spots" | "colour">) {
  const path = silhouette(
    spots.map(({ outline }) => outline),
    0.045,
    0.16,
  );
  return (
    <>
      <path d={path} fill={shade(colour, -0.28)} transform="translate(0 0.03)" />
      <path d={path} fill={colour} transform="translate(0 -0.02)" />
    </>
  );
}

export function PieceShape({ spots, colour, balls, name, edges, class: look }: Props) {
  const ink = inkOn(colour);
  // A digit or a queen is nothing but its name.
  const isLone = spots.length === 1 && !edges && /^(\d+|.)$/u.test(name ?? "");
  return (
    <g class={look}>
      {byLayer(spots).map((part) => {
        const centre = mostCentral(part)?.point ?? [0, 0];
        return (
          <g key={part[0]?.at[2]}>
            {balls ? <Balls spots={part} colour={colour} /> : <Tile spots={part} colour={colour} />}
            {name && (
              <Label
                at={centre}
                text={name}
                size={isLone ? 0.52 : edges ? 0.15 : 0.27}
                fill={ink}
                class={isLone ? "strong" : "faint"}
              />
            )}
            {EDGE_PLACES.slice(0, edges?.length ?? 0).map((step, side) => (
              <Label
                key={step.join()}
                at={add(centre, step)}
                text={edges?.[side] ?? ""}
                size={0.22}
                room={0.26}
                fill={ink}
                class="strong"
              />
            ))}
          </g>
        );
      })}
    </g>
  );
}

/** A label that a rule reads, on a cell of the board or of a piece. */
export function Peg({ spot: { point, label } }: { spot: Spot }) {
  const at = add(point, [0.22, 0.22]);
  return (
    <g class="peg">
      <circle cx={at[0]} cy={at[1]} r="0.16" />
      <Label at={at} text={label ?? ""} size={0.22} room={0.27} />
    </g>
  );
}
