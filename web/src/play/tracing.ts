// Placing a piece by the cells that it covers, as a booklet's card shows them. The engine says which pieces fit.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { At, Placed, Source } from "puzzle-engine";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { advance, cellKey, plus, position } from "../state/position";

/** `canGo` says whether a piece is spare and its cells are free. */
export function useTracing(source: Source, canGo: (placed: Placed) => boolean) {
  const cells = useSignal<At[]>([]);
  const answer = useSignal<{ of: At[]; ways: Placed[] } | null>(null);
  const asking = useRef<Promise<unknown>>(Promise.resolve());

  /** Null until the engine has answered for these very cells. */
  const ways = () => (answer.value?.of === cells.value ? answer.value.ways.filter(canGo) : null);
  /** The pieces that lie on just these cells. */
  const whole = () => ways()?.filter((way) => way.cells.length === cells.value.length) ?? [];
  const has = (at: At) => cells.value.some((other) => cellKey(other) === cellKey(at));

  function set(to: At[]) {
    cells.value = to;
    if (to.length === 0) return;
    asking.current = quick.ask("covering", { source, cells: to }).then((found) => {
      answer.value = { of: to, ways: found };
    }, complain);
  }

  function place(placed: Placed) {
    advance(plus(position.value, { placements: [placed] }));
    set([]);
  }

  return {
    cells,
    ways,
    whole,
    has,
    set,
    place,
    toggle: (at: At) => set(has(at) ? cells.value.filter((it) => cellKey(it) !== cellKey(at)) : [...cells.value, at]),
    /** Once the finger is up, a piece goes down by itself if no other, and no larger one, has those cells. */
    async settle() {
      await asking.current;
      const [only] = whole();
      if (only && ways()?.length === 1) place(only);
    },
  };
}
