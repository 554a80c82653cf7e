"""A puzzle whose pieces move, in play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._answers import Hint
from ._client import Data
from ._errors import IllegalMove, InputError
from ._parts import Cell, PieceStep, Placement, at_of, data_of_step, placement_of, step_of

if TYPE_CHECKING:
    from ._puzzle import Puzzle


class MoveGame:
    """Make one with `Puzzle.move_game`. `print` draws the board as it stands, and so does a notebook."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._has_layers = puzzle, puzzle._has_layers
        self._go_to([])

    @property
    def pieces(self) -> list[Placement]:
        """Where they now are."""
        return [placement_of(placed, self._has_layers) for placed in self._playing["pieces"]]

    @property
    def history(self) -> list[PieceStep]:
        return [step_of(step, self._has_layers) for step in self._playing["steps"]]

    @property
    def moves(self) -> int:
        """The moves so far, as the puzzle counts them."""
        return int(self._playing["moves"])

    def legal_steps(self) -> list[PieceStep]:
        return [step_of(step, self._has_layers) for step in self._playing["legal"]]

    def play(self, start: Cell | PieceStep, end: Cell | None = None) -> PieceStep:
        """Takes one step: of the piece on a cell to another, or from `legal_steps`. An `IllegalMove` changes nothing."""
        if isinstance(start, PieceStep):
            step = data_of_step(start)
        elif end is None:
            raise TypeError("`play` takes two cells, or one PieceStep")
        else:
            step = {"from": at_of(start), "to": at_of(end)}
        try:
            self._go_to([*self._playing["steps"], step])
        except InputError as error:
            raise IllegalMove(error.message) from None
        return step_of(self._playing["steps"][-1], self._has_layers)

    def undo(self) -> PieceStep | None:
        """Takes back the last step and returns it, if there is one."""
        steps = self._playing["steps"]
        self._go_to(steps[:-1])
        return step_of(steps[-1], self._has_layers) if steps else None

    def hint(self, *, timeout: float | None = None) -> Hint:
        """Its `step.steps` are the next move of a shortest solution. If the game is lost, it says how far to undo."""
        return self._puzzle._hint({"steps": self._playing["steps"]}, timeout)

    def svg(self) -> str:
        return self._now.svg()

    def _go_to(self, steps: list[Data]) -> None:
        view = self._puzzle._ask("view", position={"steps": steps})
        if view["playing"] is None:
            raise InputError("only a puzzle with a `move` is a game of moves")
        self._playing: Data = view["playing"]
        self.is_solved: bool = view["solved"]

    @property
    def _now(self) -> Puzzle:
        return self._puzzle._at({"steps": self._playing["steps"]})

    def __str__(self) -> str:
        return str(self._now)

    def __repr__(self) -> str:
        return f"<MoveGame of {self._puzzle._label}, {self.moves} moves made>"

    def _repr_svg_(self) -> str | None:
        return self._now._repr_svg_()
