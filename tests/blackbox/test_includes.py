"""The check of includes in `make lint` passes what it should, and fails on the rest."""

import subprocess
import sys

import pytest

from harness.server import ROOT


def check(root, includes):
    for name, headers in includes.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("".join(f'#include "{header}"\n' for header in headers))
    done = subprocess.run([sys.executable, ROOT / "tools/check_includes.py", root],
                          capture_output=True, text=True)
    return done.returncode, done.stdout


@pytest.mark.parametrize("file, header, is_allowed", [
    ("src/main.c", "src/http/b.h", True), ("src/cli/a.c", "src/app/b.h", True),
    ("src/solvers/ida/a.c", "src/core/b.h", True), ("src/core/a.c", "include/taquin.h", True),
    ("src/api/a.c", "src/text/quoting.h", True), ("tools/fit/a.c", "src/core/b.h", True),
    ("src/cli/a.c", "src/http/b.h", False), ("src/app/a.c", "src/api/b.h", False),
    ("src/api/a.c", "src/text/lexer.h", False), ("src/core/a.c", "src/text/quoting.h", False),
    ("src/tables/a.c", "src/solvers/b.h", False), ("src/solvers/a.c", "src/app/b.h", False),
    ("tools/fit/a.c", "tests/support/b.h", False), ("src/new/a.c", "src/core/b.h", False)])
def test_directions(tmp_path, file, header, is_allowed):
    status, report = check(tmp_path, {file: [header.split("/", 1)[1]], header: []})
    assert (status, report.split(":")[0]) == ((0, "") if is_allowed else (1, file))


def test_a_source_and_its_header_are_one_in_a_circle(tmp_path):
    includes = {"src/core/a.h": [], "src/core/a.c": ["core/a.h", "core/b.h"], "src/core/b.h": []}
    assert check(tmp_path, includes) == (0, "")
    status, report = check(tmp_path, {"src/core/b.c": ["a.h"]})
    assert status == 1 and report.count("a circle") == 1
    assert "src/core/a -> src/core/b" in report
