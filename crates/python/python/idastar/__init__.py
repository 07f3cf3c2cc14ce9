"""Provably shortest puzzle solutions.

`Puzzle` solves the built-in puzzles and those of definition files. `search` solves a problem of your own.
"""

from . import _core
from ._answers import Answer, Solution, Verdict
from ._boards import Board
from ._errors import BoardError, DefinitionError, MoveError, Stopped
from ._many import Answers
from ._puzzle import Puzzle, puzzles
from ._search import search

__all__ = [
    "Answer",
    "Answers",
    "Board",
    "BoardError",
    "DefinitionError",
    "MoveError",
    "Puzzle",
    "Solution",
    "Stopped",
    "Verdict",
    "puzzles",
    "search",
]
__version__ = _core.VERSION
