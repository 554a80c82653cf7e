"""Constraint kinds that are Python functions. A function's name, parameters and annotations declare its kind."""

from __future__ import annotations

import functools
import inspect
import json
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._parts import Cell, Move, Placement, Verdict, at_of, cell_of, cells_of, placement_of

Kind: TypeAlias = Callable[..., bool | Verdict]
Fault: TypeAlias = tuple[str, list[list[int]]] | None

_TYPES: dict[Any, str] = {
    int: "number",
    bool: "boolean",
    str: "label",
    Cell: "cell",
    list[Cell]: "cells",
    list[list[Cell]]: "regions",
}


class Arrangement:
    """What a constraint kind checks: pieces on the board, which obey all the other constraints."""

    def __init__(self, data: dict[str, Any], has_layers: bool) -> None:
        self._data, self._has_layers = data, has_layers
        self.grid: list[list[Any]] = data["rows"]
        """As a solution's."""

    @functools.cached_property
    def placements(self) -> tuple[Placement, ...]:
        return tuple([placement_of(placed, self._has_layers) for placed in self._data["placements"]])

    def __getitem__(self, cell: Cell) -> Any:
        """The name of the piece on a cell, which is an `int` if it is written as one. `None` if there is none."""
        return mark_at(self.grid, cell, self._has_layers)


def mark_at(grid: list[list[Any]], cell: Cell, has_layers: bool) -> Any:
    row, column, layer = at_of(cell)
    try:
        return None if min(row, column, layer) < 0 else (grid if has_layers else [grid])[layer][row][column]
    except IndexError:
        return None


@dataclass(frozen=True)
class Declaration:
    name: str
    checks_moves: bool
    arguments: list[tuple[str, str, bool]]
    bind: Callable[[str], Callable[[str], Fault]]


def declare(function: Kind) -> Declaration:
    name = getattr(function, "__name__", "")
    if not callable(function) or not name.isidentifier():
        raise TypeError(f"a constraint kind is a function with a name, which files call it by, not {function!r}")
    hints, parameters = typing.get_type_hints(function), list(inspect.signature(function).parameters.values())
    checks_moves = bool(parameters) and hints.get(parameters[0].name) is Move
    subjects = 2 if checks_moves else 1
    if len(parameters) < subjects:
        raise TypeError(f"`{name}` must take {'a move and the tiles' if checks_moves else 'a solution'} first")

    def argument(parameter: inspect.Parameter) -> tuple[str, str, bool]:
        if hints.get(parameter.name) not in _TYPES:
            allowed = "int, bool, str, Cell, list[Cell] or list[list[Cell]]"
            raise TypeError(f"annotate the parameter `{parameter.name}` of `{name}` as {allowed}")
        return parameter.name, _TYPES[hints[parameter.name]], parameter.default is not parameter.empty

    arguments = [argument(parameter) for parameter in parameters[subjects:]]
    return Declaration(name, checks_moves, arguments, functools.partial(_bind, function, checks_moves, arguments))


def _bind(
    function: Kind, checks_moves: bool, declared: list[tuple[str, str, bool]], given: str
) -> Callable[[str], Fault]:
    """The check of one `constraint` statement."""
    values, layers = json.loads(given)
    has_layers = layers > 1
    readers: dict[str, Callable[[Any], Any]] = {
        "cell": lambda at: cell_of(at, has_layers),
        "cells": lambda ats: list(cells_of(ats, has_layers)),
        "regions": lambda regions: [list(cells_of(ats, has_layers)) for ats in regions],
    }
    for name, type_name, _ in declared:
        if name in values and type_name in readers:
            values[name] = readers[type_name](values[name])

    def check(subject: str) -> Fault:
        data = json.loads(subject)
        if checks_moves:
            tiles = {cell_of(at, has_layers): label for at, label in data[1]}
            return _fault(function, function(Move(cells_of(data[0], has_layers)), tiles, **values))
        return _fault(function, function(Arrangement(data, has_layers), **values))

    return check


def _fault(function: Kind, result: Any) -> Fault:
    # A forgotten `return` must not pass for a puzzle with no solution.
    if not isinstance(result, (bool, Verdict)) and getattr(result, "dtype", None) != "bool":
        raise TypeError(f"`{function.__name__}` must return True, False or a Verdict, not {result!r}")
    if result:
        return None
    verdict = result if isinstance(result, Verdict) else Verdict(False)
    words = verdict.message or (inspect.getdoc(function) or "its check fails").splitlines()[0]
    return words, [at_of(cell) for cell in verdict.cells]
