// The tiles of a linking board, on any lattice. It only draws.

import { useMemo, useRef } from "preact/hooks";
import type { Board, Square } from "puzzle-engine";
import { cellKey } from "../state/position";
import { paletteColour, shade } from "./colours";
import { boxAround, least, minus, silhouette } from "./geometry";
import { Label, WrappedLabel } from "./Label";
import { byLayer, type Layout, type Spot } from "./layout";
import { LayerCaptions } from "./PieceBoard";

/** The frame has room for a path round the outside. */
const MARGIN = 0.34;
const [WALL, PLAIN, INK] = ["#66707a", "#ead9b5", "#22272e"];

type Tile = Square & { id: number };

/** Gives each tile the id that it had before, so that one that gravity has moved slides to its place. */
function useTiles(squares: Square[]): Tile[] {
  const memory = useRef({ tiles: [] as Tile[], ids: 0 }).current;
  const now = new Map(squares.map(({ at, label }) => [cellKey(at), label]));
  const before = new Map(memory.tiles.map((tile) => [cellKey(tile.at), tile]));
  const gone = new Set(memory.tiles.filter(({ at, label }) => now.get(cellKey(at)) !== label));
  memory.tiles = squares.map((square) => {
    const stayed = before.get(cellKey(square.at));
    if (stayed?.label === square.label) return { ...square, id: stayed.id };
    const inLine = ({ at, label }: Tile) =>
      label === square.label && at[2] === square.at[2] && (at[0] === square.at[0] || at[1] === square.at[1]);
    const slid = least([...gone].filter(inLine), ({ at }) => Math.abs(at[0] - square.at[0] + at[1] - square.at[1]));
    if (slid) gone.delete(slid);
    return { ...square, id: slid?.id ?? memory.ids++ };
  });
  return memory.tiles.toSorted((a, b) => a.id - b.id);
}

/** A colour helps to find the copies of a label. On a label that has none, it would suggest a match that may be none. */
function coloursOf({ cells }: Board): Map<string | null, string> {
  const [seen, repeated] = [new Set<string | null>(), new Set<string | null>()];
  for (const { label } of cells) (seen.has(label) ? repeated : seen).add(label);
  return new Map([...seen].map((label, index) => [label, repeated.has(label) ? paletteColour(index) : PLAIN]));
}

function Ground({ layout }: { layout: Layout }) {
  const outlines = (spots: Spot[]) => spots.map(({ outline }) => outline);
  // On one layer of squares, the eye needs no help to follow a row or a column.
  const hasSlots = layout.captions.length > 0 || layout.spots[0]?.outline.length !== 4;
  return (
    <>
      {byLayer(layout.spots).map((layer) => (
        <path key={layer[0]?.at[2]} class="frame" d={silhouette(outlines(layer), -MARGIN, 0.3)} />
      ))}
      {hasSlots && (
        <path class="slots" d={layout.spots.map(({ outline }) => silhouette([outline], 0.05, 0.15)).join("")} />
      )}
      <LayerCaptions layout={layout} />
    </>
  );
}

function Counter({ square: { label, badge }, spot, colour }: { square: Square; spot: Spot; colour: string }) {
  const { x, y } = boxAround(spot.outline, 0);
  const [right, down] = minus(spot.point, [x, y]);
  const shape = silhouette([spot.outline.map((corner) => minus(corner, [x, y]))], 0.055, 0.15);
  const size = spot.outline.length === 3 ? 0.5 : 1;
  return (
    <g class={label === null ? "wall" : "tile"} style={{ transform: `translate(${x}px, ${y}px)` }}>
      <path d={shape} transform="translate(0 0.03)" fill={shade(colour, -0.28)} />
      <path d={shape} transform="translate(0 -0.025)" fill={shade(colour, label === null ? 0 : badge ? 0.7 : 0.25)} />
      <WrappedLabel
        at={[right, down - 0.03]}
        text={label ?? ""}
        size={0.54 * size}
        room={0.76 * size}
        fill={INK}
        class="strong"
      />
      {badge && (
        <g class="badge" transform={`translate(${right} ${down}) scale(${size}) translate(0.28 -0.29)`}>
          <circle r="0.2" />
          <Label at={[0, 0]} text={badge} size={0.3} room={0.3} />
        </g>
      )}
    </g>
  );
}

export function TileBoard({ board, layout, squares }: { board: Board; layout: Layout; squares: Square[] }) {
  const colours = useMemo(() => coloursOf(board), [board]);
  const ground = useMemo(() => <Ground layout={layout} />, [layout]);
  return (
    <g class="tiles">
      {ground}
      {useTiles(squares).map((square) => {
        const [spot] = layout.find([square.at]);
        const colour = square.label === null ? WALL : (colours.get(square.label) ?? PLAIN);
        return spot && <Counter key={square.id} {...{ square, spot, colour }} />;
      })}
    </g>
  );
}
