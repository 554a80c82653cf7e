// Entering a picture param: its labels, its size, or its text.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Board, Param } from "puzzle-engine";
import { Button } from "../shell/Button";
import { asOneStep } from "../state/edits";
import { leaveBehind } from "../state/position";
import { built, problems } from "../state/puzzle";
import { settingOf } from "../state/source";
import { words } from "../words";
import { AsText } from "./AsText";
import { type Brush, ClueGrid } from "./ClueGrid";
import { Stepper } from "./Stepper";
import { cellAtPlace, pictureText, type Rows, rowsIn } from "./text";
import { useDraft } from "./useDraft";

const [FIRST_SIDE, LONGEST_SIDE, MOST_BRUSHES] = [5, 60, 40];

const resized = (rows: Rows, height: number, width: number): Rows =>
  Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? null));

/** A picture that has no clues yet is as large as the board. Null if it cannot be tapped. */
function rowsOf({ name, value, default: fallback }: Param, board: Board | null | undefined): Rows | null {
  const isSet = settingOf(name) !== undefined;
  const rows = rowsIn(value);
  if (!rows) return fallback === null && !isSet ? resized([], FIRST_SIDE, FIRST_SIDE) : null;
  const isBlank = rows.flat().every((label) => label === null);
  return isBlank && board?.layers === 1 && board.rows > rows.length ? resized([], board.rows, board.columns) : rows;
}

/** The labels that it has had, and the other digits if there are any. */
function brushesFor(seen: Set<Brush>, help: string): Brush[] {
  const labels = [...seen].filter((label) => label !== null);
  const hasDigits = labels.length === 0 || labels.some((label) => /^\d$/.test(label));
  const all = new Set([
    ...labels,
    ...(hasDigits ? "0123456789" : []),
    ...(help.includes("?") ? "?" : []),
    ...(help.includes("#") ? [""] : []),
  ]);
  return [...all].sort((a, b) => a.localeCompare(b, "en", { numeric: true })).slice(0, MOST_BRUSHES);
}

/** The cell that an error points at, if the param's text is the one that this editor writes for these rows. */
function faultIn(name: string, rows: Rows) {
  const error = problems.value.find(({ severity }) => severity === "error");
  const [place, text] = [error?.locations.find(({ file }) => file === name), pictureText(rows)];
  return place && text === settingOf(name) ? cellAtPlace(text, place.start) : undefined;
}

export function PictureEditor({ param }: { param: Param }) {
  const { name } = param;
  const read = rowsOf(param, built.value?.board);
  const [rows, setRows] = useDraft(name, read, (changed) => pictureText(changed ?? []));
  const seen = useRef(new Set<Brush>()).current;
  for (const label of rows?.flat() ?? []) seen.add(label);
  const brushes = brushesFor(seen, param.help ?? "");
  const picked = useSignal<Brush | undefined>(undefined);
  const brush = picked.value === undefined ? (brushes.find((label) => seen.has(label)) ?? "1") : picked.value;
  const pick = (label: Brush) => {
    picked.value = label;
  };
  const [height, width] = [rows?.length ?? 0, rows?.[0]?.length ?? 0];
  const clear = () =>
    asOneStep(() => {
      setRows(resized([], height, width));
      leaveBehind();
    });
  return (
    <div class="tools">
      {rows && (
        <>
          <div class="pad">
            {brushes.map((label) => (
              <button key={label} type="button" class="key" aria-pressed={label === brush} onClick={() => pick(label)}>
                {label || "■"}
              </button>
            ))}
            <Button icon="erase" label={words().erase} pressed={brush === null} onClick={() => pick(null)} />
            <input
              class="other"
              aria-label={words().otherLabel}
              placeholder={words().otherLabel}
              onInput={({ currentTarget }) => pick(currentTarget.value.trim() || null)}
            />
          </div>
          <ClueGrid
            fault={faultIn(name, rows)}
            rows={rows}
            brush={brush}
            board={built.value?.board}
            onChange={setRows}
          />
          <p class="how">{words().howToEnter}</p>
          <div class="row centred sizes">
            <span>{words().rows}</span>
            <Stepper
              label={words().rows}
              value={height}
              least={1}
              most={LONGEST_SIDE}
              onChange={(to) => setRows(resized(rows, to, width))}
            />
            <span>{words().columns}</span>
            <Stepper
              label={words().columns}
              value={width}
              least={1}
              most={LONGEST_SIDE}
              onChange={(to) => setRows(resized(rows, height, to))}
            />
            <Button icon="clear" onClick={clear}>
              {words().clear}
            </Button>
          </div>
        </>
      )}
      <AsText param={param} open={!rows} />
    </div>
  );
}
