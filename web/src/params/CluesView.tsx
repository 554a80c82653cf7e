// Entering a puzzle's clues, with the puzzle that they make beside them.

import { computed, signal } from "@preact/signals";
import { Preview } from "../editor/Preview";
import { built, params } from "../state/puzzle";
import { words } from "../words";
import { ChainEditor } from "./ChainEditor";
import { PictureEditor } from "./PictureEditor";
import { chainsOf } from "./text";

export const editedParam = signal<string | null>(null);

/** The params that are entered by tapping cells. */
export const clueParams = computed(() =>
  params.value.filter((param) => param.type === "picture" || (chainsOf(param) && built.value?.board)),
);

export function CluesView() {
  const [clues, board] = [clueParams.value, built.value?.board];
  const param = clues.find(({ name }) => name === editedParam.value) ?? clues[0];
  if (!param) return null;
  return (
    <div class="halves clues">
      <div>
        <div class="row centred">
          {clues.length > 1 &&
            clues.map((other) => (
              <button
                key={other.name}
                type="button"
                class="chip"
                aria-pressed={other.name === param.name}
                onClick={() => {
                  editedParam.value = other.name;
                }}
              >
                {words().param(other)}
              </button>
            ))}
        </div>
        {param.help && <p class="how">{words().help(param.help)}</p>}
        {param.type === "picture" ? (
          <PictureEditor key={param.name} param={param} />
        ) : (
          board && <ChainEditor key={param.name} param={param} board={board} />
        )}
      </div>
      <Preview />
    </div>
  );
}
