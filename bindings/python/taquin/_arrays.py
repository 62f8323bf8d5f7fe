"""Many boards in one NumPy array. NumPy is imported at the first call, since only these need it."""

from __future__ import annotations

import numbers
import warnings
from typing import TYPE_CHECKING, Any, NoReturn

from . import _native
from ._exchange import Error, is_main_thread, read_reply, write_request
from ._operations import Metric, scramble
from ._replies import Label, Spelling

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_WORKERS = 1024
MAX_DEALT_CELLS = 1_000_000_000
DIRECTIONS = 4


def _whole_number(field: str, value: object, least: int, most: int) -> int:
    if isinstance(value, numbers.Integral) and least <= int(value) <= most:
        return int(value)
    raise Error(f"'{field}' must be a whole number from {least} to {most}, not {value!r}",
                field=field)


def _threads(workers: int | None) -> int:
    return 0 if workers is None else _whole_number("workers", workers, 1, MAX_WORKERS)


def _refuse_boards(detail: str) -> NoReturn:
    raise Error(detail, "invalid_board", "boards") from None


def _as_array(boards: ArrayLike) -> NDArray[Any]:
    """An array that the C module can read. It is a copy only if it has to be."""
    import numpy as np
    if np.ma.is_masked(boards):  # type: ignore[no-untyped-call]
        _refuse_boards("'boards' has masked cells; give them the blank's label with filled()")
    try:
        array = np.asarray(boards)
    except ValueError:
        _refuse_boards("the boards and their rows must all have the same length")
    if array.ndim != 3:
        _refuse_boards(f"'boards' has the shape {array.shape}, but must be an array of integers "
                       "in the shape (n, height, width)")
    if array.dtype.kind not in "iu":
        _refuse_boards(f"'boards' must hold integers, not {array.dtype}; use astype(int)")
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def _solve_all(array: NDArray[Any], answers: NDArray[Any], workers: int | None,
               **fields: object) -> None:
    read_reply(*_native.solve_array(is_main_thread(), _threads(workers), write_request(fields),
                                    array, array.dtype.kind == "i", answers.ndim == 2, answers))


def distances(boards: ArrayLike, *, goal: Spelling | None = None, blank: Label | None = None,
              metric: Metric | None = None, workers: int | None = None,
              time_limit_ms: int | None = None) -> NDArray[np.int64]:
    """The proven length of each board's shortest solution, or UNSOLVABLE or UNDECIDED.

    `boards` has the shape (n, height, width), and the result has (n,). `goal`, `blank` and `metric`
    are as in solve. `workers` is the number of threads, and by default that of the cores.
    `time_limit_ms` is for each board, and by default 30,000.
    """
    import numpy as np
    array = _as_array(boards)
    lengths = np.empty(len(array), np.int64)
    _solve_all(array, lengths, workers, goal=goal, blank=blank, metric=metric,
               time_limit_ms=time_limit_ms)
    return lengths


def best_moves(boards: ArrayLike, *, goal: Spelling | None = None, blank: Label | None = None,
               metric: Metric | None = None, workers: int | None = None,
               time_limit_ms: int | None = None) -> NDArray[np.bool_]:
    """For each board, whether the blank's step north, east, south, west begins a shortest solution.

    The result has the shape (n, 4). A row is all False if its board is solved or unsolvable, or if
    the time ran out before all four answers were proven. The arguments are as in distances.
    """
    import numpy as np
    array = _as_array(boards)
    begins = np.empty((len(array), DIRECTIONS), np.bool_)
    _solve_all(array, begins, workers, goal=goal, blank=blank, metric=metric,
               time_limit_ms=time_limit_ms)
    return begins


def boards(count: int, width: int | None = None, height: int | None = None, *,
           goal: Spelling | None = None, blank: Label | None = None, seed: str | int | None = None,
           length: int | None = None, scatter: int | None = None, metric: Metric | None = None,
           blank_home: bool | None = None, solvable: bool | None = None,
           workers: int | None = None, time_limit_ms: int | None = None) -> NDArray[np.int64]:
    """The boards that scramble deals, in the shape (count, height, width). The blank is 0.

    If fewer boards exist or are found in time, it returns those, with a RuntimeWarning that says
    why. `workers` and `time_limit_ms` are as in distances, and the other arguments as in scramble.
    """
    import numpy as np
    size = scramble(width=width, height=height, goal=goal, blank=blank, seed="")
    count = _whole_number("count", count, 1, MAX_DEALT_CELLS // (size.height * size.width))
    labels = np.empty((count, size.height, size.width), np.int64)
    request = write_request(dict(
        count=count, width=width, height=height, goal=goal, blank=blank, seed=seed, length=length,
        scatter=scatter, metric=metric, blank_home=blank_home, solvable=solvable,
        time_limit_ms=time_limit_ms))
    text, dealt = _native.deal_array(is_main_thread(), _threads(workers), request, labels)
    reply = read_reply(text)
    if dealt == count:
        return labels
    causes = "; ".join(reply[key] for key in ("reason", "advice") if key in reply)
    warnings.warn(f"dealt only {dealt} of {count} boards: {causes}", RuntimeWarning, stacklevel=2)
    return labels[:dealt].copy()
