// A position of a puzzle of any family, with whatever a player's hand lays over it.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Board, Position, Source, View } from "puzzle-engine";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { Drawing } from "./Drawing";
import { widened } from "./geometry";
import { type Layout, layOut, layOutSheet } from "./layout";
import { MoveBoard } from "./MoveBoard";
import { boxWithNumbers, hasNumbers, Numbers } from "./Numbers";
import { BoardInSpace, PieceBoard } from "./PieceBoard";
import { Surface, type Touches } from "./Surface";
import { TileBoard } from "./TileBoard";

/** The width over the height that a board's layers are laid out for. Up to three go in one row. */
const proportionOf = ({ layers }: Board) => (layers <= 3 ? 2 : 1.25);

/** A path round the outside of a linking board needs a little more margin than a tray has. */
const ROOM_FOR_PATHS = 0.12;

export interface Scene {
  board: Board;
  position: Position;
  view: View;
  layout: Layout;
}

export function layoutFor(board: Board, view: View, proportion: number): Layout {
  if (view.svg !== null) return layOutSheet(board, view.svg);
  const layout = layOut(board.cells, proportion);
  return view.squares ? { ...layout, box: widened(layout.box, ROOM_FOR_PATHS) } : layout;
}

/** The last position that the engine has answered for, so that all its parts agree. */
export function useScene(source: Source, board: Board, position: Position): Scene | null {
  const [answered, setAnswered] = useState<Omit<Scene, "layout"> | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    quick
      .ask("view", { source, position }, controller)
      .then((view) => setAnswered({ board, position, view }), complain);
    return () => controller.abort();
  }, [source, board, position]);
  const size = answered?.view.svg?.match(/viewBox="[^"]*"/)?.[0];
  const layout = useMemo(
    () => answered && layoutFor(answered.board, answered.view, proportionOf(answered.board)),
    [answered?.board, size],
  );
  return answered && layout && { ...answered, layout };
}

export function Contents({ board, position, view, layout }: Scene) {
  if (view.svg !== null) return <Drawing svg={view.svg} />;
  if (view.playing && board.course) {
    return <MoveBoard board={board} course={board.course} layout={layout} pieces={view.playing.pieces} />;
  }
  if (view.squares) return <TileBoard board={board} layout={layout} squares={view.squares} />;
  return <PieceBoard board={board} layout={layout} placements={position.placements} />;
}

interface Props {
  scene: Scene;
  label: string;
  touches?: Touches;
  /** Whether words beside it may name its cells. */
  isNumbered?: boolean;
  children?: ComponentChildren;
}

export function Picture({ scene, label, touches, isNumbered, children }: Props) {
  const { board, position, layout } = scene;
  const showsNumbers = isNumbered && hasNumbers(scene);
  return (
    <div class="picture">
      {board.layers > 1 && board.tray && <BoardInSpace board={board} placements={position.placements} />}
      <Surface
        box={showsNumbers ? boxWithNumbers(scene) : layout.box}
        unit={layout.unit}
        label={label}
        touches={touches}
        zooms
      >
        <Contents {...scene} />
        {showsNumbers && <Numbers scene={scene} />}
        {children}
      </Surface>
    </div>
  );
}
