// What a hint points at, over a board of pieces or a worksheet.

import type { At, Candidates, Entry, Placed, Reasoning } from "puzzle-engine";
import { colourOf } from "../board/colours";
import { add, direction, middle, type Point, polygon, polyline, silhouette, times } from "../board/geometry";
import { Label } from "../board/Label";
import type { Scene } from "../board/Picture";
import { PieceShape } from "../board/PieceShape";
import { advice, highlight } from "../state/advice";
import { cellKey, cellsKey, entryKey, placedKey } from "../state/position";
import { colourOfMark, symbolOf } from "./marks";
import { endsOf, isCross, isLine } from "./places";
import { deductionsOf, nudge } from "./stages";

export function Ring({ scene: { board, layout }, cells, class: look }: { scene: Scene; cells: At[]; class: string }) {
  const outlines = layout.find(cells).map(({ outline }) => outline);
  const path = silhouette(outlines, 0.05 * layout.unit, (board.balls ? 0.5 : 0.16) * layout.unit);
  return <path class={`ring ${look}`} d={path} stroke-width={0.08 * layout.unit} />;
}

export function Ghost({ scene, placed, class: look }: { scene: Scene; placed: Placed; class: string }) {
  const { board, layout } = scene;
  const colour = colourOf(board.tray?.pieces ?? [], placed.piece);
  const name = placed.cells.length === 1 ? placed.piece : undefined;
  return (
    <g class={look}>
      {!board.sheet && (
        <PieceShape
          class="ghost"
          spots={layout.find(placed.cells)}
          colour={colour}
          balls={board.balls}
          edges={placed.edges}
          name={name}
        />
      )}
      <Ring scene={scene} cells={placed.cells} class={look} />
    </g>
  );
}

/** Its tip is a little past the middle of the line. */
function arrowhead(from: Point, to: Point, length: number): Point[] {
  const [right, down] = times(direction(from, to), length);
  const base = middle([from, to]);
  return [add(base, [-down, right]), add(base, [right, down]), add(base, [down, -right])];
}

function Written({ scene, entry, isNew }: { scene: Scene; entry: Entry; isNew: boolean }) {
  const { board, layout } = scene;
  const unknown = board.sheet?.unknowns.find(({ name }) => name === entry.unknown);
  const [ends, look] = [unknown ? endsOf(board, layout, unknown.on, entry.cells) : [], isNew ? "next" : "wrong"];
  const [from, to] = ends;
  if (!unknown || !from || !to) return null;
  const { on } = unknown;
  const [crosses, colour] = [isCross(unknown, entry.value), colourOfMark(unknown, entry.value)];
  const isPlainLine = typeof entry.value === "boolean" || entry.value === 1;
  const hasText = isLine(on) ? crosses || (isNew && !isPlainLine) : isNew || on === "points";
  const path = polyline(ends) + (on === "arcs" ? polyline(arrowhead(from, to, 0.2 * layout.unit)) : "");
  return (
    <g class={look}>
      {on === "cells" && <Ring scene={scene} cells={entry.cells} class={look} />}
      {isLine(on) && !crosses && <path class={`ring ${look}`} d={path} stroke-width={0.14 * layout.unit} />}
      {hasText && colour && <circle cx={from[0]} cy={from[1]} r={0.25 * layout.unit} fill={colour} />}
      {hasText && !colour && (
        <Label
          class="written"
          at={middle(ends)}
          text={symbolOf(unknown, entry.value)}
          size={0.55 * layout.unit}
          room={0.7 * layout.unit}
        />
      )}
    </g>
  );
}

/** The cells that a reason is about. If that is the whole board, a colour would point at nothing. */
export function Causes({ scene, cells }: { scene: Scene; cells: At[] }) {
  const spots = [...new Set(scene.layout.find(cells))];
  const outlines = spots.length < scene.layout.spots.length ? spots.map(({ outline }) => polygon(outline)) : [];
  return <path class="causes" d={outlines.join("")} />;
}

/** The clues of which one is wrong. */
export function Suspects({ scene, suspects }: { scene: Scene; suspects: At[][] }) {
  return (
    <>
      {suspects.map((cells) => (
        <Ring key={cellsKey(cells)} scene={scene} cells={cells} class="wrong suspect" />
      ))}
    </>
  );
}

/** The candidates that some deductions read, in rows in their cells. Those that they cross out are red. */
function Pencilled({ scene: { layout }, deductions, except }: { scene: Scene; deductions: Reasoning[]; except: At[] }) {
  const crossed = deductions.flatMap(({ crossed_out }) => crossed_out);
  const all = [...deductions.flatMap(({ candidates }) => candidates), ...crossed];
  const valuesAt = (some: Candidates[], cell: At) =>
    some.flatMap(({ at, values }) => (cellKey(at) === cellKey(cell) ? values : []));
  const taken = layout.find(except);
  const spots = [...new Set(layout.find(all.map(({ at }) => at)))].filter((spot) => !taken.includes(spot));
  const marks = spots.flatMap(({ at, point }) => {
    const values = [...new Set(valuesAt(all, at))].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const across = Math.max(3, Math.ceil(Math.sqrt(values.length)));
    const [pitch, rows] = [(0.8 * layout.unit) / across, Math.ceil(values.length / across)];
    return values.map((value, index) => {
      const offset: Point = [
        (index % across) - (Math.min(across, values.length) - 1) / 2,
        Math.floor(index / across) - (rows - 1) / 2,
      ];
      return (
        <Label
          key={`${cellKey(at)} ${value}`}
          class={valuesAt(crossed, at).includes(value) ? "candidate crossed" : "candidate"}
          at={add(point, times(offset, pitch))}
          text={value}
          size={1.1 * pitch}
          room={pitch}
        />
      );
    });
  });
  return <g>{marks}</g>;
}

export function Highlights({ scene }: { scene: Scene }) {
  const { next, wrong, causes } = highlight.value;
  const hint = advice.value?.isShown ? advice.value.hint : undefined;
  const deductions = hint ? deductionsOf(hint) : [];
  // The cells of the deductions before the last would hide those of the last.
  const focus = nudge.value?.reasoning ?? deductions.at(-1);
  return (
    <g class="highlights">
      <Causes scene={scene} cells={focus?.cells ?? causes} />
      <Suspects scene={scene} suspects={hint?.suspects ?? []} />
      <Pencilled scene={scene} deductions={deductions} except={next.entries.flatMap(({ cells }) => cells)} />
      {next.placements.map((placed) => (
        <Ghost key={placedKey(placed)} scene={scene} placed={placed} class="next" />
      ))}
      {wrong.placements.map((placed) => (
        <Ring key={placedKey(placed)} scene={scene} cells={placed.cells} class="wrong" />
      ))}
      {[...next.entries, ...wrong.entries].map((entry) => (
        <Written key={entryKey(entry)} scene={scene} entry={entry} isNew={next.entries.includes(entry)} />
      ))}
    </g>
  );
}
