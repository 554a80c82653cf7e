// One solution at a time or, for a game, its one solution a move at a time.

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Board, Position, Source } from "puzzle-engine";
import { LinkPath } from "../board/LinkPath";
import { Way } from "../board/MoveBoard";
import { Picture, useScene } from "../board/Picture";
import { Causes, Suspects } from "../play/Highlights";
import { hasNoGrid, SolvedSingles } from "../play/Singles";
import { Button } from "../shell/Button";
import { Message } from "../shell/Message";
import { TaskStatus } from "../shell/TaskStatus";
import { plainProblem } from "../state/notices";
import { plus, START } from "../state/position";
import { type Built, isGame } from "../state/puzzle";
import { counted } from "../state/questions";
import { ending, shown, showSolution, solving } from "../state/solutions";
import { words } from "../words";

interface Props {
  source: Source;
  board: Board;
  position: Position;
}

function Whole({ source, board, position }: Props) {
  const scene = useScene(source, board, position);
  if (hasNoGrid(board)) return <SolvedSingles position={position} />;
  if (!scene) return <div class="picture waiting" />;
  const clashing = ending.value?.because.flatMap(({ cells }) => cells) ?? [];
  return (
    <Picture scene={scene} label={words().modes.solution} isNumbered={ending.value?.total === 0}>
      <g class="highlights">
        <Causes scene={scene} cells={clashing} />
        <Suspects scene={scene} suspects={ending.value?.suspects ?? []} />
      </g>
    </Picture>
  );
}

/** A game's solution, as a position for each move alone. */
function movesOf({ moves, steps = [] }: Position): Partial<Position>[] {
  const numbers = [...new Set(steps.map(({ number }) => number))];
  return [
    ...moves.map((path) => ({ moves: [path] })),
    ...numbers.map((number) => ({ steps: steps.filter((step) => step.number === number) })),
  ];
}

function MoveByMove({ source, board, position }: Props) {
  const step = useSignal(0);
  const moves = useMemo(() => movesOf(position), [position]);
  const before = useMemo(() => moves.slice(0, step.value).reduce<Position>(plus, START), [moves, step.value]);
  const scene = useScene(source, board, before);
  const next = scene?.position === before ? moves[step.value] : undefined;
  const go = (to: number) => {
    step.value = to;
  };
  return (
    <>
      {scene && (
        <Picture scene={scene} label={words().modes.solution}>
          {next?.moves?.[0] && <LinkPath scene={scene} path={next.moves[0]} class="next" />}
          {next?.steps && <Way scene={scene} steps={next.steps} />}
        </Picture>
      )}
      <div class="row centred pager">
        <Button
          icon="previous"
          label={words().previousMove}
          disabled={step.value === 0}
          onClick={() => go(step.value - 1)}
        />
        <output>{words().move(step.value + 1, moves.length)}</output>
        <Button primary icon="next" disabled={step.value + 1 >= moves.length} onClick={() => go(step.value + 1)}>
          {words().nextMove}
        </Button>
      </div>
    </>
  );
}

function Pager({ index }: { index: number }) {
  const total = ending.value?.total.toString() ?? (counted.value?.isCurrent ? counted.value.count : null);
  return (
    <div class="row centred pager">
      <Button
        icon="previous"
        label={words().previousSolution}
        disabled={index === 0}
        onClick={() => showSolution(index - 1)}
      />
      <output>{words().solution(index + 1, total)}</output>
      <Button primary icon="next" disabled={total === String(index + 1)} onClick={() => showSolution(index + 1)}>
        {words().nextSolution}
      </Button>
    </div>
  );
}

export function SolutionView({ source, board, puzzle }: Pick<Built, "source" | "puzzle" | "board">) {
  const solution = shown.value?.of === source ? shown.value : null;
  const position = solution?.position ?? START;
  const isDrawn = board && (board.cells.length > 0 || board.sheet);
  return (
    <div class="play">
      {isDrawn &&
        (position.moves.length > 0 || position.steps?.length ? (
          <MoveByMove key={position} {...{ source, board, position }} />
        ) : (
          <Whole {...{ source, board, position }} />
        ))}
      {solution?.text && <pre>{solution.text}</pre>}
      {solution && !board && <p class="empty">{words().solvedButTooLarge}</p>}
      {solution?.objective && (
        <p class="how">{words()[board?.course ? "fewestMoves" : "objective"](solution.objective)}</p>
      )}
      {solution && !isGame(puzzle) && <Pager index={solution.index} />}
      <TaskStatus task={solving} label={words().solving} />
      {!solution && solving.problem.value && (
        <div class="row centred">
          <Button onClick={() => showSolution(0)}>{words().solve}</Button>
        </div>
      )}
      {ending.value?.total === 0 && (
        <Message problem={plainProblem(words().noSolution, "warning", ending.value.reason ?? undefined)} />
      )}
    </div>
  );
}
