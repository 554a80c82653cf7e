"""From a name, a path, a link or text to a puzzle, or to the answers of many."""

from __future__ import annotations

import datetime
import itertools
import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from typing import Any, TypeAlias

from . import _errors, _native
from ._answers import Solution
from ._client import Client, Data, Listener, Progress, check_timeout, client, reporter
from ._kinds import Kind
from ._puzzle import Puzzle
from ._values import big, param, plain, readable, whole

Name: TypeAlias = str | os.PathLike[str]

# Enough to make light of compiling the matrix that they share, and few enough to keep the request small.
_VALUES_AT_ONCE = 32768


def load(
    name: Name,
    params: Mapping[str, Any] | None = None,
    /,
    *,
    constraints: Sequence[Kind] = (),
    language: str = "en",
    problem: str | int | None = None,
    **named: Any,
) -> Puzzle:
    """Opens a shipped puzzle, a file in any format that the engine reads, or a link such as one to puzz.link.

    Its params are keyword arguments, or a mapping for those whose names are taken here. `constraints` are functions
    that the file may use as constraint kinds. `language` is `en` or `zh`. `problem` chooses among several in a file.
    """
    return _built(client(tuple(constraints), language), _source(name, problem, language), params, named)


def parse(
    text: str,
    params: Mapping[str, Any] | None = None,
    /,
    *,
    constraints: Sequence[Kind] = (),
    language: str = "en",
    **named: Any,
) -> Puzzle:
    """As `load`, for the text of a file. A path in it is from the current folder."""
    if not isinstance(text, str):
        raise TypeError(f"`parse` takes text, not {type(text).__name__}; `load` opens a file")
    return _built(client(tuple(constraints), language), _read("<text>", text, None, language), params, named)


def shipped(language: str = "en") -> dict[str, str]:
    """The name and the title of every puzzle that is built in."""
    return {puzzle["name"]: puzzle["title"] for puzzle in client((), language).ask({"ask": "catalog"})}


def solve_each(
    name: Name,
    each: str,
    values: Iterable[Any],
    params: Mapping[str, Any] | None = None,
    /,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    constraints: Sequence[Kind] = (),
    language: str = "en",
    **named: Any,
) -> list[Solution | None]:
    """One solution, or `None`, for each of many values of the param `each`. They are shared among the threads."""
    asked = client(tuple(constraints), language)
    source = _with_params(_source(name, None, language), params, named)
    solutions: list[Solution | None] = []
    for some, batch in _batches(asked, {"source": source, "each": each}, values, timeout, threads, progress):
        solutions += [
            data and Solution(Puzzle(asked, {**source, "values": {**source["values"], each: value}}), data)
            for value, data in zip(some, batch["solutions"], strict=True)
        ]
    return solutions


def count_each(
    name: Name,
    each: str,
    values: Iterable[Any],
    params: Mapping[str, Any] | None = None,
    /,
    *,
    distinct: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    constraints: Sequence[Kind] = (),
    language: str = "en",
    **named: Any,
) -> list[int]:
    """As `solve_each`, for the number of solutions. Each count stops at `limit`."""
    source = _with_params(_source(name, None, language), params, named)
    request = {"source": source, "each": each, "count": True, "distinct": bool(distinct)}
    request["limit"] = whole(limit, "limit", 1)
    batches = _batches(client(tuple(constraints), language), request, values, timeout, threads, progress)
    return [count for _, batch in batches for count in map(big, batch["counts"])]


def _batches(
    asked: Client,
    request: Data,
    values: Iterable[Any],
    timeout: float | None,
    threads: int | None,
    progress: Listener | None,
) -> Iterator[tuple[list[Any], Data]]:
    each, started, report, done = request["each"], time.monotonic(), reporter(progress), 0
    check_timeout(timeout)
    if isinstance(values, (str, bytes, os.PathLike)):
        raise TypeError("the values must be a list or another iterable, such as the lines of an open file")
    if each in request["source"]["values"]:
        raise TypeError(f"`{each}` takes each of the values, so it cannot also be set")
    values = values if isinstance(values, Sized) or not report else list(values)
    total, rest = len(values) if isinstance(values, Sized) else 0, iter(values)

    def in_all(part: Progress) -> object:
        return report and report(Progress((done + part.done) / total, done + part.done, None))

    while some := [one if type(one) is str else plain(one, each) for one in itertools.islice(rest, _VALUES_AT_ONCE)]:
        left = timeout and max(0.0, timeout - (time.monotonic() - started))
        batch = asked.ask({"ask": "batch", "values": some, "from": done, **request}, left, threads, report and in_all)
        _errors.warn(batch["notes"])
        yield some, batch
        done += len(some)
    if report:
        report(Progress(1.0, done, None))


def _source(name: Name, problem: str | int | None, language: str) -> Data:
    """A file comes before a shipped puzzle of its name, as on the command line."""
    if not isinstance(name, (str, os.PathLike)):
        raise TypeError(f"a puzzle is given by its name, its path or its link, not by {type(name).__name__}")
    path, chosen = os.fspath(name), None if problem is None else str(problem)
    if isinstance(name, os.PathLike) or os.path.isfile(path):
        return _read(path, None, chosen, language)
    if not any(map(path.__contains__, "./:\\\n{")):
        return {"shipped": path}
    if _native.is_address(path):
        return _read("address", path, chosen, language)
    if "\n" in path or "{" in path:
        raise _errors.InputError("`load` takes a name, a path or a link; give the text of a puzzle to `parse`")
    return _read(path, None, chosen, language)


def _read(name: str, text: str | None, problem: str | None, language: str) -> Data:
    try:
        source: Data = json.loads(
            _native.read_source(readable(name) if text is None else name, text, problem, language)
        )
    except _native.Failure as failure:
        raise _errors.of_failure(failure) from None
    return {key: value for key, value in source.items() if value is not None}


def _with_params(source: Data, params: Mapping[str, Any] | None, named: Data) -> Data:
    if params is not None:
        if not isinstance(params, Mapping):
            raise TypeError(f'params are given by name, as in `load("calendar", date="12-3")`, not as {params!r}')
        named = {**params, **named}
    today = datetime.date.today()
    source["values"] = {name: param(value, name) for name, value in named.items() if value is not None}
    source["today"] = (today.year, today.month, today.day)
    return source


def _built(asked: Client, source: Data, params: Mapping[str, Any] | None, named: Data) -> Puzzle:
    _errors.warn(asked.ask({"ask": "load", "source": _with_params(source, params, named)}))
    return Puzzle(asked, source)
