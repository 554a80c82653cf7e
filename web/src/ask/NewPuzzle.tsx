// The choices for a new puzzle like this one.

import { type Signal, useSignal } from "@preact/signals";
import type { PuzzleData, Question } from "puzzle-engine";
import { Stepper } from "../params/Stepper";
import { Button } from "../shell/Button";
import { Switch } from "../shell/Switch";
import { form, params } from "../state/puzzle";
import { generate } from "../state/questions";
import { words } from "../words";

const LEVELS = ["any", "easy", "medium", "hard"] as const;
const SHAPES = ["same", "rectangle", "diamond", "oval", "ring", "cross"] as const;
const KINDS = Array.from({ length: 60 }, (_, index) => index + 1);
const [SHORTEST_SIDE, LONGEST_SIDE] = [2, 30];

type Dealing = Pick<Question<"generate">, "shape" | "kinds" | "walls">;

/** What is left unset stays as it is in the open puzzle. */
function DealingOptions({ dealing }: { dealing: Signal<Dealing> }) {
  const set = (change: Dealing) => {
    dealing.value = { ...dealing.value, ...change };
  };
  const { shape, kinds, walls } = dealing.value;
  return (
    <>
      <label class="option">
        <span>{words().shape}</span>
        <select
          value={shape ?? "same"}
          onChange={({ currentTarget: { value } }) => set({ shape: value === "same" ? undefined : value })}
        >
          {SHAPES.map((name) => (
            <option key={name} value={name}>
              {words().shapes[name]}
            </option>
          ))}
        </select>
      </label>
      <label class="option">
        <span>{words().kinds}</span>
        <select
          value={kinds ?? 0}
          onChange={({ currentTarget: { value } }) => set({ kinds: Number(value) || undefined })}
        >
          <option value={0}>{words().automatic}</option>
          {KINDS.map((count) => (
            <option key={count} value={count}>
              {count}
            </option>
          ))}
        </select>
      </label>
      <div class="option">
        <span>{words().walls}</span>
        <Stepper
          label={words().walls}
          value={walls ?? 0}
          least={0}
          onChange={(to) => set({ walls: to || undefined })}
        />
      </div>
    </>
  );
}

export function NewPuzzle({ puzzle }: { puzzle: PuzzleData }) {
  const [family, [rows, columns, layers]] = [puzzle.family, puzzle.size];
  const level = useSignal<(typeof LEVELS)[number]>("any");
  const size = useSignal<[number, number] | undefined>(undefined);
  const dealing = useSignal<Dealing>({});
  const isLinking = family === "linking";
  const sides = size.value ?? [rows, columns];
  // The size of a logic puzzle comes from a picture of its clues, and that of a packing from its numbers.
  const sizing = { logic: "picture", packing: "int" }[family];
  const canBeSized =
    isLinking || form.value?.resizes || (layers === 1 && params.value.some(({ type }) => type === sizing));
  const isSquare = form.value?.sides && form.value.sides[0] === form.value.sides[1];
  const isSymmetric = useSignal(false);
  const side = (axis: 0 | 1, label: string) => (
    <div class="option">
      <span>{label}</span>
      <Stepper
        label={label}
        value={sides[axis]}
        least={SHORTEST_SIDE}
        most={LONGEST_SIDE}
        onChange={(to) => {
          size.value = isSquare ? [to, to] : axis === 0 ? [to, sides[1]] : [sides[0], to];
        }}
      />
    </div>
  );
  return (
    <div class="new-puzzle">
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
      {canBeSized && side(0, words().rows)}
      {canBeSized && side(1, words().columns)}
      {form.value && <Switch label={words().symmetric} state={isSymmetric} />}
      {isLinking && <DealingOptions dealing={dealing} />}
      <Button
        primary
        onClick={() =>
          generate({
            level: level.value === "any" ? undefined : level.value,
            size: size.value,
            symmetry: isSymmetric.value ? "rotate" : undefined,
            ...(isLinking && dealing.value),
          })
        }
      >
        {words().make}
      </Button>
    </div>
  );
}
