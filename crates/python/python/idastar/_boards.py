"""Boards and moves, from text, lists and arrays to the text that the native module reads."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol, TypeAlias

from ._errors import BoardError


class Array(Protocol):
    """NumPy's arrays, pandas' series and frames, and their like."""

    def __array__(self) -> object:
        """Return the same as NumPy's array."""


Board: TypeAlias = str | bytes | Sequence[object] | Array
"""Text in any form that the command reads, a list of cells or of rows, or an array."""
Moves: TypeAlias = str | Sequence[object] | Array
"""Text, or a list of moves."""


class Listed(str):
    """A list, written as JSON. The user never sees this text, so a place in it must be given as one in the list."""

    __slots__ = ()

    def place(self, column: int) -> tuple[int, int]:
        """Return the row and the cell that a column of the text is in, from 1."""
        before = re.sub(r'"(\\.|[^"\\])*"', "", self[: column - 1])
        return before.count("],") + 1, before.rpartition("[")[2].count(",") + 1


@dataclass(frozen=True)
class Shape:
    """What a puzzle's boards are like. A level has a size of its own, and here none."""

    rows: int
    columns: int
    cells: int
    has_levels: bool
    is_twisty: bool

    def text_of(self, board: object) -> str:
        """Write a board. It raises `TypeError` or `BoardError` for what can be none."""
        if isinstance(board, str):
            return as_text(board)
        plain = _squeezed(_plain(board))
        if not isinstance(plain, list):
            return as_text(plain)
        if self.has_levels:
            return as_text("\n".join(map(_level_row, plain)))
        if self.is_twisty and len(plain) != self.cells and all(isinstance(x, str) and " " not in x for x in plain):
            return as_text(" ".join(plain))
        self._check(plain)
        return Listed(as_text(_with_dots(plain)))

    def _check(self, items: list[Any]) -> None:
        """Refuse what a file's reader would take for a numbered line, or for rows that are wrapped anywhere."""
        lengths = [len(row) for row in items if isinstance(row, list) and not any(isinstance(x, list) for x in row)]
        if len(items) == self.cells + 1 != self.rows * self.columns and all(isinstance(x, int | None) for x in items):
            raise BoardError(f"the list has {len(items)} cells, and a board has {self.cells}")
        is_rectangle = self.rows > 1 and self.cells == self.rows * self.columns
        if is_rectangle and sum(lengths) == self.cells and lengths != [self.columns] * self.rows:
            found = ", ".join(map(str, lengths))
            raise BoardError(f"the rows have {found} cells, and a board has {self.rows} rows of {self.columns}")


def is_missing(value: object) -> bool:
    """Say whether it stands for no value, as `None`, NaN and pandas' `NA` do."""
    return value is None or type(value).__name__ == "NAType" or (isinstance(value, Real) and math.isnan(value))


def _plain(value: object) -> Any:  # noqa: ANN401 (text, a number, `None`, or a list of these)
    if type(value) in (int, str):
        return value
    if isinstance(value, bytes):
        return value.decode("utf-8-sig", "replace")
    if isinstance(value, str):
        return str(value)
    if is_missing(value):
        return None
    if isinstance(value, Real):
        return int(float(value)) if float(value).is_integer() else float(value)
    if isinstance(value, Sequence):
        return [_plain(item) for item in value]
    if hasattr(value, "__array__"):
        return _plain(value.__array__().tolist())
    raise TypeError(f"expected text, a list or an array, but got {type(value).__name__}")


def _squeezed(plain: Any) -> Any:  # noqa: ANN401
    """Drop the axes of length 1 that arrays have for batches and channels."""
    if not isinstance(plain, list):
        return plain
    items = [_squeezed(item) if isinstance(item, list) else item for item in plain]
    return items[0] if len(items) == 1 else items


def _level_row(row: object) -> str:
    return "".join(str(cell or " ") for cell in row) if isinstance(row, list) else str(row).rstrip("\r\n")


def _with_dots(items: list[Any]) -> list[Any]:
    """Give each empty cell the mark that all puzzles read as one."""
    return [_with_dots(x) if isinstance(x, list) else "." if x in (None, "", " ") else x for x in items]


def as_text(value: object) -> str:
    """Write some text, or a list as JSON, which the readers take."""
    plain = _plain(value)
    if not isinstance(plain, str | list):
        raise TypeError(f"expected text, a list or an array, but got {type(value).__name__}")
    text = plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
    # A lone surrogate is no text to Rust.
    return text if text.isascii() else text.encode(errors="replace").decode()
