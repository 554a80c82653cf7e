"""A linking game in play."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any

from ._answers import Hint
from ._client import Data
from ._errors import IllegalMove
from ._parts import Cell, Move, Position, at_of, cell_of, cells_of, data_of
from ._values import whole

if TYPE_CHECKING:
    from ._puzzle import Puzzle


class Game:
    """Make one with `Puzzle.game`. `print` draws the board as it stands, and so does a notebook."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._has_layers = puzzle, puzzle._has_layers
        # Every request names all the moves so far, so they are kept as its data.
        self._paths: list[list[list[int]]] = []
        self._seen: Data | None = None
        self._ask("moves")

    @property
    def history(self) -> list[Move]:
        """The moves since the start or the last reshuffle."""
        return [Move(cells_of(path, self._has_layers)) for path in self._paths]

    @property
    def tiles(self) -> dict[Cell, str]:
        """The label of each tile that is left, where it now is."""
        return self._squares("label")

    @property
    def badges(self) -> dict[Cell, str]:
        """What the file now shows on some tiles, such as a lock."""
        return self._squares("badge")

    @property
    def walls(self) -> list[Cell]:
        return [cell_of(one["at"], self._has_layers) for one in self._view["squares"] if one["label"] is None]

    @property
    def is_won(self) -> bool:
        return bool(self._view["solved"])

    def moves(self, *, timeout: float | None = None) -> list[Move]:
        """Every pair that can be removed now."""
        return [Move(cells_of(path, self._has_layers)) for path in self._ask("moves", timeout)]

    def link(self, start: Cell, end: Cell, *, timeout: float | None = None) -> Move:
        """The move that would remove two tiles. If there is none, `IllegalMove` says why."""
        linked = self._ask("link", timeout, **{"from": at_of(start), "to": at_of(end)})
        if linked["outcome"] != "linked":
            raise IllegalMove(linked["message"])
        return Move(cells_of(linked["path"], self._has_layers))

    def play(self, start: Cell | Move, end: Cell | None = None, *, timeout: float | None = None) -> Move:
        """Removes two tiles, or plays a move from `moves` or a hint. An `IllegalMove` changes nothing."""
        if isinstance(start, Move):
            # Its own path is kept, since a rule may read it.
            self.link(*start.ends, timeout=timeout)
            move = start
        elif end is None:
            raise TypeError("`play` takes two cells, or one Move")
        else:
            move = self.link(start, end, timeout=timeout)
        self._paths += data_of(Position(moves=[move]))["moves"]
        self._seen = None
        return move

    def undo(self) -> Move | None:
        """Takes back the last move and returns it, if there is one since the start or the last reshuffle."""
        self._seen = None
        return Move(cells_of(self._paths.pop(), self._has_layers)) if self._paths else None

    def hint(self, *, timeout: float | None = None) -> Hint:
        """Its step has a move that keeps the game winnable. If the game is lost, it says how many moves to undo."""
        return self._puzzle._hint({"moves": list(self._paths)}, timeout)

    def reshuffle(self, *, seed: int | None = None, timeout: float | None = None) -> None:
        """Deals the tiles that are left afresh, so that they can be cleared. Earlier moves can no longer be undone."""
        dealt = self._ask("reshuffle", timeout, seed=random.getrandbits(32) if seed is None else whole(seed, "seed"))
        self._puzzle, self._paths, self._seen = self._puzzle._at(dealt), [], None

    def svg(self) -> str:
        return self._now.svg()

    def _ask(self, ask: str, timeout: float | None = None, **more: object) -> Any:
        return self._puzzle._ask(ask, timeout, position={"moves": self._paths}, **more)

    def _squares(self, key: str) -> dict[Cell, str]:
        return {cell_of(one["at"], self._has_layers): one[key] for one in self._view["squares"] if one[key] is not None}

    @property
    def _view(self) -> Data:
        self._seen = self._seen or self._ask("view")
        return self._seen

    @property
    def _now(self) -> Puzzle:
        return self._puzzle._at({"moves": list(self._paths)})

    def __copy__(self) -> Game:
        game = object.__new__(Game)
        vars(game).update(vars(self), _paths=list(self._paths))
        return game

    def __str__(self) -> str:
        return str(self._now)

    def __repr__(self) -> str:
        return f"<Game of {self._puzzle._label}, {len(self.tiles)} tiles left>"

    def _repr_svg_(self) -> str | None:
        return self._now._repr_svg_()
