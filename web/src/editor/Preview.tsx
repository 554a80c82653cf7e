// The puzzle unsolved, as its text and params now describe it.

import type { Board, Source } from "puzzle-engine";
import { Picture, useScene } from "../board/Picture";
import { PosePicture } from "../play/PieceTray";
import { START } from "../state/position";
import { built, hasError } from "../state/puzzle";
import { words } from "../words";

function Unsolved({ source, board }: { source: Source; board: Board }) {
  const scene = useScene(source, board, START);
  return (
    <>
      {scene && <Picture scene={scene} label={words().preview} />}
      <div class="tray-pieces many">
        {board.tray?.pieces.map(
          (piece) =>
            piece.poses[0] && (
              <figure key={piece.name}>
                <PosePicture board={board} piece={piece} pose={piece.poses[0]} />
                {piece.poses[0].cells.length > 1 && <figcaption>{piece.name}</figcaption>}
              </figure>
            ),
        )}
      </div>
    </>
  );
}

export function Preview() {
  if (!built.value) return <div class="preview" />;
  const { source, puzzle, board } = built.value;
  const hasPicture = board?.cells.length || board?.sheet;
  return (
    <div class={hasError() ? "preview stale" : "preview"}>
      {hasPicture && board ? <Unsolved source={source} board={board} /> : null}
      <details open={!hasPicture}>
        <summary>{words().asRead}</summary>
        <pre>{puzzle.description.join("\n")}</pre>
      </details>
    </div>
  );
}
