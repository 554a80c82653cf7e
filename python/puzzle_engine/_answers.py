"""Solutions, hints and steps."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._client import Data
from ._kinds import mark_at
from ._parts import Cell, Mark, Move, PieceStep, Place, Placement, Position, cell_of, cells_of, position_of

if TYPE_CHECKING:
    from ._puzzle import Puzzle

Level: TypeAlias = Literal["easy", "medium", "hard"]


class Solution:
    """One whole answer. `print` draws it, and so does a notebook. Its parts are made when they are first read."""

    def __init__(self, puzzle: Puzzle, data: Data | str) -> None:
        self.puzzle, self._given = puzzle, data

    @cached_property
    def _data(self) -> Data:
        data: Data = json.loads(self._given) if isinstance(self._given, str) else self._given
        return data

    @cached_property
    def grid(self) -> list[list[Any]]:
        """`grid[row][column]`, or `grid[layer][row][column]`: the name of each cell's piece or, without pieces, the
        value of the first unknown on cells. A name that is a number is an `int`, and an empty cell is `None`.

        It is `[]` if the answer is not in the cells, as for a loop or a linking game.
        """
        rows = self._data.get("rows", [])
        return [[list(row) for row in layer] for layer in rows] if rows and self._has_layers else [*map(list, rows)]

    @cached_property
    def placements(self) -> Sequence[Placement]:
        # The engine gives the marks of a puzzle such as sudoku only as rows.
        if self._data["placements"] or self._data["entries"] or not self.grid:
            return self._position.placements
        return tuple(
            Placement(str(mark), (cell_of((row, column, layer), self._has_layers),))
            for layer, rows in enumerate(self._data["rows"] if self._has_layers else [self._data["rows"]])
            for row, marks in enumerate(rows)
            for column, mark in enumerate(marks)
            if mark is not None
        )

    @property
    def values(self) -> Mapping[str, Mapping[Place, Mark]]:
        """For each unknown, its value at each place."""
        return self._position.values

    @property
    def moves(self) -> Sequence[Move]:
        return self._position.moves

    @property
    def steps(self) -> Sequence[PieceStep]:
        """Where pieces move: every step. `objective` is the number of moves that they make."""
        return self._position.steps

    @property
    def objective(self) -> int | None:
        """The value of the puzzle's `maximize` or `minimize`."""
        return self._data.get("objective")

    @property
    def options(self) -> list[int]:
        """For a `.dlx` file, the indices of the chosen options."""
        return list(self._data.get("options", []))

    def svg(self) -> str:
        return self.puzzle._export("solution", "svg", self._data).decode()

    def to_json(self) -> str:
        """As `engine solve --format json` writes it."""
        return self.puzzle._export("solution", "json", self._data).decode()

    @cached_property
    def _position(self) -> Position:
        return position_of(self._data, self._has_layers)

    @property
    def _has_layers(self) -> bool:
        rows = self._data.get("rows")
        return isinstance(rows[0][0], list) if rows and rows[0] else self.puzzle._has_layers

    def __getitem__(self, cell: Cell) -> Any:
        """What the grid has in a cell, as in `solution[0, 2]`. `None` off the board."""
        return mark_at(self._data.get("rows", []), cell, self._has_layers)

    # Without this, Python would try to iterate by `__getitem__`.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Solution) else NotImplemented

    def __hash__(self) -> int:
        return hash(json.dumps(self._data))

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.puzzle, self._given)

    def __str__(self) -> str:
        return self.puzzle._export("solution", "text", self._data).decode().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Solution of {self.puzzle._label}>"

    def _repr_svg_(self) -> str | None:
        return self.puzzle._drawing("solution", self._data)


@dataclass(frozen=True)
class Because:
    """A rule that a step rests on, and the cells to look at."""

    rule: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Reasoning:
    """One deduction. To give it away bit by bit, show `look` with `cells`, then `technique`, then `explanation`."""

    look: str
    cells: tuple[Cell, ...]
    technique: str
    technique_id: str
    """The same in every language, such as `x-wing`."""
    explanation: str
    crossed_out: dict[Cell, list[str]]


@dataclass(frozen=True)
class Hint:
    advice: Literal["next", "take_back", "finished", "hopeless", "open"]
    """`open` is for several solutions that agree on nothing more."""
    step: Position
    """What to add, or to take back."""
    explanation: str
    level: Level | None
    """How hard the step is, if it is forced."""
    because: tuple[Because, ...] = field(repr=False)
    reasoning: tuple[Reasoning, ...] = field(repr=False)
    remaining: int | None = field(repr=False)
    """The number of solutions from the position, if that was quick to find."""
    suspects: tuple[tuple[Cell, ...], ...] = field(repr=False)
    """If the puzzle has no solution: the cells of each clue that may be the wrong one."""
    undo: int | None = field(repr=False)
    """If a game is lost: how many moves to undo, so that it can be won again."""
    moves_left: int | None = field(repr=False)
    """Where pieces move: the fewest moves to the goal, with the one that it gives."""
    position: str | None = field(repr=False)
    """Where following the advice leads, to ask for the next hint from."""
    _asked: tuple[Puzzle, Data] = field(repr=False, compare=False)

    def svg(self) -> str:
        return self._asked[0]._export("hint", "svg", self._asked[1]).decode()

    def __str__(self) -> str:
        return self.explanation

    def _repr_svg_(self) -> str | None:
        return self._asked[0]._drawing("hint", self._asked[1]) if self.advice != "hopeless" else None


@dataclass(frozen=True)
class Step:
    step: Position
    """What it adds. That is nothing if it only crosses candidates out."""
    explanation: str
    level: Level | None
    because: tuple[Because, ...] = field(repr=False)
    reasoning: Reasoning | None = field(repr=False)

    def __str__(self) -> str:
        return self.explanation


@dataclass(frozen=True)
class Route:
    """The steps to a solution, in order. It can be used as their list."""

    steps: tuple[Step, ...]
    level: Level | None
    """How hard the puzzle is, if every step is forced."""
    rating: float | None
    """The same as a number, if the steps are by rules."""
    open: str | None
    """Why the steps end before the solution, if they do."""

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))


@dataclass(frozen=True)
class Clue:
    label: str
    cells: tuple[Cell, ...]
    param: str | None
    """The param that holds it, unless it is a piece, a value of the solution or a sentence."""
    could_be: str | None
    """For a clue that cannot go, a weaker one that would do."""


@dataclass(frozen=True)
class Audit:
    """`print` says it all in words."""

    unique: bool
    count: int
    """How many solutions it has or, with `at_least`, how many were listed."""
    at_least: bool
    level: Level | None
    rating: float | None
    spare: tuple[Clue, ...]
    """Clues that can each go while the others stay."""
    differences: tuple[Cell, ...]
    """Where its solutions differ."""
    suggest: tuple[Clue, ...]
    """Clues to add, which leave one solution."""
    words: str = field(repr=False)

    def __str__(self) -> str:
        return self.words


def audit_of(data: Data, has_layers: bool) -> Audit:
    def clues(key: str) -> tuple[Clue, ...]:
        return tuple(
            Clue(one["label"], cells_of(one["cells"], has_layers), one["param"], one["could_be"]) for one in data[key]
        )

    plain = {key: data[key] for key in ("unique", "count", "at_least", "level", "rating", "words")}
    differences = cells_of(data["differences"], has_layers)
    return Audit(**plain, spare=clues("spare"), differences=differences, suggest=clues("suggest"))


def _because(data: Data, has_layers: bool) -> tuple[Because, ...]:
    return tuple(Because(one["rule"], cells_of(one["cells"], has_layers)) for one in data["because"])


def _reasoning(data: Data, has_layers: bool) -> Reasoning:
    crossed_out = {cell_of(some["at"], has_layers): some["values"] for some in data["crossed_out"]}
    cells = cells_of(data["cells"], has_layers)
    return Reasoning(data["look"], cells, data["technique"], data["technique_id"], data["explanation"], crossed_out)


def hint_of(data: Data, puzzle: Puzzle, position: Data, remaining: int | None) -> Hint:
    has_layers = puzzle._has_layers
    return Hint(
        advice=data["advice"],
        step=position_of(data["step"], has_layers),
        explanation=data["explanation"] or "",
        level=data["level"],
        because=_because(data, has_layers),
        reasoning=tuple(_reasoning(one, has_layers) for one in data["reasoning"]),
        remaining=remaining,
        suspects=tuple(cells_of(cells, has_layers) for cells in data["suspects"]),
        undo=data["undo"],
        moves_left=data["moves_left"],
        position=data["next"],
        _asked=(puzzle, position),
    )


def route_of(data: Data, has_layers: bool) -> Route:
    def step(one: Data) -> Step:
        reasoning = one["reasoning"] and _reasoning(one["reasoning"], has_layers)
        news = position_of(one["step"], has_layers)
        return Step(news, one["explanation"], one["level"], _because(one, has_layers), reasoning)

    return Route(tuple(map(step, data["steps"])), data["level"], data["rating"], data["open"])
