"""Many boards, solved side by side and answered in order."""

from __future__ import annotations

import json
import operator
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from . import _core
from ._answers import Answer
from ._errors import BoardError, value_of

# Boards go to the threads in runs that take about this many seconds, so that handing them over costs little.
_RUN_SECONDS = 0.004
_LONGEST_RUN = 128
# The other threads go on behind a hard board, by up to so many runs each.
_RUNS_AHEAD = 16


@dataclass
class _Run:
    rows: list[str | Exception]
    """Each board as text, or the reason why it is none."""
    job: _core.Job | None = None


@dataclass(frozen=True)
class Solving:
    """What `Answers` needs of its puzzle."""

    session: _core.Session
    threads: int
    question: dict[str, object]
    text_of: Callable[[object], str]
    answer_of: Callable[[str, dict[str, Any]], Answer]


class Answers(Iterator[Answer]):
    """The answers of `Puzzle.solve_many`. It has the length of its boards, if they have one.

    After Ctrl-C it rests, and goes on with the same board when it is next asked.
    """

    def __init__(self, boards: Iterable[object], solving: Solving) -> None:
        self._boards, self._unread, self._solving = boards, iter(boards), solving
        self._began, self._expected, self._taken, self._answered = time.monotonic(), operator.length_hint(boards), 0, 0
        self._runs: deque[_Run] = deque()
        self._ready: deque[Answer] = deque()
        # What ended the boards. An exception of theirs waits until those before it are answered.
        self._end: Exception | None = None

    def __len__(self) -> int:
        return len(self._boards)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True

    def __next__(self) -> Answer:
        try:
            while not self._ready and (self._runs or self._end is None):
                self._read_ahead()
                self._finish_run()
        except BaseException:
            for run in self._runs:
                if run.job:
                    run.job.cancel()
                run.job = None
            raise
        if self._ready:
            return self._ready.popleft()
        end, self._end = self._end, StopIteration()
        raise end or StopIteration

    def _start(self, run: _Run) -> _core.Job:
        if run.job is None:
            boards = [row for row in run.rows if isinstance(row, str)]
            question = self._solving.question | {"boards": boards, "batch": max(self._expected, self._taken)}
            run.job = self._solving.session.ask(json.dumps(question))
        return run.job

    def _read_ahead(self) -> None:
        threads = self._solving.threads
        for run in self._runs:
            self._start(run)
        while self._end is None and len(self._runs) < _RUNS_AHEAD * threads:
            if self._runs and self._start(self._runs[0]).is_done():
                return
            rate = self._answered / threads / max(time.monotonic() - self._began, _RUN_SECONDS)
            self._runs.append(run := _Run([]))
            self._take(run.rows, min(1 + int(rate * _RUN_SECONDS), _LONGEST_RUN))
            self._start(run)

    def _take(self, rows: list[str | Exception], count: int) -> None:
        while len(rows) < count:
            try:
                board = next(self._unread)
            except Exception as end:
                self._end = end
                return
            self._taken += 1
            try:
                rows.append(self._solving.text_of(board))
            except (TypeError, BoardError) as error:
                rows.append(error)

    def _finish_run(self) -> None:
        run = self._runs[0]
        replies = iter(value_of(json.loads(self._start(run).wait())))
        answers = [self._answer(row, replies) for row in run.rows]
        self._runs.popleft()
        self._ready.extend(answers)
        self._answered += len(answers)

    def _answer(self, row: str | Exception, replies: Iterator[dict[str, Any]]) -> Answer:
        if not isinstance(row, str):
            return Answer("", "error", message=str(row))
        try:
            return self._solving.answer_of(row, next(replies))
        except BoardError as error:
            return Answer(str(row), "error", message=str(error))
