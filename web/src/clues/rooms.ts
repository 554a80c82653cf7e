// Rooms and cages. A drag from a free cell makes a new one, and a drag from inside one extends it.

import { useRef } from "preact/hooks";
import { distance, least, type Point, sharedSide } from "../board/geometry";
import type { Spot } from "../board/layout";
import { words } from "../words";
import type { Table } from "./papers";
import { roomsOf } from "./slots";
import type { Subject, Tool } from "./tool";
import { latest, relabel } from "./writing";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** A drag must come this near to a cell's middle, so that one that clips a corner does not take the cell. */
const REACH = 0.46;

function unusedLabel(used: (string | null)[]): string {
  let number = 1;
  while (used.includes(String(number))) number++;
  return LETTERS.find((letter) => !used.includes(letter)) ?? String(number);
}

/** The cells that can be reached from the first. */
function firstPart(cells: Spot[]): Set<Spot> {
  const part = new Set(cells.slice(0, 1));
  for (const { outline } of part) {
    for (const other of cells) if (sharedSide(outline, other.outline).length > 1) part.add(other);
  }
  return part;
}

/** A room that has been cut in two becomes two rooms. */
function splitRooms({ paper, layer, spots }: Subject) {
  const now = latest(layer);
  const labels: Table = now?.labels?.map((row) => [...row]) ?? [];
  const waiting = now ? [...roomsOf(now, spots).values()] : [];
  for (const cells of waiting) {
    const part = firstPart(cells);
    const rest = cells.filter((cell) => !part.has(cell));
    if (rest.length === 0) continue;
    const label = unusedLabel(labels.flat());
    for (const { at } of rest) labels[at[0]]?.splice(at[1], 1, label);
    waiting.push(rest);
  }
  relabel(paper, layer, (_, row, column) => labels[row]?.[column] ?? null);
}

/** Points along a stroke, so that a quick finger skips no cell. */
export function along(from: Point, to: Point): Point[] {
  const steps = Math.ceil(distance(from, to) / 0.2) || 1;
  const between = (axis: 0 | 1, step: number) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
  return Array.from({ length: steps }, (_, step) => [between(0, step + 1), between(1, step + 1)]);
}

export function useRoomTool(subject: Subject): Tool {
  const { paper, layer, spots } = subject;
  const stroke = useRef<{ first: Spot; last: Point; label: string; takesOut: boolean } | null>(null);
  const spotAt = (point: Point) => least(spots, (spot) => distance(spot.point, point));
  const labelAt = (spot: Spot | undefined) => (spot && latest(layer)?.labels?.[spot.at[0]]?.[spot.at[1]]) ?? null;
  const put = ({ at }: Spot, label: string | null) =>
    relabel(paper, layer, (old, row, column) => (row === at[0] && column === at[1] ? label : old));

  return {
    how: words().howToDrawRooms,
    touches: {
      targets: spots.map(({ point }) => point),
      drags: true,
      describe: (point) => words().cell(spotAt(point)?.at ?? [0, 0, 0], labelAt(spotAt(point))),
      onDown(point) {
        const first = spotAt(point);
        if (!first) return;
        const label = labelAt(first) ?? unusedLabel(layer.labels?.flat() ?? []);
        stroke.current = { first, last: point, label, takesOut: labelAt(first) !== null };
        put(first, label);
      },
      onMove(point, isDown) {
        const now = stroke.current;
        if (!point || !isDown || !now) return;
        for (const passed of along(now.last, point)) {
          const spot = spotAt(passed);
          if (!spot || `${spot.at}` === `${now.first.at}` || distance(spot.point, passed) > REACH) continue;
          now.takesOut = false;
          put(spot, now.label);
        }
        now.last = point;
      },
      onUp() {
        if (stroke.current?.takesOut) put(stroke.current.first, null);
        stroke.current = null;
        if (layer.site === "rooms") splitRooms(subject);
      },
      onKey(key, cursor) {
        const [spot, erases] = [spotAt(cursor), ["Backspace", "Delete", "."].includes(key)];
        if (!spot || !(erases || /^[\p{L}1-9]$/u.test(key))) return false;
        put(spot, erases ? null : key);
        return true;
      },
    },
  };
}
