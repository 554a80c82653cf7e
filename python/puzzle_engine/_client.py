"""Sends requests to the engine. Each names its whole puzzle, so any idle session can answer it."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from . import _errors, _kinds, _native
from ._kinds import Kind
from ._values import big, whole

Data: TypeAlias = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


@dataclass(frozen=True)
class Progress:
    """How far a long call has come."""

    fraction: float
    """A guess, from 0 to 1."""
    done: int
    """The solutions counted, or the puzzles made or answered, so far."""
    best: int | None
    """The best value so far of a `maximize` or `minimize`."""


class Bar(Protocol):
    """A progress bar, such as `tqdm()`."""

    def update(self, n: Any, /) -> object: ...


Listener: TypeAlias = Callable[[Progress], object] | Bar


def reporter(listener: Listener | None) -> Callable[[Progress], object] | None:
    """A bar is filled up to its total, which is 100 unless it has one."""
    if listener is None or (callable(listener) and not hasattr(listener, "update")):
        return listener
    if not hasattr(listener, "update"):
        raise TypeError(f"`progress` must be a function or a bar such as `tqdm()`, not {listener!r}")
    if isinstance(listener, type):
        raise TypeError(f"`progress` must be a bar, not its class: write `{listener.__name__}()`")
    bar: Any = listener
    bar.total = getattr(bar, "total", None) or 100
    shown = 0

    def fill(progress: Progress) -> None:
        nonlocal shown
        reached = max(shown, int(progress.fraction * bar.total))
        bar.update(reached - shown)
        shown = reached

    return fill


class Client:
    """The idle sessions that know some constraint kinds and speak one language."""

    def __init__(self, kinds: tuple[Kind, ...], language: str) -> None:
        self.kinds, self.language = kinds, language
        self._declarations = [_kinds.declare(kind) for kind in kinds]
        # A check in Python holds the GIL, so more threads would only queue for it.
        self._threads = 1 if kinds else _native.CORES
        self._idle: list[_native.Session] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return client, (self.kinds, self.language)

    def borrow(self) -> _native.Session:
        """The latest to be given back, since it is the likeliest to have the puzzle still."""
        try:
            return self._idle.pop()
        except IndexError:
            return _native.Session(self._declarations)

    def give_back(self, session: _native.Session) -> None:
        if not session.is_stopped and len(self._idle) < _native.CORES:
            self._idle.append(session)

    def ask(
        self,
        request: Data,
        timeout: float | None = None,
        threads: int | None = None,
        report: Callable[[Progress], object] | None = None,
    ) -> Any:
        answer, is_late = self.ask_in_time(request, timeout, threads, report)
        if is_late:
            raise timed_out()
        return answer

    def ask_in_time(
        self, request: Data, timeout: float | None, threads: int | None, report: Callable[[Progress], object] | None
    ) -> tuple[Any, bool]:
        """With whether the time ran out, so that the answer may be only a part."""
        session = self.borrow()
        try:
            answer = self.ask_of(session, request, timeout, threads, report)
        except _errors.Error:
            self.give_back(session)
            raise
        is_late = session.is_stopped
        self.give_back(session)
        return answer, is_late

    def ask_of(
        self,
        session: _native.Session,
        request: Data,
        timeout: float | None,
        threads: int | None,
        report: Callable[[Progress], object] | None,
    ) -> Any:
        """After any exception that is not the engine's own, the session must not be used again."""
        check_timeout(timeout)
        threads = self._threads if threads is None else whole(threads, "threads", 1) or 1
        listener = None if report is None else functools.partial(_pass_on, report)
        try:
            reply = session.ask(_encode(request), self.language, threads, timeout, listener)
        except _native.Failure as failure:
            raise _errors.of_failure(failure) from None
        if reply is None:
            raise timed_out()
        return reply if isinstance(reply, bytes) else _decode(reply)[0]["answer"]


def _pass_on(report: Callable[[Progress], object], fraction: float, done: str, best: int | None) -> None:
    report(Progress(fraction, big(done), best))


@functools.lru_cache(maxsize=16)
def client(kinds: tuple[Kind, ...], language: str) -> Client:
    return Client(kinds, language)


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not hasattr(timeout, "__float__"):
        raise TypeError(f"`timeout` must be a number of seconds, not {timeout!r}")
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"`timeout` must be 0 seconds or more, not {timeout}")


def timed_out(partial: object = None) -> _errors.Timeout:
    error = _errors.Timeout("the time ran out before the answer was known")
    error.partial = partial
    return error
