"""Bare exact cover."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._client import Data, client
from ._search import Searchable
from ._values import whole


class ExactCover(Searchable[list[int]]):
    """Choose options so that each primary item is in exactly one, and each secondary item in at most one.

    An option is a list of items, and an item is anything hashable. A solution is the list of its options' indices.
    If only one of `primary` and `secondary` is given, the other has the rest; if neither is, all are primary.
    `primary` may map each item to how many options must have it: a number, or the least and the most.
    With `colored`, a secondary item is written `"x:red"`, and options that give it the same colour may share it.
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]],
        primary: Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None = None,
        secondary: Iterable[Hashable] | None = None,
        colored: bool = False,
    ) -> None:
        names = _Names(colored)
        matrix: Data = {"options": [[names[item] for item in option] for option in options]}
        if primary is not None:
            uses = primary if isinstance(primary, Mapping) else dict.fromkeys(primary, 1)
            matrix["primary"] = [(names[item], *_bounds(times)) for item, times in uses.items()]
        if secondary is not None:
            matrix["secondary"] = [names[item] for item in dict.fromkeys(secondary)]
        self._client, self._source = client((), "en"), {"matrix": matrix}
        self._client.ask({"ask": "load", "source": self._source})

    @classmethod
    def from_matrix(cls, matrix: Any) -> ExactCover:
        """Each row is an option, and is true in the columns that it covers. Every column is a primary item."""
        rows = matrix.tolist() if hasattr(matrix, "tolist") else [list(row) for row in matrix]
        if len({len(row) for row in rows}) > 1:
            raise ValueError("the rows of a matrix must all have the same length")
        options = [[column for column, is_set in enumerate(row) if is_set] for row in rows]
        return cls(options, primary=range(len(rows[0]) if rows else 0))

    def _solution(self, data: Data) -> list[int]:
        options: list[int] = data["options"]
        return options

    def __repr__(self) -> str:
        return f"<ExactCover with {len(self._source['matrix']['options'])} options>"


def _bounds(times: Any) -> tuple[int | None, int | None]:
    least, most = times if isinstance(times, (tuple, list)) else (times, times)
    return whole(least, "primary"), whole(most, "primary")


class _Names(dict[Hashable, str]):
    """The engine knows an item by a name, in which a colon starts a colour. No two items get the same one."""

    def __init__(self, colored: bool) -> None:
        self._colored, self._taken = colored, set[str]()

    def __missing__(self, item: Hashable) -> str:
        if self._colored and isinstance(item, str) and ":" in item:
            bare, _, colour = item.partition(":")
            name = f"{self[bare]}:{colour}"
        else:
            name = str(item).replace(":", ";") or "''"
            while name in self._taken:
                name += "'"
            self._taken.add(name)
        self[item] = name
        return name
