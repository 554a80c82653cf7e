// The numbers of a board's rows and columns, by which hints and reasons name its cells.

import type { Box } from "./geometry";
import { Label } from "./Label";
import type { Layout, Spot } from "./layout";
import type { Scene } from "./Picture";

/** In cells: what a printed board grows by, above and on its left, to have room for them. */
const ROOM = 0.34;

/** The engine names the cells of a toy by their labels if most have one of their own. */
export function hasNumbers({ board, view }: Scene): boolean {
  const labels = new Set(board.cells.map(({ label }) => label));
  return (
    board.layers === 1 && (view.svg !== null || view.squares !== null || 4 * labels.size <= 3 * board.cells.length)
  );
}

/** A tray has a margin anyway. */
export function boxWithNumbers({ view, layout: { box, unit } }: Scene): Box {
  const room = view.svg === null && !view.squares ? 0 : ROOM * unit;
  return { x: box.x - room, y: box.y - room, width: box.width + room, height: box.height + room };
}

/** The first cell of each row or column. */
function firstOfEach({ spots }: Layout, axis: 0 | 1): Spot[] {
  return [...new Map([...spots].reverse().map((spot) => [spot.at[axis], spot])).values()];
}

export function Numbers({ scene }: { scene: Scene }) {
  const [{ x, y }, { layout }] = [boxWithNumbers(scene), scene];
  const [inset, size, room] = [0.22 * layout.unit, 0.3 * layout.unit, 0.42 * layout.unit];
  // The engine names a tile as a file does, by two numbers from 0.
  const name = (letter: string, index: number) => (scene.view.squares ? `${index}` : `${letter}${index + 1}`);
  return (
    <g class="numbers">
      {firstOfEach(layout, 0).map(({ at: [row], point }) => (
        <Label key={`r${row}`} at={[x + inset, point[1]]} text={name("r", row)} size={size} room={room} />
      ))}
      {firstOfEach(layout, 1).map(({ at: [, column], point }) => (
        <Label key={`c${column}`} at={[point[0], y + inset]} text={name("c", column)} size={size} room={2 * room} />
      ))}
    </g>
  );
}
