"""Scores and solves sliding-tile puzzles and the 2x4 magic board.

scatter, solve, hint, verify, scramble, magic_board and render take one request each. distances,
best_moves and boards work on NumPy arrays of many boards. A refused request raises Error.
"""

# flake8: noqa: F401
from ._arrays import best_moves as best_moves
from ._arrays import boards as boards
from ._arrays import distances as distances
from ._exchange import Error as Error
from ._exchange import load_table as load_table
from ._native import UNDECIDED as UNDECIDED
from ._native import UNSOLVABLE as UNSOLVABLE
from ._native import VERSION
from ._operations import *  # noqa: F403
from ._replies import Board as Board

__version__ = VERSION
