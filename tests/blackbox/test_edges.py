"""The server at the edges of HTTP and of its machine."""

import http.client
import json
import os
import resource
import socket
import subprocess

import pytest

from harness.server import BINARY, ENDLESS, ENVIRONMENT, Client, Reply, free_port, run, wait_until


def ask_raw(server, head):
    with server.raw(head.encode()) as connection:
        response = http.client.HTTPResponse(connection)
        response.begin()
        return Reply(response)


@pytest.mark.parametrize("make_head", [
    lambda size: f"GET /verify?board=1230&moves={'WE' * (size // 2)} HTTP/1.1\r\n",
    lambda size: f"GET /render?board=1230 HTTP/1.1\r\nAuthorization: {'x' * size}\r\n",
    lambda size: f"GET / HTTP/1.1\r\nOrigin: {'x' * (size // 2)}\r\n",
    lambda size: "GET /healthz HTTP/1.1\r\n" + "A: b\r\n" * (size // 70),
], ids=["target", "header", "origin", "many"])
def test_a_head_of_any_length_gets_a_reply(start, make_head):
    server = start("--cors-origin", "*", ready=False)
    statuses = set()
    for size in range(14000, 52000, 61):
        reply = ask_raw(server, make_head(size) + "Host: x\r\n\r\n")
        statuses.add(reply.status)
        assert reply.status == 200 or size > 19000
        if reply.status != 200 and size < 22500:
            assert reply.json["code"] == "headers_too_large"
    assert {200, 431} <= statuses <= {200, 414, 431}


def test_only_http_1_0_may_lack_a_host(server):
    assert ask_raw(server, "GET /healthz HTTP/1.1\r\n\r\n").json["code"] == "bad_request"
    assert ask_raw(server, "GET /healthz HTTP/1.0\r\n\r\n").status == 200


def test_a_stray_percent_sign_stays_in_its_value(server):
    assert server.get("/scramble?seed=50%off%2").json["seed"] == "50%off%2"


@pytest.mark.parametrize("path", ["/scramble?seed=1", "/scramble?width=3", "/render?board=1230",
                                  "/solve?board=1", "/", "/info", "/nowhere"])
def test_a_reply_that_may_be_cached_belongs_to_no_caller(server, path):
    headers = server.get(path, {"X-Request-Id": "mine", "Authorization": "Bearer x"}).headers
    assert "public" not in headers["Cache-Control"]
    assert headers["X-Request-Id"] == ("mine" if headers["Cache-Control"] == "no-store" else None)


def test_the_client_is_the_last_address_of_the_last_forwarding_header(start):
    server = start("--trust-proxy", ready=False)
    ask_raw(server, "GET /info HTTP/1.0\r\nX-Forwarded-For: 192.0.2.1\r\n"
                    "x-forwarded-for: 192.0.2.2, 192.0.2.3\r\n\r\n")
    assert wait_until(lambda: server.events("request"))[0]["client"] == "192.0.2.3"


@pytest.mark.parametrize("files", [24, 64])
def test_idle_connections_never_use_up_the_open_files(start, files):
    server = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (files, files)))
    idle = [server.raw(b"") for _ in range(files)]
    assert server.get("/info").json["limits"]["max_connections"] < files
    for connection in idle:
        connection.close()


def test_batches_that_are_not_read_give_up_their_connections(start):
    server = start("--max-connections", 8, ready=False)
    line = json.dumps({"op": "render", "board": run("scramble", "--width", 10)[1]}) + "\n"
    stalled = [server.send("POST", "/batch", line * 1500) for _ in range(8)]
    assert server.get("/healthz").status == 200
    for connection in stalled:
        connection.close()


@pytest.mark.parametrize("is_full", [True, False], ids=["full disk", "non-blocking pipe"])
def test_every_log_line_is_written_or_counted(is_full):
    reader, writer = os.pipe2(os.O_NONBLOCK)
    client = Client(free_port())
    with open("/dev/full", "wb") as full, subprocess.Popen(
            [BINARY, "serve", "--port", str(client.port)], env=ENVIRONMENT,
            stdout=full if is_full else writer) as process, open(reader, "rb") as log:
        try:
            wait_until(lambda: run("healthcheck", "--port", client.port)[0] == 0)
            for _ in range(600):
                client.get("/scatter?board=1203")
            text = bytearray()
            wait_until(lambda: text.extend(log.read() or b"") or text.count(b'"/scatter"')
                       + client.metric("taquin_log_lines_dropped_total") >= 600)
            assert is_full or text.count(b'"/scatter"') == 600
        finally:
            process.terminate()
            os.close(writer)


def test_a_client_that_closes_its_sending_half_gets_its_whole_batch(server):
    lines = [{"op": "solve", **ENDLESS, "time_limit_ms": 100, "id": index} for index in range(5)]
    connection = server.send("POST", "/batch", "\n".join(map(json.dumps, lines)))
    connection.sock.shutdown(socket.SHUT_WR)
    replies = list(map(json.loads, connection.getresponse().read().splitlines()))
    assert [reply["id"] for reply in replies] == list(range(5))
    assert all(reply["reason"] == "the time ran out" for reply in replies)


@pytest.mark.parametrize("path, request_", [
    ("/solve", ENDLESS), ("/scramble", {"width": 6, "length": 120})])
def test_a_search_that_a_closed_sending_half_stops_says_so(server, path, request_):
    connection = server.send("POST", path, request_)
    connection.sock.shutdown(socket.SHUT_WR)
    assert "closed its sending half" in Reply(connection.getresponse()).json["reason"]
