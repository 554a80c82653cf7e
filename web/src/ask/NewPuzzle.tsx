// The choices for a new puzzle like this one.

import { useSignal } from "@preact/signals";
import type { PuzzleData } from "../engine/protocol";
import { Stepper } from "../params/Stepper";
import { Button } from "../shell/Button";
import { params } from "../state/puzzle";
import { generate } from "../state/questions";
import { words } from "../words";

const LEVELS = ["any", "easy", "medium", "hard"] as const;
const [SHORTEST_SIDE, LONGEST_SIDE] = [2, 30];

export function NewPuzzle({ puzzle }: { puzzle: PuzzleData }) {
  const [family, [rows, columns, layers]] = [puzzle.family, puzzle.size];
  const level = useSignal<(typeof LEVELS)[number]>("any");
  const size = useSignal<[number, number] | undefined>(undefined);
  const sides = size.value ?? [rows, columns];
  // The size of a logic puzzle comes from a picture of its clues, and that of a packing from its numbers.
  const sizing = { logic: "picture", packing: "int" }[family];
  const canBeSized = layers === 1 && params.value.some(({ type }) => type === sizing);
  const side = (axis: 0 | 1, label: string) => (
    <div class="option">
      <span>{label}</span>
      <Stepper
        label={label}
        value={sides[axis]}
        least={SHORTEST_SIDE}
        most={LONGEST_SIDE}
        onChange={(to) => {
          size.value = axis === 0 ? [to, sides[1]] : [sides[0], to];
        }}
      />
    </div>
  );
  return (
    <div class="new-puzzle">
      {family !== "linking" && (
        <div class="tabs">
          {LEVELS.map((other) => (
            <button
              key={other}
              type="button"
              aria-pressed={other === level.value}
              onClick={() => {
                level.value = other;
              }}
            >
              {words().levels[other]}
            </button>
          ))}
        </div>
      )}
      {canBeSized && side(0, words().rows)}
      {canBeSized && side(1, words().columns)}
      <Button
        primary
        onClick={() => generate({ level: level.value === "any" ? undefined : level.value, size: size.value })}
      >
        {words().make}
      </Button>
    </div>
  );
}
