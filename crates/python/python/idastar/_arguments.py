"""Options and limits, in the form that the native module takes."""

from __future__ import annotations

import math
import operator
from typing import Literal, SupportsIndex, get_args

from . import _core

Algorithm = Literal["auto", "ida", "astar", "bfs"]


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


def algorithm_name(algorithm: str) -> str:
    """Check the name of an algorithm."""
    if algorithm not in get_args(Algorithm):
        raise ValueError(f"algorithm must be one of {', '.join(get_args(Algorithm))}, but is {algorithm!r}")
    return algorithm
