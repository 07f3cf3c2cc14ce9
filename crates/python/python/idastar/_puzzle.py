"""The puzzles of the catalogue, and those of definition files."""

from __future__ import annotations

import json
import operator
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, TypeAlias

from . import _core
from ._answers import Answer, Verdict, answer_of
from ._arguments import Array, as_text, seconds, size, whole, whole_or_none
from ._errors import Stopped, value_of
from ._search import Algorithm

Board: TypeAlias = str | bytes | Sequence[object] | Array
"""Text in any form that the command reads, a list of cells or of rows, or an array."""

# Boards go to the threads in runs that take about this many seconds, so that handing them over costs little.
_RUN_SECONDS = 0.004
_LONGEST_RUN = 128
# The other threads go on behind a hard board, by up to so many runs each.
_RUNS_AHEAD = 16


def puzzles() -> dict[str, str]:
    """Return the names of the built-in puzzles, each with a line that says what it is."""
    return dict(_core.puzzles())


class Puzzle:
    """A built-in puzzle by its name, or a definition by its path. It keeps the tables that it builds.

    The options are those of the command: another `goal`; a `metric` such as "pushes" or "quarter"; for twisty puzzles
    `only` some moves, `any_side` and `adjust`; a `heuristic` by name; the `memory` for tables, as "256MiB" or in bytes;
    the `threads`; and whether to use the `cache` of large tables that the command uses.

    Threads may share a puzzle. It can be pickled, and a child process builds or reads its own tables.
    """

    def __init__(
        self,
        name: str | os.PathLike[str],
        *,
        goal: Board | None = None,
        metric: str | None = None,
        only: str | Iterable[str] | None = None,
        any_side: bool = False,
        adjust: str | None = None,
        heuristic: str = "auto",
        memory: str | int = "1GiB",
        threads: int | None = None,
        cache: bool = True,
    ) -> None:
        is_path = not (isinstance(name, str) and name in puzzles()) and os.path.exists(name)
        self.name = os.path.abspath(name) if is_path else os.fspath(name)
        self._options = {
            "goal": None if goal is None else as_text(goal),
            "metric": metric,
            "only": only if only is None or isinstance(only, str) else ",".join(only),
            "any_side": bool(any_side),
            "adjust": adjust,
            "heuristic": heuristic,
            "memory": size(memory),
            "threads": None if threads is None else whole("threads", threads, 1, 1024),
            "cache": bool(cache),
        }
        self._opened: tuple[int, _core.Engine, dict[str, Any]] | None = None
        self._open()

    def __repr__(self) -> str:
        return f"idastar.Puzzle({self.name!r})"

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_opened": None}

    def _open(self) -> tuple[_core.Engine, dict[str, Any]]:
        # A child from `fork` has none of its parent's threads.
        if self._opened is None or self._opened[0] != os.getpid():
            engine = _core.Engine(self.name, json.dumps(self._options))
            self._opened = os.getpid(), engine, value_of(json.loads(engine.opening))
        return self._opened[1:]

    def _text(self, board: object) -> str:
        return as_text(board, in_rows=self._open()[1]["has_levels"])

    def _ask(self, **question: object) -> Any:  # noqa: ANN401 (each question has its own kind of reply)
        job = self._open()[0].ask(json.dumps(question))
        try:
            return value_of(json.loads(job.wait()))
        finally:
            job.cancel()

    def _draw(self, answer: Answer) -> str | None:
        moves = answer.best.moves if answer.best else answer.moves or []
        picture: str | None = self._ask(kind="draw", board=answer.board, moves=moves, title=answer.message)
        return picture

    def solve(
        self,
        board: Board,
        *,
        timeout: float | None = None,
        limit: int | None = None,
        enough: int | None = None,
        algorithm: Algorithm = "auto",
    ) -> Answer:
        """Find the shortest solution of a board, on all threads. A bad board raises `BoardError`.

        After `timeout` seconds the answer has the status "stopped", a bound and the best solution found. Only solutions
        of up to `limit` moves count. The search ends at any solution of at most `enough` moves.
        """
        [reply] = self._ask(boards=[self._text(board)], **_to_solve(timeout, limit, enough, algorithm))
        return answer_of(value_of(reply), self._draw)

    def solve_many(
        self,
        boards: Iterable[Board],
        *,
        timeout: float | None = None,
        limit: int | None = None,
        enough: int | None = None,
        algorithm: Algorithm = "auto",
    ) -> Answers:
        """Solve boards side by side, and give their answers in order. The limits are for each board, as in `solve`.

        Boards are read as they are needed, at most a few thousand ahead. A bad one gets the status "error".
        """
        if isinstance(boards, str | bytes):
            raise TypeError("expected several boards; `read` splits a text into them")
        return Answers(self, boards, _to_solve(timeout, limit, enough, algorithm))

    def verify(self, board: Board, moves: str | Sequence[str] | Array, *, timeout: float | None = None) -> Verdict:
        """Say whether some moves solve a board, and whether they are a shortest solution."""
        question = {"board": self._text(board), "moves": as_text(moves), "timeout": seconds(timeout)}
        return Verdict(**self._ask(kind="verify", **question))

    def generate(
        self,
        count: int = 1,
        *,
        seed: int = 1,
        distance: int | range | tuple[int, int] | None = None,
        like: Board | None = None,
        unique: bool = False,
        timeout: float | None = None,
    ) -> list[Answer]:
        """Make random solvable boards with their answers. A seed gives the same boards as it does to the command.

        `distance` is the length of their solutions: a number, a `range`, or a pair that includes both ends. `like` is a
        board whose pieces they are to have. `unique` asks for exactly one shortest solution. If a board is not found or
        not solved within `timeout` seconds, `Stopped` is raised.
        """
        boards = self._ask(
            kind="generate",
            count=whole("count", count),
            seed=whole("seed", seed),
            distance=None if distance is None else _ends(distance),
            like=None if like is None else self._text(like),
            unique=bool(unique),
            timeout=seconds(timeout),
        )
        answers = list(self.solve_many(boards, timeout=timeout))
        for answer in answers:
            if answer.status != "solved":
                error = Stopped(f"the board {answer.board} has no label: {answer.message}")
                error.boards = tuple(boards)
                raise error
        return answers

    def distances(self, board: Board, *, timeout: float | None = None) -> dict[str, int | None]:
        """Return the distance to the goal after each legal move, or `None` where it leaves no solution."""
        return dict(self._ask(kind="distances", board=self._text(board), timeout=seconds(timeout)))

    def apply(self, board: Board, moves: str | Sequence[str] | Array) -> str:
        """Return the board after one or more moves, on one line. An illegal move raises `MoveError`."""
        after: str = self._ask(kind="apply", board=self._text(board), moves=as_text(moves))
        return after

    def read(self, text: str) -> list[str]:
        """Return each board of a file's text, on one line."""
        boards: list[str] = self._ask(kind="read", text=as_text(text))
        return boards


def _to_solve(timeout: float | None, limit: int | None, enough: int | None, algorithm: str) -> dict[str, object]:
    limits = {"limit": whole_or_none("limit", limit), "enough": whole_or_none("enough", enough)}
    return {"kind": "solve", "timeout": seconds(timeout), "algorithm": algorithm, **limits}


def _ends(distance: SupportsIndex | range | tuple[int, int]) -> tuple[int, int]:
    if isinstance(distance, range):
        low, high = distance.start, distance.stop - 1 if distance.step == 1 else -1
    else:
        low, high = distance if isinstance(distance, tuple | list) else (operator.index(distance),) * 2
    if not 0 <= low <= high:
        raise ValueError(f"distance must be a number of moves or a rising range with no gaps, but is {distance}")
    return whole("distance", low), whole("distance", high)


class Answers(Iterator[Answer]):
    """The answers of `Puzzle.solve_many`, as they become known. It has the length of its boards, if they have one."""

    def __init__(self, puzzle: Puzzle, boards: Iterable[Board], question: dict[str, object]) -> None:
        self._boards = boards
        self._answers = _answers(puzzle, iter(boards), operator.length_hint(boards), question)

    def __next__(self) -> Answer:
        return next(self._answers)

    def __len__(self) -> int:
        return len(self._boards)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True


def _answers(puzzle: Puzzle, boards: Iterator[Board], expected: int, question: dict[str, object]) -> Iterator[Answer]:
    engine, facts = puzzle._open()
    session, began, taken, answered = engine.session(), time.monotonic(), 0, 0
    pending: deque[tuple[list[str | TypeError], _core.Job]] = deque()
    # What ended the boards. An exception of theirs waits until those before it are answered.
    end: Exception | None = None
    try:
        while pending or end is None:
            if (
                end is None
                and len(pending) < _RUNS_AHEAD * facts["threads"]
                and not (pending and pending[0][1].is_done())
            ):
                rate = answered / facts["threads"] / max(time.monotonic() - began, _RUN_SECONDS)
                rows, end = _take(boards, min(1 + int(rate * _RUN_SECONDS), _LONGEST_RUN), facts["has_levels"])
                taken += len(rows)
                run = {"boards": [row for row in rows if isinstance(row, str)], "batch": max(expected, taken)}
                pending.append((rows, session.ask(json.dumps(question | run))))
                continue
            rows, job = pending[0]
            replies = iter(value_of(json.loads(job.wait())))
            pending.popleft()
            answered += len(rows)
            for row in rows:
                reply = next(replies) if isinstance(row, str) else {"Err": {"message": str(row)}}
                if "Ok" in reply:
                    yield answer_of(reply["Ok"], puzzle._draw)
                else:
                    yield Answer(row if isinstance(row, str) else "", "error", message=reply["Err"]["message"])
    finally:
        for _, job in pending:
            job.cancel()
    if not isinstance(end, StopIteration):
        raise end


def _take(boards: Iterator[Board], count: int, in_rows: bool) -> tuple[list[str | TypeError], Exception | None]:
    """Return the next boards as text, or as the reason why they are none, and what ended them if something did."""
    rows: list[str | TypeError] = []
    while len(rows) < count:
        try:
            board = next(boards)
        except Exception as end:
            return rows, end
        try:
            rows.append(as_text(board, in_rows=in_rows))
        except TypeError as error:
            rows.append(error)
    return rows, None
