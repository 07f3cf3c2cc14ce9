"""Python's values, in the form that the native module takes."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Sequence
from typing import Protocol, SupportsIndex

from . import _core


class Array(Protocol):
    """NumPy's arrays and numbers, pandas' series, and their like."""

    def tolist(self) -> object:
        """Return the same as plain lists and numbers."""


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"expected text, a list or an array, but got {type(value).__name__}")


def as_text(value: object, *, in_rows: bool = False) -> str:
    """Write a board or some moves. A list becomes JSON, which the readers take, or else a line for each item."""
    plain = value.decode("utf-8-sig", "replace") if isinstance(value, bytes) else value
    plain = plain if isinstance(plain, str) else _plain(plain)
    if isinstance(plain, list) and in_rows:
        plain = "\n".join("".join(map(str, row)) if isinstance(row, Sequence) else str(row) for row in plain)
    text = plain if isinstance(plain, str) else json.dumps(plain, default=_plain, ensure_ascii=False)
    # A lone surrogate is no text to Rust.
    return text if text.isascii() else text.encode(errors="replace").decode()


def whole(name: str, number: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    """Check a whole number, which may be NumPy's."""
    value = operator.index(number)
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, but is {value}")
    return value


def whole_or_none(name: str, number: SupportsIndex | None) -> int | None:
    """Check a limit that may be left out."""
    return None if number is None else whole(name, number)


def seconds(timeout: float | None) -> float | None:
    """Check a time limit."""
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, but is {timeout}")
    return None if timeout is None or math.isinf(timeout) else float(timeout)


def size(memory: str | int) -> int:
    """Return the bytes of a size such as "256MiB"."""
    return _core.parse_size(memory) if isinstance(memory, str) else whole("memory", memory)
