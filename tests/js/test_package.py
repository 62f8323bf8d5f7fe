"""The installed JavaScript package: in Node, under TypeScript, in Chromium, and through Vite."""

import gzip
import json
import re
import shutil
import subprocess
import urllib.request

import pytest

from harness.package import StaticServer, output_of
from harness.server import ROOT, free_port, wait_until

TOOLS = ROOT / ".ci/web/node_modules/.bin"
DOCS = (ROOT / "docs/javascript.md").read_text()
EXAMPLES = re.findall(r"```js\n(.*?)```", DOCS, re.S)
PAGE = re.search(r"```html\n(.*?)```", DOCS, re.S)[1]


def assert_the_example_solves(page, url):
    page.driver.get(url)
    wait_until(lambda: page.script("return document.querySelector('output')?.textContent"))
    assert page.all("output")[0].text == "31 moves" and page.errors() == []


def test_it_is_small_and_has_no_dependency(project):
    package = project / "node_modules/taquin"
    assert not [key for key in json.loads((package / "package.json").read_text())
                if "dependencies" in key.lower()]
    files = [*package.glob("*.js"), package / "taquin.wasm"]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 1_500_000


def test_calls_in_node(project, server):
    shutil.copy(ROOT / "tests/js/calls.test.js", project)
    done = subprocess.run(["env", f"TAQUIN_URL={server.url}", "node", "calls.test.js"], cwd=project,
                          timeout=300)
    assert done.returncode == 0


@pytest.mark.parametrize("source", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_its_comments(project, source):
    printed = output_of(project, "node", "--input-type=module", "-e", source)
    assert printed.splitlines() == re.findall(r"; // (.*)", source) != []


def test_an_idle_worker_lets_node_exit(project):
    source = "const taquin = await (await import('taquin')).createTaquin();" \
             "console.log((await taquin.scatter({ board: '1 2/0 3' })).scatter)"
    assert output_of(project, "node", "--input-type=module", "-e", source) == "1\n"


@pytest.mark.parametrize("module, resolution", [("nodenext", "nodenext"), ("esnext", "bundler")])
def test_the_types_under_strict(project, module, resolution):
    shutil.copy(ROOT / "tests/js/user.ts", project)
    assert output_of(project, TOOLS / "tsc", "--strict", "--noEmit", "--target", "es2022",
                     "--module", module, "--moduleResolution", resolution, "user.ts") == ""


def test_chromium_from_a_static_server(project, page):
    (project / "static.html").write_text(PAGE)
    with StaticServer(project) as files:
        assert_the_example_solves(page, files.url + "/static.html")
        after_abort = page.driver.execute_async_script("""
            import("./node_modules/taquin/index.js").then(async ({ createTaquin }) => {
              const taquin = await createTaquin();
              const [{ board }] = (await taquin.scramble({ width: 6 })).boards;
              const reason = await taquin.solve({ board, mode: "optimal", time_limit_ms: 1e9 },
                { signal: AbortSignal.timeout(200) }).catch((error) => error.name);
              return [crossOriginIsolated, reason, (await taquin.solve({ board: "12/03" })).moves];
            }).then(arguments[0])""")
    assert after_abort == [False, "TimeoutError", "E"]


@pytest.fixture
def vite_project(project):
    (project / "index.html").write_text(PAGE.replace("./node_modules/taquin/index.js", "taquin"))
    return project


def test_vite_s_build(vite_project, page):
    output_of(vite_project, TOOLS / "vite", "build", "--base", "./")
    with StaticServer(vite_project) as files:
        assert_the_example_solves(page, files.url + "/dist/")


def answers(url):
    try:
        return urllib.request.urlopen(url).status == 200
    except OSError:
        return False


def test_vite_s_development_server(vite_project, page):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    words = [TOOLS / "vite", "--host", "127.0.0.1", "--port", str(port), "--strictPort"]
    with subprocess.Popen(words, cwd=vite_project, stdin=subprocess.PIPE) as vite:
        try:
            wait_until(lambda: answers(url))
            assert_the_example_solves(page, url)
        finally:
            page.driver.get("about:blank")
            vite.terminate()
