"""The files in deploy/, with real servers behind the real nginx."""

import http.client
import json
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from harness.proxy import SHIPPED_SITE, proxy_for
from harness.server import ENDLESS, RANDOM_4X4, ROOT, free_port, run, wait_until

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
KUBERNETES = {item["kind"]: item
              for item in yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text())}
REPLICA = COMPOSE["x-replica"]["environment"]
SOLVE = {"board": RANDOM_4X4, "mode": "optimal"}
REQUESTS = [("/solve", SOLVE, b'"length":52', 1), ("/magic-board", "26845731", b"BCABCCB", 1),
            ("/solve", ENDLESS | {"mode": "best", "time_limit_ms": 40}, b'"solved"', 1),
            ("/batch", (json.dumps({"op": "solve", **SOLVE}) + "\n") * 20, b'"length":52', 20)]


class Load:
    """Clients that stay below the shipped rate limit."""

    def __init__(self, proxy):
        self.proxy, self.done = proxy, threading.Event()
        self.answered, self.cut, self.failures = [], [], []

    def keep_asking(self, path, body, answer, count):
        for _ in range(5000):
            if self.done.wait(0.03):
                return
            try:
                reply = self.proxy.request("POST", path, body)
            except http.client.IncompleteRead:
                self.cut.append(path)
                continue
            is_right = reply.status == 200 and reply.body.count(answer) == count
            (self.answered if is_right else self.failures).append((path, reply.status))

    def go_on(self):
        enough = len(self.answered) + 60
        wait_until(lambda: len(self.answered) >= enough or self.failures)


def test_no_request_is_lost_when_replicas_stop_and_die(start):
    ports = free_port(), free_port()
    first, second = (start(port=port, environment=REPLICA) for port in ports)
    with proxy_for(ports) as proxy, ThreadPoolExecutor(len(REQUESTS)) as clients:
        load = Load(proxy)
        asking = [clients.submit(load.keep_asking, *request) for request in REQUESTS]
        try:
            load.go_on()
            first.stop()
            load.go_on()
            restarted = start(port=ports[0], environment=REPLICA)
            load.go_on()
            assert load.cut == []
            second.kill()
            load.go_on()
        finally:
            load.done.set()
        for client in asking:
            client.result()
    assert load.failures == [] and len(load.cut) <= len(REQUESTS)
    for replica in first, second, restarted:
        assert any(event["path"] == "/solve" for event in replica.events("request"))


@pytest.mark.parametrize("path", ["/solve", "/batch"])
def test_streams_pass_and_a_client_that_leaves_stops_its_search(start, path):
    server = start()
    with proxy_for([server.port] * 2) as proxy:
        lines = '{"op": "scramble"}\n' + json.dumps({"op": "solve", **ENDLESS})
        connection = proxy.send("POST", path, lines if path == "/batch" else ENDLESS)
        if path == "/batch":
            assert b"complete" in connection.getresponse().readline()
        wait_until(lambda: server.metric("taquin_workers_busy") > 0)
        connection.close()
        wait_until(lambda: server.metric("taquin_workers_busy") == 0)
    line, = wait_until(lambda: [e for e in server.events("request") if e["path"] == path])
    assert line["status"] == 499 and line["elapsed_ms"] < 55000


def test_the_rate_limit_holds(server):
    with proxy_for([server.port] * 2) as proxy:
        burst = proxy.raw(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" * 1500
                          + b"GET /metrics HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        replies = burst.makefile("rb").read()
    assert b"HTTP/1.1 429" in replies and b"taquin_workers" not in replies


def test_metrics_pass_promtool(server):
    server.post("/solve", SOLVE)
    subprocess.run(["promtool", "check", "metrics"], input=server.get("/metrics").body, check=True)


def test_the_manifests_name_real_settings_and_leave_time_to_drain():
    deployment, service = KUBERNETES["Deployment"], KUBERNETES["Service"]
    scaler = KUBERNETES["HorizontalPodAutoscaler"]
    pod = deployment["spec"]["template"]
    assert service["spec"]["selector"] == pod["metadata"]["labels"]
    assert scaler["spec"]["scaleTargetRef"]["name"] == deployment["metadata"]["name"]
    variables = {item["name"]: item["value"] for item in pod["spec"]["containers"][0]["env"]}
    flags = run("serve", "--help")[1]
    for settings, allowed_s in [(variables, pod["spec"]["terminationGracePeriodSeconds"]),
                                (REPLICA, int(COMPOSE["x-replica"]["stop_grace_period"][:-1]))]:
        for name in settings:
            assert name.replace("TAQUIN_", "--").replace("_", "-").lower() + " " in flags
        needed_ms = int(settings["TAQUIN_DRAIN_DELAY_MS"]) + int(settings["TAQUIN_GRACE_MS"]) + 2000
        assert needed_ms < 1000 * allowed_s


def test_kubernetes_spreads_the_pods_and_keeps_one_through_a_drain():
    pod = KUBERNETES["Deployment"]["spec"]["template"]
    selector = {"matchLabels": pod["metadata"]["labels"]}
    spreads = pod["spec"]["topologySpreadConstraints"]
    assert [spread["labelSelector"] for spread in spreads] == [selector] * 2
    budget = KUBERNETES["PodDisruptionBudget"]["spec"]
    assert budget["selector"] == selector
    fewest = KUBERNETES["HorizontalPodAutoscaler"]["spec"]["minReplicas"]
    assert 0 < budget["maxUnavailable"] < fewest


def test_the_proxy_trusts_only_the_gateway_and_follows_the_names_of_compose():
    network, = COMPOSE["networks"]["default"]["ipam"]["config"]
    assert re.findall(r"set_real_ip_from (\S+);", SHIPPED_SITE) == [network["gateway"]]
    assert all(port.startswith("127.0.0.1:") for port in COMPOSE["services"]["proxy"]["ports"])
    replicas = [(name, "resolve") for name in COMPOSE["services"] if name != "proxy"]
    assert re.findall(r"server (\S+):8080 (\w+)", SHIPPED_SITE) == replicas * 2
