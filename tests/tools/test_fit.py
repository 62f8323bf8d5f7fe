"""The program that trains the scores, on boards small enough to learn in seconds."""

import os
import subprocess

import pytest


def fit(*words):
    return subprocess.run([os.environ["TAQUIN_FIT"], *map(str, words)], capture_output=True,
                          text=True, timeout=120)


def report_of(run):
    """The solved boards and the mean length in a run's last line."""
    assert run.returncode == 0
    words = run.stdout.splitlines()[-1].split()
    return int(words[-6]), float(words[-1])


@pytest.mark.parametrize("metric, optimum", [("single", 52.6), ("multi", 31.5)])
def test_ranks_teach_a_network(tmp_path, metric, optimum):
    """The optimum is about the mean of random 4x4 boards."""
    weights = tmp_path / "weights"
    raw = report_of(fit(metric, 4, 1, weights))
    untrained = weights.read_bytes()
    taught = report_of(fit(metric, 4, 3000, weights))
    assert taught[0] == 200 and optimum - 1.5 < taught[1] < min(raw[1], optimum + 2.5)
    assert len(weights.read_bytes()) == len(untrained) and weights.read_bytes() != untrained


def test_it_refuses_before_it_trains(tmp_path):
    unwritable = fit("single", 7, 1e9, tmp_path / "missing" / "weights")
    assert unwritable.returncode == 1 and "No such file" in unwritable.stderr
    too_large = fit("single", 8, 1e9, tmp_path / "weights")
    assert too_large.returncode == 1 and "Usage" in too_large.stderr


def test_ranks_teach_the_local_score_to_finish_boards(tmp_path):
    raw = report_of(fit("single", "any", 1, tmp_path / "weights"))
    taught = report_of(fit("single", "any", 1500, tmp_path / "weights"))
    assert raw[0] + 10 < taught[0]
