// A puzzle whose pieces move, in play. It keeps the steps, and the engine judges them.

import { PuzzleError, unplaced } from "./errors.js";
import type { Hint, PieceStep, Playing } from "./protocol.js";
import type { Puzzle } from "./puzzle.js";
import type { Call } from "./shared.js";
import { Turns } from "./turns.js";
import { atOf, type Cell, positionOf } from "./values.js";

type State = Playing & { isSolved: boolean };

/** Its calls take effect in the order in which they were made. */
export class MoveGame {
  private readonly turns = new Turns();

  private constructor(
    private readonly puzzle: Puzzle,
    private now: State,
  ) {}

  /** @internal */
  static async start(puzzle: Puzzle, call: Call): Promise<MoveGame> {
    return new MoveGame(puzzle, await stateOf(puzzle, [], call));
  }

  /** Where the pieces are, the steps and moves so far, the legal steps, and the trips that a hand can make. */
  get state(): Readonly<State> {
    return this.now;
  }

  /** One step of the piece on a cell. If it is not legal, a `PuzzleError` says why and nothing changes. */
  play(from: Cell, to: Cell, call: Call = {}): Promise<void> {
    return this.playSteps([{ from: atOf(from), to: atOf(to) }], call);
  }

  /** The same for legal steps, or those of a trip or a hint. */
  playSteps(steps: readonly PieceStep[], call: Call = {}): Promise<void> {
    return this.goTo((played) => [...played, ...steps], call);
  }

  /** Takes back the last step, if there is one. */
  undo(call: Call = {}): Promise<void> {
    return this.goTo((played) => played.slice(0, -1), call);
  }

  /** The next move of a shortest solution is `step.steps`. If the game is lost, `undo` says how many moves to go back. */
  hint(call: Call = {}): Promise<Hint> {
    return this.turns.take(() => this.puzzle.hint({ steps: this.now.steps }, call));
  }

  /** The board as it stands. */
  svg(call: Call = {}): Promise<string> {
    return this.turns.take(() => this.puzzle.at({ steps: this.now.steps }).svg(undefined, call));
  }

  private goTo(change: (played: PieceStep[]) => PieceStep[], call: Call): Promise<void> {
    return this.turns.take(async () => {
      this.now = await stateOf(this.puzzle, change(this.now.steps), call);
    });
  }
}

async function stateOf(puzzle: Puzzle, steps: PieceStep[], call: Call): Promise<State> {
  const { playing, solved } = await puzzle.ask("view", { position: positionOf({ steps }) }, call);
  if (!playing) throw new PuzzleError(unplaced("only a puzzle with a `move` is a game of moves"));
  return { ...playing, isSolved: solved };
}
