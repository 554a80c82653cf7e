// A control for each param, to suit its type.

import type { Param } from "puzzle-engine";
import { editClues } from "../clues/CluesView";
import { clueParams, isOutside, LONGEST_SIDE, papers } from "../clues/papers";
import { squaresOf } from "../clues/slots";
import { resizeSide } from "../clues/writing";
import { Button, FileButton } from "../shell/Button";
import { openFiles } from "../state/opening";
import { built, params, problems } from "../state/puzzle";
import { dateParam } from "../state/questions";
import { setParam, settingOf } from "../state/source";
import { showView, work } from "../state/work";
import { words } from "../words";
import { CellsControl } from "./CellsControl";
import { DateControl } from "./DateControl";
import { drafted } from "./drafts";
import { Stepper } from "./Stepper";
import { listFromPlain, plainDepth, plainText, rowsIn, valueText } from "./text";

const MOST_CELLS_TO_TAP = 400;

type Props = { param: Param };

function IntControl({ param }: Props) {
  const written = Number(settingOf(param.name) ?? param.default ?? Number.NaN);
  const read = typeof param.value === "number" ? param.value : null;
  // Clues that a person has entered must go on fitting the grid whose side this is.
  const paper = papers.value.find(
    ({ sides, layers }) => sides?.includes(param.name) && layers.some((it) => settingOf(it.param.name)),
  );
  function set(to: number) {
    if (paper && to > 0 && to <= LONGEST_SIDE) resizeSide(paper, paper.sides?.[0] === param.name ? 0 : 1, to);
    else setParam(param.name, String(to));
  }
  return <Stepper label={words().param(param)} value={Number.isInteger(written) ? written : read} onChange={set} />;
}

function BoolControl({ param }: Props) {
  const [value, set] = drafted(param.name, param.value === true, String);
  return (
    <input
      type="checkbox"
      class="switch"
      aria-label={words().param(param)}
      checked={value}
      onChange={({ currentTarget }) => set(currentTarget.checked)}
    />
  );
}

function ChoiceControl({ param }: Props) {
  const [value, set] = drafted(param.name, String(param.value ?? param.default), String);
  return (
    <select aria-label={words().param(param)} value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
      {param.choices.map((choice) => (
        <option key={choice} value={choice}>
          {words().choice(choice)}
        </option>
      ))}
    </select>
  );
}

/** Lists of numbers are typed without their brackets. The box always shows what was typed, whatever came of it. */
function TextControl({ param }: Props) {
  const { name, value } = param;
  const [depth, setting] = [plainDepth(param), settingOf(name)];
  const typed = setting === undefined ? undefined : work.value.typed[name];
  const text = typed ?? (depth && plainText(value, depth)) ?? setting ?? valueText(value) ?? param.default ?? "";
  const set = (now: string) => setParam(name, depth ? listFromPlain(now, depth) : now, now);
  const rows = Math.min(5, Math.max(text.split("\n").length, Math.ceil(text.length / 32)));
  return (
    <textarea
      rows={rows}
      spellcheck={false}
      aria-label={words().param(param)}
      value={text}
      onInput={({ currentTarget }) => set(currentTarget.value)}
    />
  );
}

function CluesControl({ param }: Props) {
  function edit() {
    editClues(param.name);
    showView("clues");
    scrollTo({ top: 0 });
  }
  return (
    <div class="row">
      <Button icon="write" onClick={edit}>
        {words().edit}
      </Button>
      {param.type === "picture" && (
        <FileButton onFiles={(files) => openFiles(files, { param: param.name })}>{words().fromFile}</FileButton>
      )}
    </div>
  );
}

/** A puzzle may not build just because a cell is off its new board, and then that board's picture stands in. */
function cellsToTap() {
  const rows = params.value.map(({ value }) => rowsIn(value)).find((found) => found !== null);
  const hasError = problems.value.some(({ severity }) => severity === "error");
  return hasError && rows ? squaresOf(rows) : built.value?.board?.cells;
}

function Control({ param }: Props) {
  const cells = param.type.startsWith("cell") ? cellsToTap() : undefined;
  if (cells && cells.length <= MOST_CELLS_TO_TAP) return <CellsControl param={param} shapes={cells} />;
  // The clues round a grid are quick to type or paste as lines, so they keep their box.
  const isTyped = papers.value.some(({ layers }) => layers.some((layer) => layer.param === param && isOutside(layer)));
  if (clueParams.value.includes(param) && !isTyped) return <CluesControl param={param} />;
  const Fitting =
    { int: IntControl, bool: BoolControl, choice: ChoiceControl, date: DateControl }[param.type] ?? TextControl;
  return <Fitting param={param} />;
}

export function ParamsCard() {
  const listed = params.value.filter((param) => param !== dateParam.value);
  if (listed.length === 0) return null;
  return (
    <section class="card params">
      <h2>{words().settings}</h2>
      {listed.map((param) => (
        <div key={`${work.value.id} ${param.name}`} class={`param ${param.type}`}>
          <div class="param-name">
            <strong>{words().param(param)}</strong>
            {settingOf(param.name) !== undefined && (
              <button type="button" class="text-button" onClick={() => setParam(param.name, null)}>
                {words().reset}
              </button>
            )}
            {param.help && <small>{words().help(param.help)}</small>}
          </div>
          <Control param={param} />
        </div>
      ))}
    </section>
  );
}
