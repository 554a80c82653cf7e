// A linking puzzle that asks about one pair. Tapping two tiles sets its two cells, and the answer is drawn.

import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { At, Board, Linked, Source } from "puzzle-engine";
import type { Point } from "../board/geometry";
import { LinkPath } from "../board/LinkPath";
import { Picture, useScene } from "../board/Picture";
import { cellsText } from "../params/text";
import { asOneStep } from "../state/edits";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { cellKey, isStarted, START } from "../state/position";
import { built, params } from "../state/puzzle";
import { language } from "../state/settings";
import { setParam, settingOf } from "../state/source";
import { words } from "../words";
import { Ring } from "./Highlights";
import { namedCells, refusalText, tilesOf } from "./TilePlay";

/** The names of its two cell params, if it is such a puzzle. */
export const pairParams = computed((): [string, string] | null => {
  const [from, to, ...more] = params.value.filter(({ type }) => type === "cell");
  return built.value?.puzzle.family === "linking" && from && to && more.length === 0 ? [from.name, to.name] : null;
});

const isChosen = () => pairParams.value?.some((name) => settingOf(name) !== undefined) ?? false;

/** The sample's two cells mean nothing on a person's own board. */
export const isPairUnchosen = () =>
  !isChosen() && params.value.some(({ name, type }) => type === "picture" && settingOf(name) !== undefined);

export function PairPlay({ source, board, pair }: { source: Source; board: Board; pair: [string, string] }) {
  const scene = useScene(source, board, START);
  const selected = useSignal<At | null>(null);
  const answer = useSignal<Linked | null>(null);
  // Stored work may have its pair as a move that was played, and not as params.
  const [from, to] = isChosen() || isStarted.value ? namedCells() : [];

  useEffect(() => {
    const controller = new AbortController();
    answer.value = null;
    if (from && to) {
      quick.ask("link", { source, position: START, from, to }, controller).then((linked) => {
        answer.value = linked;
      }, complain);
    }
    return () => controller.abort();
  }, [source, `${from} ${to}`, language.value]);

  if (!scene) return <div class="picture waiting" />;
  const { tileAt, finding } = tilesOf(scene);

  function onUp(point: Point) {
    const [first, second] = [selected.value, tileAt(point)?.at ?? null];
    selected.value = first ? null : second;
    if (!first || !second || cellKey(first) === cellKey(second)) return;
    asOneStep(() => {
      setParam(pair[0], cellsText([first]));
      setParam(pair[1], cellsText([second]));
    });
  }

  const linked = selected.value ? null : answer.value;
  const ringed = selected.value ? [selected.value] : [from, to].filter((at) => at !== undefined);
  return (
    <div class="play" aria-busy={scene.board !== board}>
      <Picture scene={scene} label={words().board} touches={{ ...finding, onUp }}>
        {linked?.outcome === "linked" ? (
          <LinkPath scene={scene} path={linked.path} class="next" />
        ) : (
          ringed.map((at) => <Ring key={cellKey(at)} scene={scene} cells={[at]} class="held" />)
        )}
      </Picture>
      <p class="how">{words().howToAskPair}</p>
      <div aria-live="polite">
        {linked && (
          <p class={linked.outcome === "linked" ? "message good" : "message warning"}>
            <strong>{refusalText(linked) ?? words().canBeLinked}</strong>
          </p>
        )}
      </div>
    </div>
  );
}
