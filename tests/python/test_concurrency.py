"""Threads, processes, Ctrl-C and the tables' folder. A fault here shows as a hang."""

import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import taquin

from harness.server import ENVIRONMENT, PATIENCE_S, RANDOM_4X4, run

DAY_MS = 86_400_000


def run_python(source, **environment):
    done = subprocess.run([sys.executable, "-c", "import taquin\n" + source], text=True,
                          env=ENVIRONMENT | environment, capture_output=True, timeout=PATIENCE_S)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def length_of(board):
    return taquin.solve(board, mode="optimal").length


def test_threads_get_their_own_answers():
    boards = taquin.boards(400, seed="threads")
    with ThreadPoolExecutor(8) as pool:
        singly = pool.map(length_of, boards)
        in_parts = pool.map(taquin.distances, boards.reshape(8, 50, 4, 4))
        assert list(singly) == [length for part in in_parts for length in part]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_of_processes(method):
    boards = taquin.boards(20, seed="processes")
    lengths = taquin.distances(boards).tolist()
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(taquin.solve, boards).get(PATIENCE_S)
        assert [result.length for result in results] == lengths
        with pytest.raises(taquin.Error, match="twice"):
            pool.apply_async(taquin.solve, ["1 1/3 0"]).get(PATIENCE_S)


def test_a_child_that_is_forked_during_a_build_gets_the_table(tmp_path):
    printed, _ = run_python("""
import io, multiprocessing, sys, threading
class Watcher(io.StringIO):
    def write(self, text):
        is_building.set()
is_building = threading.Event()
sys.stderr = Watcher()
threading.Thread(target=taquin.load_table, args=["4x4-small"]).start()
is_building.wait()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(taquin.load_table, ["4x4-small"]))
""", TAQUIN_TABLES=str(tmp_path))
    assert printed == "None\n"


@pytest.mark.parametrize("call", [
    f"solve(hard[0], mode='optimal', time_limit_ms={DAY_MS})",
    f"solve(taquin.boards(1, 150)[0], time_limit_ms={DAY_MS})",
    f"distances(hard, time_limit_ms={DAY_MS})",
    f"best_moves([easy, hard[0]], workers=3, time_limit_ms={DAY_MS})",
    f"boards(100000, length=78, time_limit_ms={DAY_MS})"])
def test_ctrl_c_stops_a_call_and_the_next_one_works(call):
    """The timer's thread can send the signal only if the call has released the GIL."""
    printed, _ = run_python(f"""
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
hard = taquin.boards(5, 6, seed=1)
easy = taquin.scramble(width=6).goal
threading.Timer(0.3, os.kill, [os.getpid(), {signal.SIGINT.value}]).start()
try:
    taquin.{call}
except KeyboardInterrupt:
    print(taquin.solve("1 2/0 3").moves)
""")
    assert printed == "E\n"


def test_a_first_build_shows_its_progress_and_serves_the_command_line(tmp_path):
    source = f"print(taquin.solve('{RANDOM_4X4}').length)"
    home = {"XDG_CACHE_HOME": str(tmp_path), "TAQUIN_TABLES": ""}
    printed, told = run_python(source, **home)
    assert printed == "52\n" and f"building the table 4x4-small in {tmp_path}/taquin\n" in told
    assert "4x4-small: " in told
    assert run("tables", "verify", "4x4-small", **home)[0] == 0
    assert run_python(source, **home) == ("52\n", "")


def test_an_unknown_table_is_an_error():
    with pytest.raises(taquin.Error, match="no table is named '9x9'"):
        taquin.load_table("9x9")
