"""What users do over several calls: following hints, reviewing, dealing levels, repeating."""

import os
import pty
import select
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.puzzles import replay, rows_of, text_of
from harness.server import BINARY, ENDLESS, ENVIRONMENT, PATIENCE_S, run


def dealt(server, **fields):
    return server.post("/scramble", seed="jobs", **fields)["boards"][0]["board"]


@pytest.mark.parametrize("time_limit_ms", [0, 3])
def test_with_the_last_answer_in_hand_the_moves_left_always_fall(server, time_limit_ms):
    board = dealt(server, width=6)
    reply = server.post("/hint", board=board, time_limit_ms=20)
    for _ in range(25):
        board, rest = replay(board, reply["next"][0]["move"]), reply["moves"][1:]
        reply = server.post("/hint", board=board, moves=rest, time_limit_ms=time_limit_ms)
        assert reply["saved"] == len(rest) - reply["length"] >= 0


@pytest.mark.parametrize("fields, code, words", [
    ({"moves": "EEE"}, "invalid_moves", "move 3"),
    ({"moves": "E"}, "invalid_moves", "do not end at the goal"),
    ({"moves": "", "board": "2 1/3 0"}, "invalid_moves", "do not end at the goal"),
    ({"moves": "EE", "mode": "staged"}, "invalid_field", "staged"),
])
def test_moves_in_hand_must_be_a_solution(server, fields, code, words):
    problem = server.post("/solve", **{"board": "1 2 3/4 5 6/0 7 8"} | fields)
    assert (problem["code"], problem["field"]) == (code, "moves") and words in problem["detail"]


@pytest.mark.parametrize("notation", ["nesw", "tiles"])
def test_a_review_s_shortcuts_can_be_spliced_in(server, notation):
    request = {"board": dealt(server, width=6), "notation": notation}
    split = list if notation == "nesw" else str.split
    moves = split(server.post("/solve", mode="staged", **request)["moves"])
    review = server.post("/verify", moves=moves, review=True, **request)
    assert review["optimal_length"] is None and review["shortcuts"]
    for shortcut in reversed(review["shortcuts"]):
        moves[shortcut["from"]:shortcut["to"]] = split(shortcut["moves"])
    assert review["best_length"] <= len(moves) < review["length"]
    assert review["excess_at_least"] == review["length"] - review["best_length"]
    for solution in [moves, review["best_moves"]]:
        assert server.post("/verify", moves=solution, **request)["solves"]


def test_the_plain_verdict_says_what_went_unreviewed(server):
    board = dealt(server, width=5)
    moves = server.post("/solve", board=board, mode="staged")["moves"]
    verdict = run("verify", "--moves", moves, "--review", "--time-limit-ms", 200,
                  text=text_of(board))[1]
    assert "; the best found takes " in verdict
    assert verdict.endswith(f" of {len(moves)} steps went unreviewed (the table 5x5 would help)\n")


def test_a_slide_names_the_tile_to_tap(server):
    hint = server.post("/hint", board="1 2 3/4 5 6/0 7 8", metric="multi", run_length=True)
    assert hint["next"] == [{"move": "E", "tile": 7, "from": [2, 1], "to": [2, 0],
                             "slide": {"moves": "E2", "tile": 8}}]


@pytest.mark.parametrize("fields, reason, words", [
    ({"length": 81}, "no more such boards exist", "more than 80 moves"),
    ({"length": 32, "width": 3}, "no more such boards exist", "more than 31 moves"),
    ({"length": 31, "width": 3, "count": 3}, "no more such boards exist", "'count' of 2"),
    ({"length": 7, "blank_home": True}, "no more such boards exist", "even"),
    ({"length": 200, "width": 6}, "this length is too long to be proven",
     "'scatter' from 1 to about 136"),
    ({"length": 100, "width": 6, "time_limit_ms": 20}, "the time ran out", "'scatter'"),
    ({"scatter": 65}, "no more such boards exist", "too high"),
    ({"scatter": 2, "blank_home": True}, "no more such boards were found", "too low"),
    ({"scatter": 1, "count": 3}, "no more such boards were found", "'count' of 2"),
])
def test_a_partial_deal_says_what_to_ask_instead(server, fields, reason, words):
    reply = server.post("/scramble", **fields)
    assert (reply["status"], reply["reason"]) == ("partial", reason) and words in reply["advice"]


@pytest.mark.parametrize("width, goal, max_nodes", [
    (4, None, 10**6), (6, None, 500000), (24, None, 500000),
    (4, "1 1 1 1/2 2 2 2/3 3 3 3/4 4 4 0", 10**6),
])
def test_max_nodes_gives_one_answer_under_any_load_and_threads(server, width, goal, max_nodes):
    request = {"board": dealt(server, width=width, goal=goal), "goal": goal, "max_nodes": max_nodes}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: server.post("/solve", **request), range(4)))
    flags = ["--max-nodes", max_nodes, "--workers", 3] + ["--goal", goal] * bool(goal)
    alone = run("solve", *flags, text=text_of(request["board"]), TAQUIN_CPU="portable")[1]
    assert {(reply["moves"] + "\n", reply["repeatable"]) for reply in replies} == {(alone, True)}


def test_the_time_limit_caps_counted_work_and_says_so(server):
    request = ENDLESS | {"max_nodes": 10**15, "time_limit_ms": 20}
    assert server.post("/solve", **request)["repeatable"] is False
    reply = server.post("/solve", **ENDLESS, max_nodes=50000)
    assert reply["repeatable"] and reply["reason"] == "max_nodes ran out"


def test_heuristics_rise_towards_the_length(server):
    """Tiles 1 and 3 must leave their row, or 2 and one of them, to reverse it."""
    board = "3 2 1/5 4 6/7 8 0"
    values = server.post("/scatter", board=board, heuristics=True)["heuristics"]
    assert (values["manhattan"], values["linear_conflict"]) == (6, 12)
    assert 12 <= values["pattern_database"] <= server.post("/solve", board=board)["length"]
    assert run("scatter", "--heuristics", text=board)[1] == f"6 12 {values['pattern_database']}\n"
    unsolvable = server.post("/scatter", board=rows_of("2 1/3 0"), heuristics=True)
    assert unsolvable["heuristics"]["pattern_database"] is None


def test_on_a_terminal_a_long_proof_shows_its_bound():
    terminal, device = pty.openpty()
    board = " ".join(map(str, ENDLESS["board"]))
    with subprocess.Popen([BINARY, "solve", "--mode", "optimal", "--time-limit-ms", "600000",
                           "--board", board],
                          stdout=subprocess.DEVNULL, stderr=device, env=ENVIRONMENT) as command:
        shown = b""
        while (b"moves; still searching" not in shown
               and select.select([terminal], [], [], PATIENCE_S)[0]):
            shown += os.read(terminal, 200)
        command.terminate()
    os.close(terminal)
    os.close(device)
    assert b"at least " in shown
