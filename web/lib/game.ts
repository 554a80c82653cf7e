// A linking puzzle in play. It keeps the moves, and the engine judges them.

import { PuzzleError, unplaced } from "./errors.js";
import type { At, Hint, Linked, Square } from "./protocol.js";
import type { Puzzle } from "./puzzle.js";
import type { Call } from "./shared.js";
import { Turns } from "./turns.js";
import { atOf, type Cell, positionOf, seedOr } from "./values.js";

/** The cells that a move passes, from one tile to the other. */
export type Path = At[];

interface State {
  /** The puzzle as it was last dealt. */
  puzzle: Puzzle;
  moves: Path[];
  squares: Square[];
  isWon: boolean;
}

/** Its calls take effect in the order in which they were made, so a quick second tap sees the board after the first. */
export class Game {
  private readonly turns = new Turns();

  private constructor(private state: State) {}

  /** @internal */
  static async start(puzzle: Puzzle, call: Call): Promise<Game> {
    return new Game(await stateOf(puzzle, [], call));
  }

  /** The tiles that are left, and the walls, which have no label. */
  get squares(): readonly Square[] {
    return this.state.squares;
  }

  get isWon(): boolean {
    return this.state.isWon;
  }

  /** The moves that `undo` can take back, in the order in which they were played. */
  get history(): readonly Path[] {
    return this.state.moves;
  }

  /** The path that would join two tiles, or why there is none. */
  link(from: Cell, to: Cell, call: Call = {}): Promise<Linked> {
    return this.inTurn(() => this.findLink(from, to, call));
  }

  /** The same, and if they are linked it removes them. A refusal changes nothing. */
  play(from: Cell, to: Cell, call: Call = {}): Promise<Linked> {
    return this.inTurn(async ({ puzzle, moves }) => {
      const linked = await this.findLink(from, to, call);
      if (linked.outcome === "linked") this.state = await stateOf(puzzle, [...moves, linked.path], call);
      return linked;
    });
  }

  /** The same for a move from `moves` or a hint. It keeps that very path, since a rule may read it. */
  playMove(path: Path, call: Call = {}): Promise<Linked> {
    return this.inTurn(async ({ puzzle, moves }) => {
      const linked = await this.findLink(path[0] as At, path.at(-1) as At, call);
      if (linked.outcome !== "linked") return linked;
      this.state = await stateOf(puzzle, [...moves, path.map(atOf)], call);
      return { ...linked, path };
    });
  }

  /** Every legal move. */
  moves(call: Call = {}): Promise<Path[]> {
    return this.inTurn(({ puzzle, moves }) => puzzle.ask("moves", { position: positionOf({ moves }) }, call));
  }

  /** A move that keeps the game winnable is `step.moves[0]`. If it is lost, `undo` says how far to go back. */
  hint(options: Call & { all?: boolean } = {}): Promise<Hint> {
    return this.inTurn(({ puzzle, moves }) => puzzle.hint({ moves }, options));
  }

  /** Takes back the last move and gives it, or `null` if there is none. */
  undo(call: Call = {}): Promise<Path | null> {
    return this.inTurn(async ({ puzzle, moves }) => {
      this.state = await stateOf(puzzle, moves.slice(0, -1), call);
      return moves.at(-1) ?? null;
    });
  }

  /** Deals the tiles that are left afresh, so that they can be cleared. Earlier moves can then not be undone. */
  reshuffle(options: Call & { seed?: number } = {}): Promise<void> {
    return this.inTurn(async ({ puzzle, moves }) => {
      const dealt = await puzzle.ask(
        "reshuffle",
        { position: positionOf({ moves }), seed: seedOr(options.seed) },
        options,
      );
      this.state = await stateOf(puzzle.at(dealt), [], options);
    });
  }

  /** The board as it stands. */
  svg(call: Call = {}): Promise<string> {
    return this.inTurn(({ puzzle, moves }) => puzzle.at({ moves }).svg(undefined, call));
  }

  private findLink(from: Cell, to: Cell, call: Call): Promise<Linked> {
    const { puzzle, moves } = this.state;
    return puzzle.ask("link", { position: positionOf({ moves }), from: atOf(from), to: atOf(to) }, call);
  }

  private inTurn<T>(act: (state: State) => Promise<T>): Promise<T> {
    return this.turns.take(() => act(this.state));
  }
}

async function stateOf(puzzle: Puzzle, moves: Path[], call: Call): Promise<State> {
  const { squares, solved } = await puzzle.ask("view", { position: positionOf({ moves }) }, call);
  if (!squares)
    throw new PuzzleError(
      unplaced("only a linking puzzle is a game", "`hint` and `verify` take a position of any puzzle"),
    );
  return { puzzle, moves, squares, isWon: solved };
}
