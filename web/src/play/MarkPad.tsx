// The values that can be written in a place.

import type { At, SheetUnknown } from "../engine/protocol";
import { Button } from "../shell/Button";
import { useFieldValue } from "../shell/useFieldValue";
import { words } from "../words";
import { markAt, typedMark, write } from "./pen";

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

/** `cells` is the selected place, if there is one. */
export function MarkPad({ unknown, cells }: { unknown: SheetUnknown; cells: At[] | undefined }) {
  const now = cells && markAt(unknown, cells);
  return (
    <div class="pad">
      {unknown.values?.map((mark) => (
        <button
          key={mark}
          type="button"
          class="key"
          disabled={!cells}
          aria-pressed={mark === now}
          onClick={() => cells && write(unknown, cells, mark === now ? undefined : mark)}
        >
          {String(mark)}
        </button>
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
