// Entering a list of lists of cells, such as signs, dots or thermometers.

import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { At, Board, Param } from "puzzle-engine";
import { distance, least, type Point, polyline, shortened, silhouette } from "../board/geometry";
import { type Layout, layOut } from "../board/layout";
import { Surface, type Touches } from "../board/Surface";
import { Button } from "../shell/Button";
import { chainOf } from "../state/chains";
import { cellKey, cellsKey } from "../state/position";
import { words } from "../words";
import { AsText } from "./AsText";
import { chainsOf, chainsText } from "./text";
import { useDraft } from "./useDraft";

/** A drag must come this near to a cell's middle, so that it can cut a corner. */
const REACH = 0.4;

/** It has a dot at its first cell. Its ends stop short, so that chains that meet can be told apart. */
function Chain({ layout, cells, class: look }: { layout: Layout; cells: At[]; class: string }) {
  const middles = layout.find(cells).map(({ point }) => point);
  const points = shortened(middles, 0.22);
  return (
    <g class={`chain ${look}`}>
      <path d={polyline(points)} />
      <circle cx={points[0]?.[0]} cy={points[0]?.[1]} r="0.13" />
    </g>
  );
}

export function ChainEditor({ param, board }: { param: Param; board: Board }) {
  const layout = useMemo(() => layOut(board.cells, 1.4), [board]);
  const [chains, setChains] = useDraft(param.name, chainsOf(param) ?? [], chainsText);
  const begun = useSignal<At[]>([]);
  const beforePress = useRef<At[]>([]);
  const isPair = chainOf(param.name) === "pair";
  const spotAt = (point: Point) => least(layout.spots, (spot) => distance(spot.point, point));
  const isKnown = (cells: At[]) => chains.some((chain) => cellsKey(chain) === cellsKey(cells));

  /** A chain replaces the same one the other way round. */
  function toggle(cells: At[]) {
    const others = chains.filter((chain) => ![cells, cells.toReversed()].map(cellsKey).includes(cellsKey(chain)));
    setChains(isKnown(cells) ? others : [...others, cells]);
    begun.value = [];
  }

  function extend(at: At) {
    if (begun.value.some((other) => cellKey(other) === cellKey(at))) return;
    begun.value = [...begun.value, at];
    if (isPair && begun.value.length === 2) toggle(begun.value);
  }

  const touches: Touches = {
    targets: layout.spots.map(({ point }) => point),
    drags: true,
    describe: (point) => words().cell(spotAt(point)?.at ?? [0, 0, 0], null),
    onDown(point) {
      beforePress.current = begun.value;
      const at = spotAt(point)?.at;
      if (at && cellKey(at) === begun.value.at(-1)?.join()) begun.value = begun.value.slice(0, -1);
      else if (at) extend(at);
    },
    onCancel() {
      begun.value = beforePress.current;
    },
    onMove(point, isDown) {
      const spot = point && isDown && begun.value.length > 0 ? spotAt(point) : undefined;
      if (point && spot && distance(spot.point, point) < REACH) extend(spot.at);
    },
  };
  return (
    <div class="tools">
      <Surface box={layout.box} unit={1} label={words().param(param)} touches={touches}>
        {layout.spots.map(({ at, outline }) => (
          <path key={cellKey(at)} class="slot" d={silhouette([outline], 0.03, 0.1)} />
        ))}
        {chains.map((cells) => (
          <Chain key={cellsKey(cells)} layout={layout} cells={cells} class="kept" />
        ))}
        {begun.value.length > 0 && <Chain layout={layout} cells={begun.value} class="begun" />}
      </Surface>
      <p class="how">{words().howToChain(isPair)}</p>
      <div class="row centred">
        {!isPair && (
          <Button primary disabled={begun.value.length < 2} onClick={() => toggle(begun.value)}>
            {isKnown(begun.value) ? words().removeChain : words().addChain}
          </Button>
        )}
        <Button icon="clear" disabled={chains.length === 0} onClick={() => setChains([])}>
          {words().clear}
        </Button>
      </div>
      <AsText param={param} open={false} />
    </div>
  );
}
