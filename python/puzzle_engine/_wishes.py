"""What can be asked of a new puzzle."""

from __future__ import annotations

from typing import Any, Literal, TypedDict, get_args

from ._answers import Level
from ._client import Data
from ._parts import written
from ._values import param, whole

Symmetry = Literal["rotate", "mirror"]


class Wishes(TypedDict, total=False):
    """The keywords of `generate`, each as the flag of `engine generate`. A picture is given as a param's is."""

    level: Level | None
    size: int | tuple[int, int] | None
    """Its rows and columns."""
    symmetry: Symmetry | None
    """Of the clues' places."""
    clue_count: int | tuple[int, int] | None
    """How many clues, or the least and the most."""
    keep: Any
    """A picture of clues that it must have."""
    picture: Any
    """A picture that its solution must show."""
    shape: Any
    """For a linking game: a word such as `diamond`, or a picture."""
    kinds: int | None
    """For a linking game: how many different pairs."""
    walls: int | None
    """For a linking game: how many cells become walls."""


def data_of_wishes(wishes: Wishes) -> Data:
    return {name: _data(name, value) for name, value in wishes.items()}


def _data(name: str, value: Any) -> Any:
    if name not in Wishes.__annotations__:
        known = ", ".join(Wishes.__annotations__)
        raise TypeError(f"`generate` takes {known}, and not `{name}`; params go to `load`")
    if value is None or name in ("kinds", "walls"):
        return whole(value, name)
    if name in ("level", "symmetry"):
        words = get_args(Level if name == "level" else Symmetry)
        if value not in words:
            raise ValueError(f"`{name}` must be one of {words}, not {value!r}")
        return value
    if name in ("size", "clue_count"):
        pair = value if hasattr(value, "__len__") else (value, value)
        if isinstance(pair, (str, range)) or len(pair) != 2:
            raise TypeError(f"`{name}` must be a number or a pair of numbers, not {value!r}")
        return [whole(number, name) for number in pair]
    return written(param(value, name))["text"]
