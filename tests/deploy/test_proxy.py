"""What deploy/nginx.conf does about clients' addresses, failing replicas and its own errors."""

import http.client
import itertools
import shutil
from pathlib import Path

import pytest

from harness.proxy import SHIPPED_SITE, Nginx, edited, nginx_version, proxy_for
from harness.server import PATIENCE_S, RANDOM_4X4, Reply, free_port, wait_until
from stand_ins import DROP, HANG, NameServer, Replica, serving, silent_port

GATEWAY, OUTER_PROXY, STRANGER = "127.0.0.2", "127.0.0.3", "127.0.0.4"
ALICE, BOB = "192.0.2.1", "192.0.2.2"
TRUSTING = {"set_real_ip_from 172.30.80.1;":
            f"set_real_ip_from {GATEWAY}; set_real_ip_from {OUTER_PROXY};"}
# These make counts independent of how long a test takes.
THREE_REQUESTS = {"rate=200r/s": "rate=1r/m", "burst=400": "burst=2"}
ASIDE_FOR_GOOD = {"fail_timeout=10s": "fail_timeout=1h"}
NO_RATE_LIMIT = {"burst=400": "burst=1000000"}
# Large enough that nginx keeps it in a file.
BIG_BODY = b"0123456789" * 20000


@pytest.fixture
def replicas():
    with serving(Replica()) as first, serving(Replica()) as second:
        yield first, second


def ports_of(replicas):
    return [replica.port for replica in replicas]


def statuses(proxy, count):
    return [proxy.request("POST", "/solve", "x").status for _ in range(count)]


def ask_from(proxy, source, forwarded_for):
    connection = http.client.HTTPConnection("127.0.0.1", proxy.port, PATIENCE_S, (source, 0))
    connection.request("POST", "/solve", "x", {"X-Forwarded-For": forwarded_for})
    return Reply(connection.getresponse())


def ask_raw(proxy, request):
    with proxy.raw(request.encode()) as connection:
        response = http.client.HTTPResponse(connection)
        response.begin()
        return Reply(response)


def check_problem(reply, status, code):
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    problem = reply.json
    assert problem.pop("title") and problem.pop("detail")
    assert problem == {"type": f"urn:taquin:problem:{code}", "status": status, "code": code}
    assert reply.headers["Retry-After"] == ("1" if status in (429, 502, 504) else None)
    assert ("Allow" in reply.headers) == (status == 405)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_each_client_of_a_trusted_proxy_has_its_own_rate_limit(replicas):
    with proxy_for([replicas[0].port] * 2, TRUSTING | THREE_REQUESTS) as proxy:
        for forwarded_for in ALICE, f"{ALICE}, {OUTER_PROXY}", f"{BOB}, {ALICE}":
            assert ask_from(proxy, GATEWAY, forwarded_for).status == 200
        check_problem(ask_from(proxy, GATEWAY, ALICE), 429, "rate_limited")
        assert ask_from(proxy, GATEWAY, BOB).status == 200
    assert [seen["X-Forwarded-For"] for seen in replicas[0].seen] == [ALICE] * 3 + [BOB]


def test_an_untrusted_address_cannot_name_a_client(replicas):
    with proxy_for([replicas[0].port] * 2, TRUSTING | THREE_REQUESTS) as proxy:
        replies = [ask_from(proxy, STRANGER, name) for name in [ALICE] * 3 + [BOB]]
        assert [reply.status for reply in replies] == [200, 200, 200, 429]
        assert ask_from(proxy, GATEWAY, ALICE).status == 200
    assert [seen["X-Forwarded-For"] for seen in replicas[0].seen] == [STRANGER] * 3 + [ALICE]


def test_a_silent_replica_is_waited_for_once_even_if_the_other_refuses_a_request(replicas):
    live = replicas[0]
    with silent_port() as silent, proxy_for([silent, live.port], ASIDE_FOR_GOOD) as proxy:
        def waits():
            return proxy.errors().count("upstream timed out")

        assert statuses(proxy, 10) == [200] * 10 and waits() == 1
        live.status = 503
        assert statuses(proxy, 1)[0] in (503, 504)
        live.status, before = 200, waits()
        assert statuses(proxy, 10) == [200] * 10 and waits() == before


def test_a_503_is_tried_on_the_other_replica(replicas):
    replicas[0].status = 503
    with proxy_for(ports_of(replicas)) as proxy:
        for _ in range(6):
            reply = proxy.request("POST", "/solve", BIG_BODY)
            assert (reply.status, reply.body) == (200, BIG_BODY)
    assert replicas[0].seen


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_whatever_the_replicas_do_a_request_is_sent_at_most_twice(replicas, method):
    for behaviours in itertools.product([DROP, HANG, 413, 500, 503], repeat=2):
        with proxy_for(ports_of(replicas), {"timeout 75s": "timeout 100ms"}) as proxy:
            for replica, behaviour in zip(replicas, behaviours):
                replica.status = behaviour
            # The later requests find replicas set aside.
            for _ in range(3):
                for replica in replicas:
                    replica.seen = []
                assert proxy.request(method, "/solve").status >= 400
                assert sum(len(replica.seen) for replica in replicas) <= 2, behaviours


def test_a_request_is_not_sent_again_after_a_read_timeout(replicas):
    for replica in replicas:
        replica.status = HANG
    with proxy_for(ports_of(replicas), {"timeout 75s": "timeout 100ms"}) as proxy:
        check_problem(proxy.request("POST", "/solve", "x"), 504, "gateway_timeout")
    assert sum(len(replica.seen) for replica in replicas) == 1


def test_no_head_that_the_proxy_admits_sets_a_replica_aside(server):
    line = "/verify?board=1230" + "&" * 29 + "&moves=" + "WE" * 8150
    headers = {f"X-Other-{number}": "x" * 15000 for number in range(2)} | {"Origin": "o" * 1000}
    with proxy_for([server.port] * 2) as proxy:
        assert proxy.get(line, headers).json["length"] == 16300
        assert "upstream" not in proxy.errors()


def test_503s_set_no_replica_aside(replicas):
    with proxy_for(ports_of(replicas), ASIDE_FOR_GOOD) as proxy:
        for replica in replicas:
            replica.status = 503
        assert statuses(proxy, 5) == [503] * 5
        for replica in replicas:
            replica.status, replica.seen = 200, []
        assert statuses(proxy, 10) == [200] * 10
        assert "no live upstreams" not in proxy.errors()
    assert all(replica.seen for replica in replicas)


def test_a_replica_serves_as_soon_as_it_is_back_when_all_were_set_aside():
    ports = free_port(), free_port()
    with proxy_for(ports, ASIDE_FOR_GOOD) as proxy:
        for _ in range(2):
            check_problem(proxy.request("POST", "/solve", "x"), 502, "bad_gateway")
        with serving(Replica(port=ports[1])):
            assert statuses(proxy, 4) == [200] * 4


@pytest.mark.skipif(nginx_version() < (1, 27, 3), reason="needs an NGINX_BINARY of 1.27.3 or later")
def test_a_recreated_replica_is_found_at_its_new_address():
    with (serving(NameServer({"taquin-1": "127.0.0.1"})) as names, serving(Replica()) as first,
          serving(Replica("127.0.0.2", first.port)) as old,
          serving(Replica("127.0.0.3", first.port)) as new):
        changes = {"127.0.0.11": f"127.0.0.1:{names.port}", ":8080": f":{first.port}"}
        with Nginx(edited(SHIPPED_SITE, changes | NO_RATE_LIMIT)) as proxy:
            wait_until(lambda: statuses(proxy, 1) == [200])
            for replica in old, new:
                names.addresses["taquin-2"] = replica.server_address[0]
                wait_until(lambda: statuses(proxy, 1) != [200] or replica.seen)
                assert replica.seen
            old.seen.clear()
            assert statuses(proxy, 10) == [200] * 10 and not old.seen


def test_silence_from_every_replica_is_a_problem():
    with silent_port() as silent, proxy_for([silent] * 2, {"timeout 1s": "timeout 50ms"}) as proxy:
        for _ in range(2):
            check_problem(proxy.request("POST", "/solve", "x"), 504, "gateway_timeout")


@pytest.mark.parametrize("start_line, rest, status, code", [
    ("POST /solve HTTP/1.1", "Content-Length: 67108865\r\n", 413, "body_too_large"),
    ("POST /solve HTTP/1.1", "Transfer-Encoding: chunked\r\n\r\n4000001\r\nx",
     413, "body_too_large"),
    ("GET /metrics HTTP/1.1", "", 404, "not_found"),
    ("GET //%6detrics?x.html HTTP/1.1", "", 404, "not_found"),
    ("GET /.problems/internal HTTP/1.1", "", 404, "not_found"),
    ("TRACE / HTTP/1.1", "", 405, "method_not_allowed"),
    (f"GET /{'x' * 17000} HTTP/1.1", "", 414, "uri_too_long"),
    ("GET / HTTP/1.1", f"Cookie: {'x' * 17000}\r\n", 431, "headers_too_large"),
    ("GET / HTTP/1.1", f"Origin: {'x' * 1100}\r\n", 431, "headers_too_large"),
    (f"GET /solve?{'a&' * 40} HTTP/1.1", "", 414, "uri_too_long"),
    ("GET /%zz HTTP/1.1", "", 400, "bad_request"),
    ("GET / HTTP/3.0", "", 400, "bad_request"),
    ("POST /solve HTTP/1.1", "Content-Length: many\r\n", 400, "bad_request"),
    ("POST /solve HTTP/1.1", "Transfer-Encoding: gzip\r\n", 400, "bad_request"),
], ids=lambda value: str(value)[:24])
def test_the_proxy_refuses_with_a_problem(replicas, start_line, rest, status, code):
    with proxy_for(ports_of(replicas)) as proxy:
        check_problem(ask_raw(proxy, f"{start_line}\r\nHost: x\r\n{rest}\r\n"), status, code)
    assert not any(replica.seen for replica in replicas)


def test_a_failure_of_the_proxy_is_a_problem(replicas):
    with proxy_for(ports_of(replicas)) as proxy:
        shutil.rmtree(Path(proxy.folder.name, "client_body"))
        check_problem(proxy.request("POST", "/solve", BIG_BODY[:30000]), 500, "internal")


@pytest.mark.parametrize("status", [400, 404, 405, 413, 415, 500, 503])
def test_the_problem_of_a_replica_passes_untouched(replicas, status):
    replicas[0].status = status
    with proxy_for([replicas[0].port] * 2) as proxy:
        reply = proxy.request("POST", "/solve", BIG_BODY)
    assert (reply.status, reply.body) == (status, BIG_BODY)


def test_large_cookies_pass(server):
    cookies = "; ".join(f"session{number}={'x' * 4096}" for number in range(3))
    with proxy_for([server.port] * 2) as proxy:
        assert proxy.request("POST", "/scatter", RANDOM_4X4, {"Cookie": cookies}).status == 200
