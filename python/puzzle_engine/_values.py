"""Python's values as the plain data that a request carries."""

from __future__ import annotations

import datetime
import math
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _errors, _native
from ._parts import cells_of


def plain(value: object, name: str) -> Any:
    """A copy of `value` made of text, numbers and lists. `name` is what it is for."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (list, tuple)):
        return [item if type(item) is int else plain(item, name) for item in value]
    if isinstance(value, float):
        # A table with blanks is read into floats, with NaN for each blank.
        if value.is_integer() or math.isnan(value):
            return int(value) if value.is_integer() else None
        return str(value)
    if isinstance(value, datetime.date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, os.PathLike):
        try:
            return _native.read_text(readable(os.fspath(value)))
        except _native.Failure as failure:
            raise _errors.of_failure(failure) from None
    if hasattr(value, "__array__"):
        return _of_array(value, name)
    if isinstance(value, (set, frozenset)):
        return plain(sorted(value, key=repr), name)
    if isinstance(value, Iterable) and not isinstance(value, (Mapping, bytes, bytearray)):
        return plain(list(value), name)
    wanted = "text, a number, a date, nested lists, an array or a `pathlib.Path`"
    raise TypeError(f"`{name}` must be {wanted}, not {type(value).__name__}")


def readable(path: str) -> str:
    """Python's own exception names the file, and one from Rust would not."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        open(path, "rb").close()
    return path


def param(value: object, name: str) -> Any:
    # Text is the value itself, and a file's name could pass for a picture of one row.
    if isinstance(value, str) and value.endswith((".txt", ".csv", ".tsv", ".json")):
        raise TypeError(f"`{name}` is text; to read a file, give `pathlib.Path({value!r})`")
    return plain(value, name)


def _of_array(value: Any, name: str) -> Any:
    array = value if hasattr(value, "dtype") and hasattr(value, "tolist") else value.__array__()
    kind = getattr(array.dtype, "kind", None)
    if kind in ("i", "u", "b"):
        return array.tolist()
    return plain((array.astype("datetime64[D]") if kind == "M" else array).tolist(), name)


def param_of(described: dict[str, Any], has_layers: bool) -> Any:
    """The other way: the value in a param's description."""

    def label(text: str | None) -> int | str | None:
        if text and text.isascii() and text.removeprefix("-").isdigit() and len(text) < 19 and str(int(text)) == text:
            return int(text)
        return "#" if text == "" else text

    def read(value: Any, is_one_cell: bool) -> Any:
        match value:
            case {"rows": rows}:
                return [[label(text) for text in row] for row in rows]
            case {"cells": ats}:
                return cells_of(ats, has_layers)[0] if is_one_cell and ats else list(cells_of(ats, has_layers))
            case {"month": month, "day": day}:
                return f"{month}-{day}"
            case list():
                return [read(item, True) for item in value]
        return value

    return read(described["value"], described["type"] != "cells")


def whole(value: Any, name: str, least: int = 0, most: int = 2**32 - 1) -> int | None:
    """An argument that must be a whole number, unless it is `None`."""
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"`{name}` must be a whole number, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"`{name}` must be from {least} to {most}, not {number}")
    return number


def big(digits: str) -> int:
    """A count. `int` alone may refuse text of over 640 digits."""
    if len(digits) <= 640:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10 ** (len(digits) - half)
    return big(digits[:half]) * scale + big(digits[half:])
