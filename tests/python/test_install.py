"""Installing outside the checkout, and the types as a user's mypy sees them."""

import os
import re
import subprocess
import sys
from pathlib import Path

from harness.server import ENVIRONMENT, ROOT

SOLVE = "import taquin; print(taquin.solve('8 6 7/2 5 4/3 0 1').length, taquin.__file__)"


def output_of(folder, *words):
    return subprocess.run(words, cwd=folder, env=ENVIRONMENT, text=True, stdout=subprocess.PIPE,
                          check=True).stdout


def test_the_commands_of_the_docs_install_from_a_git_url(tmp_path):
    page = (ROOT / "docs/python.md").read_text()
    block = re.search(r"```sh\nsudo .*?[^\\]\n(.*?)```", page, re.S)
    output_of(tmp_path, "bash", "-ec", block[1].replace("/path/to/taquin", str(ROOT)))
    assert output_of(tmp_path, "venv/bin/python", "-c", SOLVE).startswith(f"31 {tmp_path}")


def test_the_wheel_needs_no_other_package(tmp_path):
    wheel, = Path(os.environ["TAQUIN_WHEELS"]).glob("*.whl")
    output_of(tmp_path, sys.executable, "-m", "venv", "venv")
    output_of(tmp_path, "venv/bin/pip", "install", "--no-index", wheel)
    assert output_of(tmp_path, "venv/bin/python", "-c", SOLVE).startswith(f"31 {tmp_path}")


def test_mypy_accepts_right_calls_and_refuses_wrong_ones(tmp_path):
    """In strict mode, a `type: ignore` that silences nothing is an error."""
    (tmp_path / "user.py").write_text("""
import numpy as np
import taquin

result: taquin.SolveReply = taquin.solve(np.eye(2, dtype=int), metric="multi")
length: int | None = result.length
tile: int | str = taquin.hint([[1, 2], [None, 3]]).next[0].tile
score: int = taquin.scatter(taquin.scramble(seed=1).boards[0].board).scatter
lengths = taquin.distances(taquin.boards(9, width=3), workers=2)
is_open: bool = bool((lengths == taquin.UNDECIDED).any())
code: str = taquin.Error("why").code
taquin.solve("1 2/3 0", metric="many")  # type: ignore[arg-type]
taquin.solve("1 2/3 0", gaol="snail")  # type: ignore[arg-type]
taquin.verify("1 2/3 0")  # type: ignore[call-arg]
result.lenght  # type: ignore[attr-defined]
""")
    assert "Success" in output_of(tmp_path, sys.executable, "-m", "mypy", "--strict", "user.py")
