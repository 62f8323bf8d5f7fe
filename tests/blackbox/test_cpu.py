"""TAQUIN_CPU caps the vector instructions, and changes no length."""

import pytest

from harness.server import RANDOM_4X4, run

LEVELS = ["portable", "simd128", "avx2", "avx512"]


@pytest.mark.parametrize("cap", LEVELS)
def test_the_level_is_the_lower_of_the_cap_and_the_processors(start, cap):
    best = start("--workers", 1, ready=False).get("/info").json["cpu"]
    capped = start("--workers", 1, environment={"TAQUIN_CPU": cap})
    assert capped.get("/info").json["cpu"] == min(cap, best, key=LEVELS.index)
    assert capped.post("/solve", board=RANDOM_4X4, mode="optimal")["length"] == 52


@pytest.mark.parametrize("command", [["solve"], ["tables", "list"], ["serve", "--port", "0"]])
def test_a_bad_level_is_refused(command):
    status, output, errors = run(*command, text="1 2/0 3", TAQUIN_CPU="sse2")
    assert (status, output) == (2, "")
    assert "TAQUIN_CPU must be portable, simd128, avx2 or avx512, not 'sse2'" in errors
