// Changes to the clues on a paper, written to the document as the command line takes them.

import type { At } from "puzzle-engine";
import { setDraft } from "../params/drafts";
import { chainsText, linesText, pictureText } from "../params/text";
import { titleOf, uniqueTitle } from "../shell/about";
import { asOneStep } from "../state/edits";
import { leaveBehind } from "../state/position";
import { built } from "../state/puzzle";
import { contents, setParam } from "../state/source";
import { openContents, work } from "../state/work";
import {
  type Draft,
  holdsChains,
  isOutside,
  type Layer,
  type Paper,
  papers,
  resized,
  type Size,
  type Table,
  tableSize,
} from "./papers";

export const textOfLabels = (layer: Layer, labels: Table) =>
  isOutside(layer) ? linesText(labels[0] ?? [], layer.has_lists) : pictureText(labels);

/** A finger may change several cells before the view is drawn again, so each change starts from the document. */
export function latest({ param }: Layer): Layer | undefined {
  return papers.value.flatMap(({ layers }) => layers).find((layer) => layer.param.name === param.name);
}

export function setLabels(layer: Layer, labels: Table, size: Size) {
  setDraft(layer.param.name, { labels, size } satisfies Draft, textOfLabels(layer, labels));
}

/** `change` gives the label that each place is to have. */
export function relabel(
  { size }: Paper,
  layer: Layer,
  change: (label: string | null, row: number, column: number) => string | null,
) {
  const before = latest(layer)?.labels;
  const after = before?.map((labels, row) => labels.map((label, column) => change(label, row, column)));
  if (after && JSON.stringify(after) !== JSON.stringify(before)) setLabels(layer, after, size);
}

export const setChains = ({ param }: Layer, chains: At[][]) => setDraft(param.name, chains, chainsText(chains));

export const isOnGrid = ([row, column]: At, [rows, columns]: Size) =>
  row >= 0 && row < rows && column >= 0 && column < columns;

/** All the layers keep what still lies on the grid. */
export function resize({ layers, sides }: Paper, size: Size) {
  asOneStep(() => {
    for (const [axis, name] of sides?.entries() ?? []) setParam(name, String(size[axis]));
    for (const layer of layers) {
      const stays = (cells: At[]) => cells.filter((at) => !isOnGrid(at, size)).length <= Number(layer.site === "edges");
      if (layer.labels) setLabels(layer, resized(layer.labels, tableSize(layer.site, size)), size);
      else if (!layer.chains.every(stays)) setChains(layer, layer.chains.filter(stays));
    }
  });
}

/** Where one param is both sides, the grid stays square. */
export function resizeSide(paper: Paper, axis: 0 | 1, length: number) {
  const isSquare = paper.sides !== null && paper.sides[0] === paper.sides[1];
  resize(paper, isSquare ? [length, length] : (paper.size.with(axis, length) as Size));
}

const blankLabels = ({ site }: Layer, { size }: Paper) => resized([], tableSize(site, size));

export function clearLayer(paper: Paper, layer: Layer) {
  asOneStep(() => {
    if (holdsChains(layer)) setChains(layer, []);
    else setLabels(layer, blankLabels(layer, paper), paper.size);
    leaveBehind();
  });
}

/** Opens a puzzle of the same genre and size with no clues, among the person's own. The open one stays as it is. */
export function startBlank() {
  const params = { ...contents.peek().params };
  for (const paper of papers.peek().filter(({ size }) => size[0] > 0)) {
    for (const layer of paper.layers) {
      const isEmptyAlready = holdsChains(layer) && layer.chains.length === 0;
      if (isEmptyAlready) continue;
      params[layer.param.name] = holdsChains(layer) ? "[]" : textOfLabels(layer, blankLabels(layer, paper));
    }
  }
  const title = uniqueTitle(titleOf({ ...work.peek(), title: null }, built.peek()?.puzzle.title));
  openContents({ ...contents.peek(), text: work.peek().text, params, title }, "clues");
}
