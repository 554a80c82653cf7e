"""A puzzle, and all that can be asked of it."""

from __future__ import annotations

import random
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._answers import Audit, Hint, Level, Route, Solution, audit_of, hint_of, route_of
from ._client import Client, Data, Listener, Progress, reporter, timed_out
from ._errors import InputError, NoSolution, of_problem
from ._game import Game
from ._move_game import MoveGame
from ._parts import Board, Piece, Position, Verdict, cell_of, cells_of, data_of, written
from ._search import Searchable
from ._values import big, param_of, plain, whole
from ._wishes import Wishes, data_of_wishes

if TYPE_CHECKING:
    from typing_extensions import Unpack

Written: TypeAlias = Any
"""A board as text, nested lists, an array or the `pathlib.Path` of a file, read as the command line reads it."""


class Puzzle(Searchable[Solution]):
    """Make one with `load` or `parse`. It never changes, so threads may share it, and it pickles with all its files."""

    def __init__(self, client: Client, source: Data) -> None:
        self._client, self._source = client, source

    @property
    def title(self) -> str:
        """The title, or else the file's name, with any dates."""
        return str(self._data["heading"])

    @property
    def family(self) -> Literal["packing", "logic", "linking", "moves", "matrix"]:
        family: Literal["packing", "logic", "linking", "moves", "matrix"] = self._data["family"]
        return family

    @property
    def rules(self) -> list[str]:
        """Its rules in words."""
        return list(self._description["about"] or self._data["rules"])

    @property
    def params(self) -> dict[str, Any]:
        """The value of every param, in a form that `load` takes. A picture of over 4,000 cells is `None`."""
        given = self._source.get("values", {})
        return {
            # Only the date as it was given says its weekday.
            param["name"]: (param["type"] == "date" and given.get(param["name"])) or param_of(param, self._has_layers)
            for param in self._description["params"]
        }

    @cached_property
    def board(self) -> Board:
        cells = {cell_of(cell["at"], self._has_layers): cell["label"] for cell in self._data["cells"] or ()}
        rows, columns, layers = self._size
        return Board(self._data["lattice"], rows, columns, layers, cells)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        def piece(data: Data) -> Piece:
            shapes = tuple(cells_of((cell["at"] for cell in shape), self._has_layers) for shape in data["shapes"])
            edges = data["edges"] and tuple(data["edges"])
            return Piece(data["name"], shapes, data["least"], data["most"], data["colour"], edges)

        return tuple(map(piece, self._data["pieces"]))

    @property
    def warnings(self) -> list[str]:
        """What is valid but probably not meant, as `engine check` reports it."""
        return [problem["message"] for problem in self._description["problems"] if problem["severity"] == "warning"]

    def at(self, position: Position | Written) -> Puzzle:
        """The puzzle that is left in a position, to solve or count like any other."""
        puzzle = self._at(_position(position))
        puzzle._ask("load")
        return puzzle

    def counts(
        self,
        each: str,
        *,
        distinct: bool = False,
        limit: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> dict[str, int]:
        """The count for every value of a param, as in `counts("date")` or `counts("n=1..8")`. They share their work."""
        request = {"each": each, "distinct": bool(distinct), "limit": whole(limit, "limit", 1)}
        return {value: big(count) for value, count in self._count(request, timeout, threads, progress)["cases"]}

    def count_positions(
        self, *, timeout: float | None = None, threads: int | None = None, progress: Listener | None = None
    ) -> int:
        """Where pieces move: how many positions can be reached. `count` gives the number of shortest solutions."""
        return big(self._count({"distinct": False, "positions": True}, timeout, threads, progress)["count"])

    def hint(self, position: Position | Written = None, *, timeout: float | None = None) -> Hint:
        """The easiest next step from a position, with its reason, or what to take back."""
        return self._hint(_position(position), timeout)

    def steps(self, *, timeout: float | None = None) -> Route:
        """Every step to a solution as a person would find it, and how hard the puzzle is."""
        return route_of(self._ask("steps", timeout), self._has_layers)

    def verify(self, answer: Solution | Position | Written) -> Verdict:
        """Checks an answer by the rules alone, with no search. What it leaves blank counts as empty."""
        fault = self._ask("verify", position=_position(answer))
        return Verdict(False, fault["message"], cells_of(fault["cells"], self._has_layers)) if fault else Verdict(True)

    def audit(self, *, timeout: float | None = None) -> Audit:
        """A setter's check: whether it has one solution, its level and its spare clues, or the clues that it lacks."""
        return audit_of(self._ask("audit", timeout), self._has_layers)

    def generate(
        self,
        *,
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        **wishes: Unpack[Wishes],
    ) -> Challenge:
        """A new puzzle like this one with exactly one solution, or a deal that can be cleared.

        The `seed` says which, and is random unless it is given. `Wishes` has the other keywords, such as `level`.
        """
        return self._generate(None, seed, wishes, timeout, threads, None)[0]

    def generate_many(
        self,
        number: int,
        *,
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Listener | None = None,
        **wishes: Unpack[Wishes],
    ) -> list[Challenge]:
        """So many different puzzles, the easiest first. If there are too few, the exception's `partial` has them."""
        return self._generate(whole(number, "number", 1) or 1, seed, wishes, timeout, threads, progress)

    def game(self) -> Game:
        """A linking puzzle as a game to play."""
        return Game(self)

    def move_game(self) -> MoveGame:
        """A puzzle whose pieces move, as a game to play."""
        return MoveGame(self)

    def svg(self) -> str:
        """The puzzle, unsolved."""
        return self._export("unsolved", "svg", {}).decode()

    def to_text(self) -> str:
        """It as one `.puz` file, which needs no params and no other file."""
        return self._export("file", "text", {}).decode()

    def export(self, format: str, *, timeout: float | None = None) -> bytes:
        """The puzzle for another program, as by `engine export`: `url`, `dlx`, `cnf`, `stl` and so on."""
        if format not in self._data["exports"]:
            raise InputError(f"this puzzle can be exported as {self._data['exports']}, and not as {format!r}")
        return self._export("export", format, {}, timeout)

    def _generate(
        self,
        cards: int | None,
        seed: int | None,
        wishes: Wishes,
        timeout: float | None,
        threads: int | None,
        progress: Listener | None,
    ) -> list[Challenge]:
        seed, report = random.getrandbits(32) if seed is None else whole(seed, "seed"), reporter(progress)
        request = {"ask": "generate", "source": self._source, "seed": seed, "cards": cards, **data_of_wishes(wishes)}
        generated, is_late = self._client.ask_in_time(request, timeout, threads, report)
        made = [
            Challenge(self._client, self._with_text(new["text"]), {**new, "seed": seed}) for new in generated["puzzles"]
        ]
        if len(made) < (cards or 1):
            error = timed_out() if is_late else NoSolution(generated["shortage"])
            error.partial = made
            raise error
        if report:
            report(Progress(1.0, len(made), None))
        return made

    def _with_text(self, text: str) -> Data:
        kept: Data = {key: self._source[key] for key in ("files", "today") if key in self._source}
        return {"name": self._label, "text": text, "values": {}, **kept}

    def _ask(self, ask: str, timeout: float | None = None, **more: object) -> Any:
        return self._client.ask({"ask": ask, "source": self._source, **more}, timeout)

    def _hint(self, position: Data, timeout: float | None) -> Hint:
        data = self._ask("hint", timeout, position=position)
        return hint_of(data, self, position, data["remaining"] and big(data["remaining"]))

    def _at(self, position: Data) -> Puzzle:
        return Puzzle(self._client, {**self._source, "earlier": [*self._source.get("earlier", ()), position]})

    def _export(self, what: str, format: str, position: Data, timeout: float | None = None) -> bytes:
        return bytes(self._ask("export", timeout, what=what, format=format, position=position))

    def _drawing(self, what: str, position: Data) -> str | None:
        """For a notebook, which falls back on `repr` if there is none."""
        return None if 0 in self._size else self._export(what, "svg", position).decode()

    def _solution(self, data: Data) -> Solution:
        return Solution(self, data)

    @cached_property
    def _description(self) -> Data:
        description: Data = self._ask("describe")
        if description["puzzle"] is None:
            raise of_problem(description["problems"][0])
        return description

    @property
    def _data(self) -> Data:
        data: Data = self._description["puzzle"]
        return data

    @cached_property
    def _size(self) -> list[int]:
        return list(self._ask("size"))

    @property
    def _has_layers(self) -> bool:
        return self._size[2] > 1

    @property
    def _label(self) -> str:
        return str(self._source.get("shipped") or self._source["name"])

    def __getstate__(self) -> Data:
        return {"_client": self._client, "_source": self._source}

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._label, self._source.get("text"), repr(sorted(self._source["values"].items()))))

    def __str__(self) -> str:
        return self._export("unsolved", "text", {}).decode().rstrip("\n")

    def __repr__(self) -> str:
        def short(value: object) -> str:
            return repr(value) if len(repr(value)) <= 40 else "..."

        params = "".join(f" {name}={short(value)}" for name, value in self._source["values"].items())
        return f"<{type(self).__name__} {self._label}{params}>"

    def _repr_svg_(self) -> str | None:
        return self._drawing("unsolved", {})


class Challenge(Puzzle):
    """A puzzle that has been generated."""

    def __init__(self, client: Client, source: Data, made: Data) -> None:
        super().__init__(client, source)
        self._made: Data = {**made, "text": None}
        self.level: Level | None = made["level"]
        self.seed: int = made["seed"]
        """That of the call that made it."""
        self.clues: dict[str, str] = made["params"]
        """As text, the params that hold its clues. Given pieces are in none, but only in `to_text()`."""

    @property
    def solution(self) -> Solution:
        """Its only solution, or one way to clear the deal."""
        return Solution(self, self._made["solution"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Challenge, (self._client, self._source, self._made)


def _position(position: object) -> Data:
    if position is None:
        return {}
    if isinstance(position, Solution):
        return position._data
    return data_of(position) if isinstance(position, Position) else written(plain(position, "position"))
