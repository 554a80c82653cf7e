// Entering a puzzle's clues, with the puzzle that they make beside them.

import { signal } from "@preact/signals";
import { Preview } from "../editor/Preview";
import { Stepper } from "../params/Stepper";
import { Button } from "../shell/Button";
import { words } from "../words";
import { AsText } from "./AsText";
import { tapped } from "./keypad";
import { PaperEditor, toolFor } from "./PaperEditor";
import { clueParams, holdsChains, LONGEST_SIDE, type Paper, papers, shapeLists } from "./papers";
import { ShapesEditor } from "./ShapesEditor";
import { Status } from "./Status";
import { clearLayer, resizeSide, startBlank } from "./writing";

const editedParam = signal<string | null>(null);

export function editClues(name: string | null) {
  [editedParam.value, tapped.value] = [name, null];
}

function Sizes({ paper }: { paper: Paper }) {
  const isSquare = paper.sides !== null && paper.sides[0] === paper.sides[1];
  const labels = isSquare ? [words().size] : [words().rows, words().columns];
  return (
    <>
      {labels.map((label, axis) => (
        <div key={label} class="size">
          <span>{label}</span>
          <Stepper
            label={label}
            value={paper.size[axis] ?? null}
            least={1}
            most={LONGEST_SIDE}
            onChange={(to) => resizeSide(paper, axis === 0 ? 0 : 1, to)}
          />
        </div>
      ))}
    </>
  );
}

export function CluesView() {
  const clues = clueParams.value;
  const param = clues.find(({ name }) => name === editedParam.value) ?? clues[0];
  if (!param) return <Status />;
  const paper = papers.value.find(({ layers }) => layers.some((layer) => layer.param === param));
  const layer = paper?.layers.find((other) => other.param === param);
  const useTool = layer && toolFor(layer);
  const isTapped = !layer || holdsChains(layer) || layer.labels !== null;
  return (
    <div class="halves clues">
      <div class="row sizes">
        {shapeLists.value.length === 0 && (
          <Button icon="plus" onClick={startBlank}>
            {words().enterNew}
          </Button>
        )}
        {paper && layer && (
          <Button icon="clear" onClick={() => clearLayer(paper, layer)}>
            {words().clear}
          </Button>
        )}
        {paper?.resizes && <Sizes paper={paper} />}
      </div>
      <div class="entry">
        <div class="desk">
          {clues.length > 1 && (
            <div class="row chips">
              {clues.map((other) => (
                <button
                  key={other.name}
                  type="button"
                  class="chip"
                  aria-pressed={other === param}
                  onClick={() => editClues(other.name)}
                >
                  {words().param(other)}
                </button>
              ))}
            </div>
          )}
          {paper && layer && useTool ? (
            <PaperEditor
              key={`${param.name} ${useTool.name}`}
              {...{ paper, layer, useTool }}
              pick={(other) => editClues(other.param.name)}
            />
          ) : (
            <ShapesEditor key={param.name} param={param} />
          )}
          <Status />
        </div>
        {param.help && <p class="how">{words().help(param.help)}</p>}
        <AsText param={param} open={!isTapped} />
      </div>
      <Preview />
    </div>
  );
}
