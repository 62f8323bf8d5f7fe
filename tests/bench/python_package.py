"""The Python package's speed, beside the C library's: python_package.py BENCH_MANY"""

import os
import signal
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial

import taquin

ROUNDS = 7
CALLS = 5000


def seconds_of(work: Callable[[], object]) -> float:
    return timeit.timeit(work, number=1)


def compare_distances(side: int, count: int, workers: int) -> None:
    boards = taquin.boards(count, side, seed="many")
    length_sum = taquin.distances(boards).sum()
    times, ratios = [], []
    for _ in range(ROUNDS):
        words = subprocess.check_output([sys.argv[1], str(side), str(count), str(workers)]).split()
        assert int(words[1]) == length_sum
        times.append(seconds_of(partial(taquin.distances, boards, workers=workers)))
        ratios.append(float(words[0]) / times[-1])
    print(f"distances, {count} of {side}x{side}, workers={workers}: "
          f"{1e6 * statistics.median(times) / count:.2f} us a board, "
          f"{statistics.median(ratios):.2f} of C's rate ({min(ratios):.2f} to {max(ratios):.2f})")


def time_call(name: str, call: Callable[[], object]) -> None:
    print(f"{name}: {1e6 * min(timeit.repeat(call, number=CALLS)) / CALLS:.1f} us")


def time_interrupt(name: str, call: Callable[[], object]) -> None:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    delays = []
    for after_s in (0.03, 0.11, 0.27, 0.55, 1.1):
        due = time.monotonic() + after_s
        signal.setitimer(signal.ITIMER_REAL, after_s)
        try:
            call()
        except KeyboardInterrupt:
            delays.append(time.monotonic() - due)
    print(f"Ctrl-C during {name}: {1e3 * max(delays):.0f} ms, the slowest of {len(delays)}")


def main() -> None:
    taquin.load_table()
    for side, count in [(4, 10_000), (3, 180_000)]:
        for workers in sorted({1, len(os.sched_getaffinity(0))}):
            compare_distances(side, count, workers)
    boards = taquin.boards(5000, seed=1)
    print(f"best_moves on 4x4: {seconds_of(partial(taquin.best_moves, boards)) / 5:.3f} ms a board")
    print(f"boards, a million 4x4: {seconds_of(partial(taquin.boards, 10**6)):.2f} s")
    time_call("scatter, 4x4 as text", partial(taquin.scatter, "ABCD/EFGH/IJKL/M.NO"))
    time_call("scatter, 4x4 as an array", partial(taquin.scatter, boards[0]))
    time_call("solve, 3x3", partial(taquin.solve, "8 6 7/2 5 4/3 0 1"))
    time_interrupt("distances", partial(taquin.distances, taquin.boards(4, 6)))
    time_interrupt("a 255x255 solve",
                   partial(taquin.solve, taquin.boards(1, 255)[0], time_limit_ms=60_000))


if __name__ == "__main__":
    main()
