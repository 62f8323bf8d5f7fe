"""A mixed load that checks every answer and watches the server's memory: soak.py MINUTES"""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness.puzzles import replay
from harness.server import ENDLESS, Server

MINUTES = int(sys.argv[1])
END = time.monotonic() + 60 * MINUTES
MOST_ROUNDS = 100000


def ask(server: Server, path: str, **fields: object) -> Any:
    reply = server.request("POST", path, fields)
    assert reply.status == 200, reply.body
    return reply.json


def play_round(server: Server, chance: random.Random) -> None:
    dealt = ask(server, "/scramble", width=chance.choice([3, 4, 4, 4, 5, 7, 12, 30]), count=20)
    boards = [item["board"] for item in dealt["boards"]]
    moves = ask(server, chance.choice(["/solve", "/hint"]), board=boards[0],
                time_limit_ms=60)["moves"]
    assert replay(boards[0], moves) == dealt["goal"]
    assert ask(server, "/verify", board=boards[0], moves=moves, review=True,
               time_limit_ms=9)["solves"]
    assert ask(server, "/scatter", board=boards[1])["solvable"]
    assert ask(server, "/magic-board", target=chance.sample(range(1, 9), 8))["status"] == "solved"
    lines = "\n".join(json.dumps({"op": "solve", "board": b, "time_limit_ms": 2}) for b in boards)
    assert server.request("POST", "/batch", lines).body.count(b'"solved"') == len(boards)
    assert server.request("POST", "/solve", "1 1/2 0").status == 400
    leaving = server.send("POST", "/solve", ENDLESS)
    time.sleep(chance.random() / 50)
    leaving.close()


def keep_playing(server: Server, seed: int) -> int:
    chance, rounds = random.Random(seed), 0
    while time.monotonic() < END and rounds < MOST_ROUNDS:
        play_round(server, chance)
        rounds += 1
    return rounds


with Server("--log-requests=false") as running, ThreadPoolExecutor(4) as clients:
    players = [clients.submit(keep_playing, running, seed) for seed in range(4)]
    for minute in range(1, MINUTES + 1):
        sizes = []
        for _ in range(120):
            time.sleep(0.5)
            sizes.append(running.metric("process_resident_memory_bytes") / 1e6)
        print(f"minute {minute}: {min(sizes):.0f} to {max(sizes):.0f} MB resident", flush=True)
    print(f"{9 * sum(player.result() for player in players)} requests, no errors")
