// Small values in a cell: a player's pencil marks, and the candidates that a hint reads.

import type { Mark, SheetUnknown } from "puzzle-engine";
import { add, type Point, times } from "../board/geometry";
import { Label } from "../board/Label";
import type { Scene } from "../board/Picture";
import { pencilledAt } from "../state/pencil";
import { cellKey } from "../state/position";
import { form } from "../state/puzzle";
import { markAt } from "./marks";

/** Up to this many values each have their own place in the cell, as on a telephone's keys. */
const MOST_IN_PLACE = 9;

interface Props {
  at: Point;
  unit: number;
  /** `null` keeps a place empty. */
  values: (string | null)[];
  lookOf(value: string): string;
}

export function SmallValues({ at: centre, unit, values, lookOf }: Props) {
  // The clue of a room is in the top corner of a cell, so they keep below it.
  const hasCorners = form.value?.fields.some(({ site }) => site === "regions");
  const [at, side] = hasCorners ? [add(centre, [0, 0.13 * unit]), 0.6 * unit] : [centre, 0.8 * unit];
  const across = Math.max(3, Math.ceil(Math.sqrt(values.length)));
  const [pitch, rows] = [side / across, Math.ceil(values.length / across)];
  const small = (value: string | null, index: number) => {
    const right = (index % across) - (Math.min(across, values.length) - 1) / 2;
    const point = add(at, times([right, Math.floor(index / across) - (rows - 1) / 2], pitch));
    return value && <Label key={value} class={lookOf(value)} at={point} text={value} size={1.1 * pitch} room={pitch} />;
  };
  return <>{values.map(small)}</>;
}

/** `hidden` has the keys of the cells in which a hint shows candidates of its own. */
export function PencilMarks({ scene: { board, layout }, hidden }: { scene: Scene; hidden: Set<string> }) {
  const marksOf = (unknown: SheetUnknown) =>
    unknown.places.flatMap((cells) => {
      const [marks, [spot], all] = [pencilledAt(unknown, cells), layout.find(cells), unknown.values ?? []];
      if (marks.length === 0 || !spot || hidden.has(cellKey(spot.at)) || markAt(unknown, cells) !== undefined)
        return [];
      const inPlace = (mark: Mark) => (marks.includes(mark) ? String(mark) : null);
      const values = all.length <= MOST_IN_PLACE ? all.map(inPlace) : marks.map(String);
      return (
        <SmallValues key={cellKey(spot.at)} at={spot.point} unit={layout.unit} values={values} lookOf={() => "noted"} />
      );
    });
  return <g class="pencil">{board.sheet?.unknowns.filter(({ on }) => on === "cells").map(marksOf)}</g>;
}
