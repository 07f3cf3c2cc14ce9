"""What a `Puzzle` gives back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

Status = Literal["solved", "unsolvable", "beyond-limit", "stopped", "enough", "error"]


@dataclass(frozen=True)
class Solution:
    """Moves that solve a board, but are not proved to be the answer."""

    length: int
    moves: list[str]


@dataclass(frozen=True)
class Answer:
    """The answer to one board, with the fields of `idastar solve --json`. In a notebook it draws itself."""

    board: str
    """The board on one line or, if it could not be read, as it was given."""
    status: Status
    length: int | None = None
    """Of the shortest solution, if the status is "solved"."""
    moves: list[str] | None = None
    """The first shortest solution in move order, if the status is "solved"."""
    lower_bound: int | None = None
    """No solution is shorter than this. `None` if there is no solution."""
    best: Solution | None = None
    """The best solution found, if the status is "stopped" or "enough"."""
    nodes: int = field(default=0, compare=False)
    """The nodes that the search generated, which may differ from run to run."""
    title: str | None = None
    message: str = ""
    """How the search ended, or what is wrong with the board, in words."""
    details: dict[str, Any] = field(default_factory=dict)
    """The fields that only some puzzles or options have, such as `pushes` or `side`. They are attributes too."""

    # A type checker that saw this would pass any misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            try:
                return self.__dict__["details"][name]
            except KeyError:
                raise AttributeError(f"this answer has no {name!r}") from None

    def __hash__(self) -> int:
        return hash((self.board, self.status))

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain data, with the details among them, for JSON or a row of a table."""
        plain = asdict(self)
        details: dict[str, Any] = plain.pop("details")
        return plain | details

    def _repr_svg_(self) -> str | None:
        draw: Callable[[Answer], str | None] | None = self.__dict__.get("_draw")
        return draw(self) if draw else None


_FIELDS = frozenset(each.name for each in fields(Answer))


def answer_of(record: dict[str, Any], draw: Callable[[Answer], str | None]) -> Answer:
    """Make an answer of the native module's record."""
    del record["case"]
    details = {name: record.pop(name) for name in record.keys() - _FIELDS}
    best = record.pop("best", None)
    answer = Answer(**record, best=best and Solution(**best), details=details)
    # It is no field, so that tables and comparisons leave it out.
    answer.__dict__["_draw"] = draw
    return answer


@dataclass(frozen=True)
class Verdict:
    """What is known of some moves, with the fields of `idastar verify --json`."""

    solves: bool
    """Whether the moves are legal, and reach the goal."""
    is_shortest: bool | None
    """`None` if the search for a shorter solution was stopped."""
    length: int | None
    """Of the moves, if they solve the board."""
    shortest: int | None
    """The least length. `None` if the moves solve nothing, or the search was stopped."""
    lower_bound: int | None
    reason: str
    """The same as a sentence."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain data."""
        return asdict(self)
