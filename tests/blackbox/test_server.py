"""The server under load and faults. No test here measures time: `make bench-http` does."""

import json
import os
import resource
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import description
from harness.server import ENDLESS, IS_SANITIZED, RANDOM_4X4, Reply, run, wait_until

ENDLESS_LINE = json.dumps({"op": "solve", **ENDLESS}) + "\n"


def keep_busy(server, count, fields=ENDLESS):
    connections = [server.send("POST", "/solve", fields) for _ in range(count)]
    wait_until(lambda: server.metric("taquin_queue_depth") + server.metric("taquin_workers_busy")
               >= count)
    return connections


def wait_until_idle(server):
    """Sooner than the searches' own limit, so they must have been stopped."""
    wait_until(lambda: server.metric("taquin_queue_depth")
               + server.metric("taquin_workers_busy") == 0)
    assert server.metric('taquin_request_duration_seconds_sum{route="solve"}') < 55


def test_routes_and_methods(server):
    for path in "/healthz", "/readyz", "/info":
        description.check_reply("get", path, server.get(path))
    assert server.get("/openapi.yaml").body.startswith(b"openapi: 3.1.0")
    assert server.get("/nothing").json["code"] == "not_found"
    refused = server.get("/solve")
    assert (refused.status, refused.headers["Allow"]) == (405, "POST, OPTIONS")
    assert server.request("HEAD", "/").headers["Content-Type"].startswith("text/html")
    assert run("healthcheck", "--port", server.port)[0] == 0


def test_an_absolute_target_is_a_path(server):
    reply = server.request("POST", "http://x.example:80/solve?notation=udlr", "1 2/0 3")
    assert reply.json["moves"] == "R"
    assert server.get("HTTP://x.example").body == server.get("/").body


def test_an_asset_is_sent_again_only_when_it_differs(server):
    tag = server.get("/").headers["ETag"]
    unchanged = server.get("/", {"If-None-Match": f'"other", W/{tag}'})
    assert (unchanged.status, unchanged.body, unchanged.headers["ETag"]) == (304, b"", tag)
    assert server.get("/main.js", {"If-None-Match": tag}).status == 200


def test_an_oversized_body_is_refused_whether_sent_or_announced(server):
    assert server.post("/solve", "0" * 3000000)["code"] == "body_too_large"
    assert server.request("POST", "/solve", iter([b"0" * 600000] * 2)).status == 413
    with server.raw(b"POST /batch HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
                    b"Content-Length: 99000000\r\n\r\n") as early:
        assert early.recv(99).startswith(b"HTTP/1.1 413")
    assert server.post("/verify", board="1 2/3 0", moves="NS" * 1000000)["length"] == 2000000


def test_the_memory_for_bodies_is_bounded_and_small_requests_go_on(start):
    server = start("--buffer-memory-mb", 1, "--request-timeout-ms", 600000)
    head = b"POST /scatter HTTP/1.1\r\nHost: x\r\nContent-Length: 900000\r\n\r\n"
    with server.raw(head + b" " * 700000):
        wait_until(lambda: server.metric("taquin_buffer_bytes") >= 700000)
        assert server.post("/scatter", " " * 700000 + "1 2/3 0")["code"] == "overloaded"
        assert server.post("/scatter", "1 2/3 0")["scatter"] == 0
    wait_until(lambda: server.metric("taquin_buffer_bytes") == 0)


@pytest.mark.parametrize("beginning", [b"", b"GET /hea", b"GET /healthz HTTP/1.1\r\nA: ",
                                       b"POST /solve HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"])
def test_a_slow_drip_is_cut_off(start, beginning):
    with start("--request-timeout-ms", 200, ready=False).raw(beginning) as drip:
        with pytest.raises(ConnectionError):
            wait_until(lambda: drip.sendall(b"a"))


def test_broken_http_harms_no_other(server):
    for data in b"\x16\x03\x01\x00\r\n\r\n", b"POST /solve HTTP/1.1\r\nContent-Length: -4\r\n\r\n":
        server.raw(data).close()
    assert server.get("/healthz").status == 200


def test_easy_requests_pass_long_searches_and_leaving_stops_those(start):
    server = start("--workers", 1)
    connections = keep_busy(server, 4)
    assert server.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52
    assert server.post("/magic-board", "26845731")["length"] == 7
    assert server.metric("taquin_setbacks_total") > 0
    brief = server.post("/solve", **ENDLESS | {"mode": "best", "time_limit_ms": 400})
    assert brief["status"] == "solved"
    for connection in connections:
        connection.close()
    wait_until_idle(server)


def test_a_full_queue_is_refused(start):
    server = start("--workers", 1, "--queue", 1)
    connections = keep_busy(server, 3)
    refused = server.request("POST", "/solve", {"board": RANDOM_4X4})
    assert (refused.json["code"], refused.headers["Retry-After"]) == ("overloaded", "1")
    assert server.post("/scatter", RANDOM_4X4)["solvable"]
    for connection in connections:
        connection.close()


def test_a_client_that_only_stops_sending_still_gets_a_reply(server):
    connection = server.send("POST", "/solve", ENDLESS)
    connection.sock.shutdown(socket.SHUT_WR)
    reply = Reply(connection.getresponse()).json
    assert reply["status"] == "undecided" and reply["stats"]["elapsed_ms"] < 55000


def test_a_batch_streams_yields_to_single_requests_and_stops_with_its_client(start):
    server = start("--workers", 2)
    connection = server.send("POST", "/batch", '{"op": "scramble"}\n' + ENDLESS_LINE * 9)
    response = connection.getresponse()
    assert json.loads(response.readline())["status"] == "complete"
    assert server.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52
    connection.close()
    wait_until(lambda: server.metric("taquin_workers_busy") == 0)
    assert server.metric("taquin_batch_lines_total") <= 4
    assert server.metric('taquin_request_duration_seconds_sum{route="batch"}') < 55


def test_a_slow_reader_slows_a_batch(start):
    server = start()
    connection = server.send("POST", "/batch", '{"op": "scramble", "count": 999}\n' * 5000)
    response = connection.getresponse()
    counts = [-1]

    def has_paused():
        counts.append(server.metric("taquin_batch_lines_total"))
        return counts[-1] > 0 and len(set(counts[-20:])) == 1

    wait_until(has_paused)
    assert counts[-1] < 1000 and server.metric("taquin_buffer_bytes") < 2e6
    for _ in range(int(counts[-1]) + 20):
        assert response.readline().endswith(b"}\n")
    connection.close()


def test_shutdown_answers_every_accepted_request(start):
    server = start("--workers", 2, "--drain-delay-ms", 60000, "--grace-ms", 300)
    best, optimal = keep_busy(server, 1, ENDLESS | {"mode": "best"}), keep_busy(server, 5)
    batch = server.send("POST", "/batch", ENDLESS_LINE * 5).getresponse()
    wait_until(lambda: server.metric("taquin_queue_depth")
               + server.metric("taquin_workers_busy") >= 6)
    server.process.send_signal(signal.SIGTERM)
    wait_until(lambda: server.get("/readyz").status == 503)
    assert server.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52
    server.process.send_signal(signal.SIGTERM)
    assert Reply(best[0].getresponse()).json["status"] == "solved"
    assert {Reply(c.getresponse()).json["code"] for c in optimal} == {"shutting_down"}
    assert [json.loads(line)["error"]["code"] for line in batch] == ["shutting_down"] * 5
    assert server.process.wait(60) == 0
    assert run("healthcheck", "--port", server.port)[0] == 1


def test_a_mixed_load_with_disconnects_and_a_shutdown(start):
    server = start("--workers", 3, "--grace-ms", 100)
    hard = "15 14 6 9/12 0 10 5/7 8 13 11/4 3 2 1"

    def act(number):
        if number % 5 == 0:
            server.send("POST",
                        *[("/solve", ENDLESS), ("/batch", ENDLESS_LINE * 3)][number % 2]).close()
        elif number % 5 == 1:
            body = (json.dumps({"op": "solve", "board": RANDOM_4X4, "mode": "optimal"}) + "\n") * 9
            assert server.request("POST", "/batch", body).body.count(b'"length":52') == 9
        elif number % 5 == 2:
            assert server.post("/solve", **ENDLESS | {"mode": "best", "time_limit_ms": 60})["moves"]
        else:
            assert server.post("/hint", board=hard, mode="optimal")["length"] == 70

    with ThreadPoolExecutor(4) as clients:
        list(clients.map(act, range(25)))
    act(2), act(3)  # alone, so that they borrow cores
    last = keep_busy(server, 2)
    server.stop()
    assert [Reply(connection.getresponse()).status for connection in last] == [503, 503]


def test_it_serves_while_tables_are_built_and_stops_in_mid_build(start, tmp_path):
    (tmp_path / "magic-board.v1.table").write_bytes(b"damaged")
    server = start("--tables", tmp_path, "--workers", 1, ready=False)
    assert server.get("/readyz").status == 503
    assert server.post("/solve", board=RANDOM_4X4, time_limit_ms=30)["status"] == "solved"
    assert server.post("/magic-board", "26845731")["length"] == 7
    assert server.post("/solve", board="0 8 6 9/11 7 10 1/4 3 2 5", mode="optimal")["optimal"]
    wait_until(lambda: server.get("/info").json["tables"][2]["state"] == "building")
    server.stop()
    assert "rebuilding" in server.events("warning")[0]["message"]
    assert not any(name.startswith("4x4") and "lock" not in name for name in os.listdir(tmp_path))


@pytest.mark.skipif(IS_SANITIZED, reason="sanitizers need a vast address space")
def test_a_failed_allocation_fails_one_request(start):
    server = start("--workers", 1, environment={"MALLOC_ARENA_MAX": "1"})
    with open(f"/proc/{server.process.pid}/statm") as sizes:
        limit = int(sizes.read().split()[0]) * resource.getpagesize() + (5 << 20)
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (limit, limit))
    assert server.post("/verify", board="1 2/3 0", moves="N9000000")["code"] == "out_of_memory"
    assert server.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52


@pytest.mark.parametrize("flags, client", [([], "127.0.0.1"), (["--trust-proxy"], "192.0.2.7")])
def test_a_request_is_logged_as_text(start, flags, client):
    server = start(*flags, ready=False)
    headers = {"X-Request-Id": 'a"b', "X-Forwarded-For": "198.51.100.1, 192.0.2.7"}
    assert server.get("/%0A%FF%22", headers).headers["X-Request-Id"] == 'a"b'
    assert len(server.get("/info", {"X-Request-Id": "not one word"}).headers["X-Request-Id"]) == 16
    line = wait_until(lambda: server.events("request"))[0]
    assert (line["id"], line["path"], line["status"], line["client"]) == (
        'a"b', '/\n?"', 404, client)


def test_settings_come_from_variables_and_flags_win(start):
    server = start("--max-side", 5, environment={
        "TAQUIN_MAX_SIDE": "9", "TAQUIN_MAX_TIME_LIMIT_MS": "40", "TAQUIN_LOG_REQUESTS": "false",
        "TAQUIN_PORT": "tcp://10.0.0.1:80"})
    limits = server.get("/info").json["limits"]
    assert (limits["max_side"], limits["max_time_limit_ms"]) == (5, 40)
    assert server.post("/scramble", width=6)["code"] == "limit_exceeded"
    server.stop()
    assert server.events("request") == []


def test_cross_origin_calls_are_off_unless_allowed(server, start):
    origin = {"Origin": "https://game.example"}
    assert "Access-Control-Allow-Origin" not in server.request(
        "OPTIONS", "/solve", None, origin).headers
    opened = start("--cors-origin", "https://a.example,https://game.example", ready=False)
    preflight = opened.request("OPTIONS", "/solve", None, origin)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Methods"]) == (204, "POST")
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert opened.get("/info", origin).headers["Access-Control-Allow-Origin"] == origin["Origin"]
    assert "Access-Control-Allow-Origin" not in opened.get(
        "/info", {"Origin": "https://game"}).headers


def test_metrics_count_requests(start):
    server = start()
    nodes = server.post("/solve", board=RANDOM_4X4)["stats"]["nodes"]
    server.post("/solve", "bad")
    assert server.metric("taquin_nodes_total") == nodes > 0
    assert server.metric('taquin_requests_total{route="solve",status="400"}') == 1
    assert server.metric('taquin_request_duration_seconds_count{route="solve"}') == 2
    assert server.metric('taquin_table_ready{table="4x4"}') == 1


def test_headers_may_be_as_large_as_documented(server):
    cookies = "; ".join(f"part{number}={'a' * 92}" for number in range(148))
    for headers in {"X-Padding": "a" * 15000}, {"Cookie": cookies[:15000]}:
        assert server.request("POST", "/scatter", RANDOM_4X4, headers).status == 200
    # In one write and with no body: the server closes as soon as it has refused.
    with server.raw(b"GET /info HTTP/1.0\r\nX-Padding: " + b"a" * 22000 + b"\r\n\r\n") as refused:
        assert refused.recv(99).startswith(b"HTTP/1.1 431")
