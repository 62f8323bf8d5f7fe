"""The server's rates beside nginx and the library, and its promptness: serving.py BENCH_PROOFS"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median

from harness.proxy import Nginx
from harness.server import ENDLESS, ENVIRONMENT, RANDOM_4X4, Server, run, wait_until

CORES = len(os.sched_getaffinity(0))
ROUNDS = 5
# The boards of bench_proofs.
BOARDS = run("scramble", "--count", 1000, "--seed", "bench")[1].splitlines()


def wrk(url: str, bodies: list[str], connections: int, seconds: int = 2) -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f"wrk.method = 'POST'\nwrk.body = '{bodies[0]}'\n")
        if len(bodies) > 1:
            script.write(f"bodies = {{{json.dumps(bodies)[1:-1]}}}\nturn = 0\n"
                         "request = function() turn = turn % #bodies + 1\n"
                         "return wrk.format(nil, nil, nil, bodies[turn]) end\n")
        script.flush()
        report = subprocess.check_output(
            ["wrk", "-t1", f"-c{connections}", f"-d{seconds}", "-s", script.name, url], text=True)
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.findall(r"Requests/sec: *([\d.]+)", report)[0])


def library_rate(_: object = None) -> float:
    report = subprocess.check_output([sys.argv[1], "1", "single", "-1"], text=True, env=ENVIRONMENT)
    return 1000 / mean(float(line.split()[0]) for line in report.splitlines())


def slowest_ms(action: Callable[[int], object], count: int = 20) -> float:
    times = []
    for turn in range(count):
        started = time.monotonic()
        action(turn)
        times.append(1000 * (time.monotonic() - started))
    return max(times)


def compare_with_nginx(server: Server) -> None:
    with Nginx("server { listen 8080; return 200 'ok'; }") as nginx:
        for connections in 32, 128, 256, 1000:
            targets = [(nginx.url, RANDOM_4X4), (server.url + "/scatter", RANDOM_4X4),
                       (server.url + "/magic-board", "26845731")]
            rounds = [[wrk(url, [body], connections) for url, body in targets]
                      for _ in range(ROUNDS)]
            baseline, scatter, magic = (median(rates) for rates in zip(*rounds))
            print(f"{connections:4} connections: nginx {baseline:.0f} a second, /scatter "
                  f"{scatter / baseline:.2f} of that, /magic-board {magic / baseline:.2f}")


def compare_with_library(server: Server) -> None:
    with ThreadPoolExecutor(CORES) as copies:
        on_all_cores = sum(copies.map(library_rate, range(CORES)))
    rate = wrk(server.url + "/solve", BOARDS, 4 * CORES, 5)
    print(f"/solve: {rate:.0f} a second, {rate / on_all_cores:.2f} of the library's on all cores")
    lines = "".join(json.dumps({"op": "solve", "mode": "optimal", "board": b}) + "\n"
                    for b in BOARDS)
    before, started = library_rate(), time.monotonic()
    assert server.request("POST", "/batch", lines * 10).body.count(b'"optimal":true') == 10000
    rate = 10000 / (time.monotonic() - started)
    print(f"/batch: {rate:.0f} a second, {2 * rate / (before + library_rate()):.2f} times the "
          "library's on one core")
    batch = server.send("POST", "/batch", lines * 10)
    print(f"beside a batch, the slowest of 20 solves: {slowest_ms(solve_on(server)):.0f} ms")
    batch.close()


def solve_on(server: Server) -> Callable[[int], object]:
    return lambda turn: server.request("POST", "/solve", BOARDS[turn])


def measure_promptness(server: Server) -> None:
    late_ms = slowest_ms(lambda _: server.request("POST", "/solve",
                                                  ENDLESS | {"time_limit_ms": 200}), 5)
    print(f"a search with a limit of 200 ms, the slowest of 5: {late_ms:.0f} ms")
    busy = [server.send("POST", "/solve", ENDLESS) for _ in range(4 * CORES)]
    time.sleep(1)
    for name, action in [("/healthz", lambda _: server.get("/healthz")),
                         ("/scatter", lambda _: server.request("POST", "/scatter", RANDOM_4X4)),
                         ("/magic-board",
                          lambda _: server.request("POST", "/magic-board", "26845731")),
                         ("/solve", solve_on(server))]:
        print(f"beside {len(busy)} endless searches, the slowest of 20 {name}: "
              f"{slowest_ms(action):.0f} ms")
    started = time.monotonic()
    for connection in busy:
        connection.close()
    wait_until(lambda: server.metric("taquin_workers_busy")
               + server.metric("taquin_queue_depth") == 0)
    print(f"all stopped {1000 * (time.monotonic() - started):.0f} ms after their clients left")


with Server("--log-requests=false") as running:
    for measure in compare_with_nginx, compare_with_library, measure_promptness:
        measure(running)
