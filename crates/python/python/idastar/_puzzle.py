"""The puzzles of the catalogue, and those of definition files."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._answers import Answer, Verdict, answer_of
from ._arguments import Algorithm, algorithm_name, seconds, size, whole, whole_or_none
from ._boards import Board, Listed, Moves, Shape, as_text, is_missing
from ._errors import BoardError, Stopped, value_of
from ._many import Answers, Solving


class _Opened(NamedTuple):
    process: int
    engine: _core.Engine
    threads: int
    shape: Shape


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
        self._opened: _Opened | None = None
        self._open()

    def __repr__(self) -> str:
        return f"idastar.Puzzle({self.name!r})"

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_opened": None}

    def _open(self) -> _Opened:
        # A child from `fork` has none of its parent's threads.
        if self._opened is None or self._opened.process != os.getpid():
            engine = _core.Engine(self.name, json.dumps(self._options))
            threads, shape = value_of(json.loads(engine.opening))
            self._opened = _Opened(os.getpid(), engine, threads, Shape(**shape))
        return self._opened

    def _text(self, board: object) -> str:
        return self._open().shape.text_of(board)

    def _ask(self, **question: object) -> Any:  # noqa: ANN401 (each question has its own kind of reply)
        job = self._open().engine.ask(json.dumps(question))
        try:
            return _value_about(question.get("board", question.get("like")), json.loads(job.wait()))
        finally:
            job.cancel()

    def _answer(self, board: str, reply: dict[str, Any]) -> Answer:
        return answer_of(_value_about(board, reply), self._draw)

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
        text = self._text(board)
        [reply] = self._ask(boards=[text], **_to_solve(timeout, limit, enough, algorithm))
        return self._answer(text, reply)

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

        Boards are read ahead of their answers, by at most a few thousand. A bad one gets the status "error". Each row
        of an array or a data frame is a board.
        """
        if isinstance(boards, str | bytes):
            raise TypeError("expected several boards; `read` splits a text into them")
        opened, question = self._open(), _to_solve(timeout, limit, enough, algorithm)
        solving = Solving(opened.engine.session(), opened.threads, question, opened.shape.text_of, self._answer)
        # A data frame would give the names of its columns.
        return Answers(boards.to_numpy() if hasattr(boards, "to_numpy") else boards, solving)

    def verify(self, board: Board, moves: Moves | None, *, timeout: float | None = None) -> Verdict:
        """Say whether some moves solve a board, and whether they are a shortest solution."""
        text = self._text(board)
        if is_missing(moves):
            return Verdict(False, False, None, None, None, "no moves were given")
        return Verdict(**self._ask(kind="verify", board=text, moves=as_text(moves), timeout=seconds(timeout)))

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
        not solved within `timeout` seconds, `Stopped` is raised. Where a puzzle has few such boards, they repeat.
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
        """Return the distance to the goal after each legal move, or `None` where it leaves no solution.

        Sokoban's moves are single steps, so in the metric "pushes" one that only walks leaves the distance as it is.
        """
        return dict(self._ask(kind="distances", board=self._text(board), timeout=seconds(timeout)))

    def apply(self, board: Board, moves: Moves) -> str:
        """Return the board after one or more moves, on one line. An illegal move raises `MoveError`."""
        after: str = self._ask(kind="apply", board=self._text(board), moves=as_text(moves))
        return after

    def read(self, text: str) -> list[str]:
        """Return each board of a file's text, on one line."""
        boards: list[str] = self._ask(kind="read", text=as_text(text))
        return boards


def _to_solve(timeout: float | None, limit: int | None, enough: int | None, algorithm: str) -> dict[str, object]:
    limits = {"limit": whole_or_none("limit", limit), "enough": whole_or_none("enough", enough)}
    return {"kind": "solve", "timeout": seconds(timeout), "algorithm": algorithm_name(algorithm), **limits}


def _ends(distance: SupportsIndex | range | tuple[int, int]) -> tuple[int, int]:
    if isinstance(distance, range):
        low, high = distance.start, distance.stop - 1 if distance.step == 1 else -1
    else:
        low, high = distance if isinstance(distance, tuple | list) else (operator.index(distance),) * 2
    if not 0 <= low <= high:
        raise ValueError(f"distance must be a number of moves or a rising range with no gaps, but is {distance}")
    return whole("distance", low), whole("distance", high)


def _value_about(board: object, reply: dict[str, Any]) -> Any:  # noqa: ANN401
    """As `value_of`, with the place of a fault in a list given by its row and cell."""
    try:
        return value_of(reply)
    except BoardError as error:
        if isinstance(board, Listed):
            error.line, error.column = board.place(error.column)
            place = f"row {error.line}, cell {error.column}" if board.startswith("[[") else f"item {error.column}"
            error.args = (f"{place}: {str(error).partition(': ')[2]}",)
        raise
