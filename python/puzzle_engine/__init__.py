"""Solve, count, explain and generate packing, logic, sliding and tile-linking puzzles.

>>> load("calendar", date="12-3").count()
67
"""

from ._answers import Audit, Because, Clue, Hint, Level, Reasoning, Route, Solution, Step
from ._client import Progress
from ._cover import ExactCover
from ._errors import Error, IllegalMove, InputError, Location, NoSolution, PuzzleWarning, Timeout
from ._game import Game
from ._kinds import Arrangement
from ._loading import count_each, load, parse, shipped, solve_each
from ._move_game import MoveGame
from ._native import VERSION as __version__
from ._parts import Board, Cell, Change, Mark, Move, Piece, PieceStep, Place, Placement, Position, Verdict
from ._puzzle import Challenge, Puzzle
from ._search import Shard, ShardResult, merge
from ._wishes import Wishes

__all__ = [
    "Arrangement", "Audit", "Because", "Board", "Cell", "Challenge", "Change", "Clue", "Error", "ExactCover", "Game",
    "Hint", "IllegalMove", "InputError", "Level", "Location", "Mark", "Move", "MoveGame", "NoSolution", "Piece",
    "PieceStep", "Place", "Placement", "Position", "Progress", "Puzzle", "PuzzleWarning", "Reasoning", "Route",
    "Shard", "ShardResult", "Solution", "Step", "Timeout", "Verdict", "Wishes", "__version__", "count_each", "load",
    "merge", "parse", "shipped", "solve_each",
]  # fmt: skip

# A traceback names an exception by its module.
for _exception in (Error, IllegalMove, InputError, NoSolution, PuzzleWarning, Timeout):
    _exception.__module__ = __name__
