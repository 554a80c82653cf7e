from collections.abc import Callable, Sequence
from typing import final

from ._kinds import Declaration

VERSION: str
CORES: int

class Failure(Exception): ...

@final
class Session:
    def __new__(cls, kinds: Sequence[Declaration]) -> Session: ...
    @property
    def is_stopped(self) -> bool: ...
    def ask(
        self,
        request: str,
        language: str,
        threads: int,
        timeout: float | None,
        listener: Callable[[float, str, int | None], object] | None,
    ) -> str | bytes | None: ...

def is_address(text: str) -> bool: ...
def read_source(name: str, text: str | None, problem: str | None, language: str) -> str: ...
def read_text(path: str) -> str: ...
def main(words: list[str]) -> int: ...
