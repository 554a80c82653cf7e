// A picture param as a grid: pick a label, and tap or drag it onto cells.

import { useRef } from "preact/hooks";
import type { Board, Shape } from "puzzle-engine";
import { paletteColour, shade } from "../board/colours";
import { boxAround, distance, least, type Point, silhouette } from "../board/geometry";
import { Label } from "../board/Label";
import { spotOf } from "../board/layout";
import { Surface, type Touches } from "../board/Surface";
import { cellKey } from "../state/position";
import { words } from "../words";
import type { Rows } from "./text";

export type Brush = Rows[number][number];

/** Keys that are typed within this time make one label. */
const TYPING_MS = 900;

/** However slowly it is typed, a sign goes with the number before it, as in 12+ or 2>, and so does a sum after a `\`. */
const continues = (label: string, key: string) =>
  label.endsWith("\\") || (/\d$/.test(label) && /[^\p{L}\d?#]|[xXv]/u.test(key));

interface Props {
  rows: Rows;
  brush: Brush;
  /** It lends its cells' shapes, if it has the same size. */
  board: Board | null | undefined;
  /** The row and column of a clue that the engine refuses. */
  fault: [number, number] | undefined;
  onChange(rows: Rows): void;
}

export function squaresOf(rows: Rows): Shape[] {
  const square = (label: Brush, y: number, x: number): Shape => ({
    at: [y, x, 0],
    label,
    outline: [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ],
    centre: [x + 0.5, y + 0.5, 0],
  });
  return rows.flatMap((labels, row) => labels.map((label, column) => square(label, row, column)));
}

function spotsOf(rows: Rows, board: Props["board"]) {
  const isWhole = board?.rows === rows.length && board.cells.length === rows.flat().length && board.layers === 1;
  const shapes = new Map(isWhole ? board.cells.map(({ at, outline }) => [cellKey(at), outline]) : []);
  return squaresOf(rows).map((square) =>
    spotOf({ ...square, outline: shapes.get(cellKey(square.at)) ?? square.outline }),
  );
}

export function ClueGrid({ rows, brush, board, fault, onChange }: Props) {
  const spots = spotsOf(rows, board);
  const latest = useRef(rows);
  latest.current = rows;
  const ink = useRef<Brush | undefined>(undefined);
  const typed = useRef({ text: "", at: 0, cursor: "" });
  const spotAt = (point: Point) => least(spots, (spot) => distance(spot.point, point));

  function paint(point: Point, label: Brush) {
    const [row = 0, column = 0] = spotAt(point)?.at ?? [];
    if (latest.current[row]?.[column] === label) return;
    latest.current = latest.current.with(row, latest.current[row]?.with(column, label) ?? []);
    onChange(latest.current);
  }

  function onKey(key: string, cursor: Point) {
    const erases = ["Backspace", "Delete", "."].includes(key);
    if (!erases && [...key].length > 1) return false;
    const { text, at, cursor: before } = typed.current;
    const isSameLabel =
      text !== "" && before === cursor.join() && (Date.now() - at < TYPING_MS || continues(text, key));
    const label = erases || key === "#" ? "" : isSameLabel ? text + key : key;
    typed.current = { text: label, at: Date.now(), cursor: cursor.join() };
    paint(cursor, erases ? null : label);
    return true;
  }

  const touches: Touches = {
    targets: spots.map(({ point }) => point),
    drags: true,
    onKey,
    describe: (point) => words().cell(spotAt(point)?.at ?? [0, 0, 0], spotAt(point)?.label ?? null),
    onDown(point, isSecondary) {
      typed.current.text = "";
      ink.current = isSecondary || spotAt(point)?.label === brush ? null : brush;
      paint(point, ink.current);
    },
    onMove(point, isDown) {
      if (point && isDown && ink.current !== undefined) paint(point, ink.current);
    },
  };
  // Where nearly every cell has a label, they name regions or tiles, which colours help to tell apart.
  const isTinted = rows.flat().filter(Boolean).length > 0.8 * spots.length;
  const areas =
    (board?.tray ?? board?.sheet)?.areas.map((area) =>
      spots.filter(({ at }) => area.some((it) => cellKey(it) === cellKey(at))),
    ) ?? [];
  const faulty = spots.find(({ at }) => at[0] === fault?.[0] && at[1] === fault[1]);
  const labels = [...new Set(rows.flat())].sort();
  return (
    <Surface
      box={boxAround(
        spots.flatMap(({ outline }) => outline),
        0.1,
      )}
      unit={1}
      label={words().modes.clues}
      touches={touches}
    >
      {spots.map(({ at, outline, point, label }) => (
        <g key={cellKey(at)} class={label === "" ? "slot wall" : label && isTinted ? "slot tinted" : "slot"}>
          <path
            d={silhouette([outline], 0.03, 0.1)}
            style={label && isTinted ? { fill: shade(paletteColour(labels.indexOf(label)), 0.4) } : undefined}
          />
          <Label at={point} text={label ?? ""} size={0.5} class="strong" />
        </g>
      ))}
      <path
        class="areas"
        d={areas
          .map((area) =>
            silhouette(
              area.map(({ outline }) => outline),
              0,
              0.04,
            ),
          )
          .join("")}
      />
      {faulty && <path class="fault" d={silhouette([faulty.outline], 0.05, 0.1)} />}
    </Surface>
  );
}
