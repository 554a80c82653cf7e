// The values that can be written in a place.

import type { At, Mark, SheetUnknown } from "puzzle-engine";
import { Button } from "../shell/Button";
import { useFieldValue } from "../shell/useFieldValue";
import { words } from "../words";
import { colourOfMark, markAt, symbolOf, typedMark, write } from "./marks";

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

/** `cells` is the selected place, if there is one. */
export function MarkPad({ unknown, cells }: { unknown: SheetUnknown; cells: At[] | undefined }) {
  const now = cells && markAt(unknown, cells);
  return (
    <div class="pad">
      {unknown.values?.map((mark) => (
        <Key
          key={mark}
          {...{ unknown, mark }}
          isPressed={mark === now}
          onPress={cells && (() => write(unknown, cells, mark === now ? undefined : mark))}
        />
      )) ?? <NumberField unknown={unknown} cells={cells} />}
      <Button
        icon="erase"
        label={words().erase}
        disabled={now === undefined}
        onClick={() => cells && write(unknown, cells, undefined)}
      />
    </div>
  );
}
