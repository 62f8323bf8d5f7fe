"""The manifests, as a real API server on loopback judges them. No pod is run."""

import json
import secrets
import subprocess

import pytest

from harness.server import PATIENCE_S, ROOT, free_port, run, wait_until

JOB = (ROOT / "deploy/job.yaml").read_text()


@pytest.fixture(scope="module")
def apply(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    token, port = secrets.token_hex(), free_port()
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens.csv").write_text(f"{token},test,1,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", folder / "accounts.key"], check=True)
    commands = [
        ["etcd", "--data-dir=etcd", f"--listen-client-urls={store}", f"--listen-peer-urls={peer}",
         f"--advertise-client-urls={store}"],
        ["kube-apiserver", f"--etcd-servers={store}", "--bind-address=127.0.0.1",
         "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
         f"--secure-port={port}", "--cert-dir=certificates", "--token-auth-file=tokens.csv",
         "--service-cluster-ip-range=10.0.0.0/24", "--service-account-issuer=https://localhost",
         "--service-account-key-file=accounts.key",
         "--service-account-signing-key-file=accounts.key"]]

    def kubectl(*words, text=""):
        return subprocess.run(
            ["kubectl", f"--server=https://127.0.0.1:{port}", f"--token={token}",
             "--certificate-authority=certificates/apiserver.crt",
             "--kubeconfig=/dev/null", "--cache-dir=cache", *words],
            input=text, cwd=folder, capture_output=True, text=True, timeout=PATIENCE_S)

    servers = [subprocess.Popen(command, cwd=folder) for command in commands]
    try:
        # The strictest Pod Security level then warns of a pod that it would refuse.
        wait_until(lambda: kubectl("label", "namespace", "default",
                                   "pod-security.kubernetes.io/warn=restricted").returncode == 0)
        yield lambda text: kubectl("apply", "--dry-run=server", "--validate=strict",
                                   "--warnings-as-errors", "--output=json", "-f", "-", text=text)
    finally:
        for server in servers:
            server.kill()
            server.wait()


def test_the_service_is_accepted(apply):
    done = apply((ROOT / "deploy/kubernetes.yaml").read_text())
    assert done.returncode == 0, done.stderr


def test_the_job_is_accepted_with_all_its_fields(apply):
    done = apply(JOB)
    assert done.returncode == 0, done.stderr
    spec = json.loads(done.stdout)["spec"]
    assert spec["completionMode"] == "Indexed" and spec["backoffLimitPerIndex"] > 0
    # The program takes these words, and gets as far as looking for the folder.
    assert "holds no planned job" in run(*spec["template"]["spec"]["containers"][0]["args"])[2]


@pytest.mark.parametrize("right, wrong", [("Indexed\n", "NonIndexed\n"), ("Never", "OnFailure"),
                                          ("volumeMounts", "mounts"), ("[ALL]", "[NET_RAW]")])
def test_the_server_would_notice_a_fault(apply, right, wrong):
    assert apply(JOB.replace(right, wrong)).returncode != 0
