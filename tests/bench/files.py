"""Times whole files through the command line: files.py BOARDS [OTHER_PROGRAM].

Each figure is the best of several runs. With another program, the two take turns."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from harness.server import BINARY, ENVIRONMENT

ROUNDS = 5


def output_of(*words: object, text: str = "") -> list[str]:
    return subprocess.run([BINARY, *map(str, words)], input=text, capture_output=True, text=True,
                          env=ENVIRONMENT).stdout.splitlines()


def jobs(count: int) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yields a title, a command's words, and its input."""
    random = Random(1)
    large = output_of("scramble", "--count", count, "--seed", "files")
    small = random.choices(output_of("scramble", "--width", 3, "--count", 100000, "--seed", 1),
                           k=count)
    flat = [board.replace("/", " ") for board in large]
    yield "scatter, one 4x4 a line", ["scatter"], flat
    yield "scatter, 4x4 grids", ["scatter"], [board.replace("/", "\n") + "\n" for board in large]
    rows = [f"{number},{board}" for number, board in enumerate(flat)]
    yield "scatter, CSV", ["scatter"], ["id,board", *rows]
    yield "scatter --csv, CSV", ["scatter", "--csv"], ["id,board", *rows]
    yield "scatter --json", ["scatter", "--json"], flat
    yield "solve --mode staged, 4x4", ["solve", "--mode", "staged"], flat
    yield "solve, 3x3", ["solve"], [board.replace("/", " ") for board in small]
    targets = [" ".join(random.sample("12345678", 8)) for _ in range(count)]
    yield "magic-board", ["magic-board"], targets
    answers = output_of("solve", text="\n".join(small))
    yield "verify --csv, 3x3 as JSON Lines", ["verify", "--csv"], [
        json.dumps({"id": number, "board": board, "answer": answer})
        for number, (board, answer) in enumerate(zip(small, answers))]
    yield "batch of scatter", ["batch"], [json.dumps({"op": "scatter", "board": board})
                                          for board in flat]


def seconds_of(program: str, words: list[str], path: Path) -> float:
    """0 if the program refuses the job."""
    start = time.perf_counter()
    done = subprocess.run([program, *words, path], stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, env=ENVIRONMENT)
    return time.perf_counter() - start if done.returncode == 0 else 0


def main() -> None:
    count, programs = int(sys.argv[1]), [BINARY, *sys.argv[2:]]
    print(f"{count} boards through the command line, in microseconds a board")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "boards"
        for title, words, lines in jobs(count):
            path.write_text("\n".join(lines) + "\n")
            rounds = [[seconds_of(program, words, path) for program in programs]
                      for _ in range(ROUNDS)]
            ours, *others = [min(times) for times in zip(*rounds)]
            compared = "".join(f"  base {1e6 * other / count:6.2f}, {other / ours:5.1f} times"
                               for other in others if other)
            print(f"  {title:34}{1e6 * ours / count:6.2f}{compared}", flush=True)


main()
