"""The exceptions. Their details are attributes, so that they survive pickling."""

from __future__ import annotations

from typing import Any


class _TextError(ValueError):
    line: int = 1
    """The line of the fault, from 1, or the row of a list or an array."""
    column: int = 1
    """Its place in that line or row, from 1."""


class BoardError(_TextError):
    """A board that cannot be read. It has the `line` and the `column` of the fault."""


class DefinitionError(_TextError):
    """A definition that cannot be read. It has the `line` and the `column` of the fault."""


class MoveError(ValueError):
    """A move that is illegal, or is none."""


class Stopped(TimeoutError):
    """A limit on time, nodes or memory was met before the result was known."""

    lower_bound: float | None = None
    """For `search`: no path is cheaper than this."""
    boards: tuple[str, ...] = ()
    """For `generate`: those that had been found."""


def value_of(reply: dict[str, Any]) -> Any:  # noqa: ANN401 (each question has its own kind of reply)
    """Return the value in a reply of the native module, or raise its refusal."""
    if "Ok" in reply:
        return reply["Ok"]
    refusal = reply["Err"]
    classes = {"board": BoardError, "definition": DefinitionError, "move": MoveError, "stopped": Stopped}
    error = classes.get(refusal["fault"], ValueError)(refusal["message"])
    if isinstance(error, _TextError):
        error.line, error.column = refusal["line"], refusal["column"]
    elif isinstance(error, Stopped):
        error.boards = tuple(refusal["boards"])
    raise error
