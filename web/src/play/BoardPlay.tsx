// Play with pieces, with unknowns, or with both.

import { useSignal } from "@preact/signals";
import type { Source } from "puzzle-engine";
import { Picture, type Scene } from "../board/Picture";
import { WithCode } from "../shell/Message";
import { advice } from "../state/advice";
import { breaches } from "../state/breaches";
import { cellKey } from "../state/position";
import { words } from "../words";
import { Ghost, Highlights, Ring } from "./Highlights";
import { type Hand, useHand } from "./hand";
import { BrushPad, MarkPad } from "./MarkPad";
import { PieceTray } from "./PieceTray";
import { usePen } from "./pen";
import { hasNoGrid, Singles } from "./Singles";

/** On its own, so that a moving pointer redraws nothing else. */
function HeldPiece({ scene, hand }: { scene: Scene; hand: Hand }) {
  const placed = hand.ghost();
  return placed ? <Ghost scene={scene} placed={placed} class="held" /> : null;
}

export function BoardPlay({ source, scene }: { source: Source; scene: Scene }) {
  const { board } = scene;
  const unknowns = board.sheet?.unknowns ?? [];
  const singles = unknowns.filter(({ on }) => on === "nothing");
  // `undefined` stands for the pieces.
  const tools = [...(board.tray ? [undefined] : []), ...unknowns.filter(({ on }) => on !== "nothing")];
  const tool = useSignal(0);
  const hand = useHand(source, scene);
  const pen = usePen(scene, tools[tool.value] ?? (board.tray ? undefined : tools[0]));
  const way = pen?.hasPad ? "pad" : pen?.brush === undefined ? pen?.unknown.on : "brush";
  const traced = hand.tracing.cells.value;
  const howToPlace = traced.length > 0 ? words().howToTrace : words().howToPlace;
  const how = way ? words().howToWrite(pen?.doubles ? "doubles" : pen?.isPencil?.value ? "pencil" : way) : howToPlace;
  const hasNoPiece = traced.length > 0 && hand.tracing.ways()?.length === 0;
  const refusal = hand.doesNotFit.value
    ? words().doesNotFit
    : hasNoPiece
      ? words().noPieceFits
      : breaches.value[0]?.message;
  const hasReasons = advice.value?.isShown === true;
  if (hasNoGrid(board)) return <Singles unknowns={singles} />;
  return (
    <>
      <Picture
        scene={scene}
        label={words().board}
        isNumbered={board.sheet !== null || hasReasons}
        touches={tools.length > 0 ? (pen ?? hand).touches : undefined}
      >
        <Highlights scene={scene} />
        {pen?.selected && <Ring scene={scene} cells={pen.selected.cells} class="held" />}
        {traced.map((at) => (
          <Ring key={cellKey(at)} scene={scene} cells={[at]} class={hasNoPiece ? "traced wrong" : "traced held"} />
        ))}
        {!pen && <HeldPiece scene={scene} hand={hand} />}
      </Picture>
      <div class="tools">
        {tools.length > 1 && (
          <div class="row centred">
            {tools.map((unknown, index) => (
              <button
                key={unknown?.name ?? ""}
                type="button"
                class="chip"
                aria-pressed={tool.value === index}
                onClick={() => {
                  tool.value = index;
                }}
              >
                {unknown ? words().unknown(unknown.name) : words().pieces}
              </button>
            ))}
          </div>
        )}
        {pen?.hasPad && <MarkPad pen={pen} />}
        {pen?.brush !== undefined && <BrushPad unknown={pen.unknown} brush={pen.brush} pick={pen.pick} />}
        {!pen && board.tray && <PieceTray board={board} hand={hand} />}
        {singles.length > 0 && <Singles unknowns={singles} />}
        {tools.length > 0 && (
          <p class={refusal ? "how refused" : "how"} aria-live="polite">
            <WithCode text={refusal ?? how} />
          </p>
        )}
      </div>
    </>
  );
}
