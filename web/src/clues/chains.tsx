// Lists of cells, such as signs, dots, walls or thermometers: tapped or dragged through in order.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { At } from "puzzle-engine";
import { distance, least, type Point, sharedSide } from "../board/geometry";
import type { Spot } from "../board/layout";
import { Button } from "../shell/Button";
import { cellKey, cellsKey } from "../state/position";
import { words } from "../words";
import { Chain, spotsAt } from "./PaperPicture";
import { rimOf } from "./slots";
import type { Subject, Tool } from "./tool";
import { latest, setChains } from "./writing";

/** A drag must come this near to a cell's middle, so that it can cut a corner. */
const REACH = 0.4;

export function useChainTool({ paper, layer, spots: cells }: Subject): Tool {
  const spots = layer.site === "edges" ? [...cells, ...rimOf(paper)] : cells;
  const begun = useSignal<At[]>([]);
  const beforePress = useRef<At[]>([]);
  const isPair = layer.site !== "paths";
  const spotAt = (point: Point) => least(spots, (spot) => distance(spot.point, point));
  const chains = () => latest(layer)?.chains ?? [];
  const isKnown = (wanted: At[]) => chains().some((chain) => cellsKey(chain) === cellsKey(wanted));

  /** A chain replaces the same one the other way round. */
  function toggle(chain: At[]) {
    const others = chains().filter((other) => ![chain, chain.toReversed()].map(cellsKey).includes(cellsKey(other)));
    setChains(layer, isKnown(chain) ? others : [...others, chain]);
    begun.value = [];
  }

  /** A declared pair is of neighbours, so a cell that is further off starts another. */
  function extend({ at, outline }: Spot) {
    if (begun.value.some((other) => cellKey(other) === cellKey(at))) return;
    const isApart = spotsAt(spots, begun.value).some((first) => sharedSide(first.outline, outline).length < 2);
    begun.value = isPair && layer.isDeclared && isApart ? [at] : [...begun.value, at];
    if (isPair && begun.value.length === 2) toggle(begun.value);
  }

  return {
    how: words().howToChain(isPair),
    overlay: begun.value.length > 0 && <Chain spots={spots} cells={begun.value} class="begun" />,
    pad: !isPair && (
      <div class="row centred">
        <Button primary disabled={begun.value.length < 2} onClick={() => toggle(begun.value)}>
          {isKnown(begun.value) ? words().removeChain : words().addChain}
        </Button>
      </div>
    ),
    touches: {
      targets: spots.map(({ point }) => point),
      drags: true,
      describe: (point) => words().cell(spotAt(point)?.at ?? [0, 0, 0], null),
      onDown(point) {
        beforePress.current = begun.value;
        const spot = spotAt(point);
        if (spot && cellKey(spot.at) === begun.value.at(-1)?.join()) begun.value = begun.value.slice(0, -1);
        else if (spot) extend(spot);
      },
      onCancel() {
        begun.value = beforePress.current;
      },
      onMove(point, isDown) {
        const spot = point && isDown && begun.value.length > 0 ? spotAt(point) : undefined;
        if (point && spot && distance(spot.point, point) < REACH) extend(spot);
      },
    },
  };
}
