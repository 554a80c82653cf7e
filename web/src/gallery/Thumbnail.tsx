// A small picture of a puzzle, made when it scrolls into view.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Position, PuzzleData, Source } from "puzzle-engine";
import { viewBox } from "../board/geometry";
import { Contents, layoutFor, type Scene } from "../board/Picture";
import { BoardInSpace } from "../board/PieceBoard";
import { hash } from "../state/hash";
import { newLane } from "../state/lanes";
import { START } from "../state/position";

/** No picture is worth a longer wait, once its turn has come. */
const PATIENCE_MS = 5000;
/** Enough of a toy's pieces to show what it is, and not a whole solution. */
const SHARE_PLACED = 0.7;

const lane = newLane();
const made = new Map<string, Promise<Scene | null>>();
let queue: Promise<unknown> = Promise.resolve();

const share = <T,>(items: T[]) => items.slice(0, Math.ceil(SHARE_PLACED * items.length));

/** It is part of the second solution, so nothing is given away of a puzzle with clues, which has only one. */
async function positionFor(source: Source, puzzle: PuzzleData, { tray, sheet, course }: Board): Promise<Position> {
  const areas = (tray ?? sheet)?.areas ?? [];
  if (
    course ||
    puzzle.pieces.length === 0 ||
    puzzle.unknowns.length > 0 ||
    puzzle.givens.length > 0 ||
    areas.length > 0
  )
    return START;
  const question = { source, index: 1, distinct: false };
  const solved = await lane.ask("solve", question, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const { placements, entries } = solved?.outcome === "found" ? solved.position : START;
  const lowestFirst = placements.toSorted(
    (a, b) => Math.max(...a.cells.map((at) => at[2])) - Math.max(...b.cells.map((at) => at[2])),
  );
  return { ...START, placements: share(lowestFirst), entries: share(entries.filter(({ value }) => value !== false)) };
}

async function make(source: Source): Promise<Scene | null> {
  const { puzzle, board } = await lane.ask("describe", { source }, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!puzzle || !board || (board.cells.length === 0 && !board.sheet)) return null;
  const position = await positionFor(source, puzzle, board);
  const view = await lane.ask("view", { source, position }, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return { board, position, view, layout: layoutFor(board, view, 1.3) };
}

/** One picture is made at a time, and only if it is still in sight when its turn comes. */
function sceneOf(source: Source, isInSight: () => boolean): Promise<Scene | null> {
  const key = hash(source);
  const turn = queue.then(() => {
    if (!made.has(key) && isInSight())
      made.set(
        key,
        make(source).catch(() => null),
      );
    return made.get(key) ?? null;
  });
  queue = turn;
  return made.get(key) ?? turn;
}

export function Thumbnail({ source }: { source: Source }) {
  const holder = useRef<HTMLSpanElement>(null);
  const [scene, setScene] = useState<Scene | null>(null);
  useEffect(() => {
    let isInSight = false;
    const observer = new IntersectionObserver(async (entries) => {
      isInSight = entries.at(-1)?.isIntersecting ?? false;
      const found = isInSight && (await sceneOf(source, () => isInSight));
      if (!found) return;
      observer.disconnect();
      setScene(found);
    });
    if (holder.current) observer.observe(holder.current);
    return () => {
      isInSight = false;
      observer.disconnect();
    };
  }, []);
  const isSolid = scene?.board.tray && scene.board.layers > 1;
  return (
    <span class="thumbnail" ref={holder}>
      {scene && isSolid && <BoardInSpace board={scene.board} placements={scene.position.placements} />}
      {scene && !isSolid && (
        <svg class="board" viewBox={viewBox(scene.layout.box)} aria-hidden="true">
          <Contents {...scene} />
        </svg>
      )}
    </span>
  );
}
