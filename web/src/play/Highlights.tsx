// What a hint points at, over a board of pieces or a worksheet.

import type { At, Candidates, Entry, Link, Placed, Reasoning } from "puzzle-engine";
import { colourOf } from "../board/colours";
import { add, direction, middle, type Point, polygon, polyline, silhouette, times } from "../board/geometry";
import { Label } from "../board/Label";
import { mostCentral } from "../board/layout";
import type { Scene } from "../board/Picture";
import { PieceShape } from "../board/PieceShape";
import { advice, highlight } from "../state/advice";
import { breaches } from "../state/breaches";
import { cellKey, cellsKey, entryKey, placedKey } from "../state/position";
import { colourOfMark, symbolOf } from "./marks";
import { PencilMarks, SmallValues } from "./Pencil";
import { endsOf, isCross, isLine } from "./places";
import { deductionsOf, frame, nudge } from "./stages";

export function Ring({ scene: { board, layout }, cells, class: look }: { scene: Scene; cells: At[]; class: string }) {
  const outlines = layout.find(cells).map(({ outline }) => outline);
  const path = silhouette(outlines, 0.05 * layout.unit, (board.balls ? 0.5 : 0.16) * layout.unit);
  // On a board of pieces the ring may lie on its own colour, so it has a white edge.
  return (
    <>
      {(board.tray || board.course) && <path class="halo" d={path} stroke-width={0.17 * layout.unit} />}
      <path class={`ring ${look}`} d={path} stroke-width={0.08 * layout.unit} />
    </>
  );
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

/** The candidates that some deductions read, by the keys of their cells, and which of them they cross out. */
function candidatesOf(deductions: Reasoning[]) {
  const byCell = (some: Candidates[]) => {
    const cells = new Map<string, string[]>();
    for (const { at, values } of some)
      cells.set(cellKey(at), [...new Set([...(cells.get(cellKey(at)) ?? []), ...values])]);
    return cells;
  };
  const crossed = deductions.flatMap(({ crossed_out }) => crossed_out);
  return { all: byCell([...deductions.flatMap(({ candidates }) => candidates), ...crossed]), crossed: byCell(crossed) };
}

/** The player's pencil marks, and in their place the candidates of a hint. */
function Pencilled({ scene, deductions, except }: { scene: Scene; deductions: Reasoning[]; except: At[] }) {
  const [{ all, crossed }, taken] = [candidatesOf(deductions), except.map(cellKey)];
  const spots = scene.layout.spots.filter(({ at }) => all.has(cellKey(at)) && !taken.includes(cellKey(at)));
  return (
    <>
      <PencilMarks scene={scene} hidden={new Set([...all.keys(), ...taken])} />
      {spots.map(({ at, point }) => (
        <SmallValues
          key={cellKey(at)}
          at={point}
          unit={scene.layout.unit}
          values={all.get(cellKey(at))?.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true })) ?? []}
          lookOf={(value) => (crossed.get(cellKey(at))?.includes(value) ? "candidate crossed" : "candidate")}
        />
      ))}
    </>
  );
}

/** The links of a chain so far, each with its number in the colour of its part. */
function Links({ scene, links }: { scene: Scene; links: Link[] }) {
  const { unit } = scene.layout;
  const badge = ({ cells, role }: Link, index: number) => {
    const spots = scene.layout.find(cells);
    // One or two cells have a middle that is on them: a cell, or the line between two.
    const centre = spots.length <= 2 ? middle(spots.map(({ point }) => point)) : mostCentral(spots)?.point;
    if (!centre || spots.length === 0) return null;
    const at = add(centre, times([-1, -1], spots.length === 2 ? 0 : 0.27 * unit));
    return (
      <g key={index} class={`link-number ${role}`}>
        <circle cx={at[0]} cy={at[1]} r={0.21 * unit} />
        <Label at={at} text={String(index + 1)} size={0.3 * unit} room={0.34 * unit} />
      </g>
    );
  };
  return <>{links.map(badge)}</>;
}

function Breaches({ scene: { layout } }: { scene: Scene }) {
  const few = breaches.value.filter(({ cells }) => cells.length < layout.spots.length || cells.length <= 2);
  const spots = new Set(layout.find(few.flatMap(({ cells }) => cells)));
  return (
    <>
      {[...spots].map(({ at, outline }) => (
        <path key={cellKey(at)} class="breach" d={polygon(outline)} />
      ))}
    </>
  );
}

export function Highlights({ scene }: { scene: Scene }) {
  const { next, wrong, causes } = highlight.value;
  const hint = advice.value?.isShown ? advice.value.hint : undefined;
  const deductions = hint ? deductionsOf(hint) : [];
  // The cells of the deductions before the last would hide those of the last.
  const focus = nudge.value?.reasoning ?? deductions.at(-1);
  const shown = frame.value;
  if (shown) {
    return (
      <g class="highlights">
        <Causes scene={scene} cells={shown.cells} />
        <Pencilled scene={scene} deductions={shown.isConclusion ? [shown.deduction] : []} except={[]} />
        <Links scene={scene} links={shown.links} />
      </g>
    );
  }
  // A piece that is offered would cover the colour of the cell that calls for it, so that cell gets a dot as well.
  const covered = new Set(next.placements.flatMap(({ cells }) => cells.map(cellKey)));
  const dotted = scene.layout.find(causes.filter((at) => covered.has(cellKey(at))));
  return (
    <g class="highlights">
      <Breaches scene={scene} />
      <Causes scene={scene} cells={focus?.cells ?? causes} />
      <Suspects scene={scene} suspects={hint?.suspects ?? []} />
      <Pencilled scene={scene} deductions={deductions} except={next.entries.flatMap(({ cells }) => cells)} />
      {next.placements.map((placed) => (
        <Ghost key={placedKey(placed)} scene={scene} placed={placed} class="next" />
      ))}
      {dotted.length < covered.size &&
        dotted.map(({ at, point }) => (
          <circle key={cellKey(at)} class="cause-dot" cx={point[0]} cy={point[1]} r={0.17 * scene.layout.unit} />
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
