"""Proves each board whole, and as a job whose shards run in turn: jobs.py BOARDS SHARDS [FLAG...]

It prints what dividing adds to the nodes, and how even the shards are. A shard's time is that of
its whole process, so it includes loading the table."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from harness.server import BINARY


def timed(*words: object, text: str = "") -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run([BINARY, *map(str, words)], input=text, stdout=subprocess.PIPE,
                          text=True, check=True)
    return done.stdout, time.perf_counter() - start


def nodes_so_far(folder: str) -> int:
    status = json.loads(timed("job", "status", folder, "--json")[0])
    return sum(proof["nodes"] for proof in status["proofs"])


def spread(values: Sequence[float]) -> float:
    return max(values) / statistics.mean(values) if any(values) else float("nan")


def compare(board: str, shards: int, flags: list[str]) -> None:
    flags = ["--mode", "optimal", "--time-limit-ms", "none", *flags]
    printed, solve_s = timed("solve", "--json", *flags, text=board)
    whole = json.loads(printed)
    with tempfile.TemporaryDirectory() as folder:
        _, plan_s = timed("job", "plan", folder, "--shards", shards, *flags, text=board)
        times, totals = [], [nodes_so_far(folder)]
        for shard in range(shards):
            times.append(timed("job", "work", folder, "--shard", shard)[1])
            totals.append(nodes_so_far(folder))
        divided = json.loads(timed("job", "results", folder, "--json")[0])
    nodes = [after - before for before, after in zip(totals, totals[1:])]
    assert divided["optimal"] and divided["length"] == whole["length"]
    print(f"{whole['length']:6} {whole['stats']['nodes'] / 1e6:12.0f} {solve_s:9.1f} "
          f"{divided['stats']['nodes'] / whole['stats']['nodes']:12.2f} {plan_s:8.1f} "
          f"{sum(times):10.1f} {spread(times):15.2f} {spread(nodes):9.2f}", flush=True)


if __name__ == "__main__":
    print("length      M nodes   solve s  job / solve   plan s   shards s  longest / mean",
          " in nodes")
    for line in Path(sys.argv[1]).read_text().splitlines():
        if line.partition("#")[0].strip():
            compare(line, int(sys.argv[2]), sys.argv[3:])
