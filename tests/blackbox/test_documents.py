"""The commands in the documents give the output that is printed beside them."""

import os
import re
import subprocess

import pytest

from harness.server import BINARY, ENVIRONMENT, ROOT, run

EXAMPLES = [example for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
            for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
            for example in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M)]


def without_stats(text):
    return re.sub(r'"stats":{.*?}', "", text)


def test_there_are_examples():
    assert len(EXAMPLES) >= 15


@pytest.mark.parametrize("command, output", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(server, command, output):
    path = os.path.dirname(BINARY) + os.pathsep + os.environ["PATH"]
    command = command.replace("localhost:8080", f"127.0.0.1:{server.port}")
    printed = subprocess.run(["bash", "-o", "pipefail", "-c", command],
                             env=ENVIRONMENT | {"PATH": path},
                             capture_output=True, text=True, check=True).stdout
    assert without_stats(printed) == without_stats(output)


def test_every_setting_and_metric_is_documented(server):
    page = (ROOT / "docs/operations.md").read_text()
    names = re.findall(r"^  (--[a-z-]+)", run("serve", "--help")[1], re.M)
    names += re.findall(r"# TYPE (\S+)", server.get("/metrics").body.decode())
    assert len(names) > 30 and [name for name in names if f"`{name}`" not in page] == []
