"""The program that fits the networks, on a board small enough to learn in seconds."""

import os
import subprocess


def fit(*words):
    return subprocess.run([os.environ["TAQUIN_FIT"], *map(str, words)], capture_output=True,
                          text=True, timeout=120)


def test_it_learns_and_goes_on_from_a_checkpoint(tmp_path):
    weights, checkpoint = tmp_path / "weights", tmp_path / "checkpoint"
    raw = fit(4, 0.011, weights, checkpoint)
    taught = fit(4, 0.25, weights, checkpoint)
    # Random 4x4 boards need 52.6 moves on average.
    assert 50 < float(taught.stdout.split()[-1]) < float(raw.stdout.split()[-1])
    written = weights.read_bytes()
    weights.unlink()
    finished = fit(4, 0.25, weights, checkpoint)
    assert (finished.returncode, finished.stdout, weights.read_bytes()) == (0, "", written)


def test_it_refuses_another_size_s_checkpoint(tmp_path):
    weights, checkpoint = tmp_path / "weights", tmp_path / "checkpoint"
    checkpoint.write_bytes(bytes(1000))
    refused = fit(4, 0.02, weights, checkpoint)
    assert refused.returncode == 1 and "not a checkpoint for this side" in refused.stderr
    assert not weights.exists() and checkpoint.read_bytes() == bytes(1000)
