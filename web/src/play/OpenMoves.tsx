// Every legal move of a linking game, and whether the game can still be won after it: on the board, and as a list.

import type { Signal } from "@preact/signals";
import type { At, OpenMove } from "puzzle-engine";
import { Label } from "../board/Label";
import { middleOfPath, PathLine } from "../board/LinkPath";
import type { Scene } from "../board/Picture";
import { WithCode } from "../shell/Message";
import { allMoves } from "../state/advice";
import { advance, cellKey, cellsKey, plus, position } from "../state/position";
import { words } from "../words";

const SIGNS = { wins: "✓", loses: "✕", undecided: "?" };

const outlookOf = ({ winnable }: OpenMove) => (winnable === null ? "undecided" : winnable ? "wins" : "loses");

export function MoveMarks({ scene }: { scene: Scene }) {
  const moves = allMoves.value?.moves ?? [];
  // The signs come last, so that no line crosses one out.
  return (
    <g class="open-moves">
      {moves.map((move) => (
        <g key={cellsKey(move.path)} class={`link ${outlookOf(move)}`}>
          <PathLine scene={scene} path={move.path} />
        </g>
      ))}
      {moves.map((move) => (
        <g
          key={`sign ${cellsKey(move.path)}`}
          class={`sign ${outlookOf(move)}`}
          transform={`translate(${middleOfPath(scene, move.path).join(" ")})`}
        >
          <circle r="0.18" />
          <Label at={[0, 0]} text={SIGNS[outlookOf(move)]} size={0.28} class="strong" />
        </g>
      ))}
    </g>
  );
}

export function MoveList({ scene, pointedAt }: { scene: Scene; pointedAt: Signal<At[] | null> }) {
  if (!allMoves.value) return null;
  const { moves, because } = allMoves.value;
  const labels = new Map(scene.view.squares?.map(({ at, label }) => [cellKey(at), label]));
  const point = (path: At[] | null) => () => {
    pointedAt.value = path;
  };
  const button = (move: OpenMove) => {
    const ends = [...move.path.slice(0, 1), ...move.path.slice(-1)];
    const names = [...new Set(ends.map((at) => labels.get(cellKey(at))))].join(" – ");
    const places = ends.map((at) => words().cell(at, labels.get(cellKey(at)) ?? null));
    const described = words().openMove(places, words().outlooks[outlookOf(move)]);
    return (
      <button
        key={cellsKey(move.path)}
        type="button"
        class={`button ${outlookOf(move)}`}
        aria-label={described}
        title={described}
        onPointerEnter={point(move.path)}
        onPointerLeave={point(null)}
        onFocus={point(move.path)}
        onBlur={point(null)}
        onClick={() => advance(plus(position.value, { moves: [move.path] }))}
      >
        <strong>{SIGNS[outlookOf(move)]}</strong> {names}
      </button>
    );
  };
  const outlooks = [...new Set(moves.map(outlookOf))];
  return (
    <div class="move-list">
      <p class="how">{outlooks.map((outlook) => `${SIGNS[outlook]} ${words().outlooks[outlook]}`).join(" · ")}</p>
      <div class="row centred">{moves.map(button)}</div>
      {because.map(({ rule }) => (
        <p key={rule} class="how">
          <WithCode text={rule} />
        </p>
      ))}
    </div>
  );
}
