// Linking tiles: tap one, and then its match.

import { useSignal } from "@preact/signals";
import { distance } from "../board/geometry";
import { Picture, type Scene } from "../board/Picture";
import type { Touches } from "../board/Surface";
import { LinkPath, tilePoint } from "../board/TileBoard";
import { quick } from "../engine/lane";
import type { At, Linked, Point, Source } from "../engine/protocol";
import { highlight } from "../state/advice";
import { complain } from "../state/notices";
import { advance, cellKey, plus, position } from "../state/position";
import { params } from "../state/puzzle";
import { words } from "../words";
import { Ring } from "./Highlights";

export function refusalText(linked: Linked): string | null {
  if (linked.outcome === "linked") return null;
  if (linked.outcome === "refused") return linked.message;
  return linked.outcome === "turns" ? words().tooManyTurns(linked.needed, linked.allowed) : words()[linked.outcome];
}

/** The tiles on a board, and how a finger or the keyboard finds them. */
export function tilesOf({ view }: Scene) {
  const tiles = view.squares?.filter(({ label }) => label !== null) ?? [];
  const tileAt = (point: Point) =>
    tiles.find(({ at }) => at[0] === Math.floor(point[1]) && at[1] === Math.floor(point[0]));
  const finding: Touches = {
    targets: tiles.map(({ at }) => tilePoint(at)),
    describe: (point) => words().cell(tileAt(point)?.at ?? [0, 0, 0], tileAt(point)?.label ?? null),
  };
  return { tiles, tileAt, finding };
}

/** The cells that params name, such as the pair that is to be linked. */
export function namedCells(): At[] {
  return params.value.flatMap(({ value }) =>
    value && typeof value === "object" && "cells" in value ? value.cells : [],
  );
}

export function TilePlay({ source, scene }: { source: Source; scene: Scene }) {
  const selected = useSignal<At | null>(null);
  const refusal = useSignal<Linked | null>(null);
  const { tiles, tileAt, finding } = tilesOf(scene);

  async function tap(point: Point) {
    const [from, to, before] = [selected.value, tileAt(point)?.at ?? null, position.value];
    const isPair = from && to && distance(tilePoint(from), tilePoint(to)) > 0;
    [selected.value, refusal.value] = [from ? null : to, null];
    if (!isPair) return;
    const linked = await quick.ask("link", { source, position: before, from, to });
    if (position.value !== before) return;
    if (linked.outcome === "linked") advance(plus(before, { moves: [linked.path] }));
    else [selected.value, refusal.value] = [to, linked];
  }

  const touches: Touches = { ...finding, onUp: (point) => void tap(point).catch(complain) };
  const { moves } = scene.position;
  const [last, hinted] = [moves.at(-1), highlight.value.next.moves[0]];
  return (
    <>
      <Picture scene={scene} label={words().board} touches={touches}>
        {moves.length === 0 &&
          namedCells().map((at) => <Ring key={cellKey(at)} scene={scene} cells={[at]} class="named" />)}
        {last && <LinkPath key={moves.length} board={scene.board} path={last} class="played" />}
        {hinted && <LinkPath board={scene.board} path={hinted} class="next" />}
        {selected.value && <Ring scene={scene} cells={[selected.value]} class="held" />}
      </Picture>
      <div class="tools">
        <p class={refusal.value ? "how refused" : "how"} aria-live="polite">
          {refusal.value ? refusalText(refusal.value) : words().howToLink(tiles.length)}
        </p>
      </div>
    </>
  );
}
