"""Times the proofs of one build, or of two in alternating rounds; docs/benchmarks.md explains.

A side is a folder that holds a bench_proofs and a taquin. Of two, the first is the base."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Proof(NamedTuple):
    """A line of bench_proofs."""

    ms: float
    nodes: int
    lower_bound: int
    is_proven: bool


FILE_BOARDS = 20000


def tables_of(side: Path, options: argparse.Namespace) -> str:
    """A folder for each choice of tables, since a search uses any table that it finds."""
    return str(side / "+".join(["tables", *sorted(options.tables)]))


def prove(side: Path, options: argparse.Namespace, boards: str) -> Iterator[Proof]:
    command = [side / "bench_proofs", options.threads, options.metric, options.limit_ms,
               *options.tables]
    environment = os.environ | {"TAQUIN_TABLES": tables_of(side, options), "BOARDS": boards}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as driver:
        for line in driver.stdout or []:
            ms, nodes, lower_bound, is_proven = line.split()
            yield Proof(float(ms), int(nodes), int(lower_bound), is_proven == "1")
    if driver.returncode:
        sys.exit(f"{side.name} failed")


def prove_file(side: Path, options: argparse.Namespace) -> list[Proof]:
    """One run of the command line, from start to exit. Each board gets an equal share of that."""
    deal = [str(side / "taquin"), "scramble", "--seed=file", f"--count={FILE_BOARDS}"]
    boards = Path(options.boards).read_bytes() if options.boards else subprocess.check_output(deal)
    limit = [f"--time-limit-ms={options.limit_ms}"] if int(options.limit_ms) >= 0 else []
    cores = sorted(os.sched_getaffinity(0))[:int(options.threads)]
    start = time.perf_counter()
    run = subprocess.run([side / "taquin", "solve", "--mode=optimal", "--json", *limit,
                          f"--metric={options.metric}", f"--tables={tables_of(side, options)}"],
                         input=boards, stdout=subprocess.PIPE,
                         preexec_fn=lambda: os.sched_setaffinity(0, cores))
    ms = 1000 * (time.perf_counter() - start)
    replies = [json.loads(line) for line in run.stdout.splitlines()]
    return [Proof(ms / len(replies), reply["stats"]["nodes"], reply["lower_bound"],
                  reply.get("optimal", False)) for reply in replies]


def run_round(side: Path, options: argparse.Namespace) -> list[Proof]:
    proofs = []
    found = prove_file(side, options) if options.as_file else prove(side, options, options.boards)
    for number, proof in enumerate(found, 1):
        proofs.append(proof)
        if options.each:
            verdict = "proven:" if proof.is_proven else "unproven: at least"
            print(f"{side.name:12} board {number:<4} {proof.ms:12.3f} ms {proof.nodes:15,} nodes  "
                  f"{verdict} {proof.lower_bound}", flush=True)
    if not proofs:
        sys.exit(f"{options.boards} has no boards")
    return proofs


def total_ms(proofs: list[Proof]) -> float:
    return sum(proof.ms for proof in proofs)


def summary(proofs: list[Proof]) -> str:
    ms, nodes, count = total_ms(proofs), sum(proof.nodes for proof in proofs), len(proofs)
    return (f"{ms / count:12.4f} ms a board {nodes // count:15,} nodes a board "
            f"{1e6 * ms / max(nodes, 1):6.1f} ns a node  "
            f"{sum(proof.is_proven for proof in proofs)} of {count} proven")


def check_agreement(runs: list[list[Proof]]) -> None:
    """A proven length is the highest lower bound that any run may find for its board."""
    for number, proofs in enumerate(zip(*runs, strict=True), 1):
        highest = max(proof.lower_bound for proof in proofs)
        for proof in proofs:
            if proof.is_proven and proof.lower_bound < highest:
                sys.exit(f"board {number}: proven in {proof.lower_bound} moves, "
                         f"but also to need {highest}")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, required=True)
    for name in "--boards", "--threads", "--metric", "--limit-ms":
        parser.add_argument(name, required=True)
    parser.add_argument("--tables", type=str.split, default=[])
    parser.add_argument("--each", action="store_true")
    parser.add_argument("--as-file", action="store_true")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("there must be a round")
    return options


def main() -> None:
    options = read_options()
    runs: dict[Path, list[list[Proof]]] = {side: [] for side in options.sides}
    for side in runs:
        list(prove(side, options, os.devnull))  # builds the tables, so that no round differs
    for turn in range(options.rounds):
        for side in options.sides[::-1 if turn % 2 else 1]:
            runs[side].append(run_round(side, options))
            print(f"{side.name:12} round {turn + 1:<4} {summary(runs[side][-1])}", flush=True)
        check_agreement([run for rounds in runs.values() for run in rounds])
    if options.rounds > 1:
        for side, rounds in runs.items():
            middle = sorted(rounds, key=total_ms)[len(rounds) // 2]
            print(f"{side.name:12} median     {summary(middle)}")
    if len(runs) == 2:
        ratios = [total_ms(base) / total_ms(work) for base, work in zip(*runs.values())]
        print(f"{median(ratios):.2f} times as fast as {options.sides[0].name} "
              f"({min(ratios):.2f} to {max(ratios):.2f})")
        if not all(proof.is_proven for rounds in runs.values() for run in rounds for proof in run):
            print("Unproven boards count with the time that they were given.")


if __name__ == "__main__":
    main()
