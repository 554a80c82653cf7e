// Linking tiles: tap one, and then its match.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { At, Linked, Source } from "puzzle-engine";
import { isInside, type Point } from "../board/geometry";
import { LinkPath } from "../board/LinkPath";
import { Picture, type Scene } from "../board/Picture";
import type { Touches } from "../board/Surface";
import { highlight } from "../state/advice";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { advance, cellKey, plus, position } from "../state/position";
import { params } from "../state/puzzle";
import { language } from "../state/settings";
import { words } from "../words";
import { Ring } from "./Highlights";
import { MoveList, MoveMarks } from "./OpenMoves";

export function refusalText(linked: Linked): string | null {
  if (linked.outcome === "linked") return null;
  if (linked.outcome === "refused") return linked.message;
  return linked.outcome === "turns" ? words().tooManyTurns(linked.needed, linked.allowed) : words()[linked.outcome];
}

/** The tiles on a board, and how a finger or the keyboard finds them. */
export function tilesOf({ view, layout }: Scene) {
  const tiles = view.squares?.filter(({ label }) => label !== null) ?? [];
  const tileAt = (point: Point) =>
    tiles.find(({ at }) => layout.find([at]).some(({ outline }) => isInside(point, outline)));
  const finding: Touches = {
    targets: layout.find(tiles.map(({ at }) => at)).map(({ point }) => point),
    describe(point) {
      const tile = tileAt(point);
      return tile ? words().cell(tile.at, [tile.label, tile.badge].join(" ").trim()) : "";
    },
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

  const pointedAt = useSignal<At[] | null>(null);
  // A refusal is about one position, and may be worded by the engine.
  useEffect(() => {
    [refusal.value, pointedAt.value] = [null, null];
  }, [source, scene.position, language.value]);
  // An undo or a hint may take the selected tile away, or slide another into its place.
  useLayoutEffect(() => {
    selected.value = null;
  }, [source, position.value]);

  async function tap(point: Point) {
    const [from, to, before] = [selected.value, tileAt(point)?.at ?? null, position.value];
    const isPair = from && to && cellKey(from) !== cellKey(to);
    [selected.value, refusal.value] = [from ? null : to, null];
    if (!isPair) return;
    const linked = await quick.ask("link", { source, position: before, from, to });
    if (position.value !== before) return;
    if (linked.outcome === "linked") advance(plus(before, { moves: [linked.path] }));
    else [selected.value, refusal.value] = [to, linked];
  }

  const touches: Touches = { ...finding, onUp: (point) => void tap(point).catch(complain) };
  const { moves } = scene.position;
  const [last, hinted] = [moves.at(-1), pointedAt.value ?? highlight.value.next.moves[0]];
  const heldBack = new Map(highlight.value.causes.map((at) => [cellKey(at), at]));
  return (
    <>
      <Picture scene={scene} label={words().board} touches={touches} isNumbered={heldBack.size > 0}>
        {moves.length === 0 &&
          namedCells().map((at) => <Ring key={cellKey(at)} scene={scene} cells={[at]} class="named" />)}
        {last && <LinkPath key={moves.length} scene={scene} path={last} class="played" />}
        <MoveMarks scene={scene} />
        {hinted && <LinkPath scene={scene} path={hinted} class="next" />}
        {[...heldBack].map(([key, at]) => (
          <Ring key={key} scene={scene} cells={[at]} class="named held-back" />
        ))}
        {selected.value && <Ring scene={scene} cells={[selected.value]} class="held" />}
      </Picture>
      <div class="tools">
        <p class={refusal.value ? "how refused" : "how"} aria-live="polite">
          {refusal.value ? refusalText(refusal.value) : words().howToLink(tiles.length)}
        </p>
      </div>
      <MoveList scene={scene} pointedAt={pointedAt} />
    </>
  );
}
