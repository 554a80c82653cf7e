// A board with pieces on it. It only draws.

import { useMemo } from "preact/hooks";
import type { Board, Placed } from "puzzle-engine";
import { cellKey, placedKey } from "../state/position";
import { words } from "../words";
import { colourOf } from "./colours";
import { polygon, silhouette } from "./geometry";
import { Label } from "./Label";
import { byLayer, type Layout, type Spot } from "./layout";
import { Peg, PieceShape } from "./PieceShape";
import { Solid } from "./Solid";

interface Props {
  board: Board;
  layout: Layout;
  placements: Placed[];
}

const outlines = (spots: Spot[]) => spots.map(({ outline }) => outline);

/** A solution lists the givens too, and a player's position does not. */
export function withGivens(board: Board, placements: Placed[]): Placed[] {
  const givens = board.tray?.givens ?? [];
  const given = new Set(givens.map(placedKey));
  return [...givens, ...placements.filter((placed) => !given.has(placedKey(placed)))];
}

export function LayerCaptions({ layout }: { layout: Layout }) {
  return (
    <>
      {layout.captions.map((point, layer) => (
        <Label
          key={point.join()}
          class="caption"
          at={point}
          text={words().layer(layer, layout.captions.length)}
          size={0.4}
          room={2.6}
        />
      ))}
    </>
  );
}

export function Ground({ board, layout }: Omit<Props, "placements">) {
  const open = new Set(board.tray?.open.map(cellKey));
  // Labels that only name the areas say no more than their borders do.
  const areas = board.tray?.areas ?? [];
  const namesAreas =
    areas.length > 0 && areas.every((area) => new Set(layout.find(area).map(({ label }) => label)).size === 1);
  const cell = ({ at, outline, point, label }: Spot) => (
    <g key={cellKey(at)} data-at={cellKey(at)} class={open.has(cellKey(at)) ? "cell open" : "cell"}>
      {board.balls ? <circle cx={point[0]} cy={point[1]} r="0.42" /> : <path d={silhouette([outline], 0.035, 0.1)} />}
      {label !== null && !namesAreas && (
        <Label
          at={point}
          text={label}
          size={open.has(cellKey(at)) ? 0.42 : 0.34}
          room={outline.length === 3 ? 0.45 : 0.7}
        />
      )}
    </g>
  );
  return (
    <>
      {byLayer(layout.spots).map((layer) => (
        <path key={layer[0]?.at[2]} class="frame" d={silhouette(outlines(layer), -0.24, 0.34)} />
      ))}
      {layout.spots.map(cell)}
      <LayerCaptions layout={layout} />
    </>
  );
}

export function PieceBoard({ board, layout, placements }: Props) {
  const ground = useMemo(() => <Ground board={board} layout={layout} />, [board, layout]);
  const { pieces = [], givens = [], areas = [], pegs = [] } = board.tray ?? {};
  const all = withGivens(board, placements);
  const covered = new Set(all.flatMap(({ cells }) => cells.map(cellKey)));
  // Copies of one shape are told apart by their outlines, and a name on each would be clutter.
  const isNamed = ({ cells }: Placed) => pieces.length > 1 || cells.length === 1;
  return (
    <g class="pieces">
      {ground}
      <path
        class="bed"
        d={outlines(layout.find(all.flatMap(({ cells }) => cells)))
          .map(polygon)
          .join("")}
      />
      {all.map((placed, index) => (
        <PieceShape
          key={placedKey(placed)}
          class={index < givens.length ? "piece given" : "piece"}
          spots={layout.find(placed.cells)}
          colour={index < givens.length && placed.cells.length === 1 ? "#ddd6c8" : colourOf(pieces, placed.piece)}
          balls={board.balls}
          name={isNamed(placed) ? placed.piece : undefined}
          edges={placed.edges}
        />
      ))}
      <path class="areas" d={areas.map((area) => silhouette(outlines(layout.find(area)), 0, 0.04)).join("")} />
      {layout.find(pegs.filter((at) => covered.has(cellKey(at)) && areas.length === 0)).map((spot) => (
        <Peg key={cellKey(spot.at)} spot={spot} />
      ))}
    </g>
  );
}

export function BoardInSpace({ board, placements }: Omit<Props, "layout">) {
  const colours = new Map<string, string>();
  for (const { piece, cells } of withGivens(board, placements)) {
    for (const at of cells) colours.set(cellKey(at), colourOf(board.tray?.pieces ?? [], piece));
  }
  const blocks = board.cells.map(({ at, centre }) => ({ centre, colour: colours.get(cellKey(at)) ?? null }));
  return <Solid blocks={blocks} balls={board.balls} />;
}
