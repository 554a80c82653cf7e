// The unknowns that have one value each, as in a puzzle of who lives where.

import type { Board, Entry, Position, SheetUnknown } from "puzzle-engine";
import { highlight } from "../state/advice";
import { words } from "../words";
import { NumberField } from "./MarkPad";
import { markAt, typedMark, write } from "./marks";

/** All its unknowns are single, so the engine's picture would only repeat them. */
export const hasNoGrid = ({ sheet, tray }: Board) => !tray && sheet?.outlines.length === 0;

function Choices({ unknown }: { unknown: SheetUnknown }) {
  return (
    <select
      aria-label={words().unknown(unknown.name)}
      value={String(markAt(unknown, []) ?? "")}
      onChange={({ currentTarget }) => write(unknown, [], typedMark(unknown, currentTarget.value))}
    >
      <option value="" />
      {unknown.values?.map((value) => (
        <option key={value}>{String(value)}</option>
      ))}
    </select>
  );
}

export function Singles({ unknowns }: { unknowns: SheetUnknown[] }) {
  const lookOf = ({ name }: SheetUnknown) =>
    (["next", "wrong"] as const).find((look) => highlight.value[look].entries.some(({ unknown }) => unknown === name));
  return (
    <div class="singles">
      {unknowns.map((unknown) => (
        <div key={unknown.name} class={lookOf(unknown)}>
          <span>{words().unknown(unknown.name)}</span>
          {unknown.values ? <Choices unknown={unknown} /> : <NumberField unknown={unknown} cells={[]} />}
        </div>
      ))}
    </div>
  );
}

export function SolvedSingles({ position }: { position: Position }) {
  const single = ({ unknown, value }: Entry) => (
    <div key={unknown}>
      <span>{words().unknown(unknown)}</span>
      <output>{String(value)}</output>
    </div>
  );
  return <div class="singles">{position.entries.map(single)}</div>;
}
