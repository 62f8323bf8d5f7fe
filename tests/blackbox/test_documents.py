"""The documents agree with the binary: their commands give the output printed beside them."""

import json
import os
import re
import subprocess
import sys

import pytest
import yaml

from harness.server import BINARY, ENVIRONMENT, ROOT, run

EXAMPLES = [example for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
            for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
            for example in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M)]


def without_stats(text):
    return re.sub(r'"stats":{.*?}', "", text)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An example may read the file that an earlier one wrote."""
    return tmp_path_factory.mktemp("examples")


def test_there_are_examples():
    assert len(EXAMPLES) >= 15


@pytest.mark.parametrize("command, output", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(server, folder, command, output):
    path = os.path.dirname(BINARY) + os.pathsep + os.environ["PATH"]
    command = command.replace("localhost:8080", f"127.0.0.1:{server.port}")
    command = command.replace("build/taquin", "taquin")
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, text=True,
                          env=ENVIRONMENT | {"PATH": path}, capture_output=True)
    # Some examples hold wrong answers, for which taquin exits with 1 or 2.
    assert done.returncode in (0, 1, 2) and without_stats(done.stdout) == without_stats(output)


def test_the_python_recipe(server):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)[1]
    code = code.replace("localhost:8080", f"127.0.0.1:{server.port}")
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed == code.rsplit("# ", 1)[1]


def test_the_readme_s_picture_is_what_render_draws(server):
    address = re.search(r"`GET (/render\S+)`", (ROOT / "README.md").read_text())[1]
    assert server.get(address).body == (ROOT / "docs/solving.svg").read_bytes()


def test_the_readme_s_examples_fit_a_screen():
    block = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert max(map(len, block.splitlines())) <= 100


def test_every_setting_and_metric_is_documented(server):
    page = (ROOT / "docs/operations.md").read_text()
    names = re.findall(r"^  (--[a-z-]+)", run("serve", "--help")[1], re.M)
    names += re.findall(r"# TYPE (\S+)", server.get("/metrics").body.decode())
    assert len(names) > 30 and [name for name in names if f"`{name}`" not in page] == []


def test_the_description_is_the_same_as_yaml_and_as_json(server):
    as_yaml, as_json = server.get("/openapi.yaml"), server.get("/openapi.json")
    assert as_yaml.body == (ROOT / "openapi.yaml").read_bytes()
    assert as_json.headers["Content-Type"] == "application/json"
    # As text, so that the order of keys counts too.
    assert json.dumps(as_json.json, indent=1) == json.dumps(yaml.safe_load(as_yaml.body), indent=1)
