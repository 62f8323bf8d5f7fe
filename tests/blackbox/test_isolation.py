"""No request can hurt another: scheduling, memory, and refusals that tell the truth."""

import gzip
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.server import ENDLESS, IS_SANITIZED, RANDOM_4X4, Reply, run, wait_until

MAGIC_LINE = '{"op": "magic-board", "target": "17245368"}'
ENDLESS_LINE = json.dumps({"op": "solve", **ENDLESS}) + "\n"


def dealt(side):
    return run("scramble", "--width", side, "--seed", 1)[1]


def close_all(connections):
    for connection in connections:
        connection.close()


def is_unanswered(connection):
    try:
        return not connection.sock.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return True


def test_a_proof_passes_a_crowd_of_long_searches_and_a_batch_passes_a_batch(start):
    server = start("--workers", 1)
    crowd = [server.send("POST", "/solve", ENDLESS) for _ in range(128)]
    batch = server.send("POST", "/batch", ENDLESS_LINE * 4)
    assert server.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52
    assert server.request("POST", "/batch", MAGIC_LINE).json["moves"] == "C"
    for connection in crowd:
        connection.sock.settimeout(None)
        assert is_unanswered(connection)
    close_all([*crowd, batch])


def test_a_paused_job_does_the_same_work_as_one_that_runs_alone(start):
    server = start("--workers", 1)
    request = {"length": 60, "count": 20, "seed": 1, "time_limit_ms": 60000}
    alone = server.post("/scramble", **request)
    nodes = server.metric("taquin_nodes_total")
    crowd = [server.send("POST", "/solve", ENDLESS) for _ in range(3)]
    assert server.post("/scramble", **request) == alone
    assert server.metric("taquin_setbacks_total") > 0
    assert server.metric("taquin_nodes_total") == 2 * nodes
    close_all(crowd)


def test_a_route_that_the_lower_bound_rules_out_costs_no_search(start):
    server = start()
    problem = server.post("/solve?route=true&time_limit_ms=60000", dealt(30))
    assert (problem["code"], problem["field"]) == ("limit_exceeded", "route")
    assert server.metric('taquin_request_duration_seconds_sum{route="solve"}') < 55
    assert server.post("/solve?route=true&max_moves=9", dealt(30))["status"] == "exceeds_max_moves"


def test_what_can_never_fit_the_memory_is_not_told_to_try_again(start):
    server = start("--buffer-memory-mb", 1)
    limits = server.get("/info").json["limits"]
    assert limits["max_large_body_bytes"] == limits["max_reply_bytes"] == 1 << 20
    assert server.request("POST", "/batch", " " * (1 << 20)).status == 200
    assert server.request("POST", "/batch", iter([b" " * (1 << 19)] * 2)).status == 200
    assert server.request("POST", "/batch", " " * ((1 << 20) + 1)).status == 413
    assert server.post("/solve?mode=staged", dealt(64))["code"] == "limit_exceeded"
    line = json.dumps({"op": "solve", "mode": "staged", "board": dealt(50)}) + "\n"
    replies = server.request("POST", "/batch", line * 4 + " " * 900000).body
    assert replies.count(b'"status":"solved"') == 4


@pytest.mark.skipif(IS_SANITIZED, reason="sanitizers hold memory of their own")
def test_large_requests_take_turns_within_the_documented_memory(start):
    megabytes = 16
    server = start("--workers", 2, "--buffer-memory-mb", 4 * megabytes)
    body = '{"board": "1 2/3 0", "moves": "↑' + " " * ((megabytes << 20) - 99) + '"}'

    def peak_mb():
        with open(f"/proc/{server.process.pid}/status") as status:
            return next(int(line.split()[1]) >> 10 for line in status if line.startswith("VmHWM"))

    idle_mb = peak_mb()
    with ThreadPoolExecutor(4) as clients:
        replies = list(clients.map(lambda _: server.post("/verify", body), range(4)))
    assert [reply["length"] for reply in replies] == [1] * 4
    assert peak_mb() - idle_mb <= (4 + 3) * megabytes
    wait_until(lambda: server.metric("taquin_working_bytes")
               + server.metric("taquin_buffer_bytes") == 0)


def test_a_small_request_never_waits_for_the_memory_of_large_ones(start):
    server = start("--workers", 2, "--buffer-memory-mb", 64, "--search-memory-mb", 40)
    large = [{"board": dealt(128), "time_limit_ms": 60000}, ENDLESS | {"max_nodes": 10**12},
             {"board": dealt(6), "max_nodes": 10**12, "time_limit_ms": 60000}]
    crowd = [server.send("POST", "/solve", request) for request in large * 4]
    wait_until(lambda: server.metric("taquin_working_bytes")
               and server.metric("taquin_search_bytes"))
    assert server.get("/render?board=413/726/058&tint&moves=NNESSE").status == 200
    assert server.post("/solve", board=dealt(20), mode="staged")["status"] == "solved"
    assert server.post("/solve", board=dealt(5), max_nodes=50000)["repeatable"]
    close_all(crowd)
    wait_until(lambda: server.metric("taquin_working_bytes")
               + server.metric("taquin_search_bytes") == 0)


def test_a_large_request_whose_client_only_stops_sending_is_answered(server):
    connection = server.send("POST", "/scatter", dealt(128))
    connection.sock.shutdown(socket.SHUT_WR)
    assert Reply(connection.getresponse()).json["width"] == 128


@pytest.mark.parametrize("header, coding", [("Content-Encoding", "gzip"),
                                            ("Transfer-Encoding", "gzip, chunked")])
def test_a_compressed_body_is_refused_as_such(server, header, coding):
    reply = server.request("POST", "/solve", gzip.compress(RANDOM_4X4.encode()), {header: coding})
    assert (reply.status, reply.headers["Accept-Encoding"]) == (415, "identity")
    assert reply.json["type"] == "urn:taquin:problem:unsupported_encoding"
    assert server.request("POST", "/solve", RANDOM_4X4,
                          {"Content-Encoding": "identity"}).status == 200


def test_direction_and_control_characters_are_escaped_in_replies_and_logs(start):
    server = start(ready=False)
    line = '{"op": "scatter", "id": ["\u202e",\t"\u0085"], "board": "a\\u001b b/c _"}'
    reply = server.request("POST", "/batch", line)
    assert reply.json["id"] == ["\u202e", "\u0085"] and reply.body.decode()[:-1].isprintable()
    server.get("/%E2%80%AE%E2%81%A6%1B")
    server.stop()
    assert server.events("request")[-1]["path"] == "/\u202e\u2066\x1b"
    with open(server.log.name) as log:
        assert all(line[:-1].isprintable() for line in log)
