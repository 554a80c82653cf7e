// The values that can be written in a place.

import type { At, Mark, SheetUnknown } from "puzzle-engine";
import { Button } from "../shell/Button";
import { useFieldValue } from "../shell/useFieldValue";
import { fillInPencil, pencilledAt } from "../state/pencil";
import { words } from "../words";
import { colourOfMark, markAt, symbolOf, typedMark, write } from "./marks";
import type { Pen } from "./pen";

export function NumberField({ unknown, cells }: { unknown: SheetUnknown; cells: At[] | undefined }) {
  const field = useFieldValue(String((cells && markAt(unknown, cells)) ?? ""), String(cells));
  return (
    <input
      ref={field}
      type="number"
      aria-label={words().unknown(unknown.name)}
      disabled={!cells}
      onChange={({ currentTarget }) => cells && write(unknown, cells, typedMark(unknown, currentTarget.value))}
    />
  );
}

interface KeyProps {
  unknown: SheetUnknown;
  mark: Mark;
  isPressed: boolean;
  /** Without it, the key is disabled. */
  onPress: (() => void) | undefined;
}

function Key({ unknown, mark, isPressed, onPress }: KeyProps) {
  const colour = colourOfMark(unknown, mark);
  return (
    <button
      type="button"
      class="key"
      disabled={!onPress}
      aria-label={colour && String(mark)}
      aria-pressed={isPressed}
      onClick={onPress}
    >
      {colour ? <span class="swatch" style={{ background: colour }} /> : symbolOf(unknown, mark)}
    </button>
  );
}

export function BrushPad({ unknown, brush, pick }: { unknown: SheetUnknown; brush: Mark; pick(mark: Mark): void }) {
  const blankLast = unknown.values?.toSorted((a, b) => Number(a === unknown.blank) - Number(b === unknown.blank));
  return (
    <div class="pad">
      {blankLast?.map((mark) => (
        <Key key={mark} {...{ unknown, mark }} isPressed={mark === brush} onPress={() => pick(mark)} />
      ))}
    </div>
  );
}

export function MarkPad({ pen: { unknown, selected, isPencil, enter } }: { pen: Pen }) {
  const now = selected && markAt(unknown, selected.cells);
  const noted = selected ? pencilledAt(unknown, selected.cells) : [];
  const isNoting = isPencil?.value === true;
  return (
    <div class={isNoting ? "pad noting" : "pad"}>
      {unknown.values?.map((mark) => (
        <Key
          key={mark}
          {...{ unknown, mark }}
          isPressed={isNoting ? noted.includes(mark) : mark === now}
          onPress={selected && (() => enter(selected, mark === now && !isNoting ? undefined : mark))}
        />
      )) ?? <NumberField unknown={unknown} cells={selected?.cells} />}
      <Button
        icon="erase"
        label={words().erase}
        disabled={now === undefined && noted.length === 0}
        onClick={() => selected && enter(selected, undefined)}
      />
      {isPencil && (
        <>
          <Button
            icon="write"
            label={words().pencil}
            pressed={isNoting}
            onClick={() => {
              isPencil.value = !isNoting;
            }}
          />
          <Button icon="pencil" label={words().fillInPencil} onClick={fillInPencil} />
        </>
      )}
    </div>
  );
}
