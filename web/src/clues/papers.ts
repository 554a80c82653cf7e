// The open puzzle's clues as they are entered. The declared ones are layers on one paper, since they share a grid.
// Each picture that is not declared has a paper of its own.

import { computed } from "@preact/signals";
import type { At, Field, Form, Param } from "puzzle-engine";
import { draftOf } from "../params/drafts";
import { chainsOf, rowsIn } from "../params/text";
import { chainOf } from "../state/chains";
import { built, form, params } from "../state/puzzle";
import { settingOf } from "../state/source";

/** `null` is a blank. */
export type Table = (string | null)[][];
export type Size = [rows: number, columns: number];

export interface Layer extends Omit<Field, "param"> {
  param: Param;
  /** If not, any label may be legal, and any two cells may make a pair. */
  isDeclared: boolean;
  chains: At[][];
}

export interface Paper extends Omit<Form, "fields"> {
  layers: Layer[];
}

export const LONGEST_SIDE = 60;
const FIRST_SIZE: Size = [5, 5];

export const holdsChains = ({ site }: Pick<Layer, "site">) => site === "links" || site === "edges" || site === "paths";
export const holdsRooms = ({ site }: Layer) => site === "rooms" || site === "cages";
export const isOutside = ({ site }: Layer) => site === "rows" || site === "columns";

/** The size of a layer's table, on a grid of this size. */
export function tableSize(site: Layer["site"], [rows, columns]: Size): Size {
  if (site === "rows") return [1, rows];
  if (site === "columns") return [1, columns];
  if (site === "vertices") return [rows + 1, columns + 1];
  return site === "points" ? [2 * rows - 1, 2 * columns - 1] : [rows, columns];
}

export const resized = (table: Table, [rows, columns]: Size): Table =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => table[row]?.[column] ?? null),
  );

/** What the editor writes for one param. The size lets a second tap build on a change of size. */
export interface Draft {
  labels: Table;
  size: Size;
}

function layerOf(param: Param, field: Omit<Field, "param">, size: Size, isDeclared: boolean): Layer {
  const labels = holdsChains(field) ? null : (draftOf<Draft>(param.name)?.labels ?? field.labels);
  const chains = holdsChains(field) ? (draftOf<At[][]>(param.name) ?? chainsOf(param) ?? []) : [];
  return { ...field, param, isDeclared, chains, labels: labels && resized(labels, tableSize(field.site, size)) };
}

const undeclared = (site: Layer["site"], labels: Table | null = null) => ({
  site,
  labels,
  rooms: null,
  keys: [],
  legal: null,
  has_lists: false,
  strays: [],
});

/** The declared clues, and any other lists of cells. */
function sharedPaper(): Paper[] {
  const board = built.value?.board;
  const { fields, ...grid } = form.value ?? {
    fields: [],
    size: [board?.rows ?? 0, board?.columns ?? 0] satisfies Size,
    resizes: false,
    sides: null,
    boxes: [],
  };
  // A change of size writes every layer, and holds from then on, although the engine has yet to read it.
  const [first, ...others] = fields.filter((it) => !holdsChains(it)).map((it) => draftOf<Draft>(it.param)?.size);
  const size = grid.resizes && first && others.every((other) => `${other}` === `${first}`) ? first : grid.size;
  const layers = params.value.flatMap((param) => {
    const field = fields.find((it) => it.param === param.name);
    if (field) return [layerOf(param, field, size, true)];
    if (!board || !chainsOf(param)) return [];
    return [layerOf(param, undeclared(chainOf(param.name) === "pair" ? "links" : "paths"), size, false)];
  });
  const boxes = `${size}` === `${grid.size}` ? grid.boxes : [];
  return layers.length > 0 ? [{ ...grid, size, boxes, layers }] : [];
}

/** A picture that has no clues yet is as large as the board. */
function ownPaper(param: Param): Paper {
  const board = built.value?.board;
  const isUnset = param.default === null && settingOf(param.name) === undefined;
  const read = rowsIn(param.value)?.map((row) => row.map((label) => (label === "" ? "#" : label)));
  const labels = read ?? (isUnset ? resized([], FIRST_SIZE) : null);
  const own: Size = [labels?.length ?? 0, labels?.[0]?.length ?? 0];
  const isTooSmall = board?.layers === 1 && board.rows > own[0] && labels?.flat().every((label) => label === null);
  const size = draftOf<Draft>(param.name)?.size ?? (isTooSmall ? [board.rows, board.columns] : own);
  const boxes = board?.rows === size[0] ? ((board.tray ?? board.sheet)?.areas ?? []) : [];
  const layers = [layerOf(param, undeclared("cells", labels), size, false)];
  return { size, resizes: labels !== null, sides: null, boxes, layers };
}

export const papers = computed((): Paper[] => {
  const isDeclared = ({ name }: Param) => form.value?.fields.some((field) => field.param === name);
  const pictures = params.value.filter((param) => param.type === "picture" && !isDeclared(param));
  return form.value ? [...sharedPaper(), ...pictures.map(ownPaper)] : [...pictures.map(ownPaper), ...sharedPaper()];
});

/** The lists of pictures, such as the pieces of a toy. */
export const shapeLists = computed(() =>
  params.value.filter(({ type, default: fallback }) => type === "list" && /^\[\s*\{/.test(fallback ?? "")),
);

/** The params that the Clues view edits. */
export const clueParams = computed(() => [
  ...papers.value.flatMap(({ layers }) => layers.map(({ param }) => param)),
  ...shapeLists.value,
]);
