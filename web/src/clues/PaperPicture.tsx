// A paper with all its layers, whether or not they make a puzzle. It only draws.

import type { At } from "puzzle-engine";
import { paletteColour, shade } from "../board/colours";
import { add, type Point, polygon, polyline, shortened, silhouette, times } from "../board/geometry";
import { Label } from "../board/Label";
import type { Spot } from "../board/layout";
import { cellKey, cellsKey } from "../state/position";
import { holdsChains, holdsRooms, isOutside, type Layer, type Paper } from "./papers";
import { itemsOf, LIST_PITCH, outwards, roomsOf, type Slot, slotsOf } from "./slots";
import { faceOf } from "./spelling";

interface Props {
  paper: Paper;
  layer: Layer;
  spots: Spot[];
}

/** Every fifth line of a grid with lists round it is heavier, as it is in print, to count by. */
const RULED_EVERY = 5;

export const outlinesOf = (spots: Spot[]) => spots.map(({ outline }) => outline);

export function spotsAt(spots: Spot[], cells: At[]): Spot[] {
  const wanted = new Set(cells.map(cellKey));
  return spots.filter(({ at }) => wanted.has(cellKey(at)));
}

/** It has a dot at its first cell. Its ends stop short, so that chains that meet can be told apart. */
export function Chain({ spots, cells, class: look }: { spots: Spot[]; cells: At[]; class: string }) {
  const middleOf = (at: At): Point => spotsAt(spots, [at])[0]?.point ?? [at[1] + 0.5, at[0] + 0.5];
  const points = shortened(cells.map(middleOf), 0.22);
  return (
    <g class={`chain ${look}`}>
      <path d={polyline(points)} />
      <circle cx={points[0]?.[0]} cy={points[0]?.[1]} r="0.13" />
    </g>
  );
}

/** A room keeps its colour while others come and go. */
const tintOf = (label: string) =>
  shade(paletteColour([...label].reduce((sum, it) => sum + (it.codePointAt(0) ?? 0), 0)), 0.5);

function Rooms({ layer, spots }: Props) {
  const isDashed = layer.site === "cages";
  return (
    <>
      {[...roomsOf(layer, spots)].map(([label, cells]) => (
        <path
          key={label}
          class={isDashed ? "room dashed" : "room"}
          fill={tintOf(label)}
          d={silhouette(outlinesOf(cells), isDashed ? 0.08 : 0, 0.04)}
        />
      ))}
    </>
  );
}

function Outside({ paper, layer, spots }: Props) {
  const way = outwards(paper, layer);
  const clue = ({ column, point, label }: Slot) => {
    const items = layer.has_lists ? itemsOf(label) : [label ?? ""];
    const nearestFirst = way[0] + way[1] < 0 ? items.toReversed() : items;
    return (
      <g key={column} class="outside">
        {label === null && <circle class="vacant" cx={point[0]} cy={point[1]} r="0.07" />}
        {nearestFirst.map((text, index) => {
          const at = add(point, times(way, index * LIST_PITCH));
          return <Label key={`${at}`} at={at} text={text} size={0.56} room={layer.has_lists ? 0.58 : 0.8} />;
        })}
      </g>
    );
  };
  return <>{slotsOf(paper, layer, spots).map(clue)}</>;
}

function Labels({ paper, layer, spots }: Props) {
  const slots = slotsOf(paper, layer, spots);
  const isInCell = layer.site === "cells";
  // Labels that no declaration explains are tiles or the names of regions, which colours help to tell apart.
  const isTinted = !layer.isDeclared && slots.filter(({ label }) => label).length > 0.5 * slots.length;
  const clue = ({ row, column, point, label }: Slot, index: number) => {
    const text = faceOf(layer.keys, label ?? "");
    const isWall = isInCell && text === "#";
    const fill = label && isTinted && !isWall ? tintOf(label) : undefined;
    return (
      <g key={`${row} ${column}`} class={isWall ? "clue wall" : "clue"}>
        {(isWall || fill) && <path d={silhouette(outlinesOf(spots.slice(index, index + 1)), 0.03, 0.08)} fill={fill} />}
        {!isInCell && !/^[○●]$/.test(text) && layer.site !== "regions" && (
          <circle class={label ? "plate" : "vacant"} cx={point[0]} cy={point[1]} r={label ? 0.27 : 0.05} />
        )}
        {layer.site === "regions" ? (
          <Label at={add(point, [-0.14, -0.19])} text={text} size={0.38} room={0.56} />
        ) : (
          <Label at={point} text={text} size={layer.site === "vertices" ? 0.42 : 0.54} room={0.84} />
        )}
      </g>
    );
  };
  return <>{slots.map(clue)}</>;
}

function Contents(props: Props) {
  const { layer, spots } = props;
  if (isOutside(layer)) return <Outside {...props} />;
  if (!holdsChains(layer)) return <Labels {...props} />;
  return (
    <>
      {layer.chains.map((cells) => (
        <Chain key={cellsKey(cells)} spots={spots} cells={cells} class="kept" />
      ))}
    </>
  );
}

function rulings({ size: [rows, columns], layers }: Paper): string {
  if (!layers.some(({ has_lists }) => has_lists)) return "";
  const upTo = (end: number) => Array.from({ length: Math.ceil(end / RULED_EVERY) }, (_, index) => index * RULED_EVERY);
  return [
    `M${columns} 0V${rows}H0`,
    ...upTo(rows).map((y) => `M0 ${y}H${columns}`),
    ...upTo(columns).map((x) => `M${x} 0V${rows}`),
  ].join("");
}

/** `layer` is the one that is being edited. */
export function PaperPicture({ paper, layer: active, spots }: Props) {
  const rooms = paper.layers.filter(holdsRooms);
  const boxes = rooms.some(({ site }) => site === "rooms") ? [] : paper.boxes;
  return (
    <>
      <path class="squares" d={outlinesOf(spots).map(polygon).join("")} />
      {rooms.map((layer) => (
        <Rooms key={layer.param.name} {...{ paper, layer, spots }} />
      ))}
      <path
        class="areas"
        d={boxes.map((box) => silhouette(outlinesOf(spotsAt(spots, box)), 0, 0.04)).join("") + rulings(paper)}
      />
      {paper.layers
        .filter((layer) => !holdsRooms(layer))
        .map((layer) => (
          <g key={layer.param.name} class={layer === active ? "layer active" : "layer"}>
            <Contents {...{ paper, layer, spots }} />
          </g>
        ))}
    </>
  );
}
