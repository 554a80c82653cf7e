"""Exceptions. Each pickles, so it comes back whole from another process."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._native import Failure


@dataclass(frozen=True)
class Location:
    """A stretch of a file, or of a param's value. Lines and columns are from 1, and `end` is just past it."""

    file: str
    start: tuple[int, int]
    end: tuple[int, int]
    label: str


class Error(Exception):
    """What the engine's exceptions have in common."""

    partial: Any = None
    """What there is short of the answer: the best solution so far of an objective, or the puzzles that were made."""


class InputError(Error, ValueError):
    """A mistake in a file, a param or a position. As text it is the whole report, with the line at fault."""

    def __init__(self, report: str, message: str = "", hint: str | None = None, locations: Iterable[Location] = ()):
        super().__init__(report)
        self.message = message or report
        self.hint = hint
        self.locations = tuple(locations)
        """The fault, and then any loops, calls and `use` statements that led to it."""

    @property
    def file(self) -> str | None:
        """The file at fault, or the name of the param."""
        return self.locations[0].file if self.locations else None

    @property
    def line(self) -> int | None:
        return self.locations[0].start[0] if self.locations else None

    @property
    def column(self) -> int | None:
        return self.locations[0].start[1] if self.locations else None


class IllegalMove(InputError):
    """Two tiles cannot be linked, or a piece cannot go that way."""


class NoSolution(Error):
    """There is no solution, or no new puzzle of the sort that was asked for. The text says why."""


class Timeout(Error, TimeoutError):
    """The time, or the memory for a search of moves, ran out before the answer was known."""


class PuzzleWarning(UserWarning):
    """Doubtful input was read in one way, which may not be what was meant."""


def of_failure(failure: Failure) -> Error:
    # A traceback has its own word for "error".
    return of_problem(json.loads(failure.args[0]), failure.args[1].partition(": ")[2])


def of_problem(problem: dict[str, Any], report: str | None = None) -> Error:
    if problem.get("cause") == "unsolvable":
        return NoSolution(problem["message"])
    locations = [Location(at["file"], tuple(at["start"]), tuple(at["end"]), at["label"]) for at in problem["locations"]]
    return InputError(report or problem["message"], problem["message"], problem["hint"], locations)


# In text these forms are doubtful, but a program that passes such lists means them.
_PLAIN_IN_PYTHON = {"array-of-layers", "strings-as-rows"}


def warn(notes: list[dict[str, Any]]) -> None:
    for note in notes:
        if not any(plain in json.dumps(note["words"]) for plain in _PLAIN_IN_PYTHON):
            place = "".join(f"{at['file']}:{at['start'][0]}:{at['start'][1]}: " for at in note["locations"])
            warnings.warn(place + note["message"], PuzzleWarning, _depth_of_caller())


def _depth_of_caller() -> int:
    """A warning points at the user's own line."""
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth
