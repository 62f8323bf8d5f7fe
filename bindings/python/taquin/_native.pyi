"""The C module. Each function releases the GIL, and returns a reply or {"error": problem} as JSON.

`is_main_thread` says whether to run signal handlers during the call. `workers` is 0 for all cores.
"""

import numpy as np
from numpy.typing import NDArray
from typing import Any, Final

VERSION: Final[str]
UNSOLVABLE: Final[int]
UNDECIDED: Final[int]


def call(is_main_thread: bool, route: str, request: str, /) -> str: ...


def load_table(is_main_thread: bool, name: str | None, /) -> str: ...


def solve_array(is_main_thread: bool, workers: int, fields: str, boards: NDArray[Any],
                is_signed: bool, wants_moves: bool, answers: NDArray[Any], /
                ) -> tuple[str, int | None]:
    """Fills `answers`, which the caller has shaped as src/api/array.h says.

    `boards` has three axes, and integers in the machine's byte order. Beside the reply, this
    returns the index of the board at fault, if there is one.
    """


def deal_array(is_main_thread: bool, workers: int, request: str, labels: NDArray[np.int64], /
               ) -> tuple[str, int]:
    """Fills `labels` with boards. Beside the reply, this returns their number."""
