// Moving pieces: drag one, or tap it and then where it should go. The engine lists every trip that a piece can make.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { At, PieceStep, Source, Step, Trip } from "puzzle-engine";
import { colourOf } from "../board/colours";
import { add, direction, distance, isInside, least, middle, minus, type Point } from "../board/geometry";
import { Way } from "../board/MoveBoard";
import { Picture, type Scene } from "../board/Picture";
import { PieceShape } from "../board/PieceShape";
import type { Touches } from "../board/Surface";
import { Button } from "../shell/Button";
import { advice, highlight } from "../state/advice";
import { advance, cellsKey, plus, position } from "../state/position";
import { words } from "../words";
import { Ring } from "./Highlights";

/** In cells. A finger that moves less has tapped. */
const SHORTEST_DRAG = 0.35;
/** How far apart two directions of length 1 may be and count as the same: about 30 degrees. */
const SAME_DIRECTION = 0.52;

interface Grip {
  piece: number;
  from: Point;
  now: Point;
}

export function MovePlay({ source, scene }: { source: Source; scene: Scene }) {
  const { board, layout, view } = scene;
  const { pieces = [], trips = [], other_steps = [], moves = 0 } = view.playing ?? {};
  const [selected, grip] = [useSignal<number | null>(null), useSignal<Grip | null>(null)];
  useLayoutEffect(() => {
    selected.value = grip.value = null;
  }, [source, scene.position]);

  const centreOf = (cells: At[]) => middle(layout.find(cells).map(({ point }) => point));
  const covers = (cells: At[], point: Point) => layout.find(cells).some(({ outline }) => isInside(point, outline));
  const tripsOf = (piece: number | null) => trips.filter((trip) => trip.piece === piece);
  const walker = board.course?.has_walker ? trips[0]?.piece : undefined;
  const chosen = walker ?? selected.value;

  /** The trip that ends nearest to the finger. A piece that goes far in one step needs only a flick its way. */
  function aimed({ piece, from, now }: Grip): Trip | undefined {
    if (distance(from, now) < SHORTEST_DRAG) return undefined;
    const start = centreOf(pieces[piece]?.cells ?? []);
    const miss = ({ cells }: Trip) => distance(centreOf(cells), add(start, minus(now, from)));
    const isThatWay = ({ cells, steps }: Trip) =>
      steps.length === 1 && distance(direction(start, centreOf(cells)), direction(from, now)) < SAME_DIRECTION;
    const nearest = least(tripsOf(piece), miss);
    return nearest && miss(nearest) < distance(from, now) / 2 ? nearest : least(tripsOf(piece).filter(isThatWay), miss);
  }

  /** The trips are those of the position that is drawn, which lags a moment behind a move. */
  function play(steps: PieceStep[] | undefined) {
    if (steps && scene.position === position.peek()) advance(plus(scene.position, { steps }));
  }

  function tap(point: Point, touched: number | null) {
    const arriving = tripsOf(chosen).filter(({ cells }) => covers(cells, point));
    const [only, ...others] = tripsOf(touched);
    if (touched === null && arriving.length > 0) play(least(arriving, ({ steps }) => steps.length)?.steps);
    else if (only && others.length === 0 && walker === undefined) play(only.steps);
    else selected.value = touched === selected.value ? null : touched;
  }

  const walkerAt = walker === undefined ? undefined : centreOf(pieces[walker]?.cells ?? []);
  const touches: Touches = {
    drags: true,
    targets: layout.spots.map(({ point }) => point),
    cursor: walkerAt,
    onCursor: (point) => play(tripsOf(walker ?? null).find(({ cells }) => covers(cells, point))?.steps),
    describe(point) {
      const spot = layout.spots.find(({ outline }) => isInside(point, outline));
      return spot ? words().cell(spot.at, pieces.find(({ cells }) => covers(cells, point))?.piece ?? null) : "";
    },
    onDown(point) {
      const piece = pieces.findIndex(({ cells }, index) => covers(cells, point) && tripsOf(index).length > 0);
      grip.value = piece < 0 ? null : { piece, from: point, now: point };
    },
    onMove(point, isDown) {
      if (point && isDown && grip.value) grip.value = { ...grip.value, now: point };
    },
    onUp(point) {
      const held = grip.value;
      grip.value = null;
      if (held && distance(held.from, point) >= SHORTEST_DRAG) play(aimed({ ...held, now: point })?.steps);
      else tap(point, held?.piece ?? null);
    },
    onCancel() {
      grip.value = null;
    },
  };

  const held = pieces[grip.value?.piece ?? selected.value ?? -1];
  const landing = grip.value && aimed(grip.value);
  const shown = landing?.steps ?? highlight.value.next.steps;
  return (
    <>
      <Picture scene={scene} label={words().board} touches={touches} isNumbered={namesCells(scene) && !!advice.value}>
        {held && <Ring scene={scene} cells={held.cells} class="held" />}
        {tripsOf(selected.value).map(({ cells }) => {
          const [x, y] = centreOf(cells);
          return <circle key={cellsKey(cells)} class="landing" cx={x} cy={y} r="0.11" />;
        })}
        {held && landing && (
          <PieceShape
            class="ghost"
            spots={layout.find(landing.cells)}
            colour={colourOf(board.course?.pieces ?? [], held.piece)}
            balls={board.balls}
          />
        )}
        {shown && <Way scene={scene} steps={shown} />}
      </Picture>
      <div class="tools">
        <p class="how" aria-live="polite">
          {board.course?.has_walker ? words().howToWalk : words().howToMove} {words().movesMade(moves)}
        </p>
      </div>
      {other_steps.length > 0 && <OtherSteps steps={other_steps} play={play} />}
    </>
  );
}

/** Words tell copies of a piece apart by their cells. */
const namesCells = ({ board, view }: Scene) =>
  !board.course?.has_walker &&
  new Set(view.playing?.pieces.map(({ piece }) => piece)).size !== view.playing?.pieces.length;

interface OtherStepsProps {
  steps: Step[];
  play(steps: PieceStep[] | undefined): void;
}

/** The steps that no drag can say, such as one that turns a piece into another. */
function OtherSteps({ steps, play }: OtherStepsProps) {
  return (
    <div class="row centred other-steps">
      {steps.map(({ step, explanation }) => (
        <Button key={JSON.stringify(step.steps)} onClick={() => play(step.steps)}>
          {explanation}
        </Button>
      ))}
    </div>
  );
}
