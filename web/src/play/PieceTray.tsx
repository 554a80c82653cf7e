// The pieces that are not on the board, and the buttons that turn the one in hand.

import { useRef } from "preact/hooks";
import type { Board, Piece, Pose } from "puzzle-engine";
import { colourOf } from "../board/colours";
import { boxAround, viewBox } from "../board/geometry";
import { spotOf } from "../board/layout";
import { Peg, PieceShape } from "../board/PieceShape";
import { Solid } from "../board/Solid";
import { Button } from "../shell/Button";
import { words } from "../words";
import { type Hand, handleOf, type Motion } from "./hand";

const MOTIONS: Motion[] = ["turned", "flipped", "tipped"];

interface PoseProps {
  board: Board;
  piece: Piece;
  pose: Pose;
  isHeld?: boolean;
}

/** All flat pieces are drawn to one scale, that of the longest. */
function longestSide(board: Board): number {
  const sides = (board.tray?.pieces ?? []).map(({ poses }) => {
    const { width, height } = boxAround(poses[0]?.cells.flatMap(({ outline }) => outline) ?? [], 0.1);
    return Math.max(width, height);
  });
  return Math.max(1.3, ...sides);
}

export function PosePicture({ board, piece, pose, isHeld }: PoseProps) {
  const colour = colourOf(board.tray?.pieces ?? [], piece.name);
  if (pose.cells.some(({ at }) => at[2] > 0))
    return <Solid blocks={pose.cells.map(({ centre }) => ({ centre, colour }))} balls={board.balls} />;
  const spots = pose.cells.map(spotOf);
  const { x, y, width, height } = boxAround(
    spots.flatMap(({ outline }) => outline),
    0.1,
  );
  const side = Math.max(longestSide(board), width, height);
  const handle = isHeld && spots.length > 1 ? spots[handleOf(pose)]?.point : undefined;
  return (
    <svg
      viewBox={viewBox({ x: x - (side - width) / 2, y: y - (side - height) / 2, width: side, height: side })}
      aria-hidden="true"
    >
      <PieceShape
        spots={spots}
        colour={colour}
        balls={board.balls}
        edges={pose.edges}
        name={spots.length === 1 ? piece.name : undefined}
      />
      {spots.map((spot) => spot.label !== null && <Peg key={spot.at.join()} spot={spot} />)}
      {handle && <circle class="handle" cx={handle[0]} cy={handle[1]} r="0.17" />}
    </svg>
  );
}

function PieceButton({ board, piece, hand }: { board: Board; piece: Piece; hand: Hand }) {
  const [pose, left, isHeld] = [hand.poseOf(piece), hand.left(piece), hand.heldPiece() === piece];
  const wasHeld = useRef<boolean | null>(null);
  if (!pose) return null;
  function onPointerDown({ pointerType }: PointerEvent) {
    wasHeld.current = isHeld;
    if (pointerType !== "touch" && left > 0) hand.carry(piece.name);
  }
  function onClick() {
    hand.pick(piece, wasHeld.current ?? isHeld);
    wasHeld.current = null;
  }
  return (
    <button
      type="button"
      class="piece-button"
      aria-label={words().piece(piece.name)}
      aria-pressed={isHeld}
      disabled={left <= 0}
      {...{ onPointerDown, onClick }}
    >
      <PosePicture board={board} piece={piece} pose={pose} isHeld={isHeld} />
      {pose.cells.length > 1 && <span class="piece-name">{piece.name}</span>}
      {piece.most !== 1 && <span class="copies">{left === Infinity ? "∞" : left}</span>}
    </button>
  );
}

/** The pieces that lie on just the traced cells. A tile that can lie there in several ways is turned afterwards. */
function Traced({ hand: { tracing } }: { hand: Hand }) {
  const ways = new Map(tracing.whole().map((placed) => [placed.piece, placed]));
  return (
    <>
      {[...ways].map(([name, placed]) => (
        <Button key={name} primary onClick={() => tracing.place(placed)}>
          {words().placeTraced(name)}
        </Button>
      ))}
    </>
  );
}

export function PieceTray({ board, hand }: { board: Board; hand: Hand }) {
  const pieces = board.tray?.pieces ?? [];
  const moves = (piece: Piece, motion: Motion) => piece.poses.some((pose, index) => pose[motion] !== index);
  const [held, isTracing] = [hand.heldPiece(), hand.tracing.cells.value.length > 0];
  return (
    <div class="tray">
      <div class={pieces.length > 8 ? "tray-pieces many" : "tray-pieces"}>
        {pieces.map((piece) => (
          <PieceButton key={piece.name} board={board} piece={piece} hand={hand} />
        ))}
      </div>
      <div class="row centred">
        {isTracing ? (
          <Traced hand={hand} />
        ) : (
          MOTIONS.filter((motion) => pieces.some((piece) => moves(piece, motion))).map((motion) => (
            <Button
              key={motion}
              icon={motion}
              disabled={!held || !moves(held, motion)}
              onClick={() => hand.move(motion)}
            >
              {words()[motion]}
            </Button>
          ))
        )}
        <Button icon="close" label={words().putDown} disabled={!held && !isTracing} onClick={hand.putDown} />
      </div>
    </div>
  );
}
