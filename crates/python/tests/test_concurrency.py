"""Ctrl-C, threads and processes. Each of these would hang if it failed."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import idastar
import pytest

EASY = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
# Without a heuristic, no search of this board ends.
HARD = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"
BLIND = idastar.Puzzle("fifteen", heuristic="none")


@pytest.fixture(autouse=True)
def _ctrl_c_raises():
    """A shell starts a job in the background with this signal ignored, and Python then leaves it so."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def endless_search():
    idastar.search(0, lambda state: [(state + 1, 1), (state + 2, 1)], None, lambda _: False)


@pytest.mark.parametrize(
    "work", [lambda: BLIND.solve(HARD), lambda: list(BLIND.solve_many([HARD] * 9)), endless_search]
)
def test_ctrl_c_ends_a_search_and_the_puzzle_still_works(work):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert BLIND.solve(EASY).moves == ["R"]


def test_a_long_search_keeps_no_other_thread_waiting():
    with ThreadPoolExecutor(4) as pool:
        hard = [pool.submit(BLIND.solve, HARD, timeout=1) for _ in range(2)]
        assert [answer.length for answer in pool.map(BLIND.solve, [EASY] * 50)] == [1] * 50
        assert [future.result().status for future in hard] == ["stopped"] * 2


def length_in_child(board):
    return BLIND.solve(board).length


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_children_solve_after_their_parent_has(method):
    assert BLIND.solve(HARD, timeout=0.1).status == "stopped"
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(length_in_child, [EASY] * 4) == [1] * 4
        assert [answer.length for answer in pool.map(BLIND.solve, [EASY] * 4)] == [1] * 4


def test_a_search_in_a_daemon_thread_lets_the_interpreter_end():
    program = """
import idastar, threading, time
threading.Thread(target=lambda: idastar.search(0, lambda s: [(s + 1, 1)], None, lambda s: False), daemon=True).start()
time.sleep(0.2)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_many_answers_go_on_after_ctrl_c():
    easy, hard = [*range(1, 24), 0, 24], [0, *range(24, 0, -1)]
    answers = idastar.Puzzle("twenty-four").solve_many(iter([easy, hard, easy]), timeout=1)
    assert next(answers).length == 1
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        next(answers)
    assert [answer.status for answer in answers] == ["stopped", "solved"]
