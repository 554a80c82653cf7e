"""Boards, pieces and positions as plain objects, and as the data of requests."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Cell: TypeAlias = tuple[int, ...]
"""`(row, column)` from 0, or `(row, column, layer)` on a board with layers."""

Place: TypeAlias = Cell | tuple[Cell, ...]
"""A cell; the two cells on either side of a line; the cells around a vertex; or `()` for an unknown on nothing."""

Mark: TypeAlias = bool | int | str


def cell_of(at: Sequence[int], has_layers: bool) -> Cell:
    return tuple(at) if has_layers or at[2] else (at[0], at[1])


def cells_of(ats: Iterable[Sequence[int]], has_layers: bool) -> tuple[Cell, ...]:
    return tuple([cell_of(at, has_layers) for at in ats])


def at_of(cell: Any) -> list[int]:
    try:
        at = [operator.index(number) for number in cell]
    except TypeError:
        at = []
    if len(at) not in (2, 3) or not all(abs(number) < 2**31 for number in at):
        raise TypeError(f"a cell is (row, column) or (row, column, layer), not {cell!r}")
    return [*at, 0][:3]


@dataclass(frozen=True)
class Board:
    lattice: str
    """`square`, `hex`, `triangle`, `pyramid` or `tetrahedron`."""
    rows: int
    columns: int
    layers: int
    cells: dict[Cell, str | None] = field(repr=False)
    """Each cell with its label. It is empty if there are over 100,000."""


@dataclass(frozen=True)
class Piece:
    name: str
    shapes: tuple[tuple[Cell, ...], ...]
    """Its cells as the file draws them. Most pieces have one shape."""
    least: int
    """The fewest copies."""
    most: int | None
    """The most copies, unless there may be any number."""
    colour: str | None
    edges: tuple[str, ...] | None
    """Of an edge tile: the labels on its top, right, bottom and left."""


@dataclass(frozen=True)
class Placement:
    """A piece, and the cells that it covers."""

    piece: str
    cells: tuple[Cell, ...]
    edges: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Move:
    """A pair of tiles that is removed, with every cell of the path between them."""

    path: tuple[Cell, ...]

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.path[0], self.path[-1]


@dataclass(frozen=True)
class Change:
    """What a step does to one piece, by its first cell. One that is made has no `start`, and one that is taken no `end`."""

    piece: str
    start: Cell | None
    end: Cell | None


@dataclass(frozen=True)
class PieceStep(Change):
    """One slide or one rewrite, by the piece that makes it."""

    name: str
    """That of its `move` statement."""
    also: tuple[Change, ...] = ()
    """What it does to other pieces."""
    number: int | None = field(default=None, compare=False)
    """In a solution: the move that it belongs to, from 1."""


@dataclass(frozen=True)
class Position:
    """What has been played so far, or what one step adds. `+` joins two."""

    placements: Sequence[Placement] = ()
    values: Mapping[str, Mapping[Place, Mark]] = field(default_factory=dict)
    """By the name of each unknown. The marks of a puzzle such as sudoku go by the name `piece`."""
    moves: Sequence[Move] = ()
    steps: Sequence[PieceStep] = ()
    """Where pieces move."""

    def __add__(self, other: Position) -> Position:
        if not isinstance(other, Position):
            return NotImplemented
        names = {**self.values, **other.values}
        values = {name: {**self.values.get(name, {}), **other.values.get(name, {})} for name in names}
        placements = (*self.placements, *other.placements)
        return Position(placements, values, (*self.moves, *other.moves), (*self.steps, *other.steps))


@dataclass(frozen=True)
class Verdict:
    """Whether an answer obeys the rules. It is true if it does, and otherwise says what is wrong and where."""

    valid: bool
    message: str = ""
    cells: Sequence[Cell] = ()

    def __bool__(self) -> bool:
        return bool(self.valid)


def placement_of(data: dict[str, Any], has_layers: bool) -> Placement:
    return Placement(data["piece"], cells_of(data["cells"], has_layers), data["edges"] and tuple(data["edges"]))


def step_of(data: dict[str, Any], has_layers: bool) -> PieceStep:
    def change(one: dict[str, Any]) -> tuple[str, Cell | None, Cell | None]:
        start, end = (cell_of(one[key], has_layers) if one.get(key) else None for key in ("from", "to"))
        return one["piece"], start, end

    also = tuple([Change(*change(one)) for one in data["also"]])
    return PieceStep(*change(data), data["name"], also, data.get("number"))


def data_of_step(step: PieceStep) -> dict[str, Any]:
    def change(one: Change) -> dict[str, Any]:
        return {"piece": one.piece, "from": one.start and at_of(one.start), "to": one.end and at_of(one.end)}

    return {**change(step), "name": step.name, "also": [change(one) for one in step.also]}


def position_of(data: dict[str, Any], has_layers: bool) -> Position:
    values: dict[str, dict[Place, Mark]] = {}
    for entry in data["entries"]:
        cells = cells_of(entry["cells"], has_layers)
        values.setdefault(entry["unknown"], {})[cells[0] if len(cells) == 1 else cells] = entry["value"]
    placements = tuple([placement_of(placed, has_layers) for placed in data["placements"]])
    moves = tuple([Move(cells_of(path, has_layers)) for path in data["moves"]])
    return Position(placements, values, moves, tuple([step_of(step, has_layers) for step in data.get("steps", ())]))


def data_of(position: Position) -> dict[str, Any]:
    def ats(place: Any) -> list[list[int]]:
        is_one_cell = not isinstance(place, tuple) or (place and not isinstance(place[0], tuple))
        return [at_of(cell) for cell in ([place] if is_one_cell else place)]

    def mark(value: Any) -> Mark:
        value = value.item() if hasattr(value, "item") else value
        if not isinstance(value, (bool, int, str)):
            raise TypeError(f"a value is a whole number, text, True or False, not {value!r}")
        return value

    return {
        "placements": [
            {"piece": str(placed.piece), "cells": [at_of(cell) for cell in placed.cells], "edges": placed.edges}
            for placed in position.placements
        ],
        "entries": [
            {"unknown": name, "cells": ats(place), "value": mark(value)}
            for name, values in position.values.items()
            for place, value in values.items()
        ],
        "moves": [[at_of(cell) for cell in move.path] for move in position.moves],
        "steps": [data_of_step(step) for step in position.steps] or None,
    }


def written(value: Any) -> dict[str, Any]:
    """A position that the engine reads as it does one on the command line."""
    return {"text": value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}
