"""The puzzles of the catalogue, against known answers and against the command."""

import itertools
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import idastar
import numpy as np
import pandas as pd
import pytest
from tqdm import tqdm

# One of the two hardest boards, which take 31 moves.
HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
TWO_MOVES = "1 2 3 4 5 6 0 7 8"
EIGHT = idastar.Puzzle("eight")


def command(*arguments, text=""):
    program = Path(sys.executable).with_name("idastar")
    return subprocess.run([program, *arguments], input=text, text=True, capture_output=True, check=True).stdout


def test_the_manual_is_true():
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parent.parent / "README.md").read_text(), re.DOTALL)
    assert len(blocks) == 5
    exec("\n".join(blocks), {})


@pytest.mark.parametrize("form", [list, np.array, np.ravel, lambda rows: np.array(rows, float), str, np.asarray, tuple])
def test_each_form_of_a_board_is_read(form):
    assert EIGHT.solve(form(HARDEST)).length == 31


def test_a_level_may_be_a_list_of_rows():
    rows = ["######", "#@ $.#", "######"]
    sokoban = idastar.Puzzle("sokoban", metric="pushes")
    for level in [rows, np.array([list(row) for row in rows]), "\n".join(rows)]:
        answer = sokoban.solve(level)
        assert (answer.length, answer.moves, answer.pushes) == (1, ["r", "R"], 1)


@pytest.mark.parametrize("name", idastar.puzzles())
def test_every_puzzle_gives_what_the_command_does(name):
    puzzle = idastar.Puzzle(name)
    lines = command("generate", name, "--cases", "2", "--seed", "5", "--distance", "2", "--json").splitlines()
    answers = puzzle.generate(2, seed=5, distance=2)
    assert [[each.board, each.length, each.moves] for each in answers] == [[*json.loads(x).values()] for x in lines]
    assert puzzle.verify(answers[0].board, answers[0].moves).is_shortest
    assert puzzle.solve(puzzle.apply(answers[0].board, answers[0].moves)).length == 0
    assert answers[0]._repr_svg_().startswith("<svg")


def test_the_command_can_start_a_copy_of_itself():
    judge = [sys.executable, "-m", "idastar", "judge", "p1379"]
    assert command("stress", "p1379", "--rounds", "2", "--", *judge).startswith("No fault found")


def test_options_and_definitions(tmp_path):
    assert idastar.Puzzle("eight", goal=[[1, 2, 3], [4, 5, 6], [0, 7, 8]]).solve(TWO_MOVES).length == 0
    assert idastar.Puzzle("cube", metric="quarter", only=["R", "U"]).solve("R2 U").length == 3
    assert EIGHT.solve(HARDEST, limit=5).status == "beyond-limit"
    path = tmp_path / "ring.toml"
    path.write_text('kind = "permutation"\ngoal = "1 2 3"\n[moves]\nA = "(1 2 3)"\n')
    assert idastar.Puzzle(path).solve([3, 1, 2]).moves == ["A", "A"]
    path.write_text('kind = "permutation"\ngoal = "1 2 3"\n[moves]\nA = "(1 9)"\n')
    with pytest.raises(idastar.DefinitionError) as caught:
        idastar.Puzzle(path)
    assert caught.value.line == 4
    for options in [{"metric": "pushes"}, {"metric": "x"}, {"heuristic": "x"}, {"memory": "5"}, {"threads": 0}]:
        with pytest.raises(ValueError, match=r"metric|heuristic|unit|threads"):
            idastar.Puzzle("eight", **options)


def test_a_bad_board_has_its_place():
    with pytest.raises(ValueError, match='found "q"') as caught:
        EIGHT.solve("1 2 3\n4 q 6\n7 8 0")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.line, error.column) == (idastar.BoardError, 2, 3)
    with pytest.raises(idastar.BoardError, match="found 2 boards"):
        EIGHT.solve([HARDEST, HARDEST])
    with pytest.raises(idastar.MoveError):
        EIGHT.apply(TWO_MOVES, "L")


def test_distances_are_those_after_each_move():
    assert EIGHT.distances("1 2 3 4 5 6 7 0 8") == {"U": 2, "L": 2, "R": 0}
    assert idastar.Puzzle("sokoban").distances("6#|#.$@-#|6#") == {"L": 0, "r": 2}
    assert idastar.Puzzle("sokoban").distances("6#|#-$@.#|6#") == {"L": None, "r": None}


def test_answers_are_data():
    answers = list(tqdm(EIGHT.solve_many([TWO_MOVES, "1 2", None, HARDEST]), disable=True))
    assert [answer.status for answer in answers] == ["solved", "error", "error", "solved"]
    for table in [pd.DataFrame(answers), pd.DataFrame(answer.to_dict() for answer in answers)]:
        assert table["length"].sum() == 33
    copies = pickle.loads(pickle.dumps(answers))
    assert copies == answers
    assert copies[0]._repr_svg_() == answers[0]._repr_svg_()


def test_many_boards_are_read_lazily_and_answered_in_order():
    counter = itertools.count()
    answers = EIGHT.solve_many(HARDEST if number % 3 == 0 else TWO_MOVES for number in counter)
    assert next(counter) == 0
    assert [answer.length for answer in itertools.islice(answers, 30_000)] == [2, 2, 31] * 10_000
    assert next(counter) < 30_000 + 2_200 * EIGHT._open().threads


def test_boards_before_an_exception_are_answered():
    def boards():
        yield TWO_MOVES
        raise KeyError("mine")

    answers = EIGHT.solve_many(boards())
    assert next(answers).length == 2
    with pytest.raises(KeyError, match="mine"):
        next(answers)


BOARD = [1, 2, 3, 5, 0, 6, 4, 7, 8]


@pytest.mark.parametrize(
    "board",
    [
        ["" if tile == 0 else tile for tile in BOARD],
        [" " if tile == 0 else str(tile) for tile in BOARD],
        np.array(BOARD, "S1"),
        np.array(BOARD, np.longdouble),
        np.reshape(BOARD, (1, 3, 3, 1)),
        pd.Series([tile or pd.NA for tile in BOARD], dtype="Int64"),
        pd.DataFrame(np.reshape(BOARD, (3, 3))),
    ],
)
def test_boards_are_read_as_people_hold_them(board):
    assert EIGHT.solve(board).moves == ["L", "D", "R", "R"]


def test_other_puzzles_take_lists_too():
    rows = ["######", "#@ $.#", "######"]
    cells = [[mark.strip() for mark in row] for row in rows]
    for level in [[row + "\n" for row in rows], cells, np.array([cells]), np.array(cells, "S1")[..., None]]:
        assert idastar.Puzzle("sokoban").solve(level).moves == ["r", "R"]
    assert idastar.Puzzle("cube").solve(["R", "U'"]).moves == ["U", "R'"]
    card = [list(row) for row in ["      ", "   B  ", "AA B  ", "   B  ", "      ", "      "]]
    assert idastar.Puzzle("rush-hour").solve(card).length == 2
    assert [answer.length for answer in EIGHT.solve_many(pd.DataFrame([BOARD] * 3))] == [4, 4, 4]


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ([23, *BOARD], "the list has 10 cells"),
        ([[1, 2, 3, 5], [0, 6], [4, 7, 8]], "the rows have 4, 2, 3 cells"),
        ([[1, 2, 3], [5, 9, 6], [4, 7, 8]], "^row 2, cell 2: "),
        ([1, 2, 3, 5, 9, 6, 4, 7, 8], "^item 5: "),
    ],
)
def test_a_bad_list_is_refused_in_its_own_terms(board, reason):
    with pytest.raises(idastar.BoardError, match=reason):
        EIGHT.solve(board)
    assert re.search(reason, next(EIGHT.solve_many([board])).message)


def test_a_missing_reply_is_wrong():
    replies = [None, float("nan"), np.array([5.0, 4, 7, 8]), str(["L", "D", "R", "R"])]
    assert [EIGHT.verify(BOARD, reply).solves for reply in replies] == [False, False, True, True]
