"""What puzzles and bare exact-cover problems share: solutions, counts and shards."""

from __future__ import annotations

import abc
import itertools
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ._client import Client, Data, Listener, Progress, check_timeout, client, reporter, timed_out
from ._errors import NoSolution
from ._values import big, whole

S = TypeVar("S")

# The engine sends fewer if the next would take a wait.
_SOLUTIONS_AT_ONCE = 256
_LARGEST = 2**64 - 1


class Searchable(abc.ABC, Generic[S]):
    """Every long call releases the GIL, obeys Ctrl-C, and raises `Timeout` after `timeout` seconds.

    `threads` is all the cores unless it is given, and never changes an answer. `progress` is a bar such as `tqdm()`,
    or a function that takes a `Progress`.
    """

    _client: Client
    _source: Data

    @abc.abstractmethod
    def _solution(self, data: Data) -> S: ...

    def solve(
        self,
        *,
        seed: int | None = None,
        uniform: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> S:
        """One solution, which is a best one if there is an objective. If there is none, `NoSolution` says why.

        A `seed` varies which. With `uniform` each is equally likely, which takes a count.
        """
        request: Data = {"ask": "solutions", "source": self._source, "limit": 1, "explain": True}
        if seed is not None or uniform:
            request["order"] = {"seed": whole(seed, "seed", most=_LARGEST), "uniform": bool(uniform)}
        listed, _ = self._client.ask_in_time(request, timeout, threads, reporter(progress))
        if listed["best"]:
            raise timed_out(self._solution(listed["best"]))
        if not listed["solutions"]:
            raise NoSolution(listed["reason"])
        return self._solution(listed["solutions"][0])

    def solutions(
        self,
        limit: int | None = None,
        *,
        distinct: bool = False,
        seed: int | None = None,
        uniform: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Iterator[S]:
        """The solutions, found as they are asked for. With `distinct`, rotations and reflections come only once.

        `timeout` is for all the searching together, without the time that the caller spends between solutions.
        """
        check_timeout(timeout)
        order = {"seed": whole(seed, "seed", most=_LARGEST), "uniform": bool(uniform), "distinct": bool(distinct)}
        request = {"ask": "solutions", "source": self._source, "order": order, "limit": _SOLUTIONS_AT_ONCE}
        return itertools.islice(self._list(request, timeout, threads), whole(limit, "limit", most=2**63 - 1))

    def _list(self, request: Data, timeout: float | None, threads: int | None) -> Iterator[S]:
        # The search lives in the session, so the iterator keeps that to itself until the search has ended.
        session = self._client.borrow()
        while True:
            started = time.monotonic()
            listed = self._client.ask_of(session, request, timeout, threads, None)
            timeout = timeout and max(0.0, timeout - (time.monotonic() - started))
            if listed["ended"]:
                self._client.give_back(session)
            yield from map(self._solution, listed["solutions"])
            if listed["ended"]:
                return
            if session.is_stopped:
                raise timed_out(listed["best"] and self._solution(listed["best"]))
            request = {"ask": "more", "limit": _SOLUTIONS_AT_ONCE}

    def count(
        self,
        *,
        distinct: bool = False,
        limit: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> int:
        """The exact number of solutions. It stops at `limit`, so `count(limit=2) == 1` tests for a unique one."""
        request = {"distinct": bool(distinct), "limit": whole(limit, "limit", 1)}
        return big(self._count(request, timeout, threads, progress)["count"])

    def shards(self, number: int, *, distinct: bool = False) -> list[Shard]:
        """The count cut into so many parts, to be counted anywhere and added up by `merge`."""
        number = whole(number, "number", 1, 10_000) or 1
        return [Shard(self, index, number, bool(distinct)) for index in range(1, number + 1)]

    def _count(self, request: Data, timeout: float | None, threads: int | None, progress: Listener | None) -> Data:
        report = reporter(progress)
        totals: Data = self._client.ask({"ask": "count", "source": self._source, **request}, timeout, threads, report)
        if report:
            report(Progress(1.0, big(totals["count"] or "0"), None))
        return totals


@dataclass(frozen=True)
class Shard:
    """Part `index` of `number` of a count, from 1. It depends only on the puzzle and the release."""

    puzzle: Searchable[Any]
    index: int
    number: int
    distinct: bool = False

    def count(self, *, timeout: float | None = None, threads: int = 1, progress: Listener | None = None) -> ShardResult:
        """It takes one thread unless it is given more, since shards usually run side by side."""
        request = {"distinct": self.distinct, "shard": [self.index, self.number]}
        return ShardResult(self.index, self.number, self.puzzle._count(request, timeout, threads, progress)["text"])


@dataclass(frozen=True)
class ShardResult:
    index: int
    number: int
    json: str = field(repr=False)
    """As `engine count --shard` saves it, so `engine merge` reads it too."""


def merge(results: Iterable[ShardResult]) -> int:
    """The whole count. A shard that is missing, repeated or of another count is an `InputError`."""
    shards = []
    for result in results:
        if not isinstance(result, ShardResult):
            raise TypeError(f"`merge` takes what `Shard.count` returns, not {type(result).__name__}")
        shards.append((f"shard {result.index}", result.json))
    return big(client((), "en").ask({"ask": "merge", "shards": shards})["count"])
