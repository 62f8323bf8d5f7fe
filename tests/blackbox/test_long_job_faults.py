"""A job survives kills, twins, a full disk and damage, and never claims more than it has proven."""

import ctypes
import json
import random
import re
import shutil
import signal
import subprocess
import time

import pytest

from harness.jobs import DEEPEST_4X4, SLOW_IN_SLIDES, Job
from harness.server import (BINARY, ENDLESS, ENVIRONMENT, IS_SANITIZED, PATIENCE_S, run,
                            wait_until)

SMALL = ["--mode", "optimal", "--divide-from", "300"]
ENDLESS_BOARD = " ".join(map(str, ENDLESS["board"]))


@pytest.fixture(scope="module")
def small():
    """Boards of which some are divided under the flags SMALL, and their lengths by solve."""
    text = run("scramble", "--width", 4, "--height", 3, "--count", 30, "--seed", "faults")[1]
    return text, run("solve", "--mode", "optimal", "--print", "length", text=text)[1].split()


def check_nothing_wrong(job, lengths):
    """Returns whether all the answers are there."""
    status, output, messages = job.results("--print", "length")
    printed = output.split()
    assert len(printed) == len(lengths)
    assert all(answer in (length, "missing") for answer, length in zip(printed, lengths))
    assert status == ("missing" in printed) == (not job.status()["complete"]), messages
    return status == 0


def cut_short(path, chance, _):
    path.write_bytes(path.read_bytes()[:chance.randrange(path.stat().st_size)])


def alter(path, chance, _):
    text = bytearray(path.read_bytes())
    text[chance.randrange(len(text))] ^= 1 << chance.randrange(8)
    path.write_bytes(text)


def remove(path, *_):
    path.unlink()


def take_from_another_shard(path, *_):
    shutil.copy(next(path.parent.parent.glob(f"0/{path.name.split('-')[0]}*")), path)


def take_from_another_job(path, _, other):
    shutil.copy(other.files(f"shards/1/{path.name.split('-')[0]}*")[0], path)


@pytest.mark.parametrize("kind", ["answers", "progress"])
@pytest.mark.parametrize("harm", [cut_short, alter, remove, take_from_another_shard,
                                  take_from_another_job])
def test_damaged_work_is_named_and_done_again(tmp_path, small, harm, kind):
    text, lengths = small
    job, other = (Job(tmp_path / name, text, 3, *SMALL).work() for name in ("job", "other"))
    assert 3 < len(job.status()["proofs"]) < 27 and check_nothing_wrong(job, lengths)
    chance = random.Random(harm.__name__ + kind)
    # Some lines of progress only repeat others, so one harm may do no damage.
    while check_nothing_wrong(job, lengths):
        harm(job.files(f"shards/1/{kind}-*")[0], chance, other)
    assert job.results()[2].endswith("shard 1\n") and job.status()["incomplete_shards"] == [1]
    assert check_nothing_wrong(job.work("--shard", 1), lengths)


def test_doubled_work_counts_once_and_stands_in_for_no_other(tmp_path, small):
    text, lengths = small
    job = Job(tmp_path / "job", text, 3, *SMALL).work("--shard", 0).work("--shard", 1)
    before = job.status()
    for path in job.files("shards/*/*-*"):
        path.write_bytes(2 * path.read_bytes())
        shutil.copy(path, f"{path}-copy")
        shutil.copy(path, job.folder / "shards/2")
    assert not check_nothing_wrong(job, lengths) and job.status()["proofs"] == before["proofs"]
    assert check_nothing_wrong(job.work(), lengths)


@pytest.mark.parametrize("name", ["job.json", "input", "proofs", "shards/1/tasks",
                                  "shards/1/units"])
def test_a_damaged_plan_is_refused(tmp_path, small, name):
    job, other = (Job(tmp_path / each, text, 3, *SMALL)
                  for each, text in [("job", small[0]), ("other", small[0] + "1 2/0 3\n")])
    path = job.folder / name
    for text in [path.read_bytes()[:40], (other.folder / name).read_bytes()]:
        path.write_bytes(text)
        status, _, messages = run("job", "status" if name == "input" else "work", job.folder)
        assert status == 2 and "damaged" in messages and job.results()[0] != 0


def rewrite_manifest(job, pattern, replacement):
    """Changes the manifest as the plan of another taquin would have written it."""
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.restype, xxh3.argtypes = ctypes.c_uint64, [ctypes.c_char_p, ctypes.c_size_t]
    path = job.folder / "job.json"
    start = re.sub(pattern, replacement, path.read_text().partition(',"checksum"')[0]).encode()
    path.write_bytes(start + b',"checksum":"%016x"}\n' % xxh3(start, len(start)))


@pytest.mark.parametrize("pattern, replacement, message", [
    (r'"taquin":"[^"]*"', '"taquin":"0.0.1"', "planned by taquin 0.0.1"),
    (r'"small":"[^"]*"', '"small":"0000000000000001"', "the table small"),
    (r'"format":1', '"format":2', "later version"),
])
def test_work_of_another_version_or_table_is_neither_used_nor_added(tmp_path, small, pattern,
                                                                    replacement, message):
    job = Job(tmp_path / "job", small[0], 2, *SMALL)
    planned = job.results()
    rewrite_manifest(job.work(), pattern, replacement)
    assert job.results() == planned or job.results()[:2] == (2, "")
    status, _, messages = run("job", "work", job.folder)
    assert status == 2 and message in messages


def test_a_full_disk_stops_the_worker_and_loses_nothing(tmp_path, small):
    text, lengths = small
    job = Job(tmp_path / "job", text, 1, *SMALL)
    for limit in 0, 100, 1000:
        done = subprocess.run(["prlimit", f"--fsize={limit}", BINARY, "job", "work", job.folder],
                              env=ENVIRONMENT, capture_output=True, text=True)
        assert done.returncode == 2 and "cannot write" in done.stderr
        assert not check_nothing_wrong(job, lengths)
    assert job.status()["answered"] > 0 and check_nothing_wrong(job.work(), lengths)
    done = subprocess.run(["prlimit", "--fsize=1500", BINARY, "job", "plan", tmp_path / "full",
                           "--shards", "1"], input=text, env=ENVIRONMENT, capture_output=True,
                          text=True)
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert not (tmp_path / "full").exists()


@pytest.fixture(scope="module")
def slow():
    """A few seconds of work, in many boards and one divided proof."""
    text = run("scramble", "--count", 20 if IS_SANITIZED else 200, "--seed", "kills")[1]
    flags = ["--mode", "optimal", "--metric", "single" if IS_SANITIZED else "multi"]
    text += DEEPEST_4X4 if IS_SANITIZED else SLOW_IN_SLIDES
    lengths = run("solve", *flags, "--print", "length", text=text)[1].split()
    return text, [*flags, "--divide-from", 1_000_000], lengths


def test_kills_at_seeded_points_lose_no_saved_work(tmp_path, slow):
    text, flags, lengths = slow
    job = Job(tmp_path / "job", text, 2, *flags)
    chance = random.Random(1)
    answered = nodes = kills = 0
    while not check_nothing_wrong(job, lengths):
        with job.start("--workers", 1) as worker:
            time.sleep(chance.uniform(0, 0.5 + 0.1 * kills))
            worker.kill()
        kills += 1
        status = job.status()
        assert status["complete"] or worker.returncode == -signal.SIGKILL
        now = status["answered"], sum(proof["nodes"] for proof in status["proofs"])
        assert now[0] >= answered and now[1] >= nodes
        answered, nodes = now
    assert kills > 1 or IS_SANITIZED


def test_two_workers_on_one_shard_do_no_harm(tmp_path, slow):
    text, flags, lengths = slow
    job = Job(tmp_path / "job", text, 1, *flags)
    with job.start("--shard", 0) as first, job.start("--shard", 0, "--workers", 1) as second:
        assert first.wait(PATIENCE_S) == 0
        second.terminate()
    assert check_nothing_wrong(job, lengths)


def test_sigterm_saves_and_exits(tmp_path):
    job = Job(tmp_path / "job", ENDLESS_BOARD, 2, "--mode", "optimal", "--divide-from", 1)
    with job.start("--shard", 1) as worker:
        saved = wait_until(lambda: job.files("shards/1/progress-*"))[0]
        worker.send_signal(signal.SIGSTOP)
        lines = saved.read_text().count("\n")
        worker.terminate()
        worker.send_signal(signal.SIGCONT)
        assert worker.wait(PATIENCE_S) == 143
    assert saved.read_text().count("\n") > lines and job.results()[1] == "missing\n"


def test_a_proof_that_a_shard_makes_alone_is_saved_and_holds_up_no_other(tmp_path):
    lines = [{"op": "solve", **ENDLESS, "time_limit_ms": 13000},
             {"op": "solve", "board": ENDLESS_BOARD, "time_limit_ms": 2500}]
    job = Job(tmp_path / "job", "\n".join(map(json.dumps, lines)), 1)

    def saved(kind):
        return [line for path in job.files("shards/0/progress-*")
                for line in path.read_text().split("\n")[:-1] if line.split()[1] == kind]

    with job.start("--workers", 2) as worker:
        wait_until(lambda: saved("early") and saved("own"))
        worker.kill()
    early = json.loads(saved("early")[0].split(maxsplit=4)[4])
    nodes = job.status()["proofs"][0]["nodes"]
    first, second = job.work().replies()
    assert first["status"] == "undecided" and first["lower_bound"] < first["upper_bound"]
    assert first["stats"]["elapsed_ms"] >= 12990 and first["stats"]["nodes"] >= nodes
    # Its time and its nodes show that it was not made again.
    assert second == early


@pytest.mark.skipif(IS_SANITIZED, reason="it would take minutes")
def test_a_proof_that_a_shard_makes_alone_comes_to_its_end(tmp_path):
    job = Job(tmp_path / "job", SLOW_IN_SLIDES, 1, "--mode", "optimal", "--metric", "multi",
              "--time-limit-ms", 600_000)
    # The pause uses up the time of its first try, on however quick a machine.
    with job.start("--workers", 1) as worker:
        time.sleep(0.5)
        worker.send_signal(signal.SIGSTOP)
        time.sleep(2)
        worker.send_signal(signal.SIGCONT)
    reply, = job.replies()
    assert (reply["length"], reply["optimal"]) == (41, True)


def test_a_shorter_solution_reaches_the_other_shards_and_they_can_do_without(tmp_path):
    for seed in range(100):
        board = run("scramble", "--seed", seed)[1]
        job = Job(tmp_path / str(seed), board, 4, "--mode", "optimal", "--divide-from", 1)
        length = json.loads(run("solve", "--json", "--mode", "optimal", text=board)[1])["length"]
        if any(proof["upper_bound"] > length for proof in job.status()["proofs"]):
            break
    planned = job.status()["proofs"][0]["upper_bound"]
    assert check_nothing_wrong(job.work(), [str(length)]) and planned > length
    for path in job.files("shards/*/progress-*"):
        path.unlink()
    assert job.status()["proofs"][0]["upper_bound"] == planned
    assert job.work("--shard", 3).status()["proofs"][0]["upper_bound"] == length
    for shard in range(4):
        for path in job.files("solutions/*") + job.files(f"shards/{shard}/progress-*"):
            path.unlink()
        job.work("--shard", shard)
    assert check_nothing_wrong(job, [str(length)])
