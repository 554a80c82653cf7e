// A list of pictures, such as the pieces of a toy: pick one, and tap or drag its cells.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Param } from "puzzle-engine";
import { paletteColour } from "../board/colours";
import { boxAround, distance, least, type Point, polygon, viewBox } from "../board/geometry";
import { spotOf } from "../board/layout";
import { PieceShape } from "../board/PieceShape";
import { Surface, type Touches } from "../board/Surface";
import { draftOf, setDraft } from "../params/drafts";
import { pictureText, rowsIn } from "../params/text";
import { Button } from "../shell/Button";
import { words } from "../words";
import { outlinesOf } from "./PaperPicture";
import { resized, type Table } from "./papers";
import { along } from "./rooms";
import { squaresOf } from "./slots";

/** The sheet to draw on has at least this side, and grows when a shape reaches its far edge. */
const LEAST_SIDE = 6;

const cellsOf = (shape: Table) =>
  squaresOf(shape)
    .filter(({ label }) => label !== null)
    .map((cell) => spotOf({ ...cell, label: null }));

/** Without the blank rows and columns round it. */
function trimmed(shape: Table): Table {
  const { x, y, width, height } = boxAround(outlinesOf(cellsOf(shape)).flat(), 0);
  return shape.slice(y, y + height).map((row) => row.slice(x, x + width));
}

function shapesOf({ name, value }: Param): Table[] {
  const read = Array.isArray(value) ? value.map(rowsIn).filter((rows) => rows !== null) : [];
  return draftOf<Table[]>(name) ?? read;
}

function setShapes({ name }: Param, shapes: Table[]) {
  const drawn = shapes.filter((shape) => cellsOf(shape).length > 0);
  setDraft(name, shapes, `[${drawn.map((shape) => pictureText(trimmed(shape))).join(", ")}]`);
}

export function ShapesEditor({ param }: { param: Param }) {
  const shapes = shapesOf(param);
  // The place after the last shape is that of a new one.
  const picked = useSignal(0);
  const index = Math.min(picked.value, shapes.length);
  const cells = cellsOf(shapes[index] ?? []);
  const side = Math.max(LEAST_SIDE, ...cells.flatMap(({ at }) => [at[0] + 2, at[1] + 2]));
  const spots = squaresOf(resized([], [side, side])).map(spotOf);
  const stroke = useRef<{ ink: string | null; last: Point } | null>(null);
  const cellAt = (point: Point) => least(spots, (spot) => distance(spot.point, point))?.at ?? [0, 0, 0];
  const isDrawn = (point: Point) => cells.some(({ at }) => `${at}` === `${cellAt(point)}`);

  function paint(point: Point, ink: string | null) {
    const [[row = 0, column = 0], all] = [cellAt(point), [...shapesOf(param)]];
    const shape = resized(all[index] ?? [], [side, side]);
    if (shape[row]?.[column] === ink) return;
    shape[row]?.splice(column, 1, ink);
    all[index] = shape;
    setShapes(param, all);
  }

  const touches: Touches = {
    targets: spots.map(({ point }) => point),
    drags: true,
    describe: (point) => words().cell([cellAt(point)[0] ?? 0, cellAt(point)[1] ?? 0, 0], isDrawn(point) ? "■" : null),
    onDown(point) {
      stroke.current = { ink: isDrawn(point) ? null : "", last: point };
      paint(point, stroke.current.ink);
    },
    onMove(point, isDown) {
      if (!point || !isDown || !stroke.current) return;
      for (const passed of along(stroke.current.last, point)) paint(passed, stroke.current.ink);
      stroke.current.last = point;
    },
  };
  const pick = (to: number) => () => {
    picked.value = to;
  };
  const thumbnail = (shape: Table, number: number) => (
    <button
      key={number}
      type="button"
      class="piece-button"
      aria-label={words().piece(String(number + 1))}
      aria-pressed={number === index}
      onClick={pick(number)}
    >
      <svg viewBox={viewBox(boxAround(outlinesOf(cellsOf(shape)).flat(), 0.2))} aria-hidden="true">
        <PieceShape spots={cellsOf(shape)} colour={paletteColour(number)} balls={false} />
      </svg>
    </button>
  );
  const [shape, box] = [shapes[index], { x: -0.1, y: -0.1, width: side + 0.2, height: side + 0.2 }];
  return (
    <>
      <div class="picture">
        <Surface box={box} unit={1} label={words().param(param)} touches={touches}>
          <rect class="paper" {...box} />
          <path class="squares" d={outlinesOf(spots).map(polygon).join("")} />
          <PieceShape spots={cells} colour={paletteColour(index)} balls={false} />
        </Surface>
      </div>
      <div class="tools">
        <div class="tray-pieces many">{shapes.map(thumbnail)}</div>
        <div class="row centred">
          <Button icon="plus" pressed={!shape} onClick={pick(shapes.length)}>
            {words().newPiece}
          </Button>
          <Button disabled={!shape} onClick={() => shape && setShapes(param, [...shapes, shape])}>
            {words().copyPiece}
          </Button>
          <Button
            icon="clear"
            label={words().removePiece}
            disabled={!shape}
            onClick={() => setShapes(param, shapes.toSpliced(index, 1))}
          />
        </div>
        <p class="how">{words().howToDrawPiece}</p>
      </div>
    </>
  );
}
