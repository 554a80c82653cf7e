// The board to play on, and what a player of any family can ask.

import { useEffect } from "preact/hooks";
import type { Board, Source } from "puzzle-engine";
import { useScene } from "../board/Picture";
import { FINGER_CELL_PX, zoom } from "../board/zoom";
import { Button } from "../shell/Button";
import { TaskStatus } from "../shell/TaskStatus";
import { UndoButtons } from "../shell/UndoButtons";
import { advice, advising, allMoves, askAdvice, toggleAllMoves } from "../state/advice";
import { asOneStep, edit } from "../state/edits";
import { advance, isStarted, position, START } from "../state/position";
import { isNarrow } from "../state/settings";
import { work } from "../state/work";
import { words } from "../words";
import { BoardPlay } from "./BoardPlay";
import { MovePlay } from "./MovePlay";
import { hasNoGrid } from "./Singles";
import { askStage } from "./stages";
import { TilePlay } from "./TilePlay";
import { Verdict } from "./Verdict";

/** The most cells across that a finger can tell apart, on a phone and at a desk. */
const MOST_CELLS_UNZOOMED = { narrow: 12, wide: 24 };
/** Tiles are told apart by their faces, so a phone starts with them this large, and one finger moves the board. */
const FIRST_TILE_PX = 30;

/** On a phone the board and its controls fill the screen. On a zoomed board, a hint may be out of sight. */
function showHint() {
  if (!advice.value) return;
  if (isNarrow.value) document.querySelector(".desk")?.scrollIntoView({ block: "nearest" });
  const marked = zoom.value && document.querySelector(".board :is(.next, .wrong) :is(.ends, .ring, .written)");
  if (marked) marked.scrollIntoView({ block: "nearest", inline: "center" });
}

function clear() {
  asOneStep(() => {
    advance(START);
    edit({ pencil: {} });
  });
}

export function PlayView({ source, board }: { source: Source; board: Board }) {
  const scene = useScene(source, board, position.value);
  useEffect(showHint, [advice.value]);
  const Player = scene?.view.squares ? TilePlay : board.course ? MovePlay : BoardPlay;
  const isSolved = isStarted.value && scene?.position === position.value && scene.view.solved;
  const across = scene && !hasNoGrid(board) ? scene.layout.box.width / scene.layout.unit : 0;
  const isLarge = across > MOST_CELLS_UNZOOMED[isNarrow.value ? "narrow" : "wide"];
  const hasTinyTiles = isNarrow.value && Player === TilePlay && across > 1.25 * MOST_CELLS_UNZOOMED.narrow;
  useEffect(() => {
    if (hasTinyTiles) zoom.value = FIRST_TILE_PX;
  }, [hasTinyTiles]);
  const isBlank = !isStarted.value && Object.keys(work.value.pencil).length === 0;
  return (
    <div class={hasNoGrid(board) ? "play" : "play desk"} aria-busy={scene?.position !== position.value}>
      {scene?.board === board ? <Player source={source} scene={scene} /> : <div class="picture waiting" />}
      <div class="play-bar">
        <div aria-live="polite">
          <TaskStatus task={advising} label={words().thinking} />
          {isSolved ? <p class="message good solved">{words().solved}</p> : <Verdict />}
        </div>
        <div class="row centred actions">
          <Button icon="hint" primary disabled={isSolved} onClick={() => askAdvice(true)}>
            {words().hint}
          </Button>
          {board.sheet && !hasNoGrid(board) && (
            <Button icon="look" label={words().whereToLook} disabled={isSolved} onClick={() => askStage("look")}>
              {!isNarrow.value && words().whereToLook}
            </Button>
          )}
          <Button icon="check" disabled={isSolved} onClick={() => askStage(null)}>
            {words().check}
          </Button>
          {scene?.view.squares && (
            <Button
              icon="moves"
              label={words().allMoves}
              pressed={allMoves.value !== null}
              disabled={isSolved}
              onClick={toggleAllMoves}
            >
              {!isNarrow.value && words().allMoves}
            </Button>
          )}
          <UndoButtons />
          <Button icon="clear" label={words().clear} disabled={isBlank} onClick={clear} />
          {(isLarge || zoom.value !== null) && (
            <Button
              icon="zoom"
              label={words().zoom}
              pressed={zoom.value !== null}
              onClick={() => {
                zoom.value = zoom.value === null ? FINGER_CELL_PX : null;
              }}
            />
          )}
        </div>
      </div>
    </div>
  );
}
