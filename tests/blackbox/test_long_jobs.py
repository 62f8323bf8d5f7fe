"""A job prints what solve or batch would, in memory and files that do not grow with its input."""

import json
import os
import pty
import re
import subprocess

import pytest

from harness.jobs import DEEPEST_4X4, Job
from harness.puzzles import replay, rows_of
from harness.server import BINARY, ENDLESS, ENVIRONMENT, IS_SANITIZED, RANDOM_4X4, ROOT, run

# Each board has only one shortest solution, so that two runs print the same.
BOARDS = "Level 1\n1 2 3/4 5 6/0 7 8\n1 2 3/4 5 6/0 7 7\n1 2 3/4 5 6/8 7 0\n4 1 3/7 2 6/0 5 8\n"
TABLE = ('name,board,goal\n"a, b",1 2 3/4 0 5/7 8 6,\n=1+1,1 0 2/3 4 5/6 7 8,blank-first\n'
         "open,a b/_ a,a ?/a ?\nwords,sky 0/_ sea,sky 0/sea _\nbad,1 2/2 0,\n")
INPUTS = [
    (BOARDS, ["--mode", "optimal"]),
    (BOARDS, ["--mode", "staged", "--notation", "tiles"]),
    (BOARDS, ["--mode", "optimal", "--max-solutions", "3", "--route", "--metric", "multi"]),
    (BOARDS, ["--max-moves", "3", "--max-nodes", "1000", "--run-length"]),
    (BOARDS, ["--moves", "NSEE", "--time-limit-ms", "none"]),
    (BOARDS.replace("\n", "\r"), ["--notation", "udlr", "--mover", "tile"]),
    (BOARDS.encode("utf-16"), ["--encoding", "UTF-16"]),
    (TABLE, []),
    (TABLE, ["--mode", "staged"]),
    ("scramble,size\nNW,3\nNNW,4x3\nSS,3\n", ["--mode", "optimal"]),
    ("blank: 8\n3 0 2\n6 1 5\n8 4 7\n", []),
    ("2\n1 2 3 4\n5 6 0 7 8 1 2 3 4 5 6 7 0 8\n", ["--flat", "--width", "3"]),
    ("1 2/0 3\n1 2/3 0\n", ["--pairs"]),
    ('{"board": "1 2/0 3", "notation": "udlr"}', ["--mode", "optimal"]),
    ("", ["--board", "1 2 3/4 5 6/0 7 8"]),
]


def without_stats(outcome):
    return outcome[0], re.sub(r'"stats":{.*?}', "", outcome[1]), outcome[2]


@pytest.mark.parametrize("text, flags", INPUTS, ids=range(len(INPUTS)))
def test_results_are_what_solve_prints(tmp_path, text, flags):
    job = Job(tmp_path / "job", text, 3, *flags).work()
    for form in [], ["--json"], ["--csv", "--bom"], ["--print", "length"]:
        assert without_stats(job.results(*form)) == without_stats(
            run("solve", *flags, *form, text=text))


def test_results_are_what_batch_prints(tmp_path):
    lines = [{"op": "solve", "id": "a", "board": "4 1 3/7 2 6/0 5 8", "mode": "optimal"},
             {"op": "scatter", "board": RANDOM_4X4}, {"op": "nothing", "id": 3},
             {"op": "hint", "board": "1 2/0 3"}, {"op": "magic-board", "target": "26845731"},
             {"op": "solve", "id": 6, "board": "1 2/0 3", "moves": "N"},
             {"op": "scramble", "seed": "1"}, {"op": "solve", "board": "2 1/3 0"}]
    text = "\n".join(map(json.dumps, lines)) + "\n\n{broken\n"
    job = Job(tmp_path / "job", text, 4)
    status, output, _ = job.results()
    assert status == 1 and json.loads(output.splitlines()[0])["id"] == "a"
    assert without_stats(job.work().results()) == without_stats(run("batch", text=text))


@pytest.mark.parametrize("shards", [1, 2, 7])
def test_a_hard_board_is_divided_among_all_shards(tmp_path, shards):
    text = json.dumps({"op": "solve", "id": 9, "board": DEEPEST_4X4, "mode": "optimal"})
    job = Job(tmp_path / "job", text, shards, "--divide-from", "10000")
    proof, = job.status()["proofs"]
    assert proof["units"] > 20 * shards and proof["lower_bound"] < 80 <= proof["upper_bound"]
    assert sum(replay(rows_of(DEEPEST_4X4), proof["moves"]), []) == [*range(1, 16), 0]
    for shard in range(shards):
        status = job.status()
        assert status["incomplete_shards"] == list(range(shard, shards)) and status["done"] < 1
        assert job.replies()[0]["error"]["code"] == "missing"
        job.work("--shard", shard)
    reply, = job.replies()
    assert (reply["id"], reply["length"], reply["optimal"]) == (9, 80, True)
    assert sum(replay(rows_of(DEEPEST_4X4), reply["moves"]), []) == [*range(1, 16), 0]
    status = job.status()
    assert status["complete"] and status["done"] == 1 and status["seconds_left"] == 0
    counts = {count["bound"]: count["nodes"] for count in status["proofs"][0]["bounds"]}
    assert counts[78] > counts[76] > counts[74] and sum(counts.values()) < reply["stats"]["nodes"]


@pytest.mark.parametrize("variable", ["SLURM_ARRAY_TASK_ID", "JOB_COMPLETION_INDEX"])
def test_the_engine_names_the_shard(tmp_path, variable):
    job = Job(tmp_path / "job", BOARDS, 3)
    assert run("job", "work", job.folder, **{variable: "1"})[0] == 0
    assert run("job", "work", job.folder, "--shard", "2", **{variable: "0"})[0] == 0
    assert job.status()["incomplete_shards"] == [0]
    status, _, messages = run("job", "work", job.folder, **{variable: "3"})
    assert status == 2 and variable in messages and "0 to 2" in messages
    status, output, messages = job.results()
    assert (status, output.split()[:3]) == (1, ["missing", "invalid", "unsolvable"])
    assert messages.endswith("shard 0\n")


@pytest.mark.parametrize("words, text, message", [
    ([], BOARDS, "--shards"),
    (["--shards", "0"], BOARDS, "from 1 to"),
    (["--shards", "2", "--mode", "fast"], BOARDS, "mode"),
    (["--shards", "2", "--json"], BOARDS, "taquin job results"),
    (["--shards", "2", "no-such-file"], "", "cannot read"),
    (["--shards", "2"], "", "no board"),
    (["--shards", "2"], "1 2/2 0\n", "appears twice"),
    (["--shards", "2"], b"1 2/0 3\n\xff", "line 2"),
    (["--shards", "2", "--mode", "optimal"], '{"op": "solve", "board": "1 2/0 3"}', "no flags"),
])
def test_a_plan_that_is_refused_leaves_nothing(tmp_path, words, text, message):
    status, output, messages = run("job", "plan", tmp_path / "job", *words, text=text)
    assert (status, output) == (2, "") and message in messages and not list(tmp_path.iterdir())


def test_a_plan_never_touches_a_folder_that_is_in_use(tmp_path):
    (tmp_path / "input").write_text("mine")
    status, _, messages = run("job", "plan", tmp_path, "--shards", 2, text=BOARDS)
    assert status == 2 and "not empty" in messages and (tmp_path / "input").read_text() == "mine"
    assert "no planned job" in run("job", "status", tmp_path)[2]
    assert "comes first" in run("job", "plan", tmp_path / "input", "--shards", 2, text=BOARDS)[2]
    job = Job(tmp_path / "job", TABLE, 2)
    assert "ignored" not in job.plan_messages
    assert "holds a job" in run("job", "plan", job.folder, "--shards", 2, text=BOARDS)[2]
    (job.folder / "job.json").unlink()
    assert "unfinished plan" in run("job", "plan", job.folder, "--shards", 2, text=BOARDS)[2]


def peak_kilobytes(*words):
    done = subprocess.run(["time", "-f", "%M", BINARY, *map(str, words)], env=ENVIRONMENT,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1])


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer keeps freed memory")
def test_memory_and_files_do_not_grow_with_the_input(tmp_path):
    measures = []
    for count in 40_000, 400_000:
        boards, folder = tmp_path / f"{count}.csv", tmp_path / str(count)
        boards.write_text("remark,board\n" + f"{'x' * 200},1 2 3/4 5 6/0 7 8\n" * count)
        peaks = [peak_kilobytes("job", "plan", folder, boards, "--shards", 8),
                 *(peak_kilobytes("job", name, folder) for name in ("work", "status", "results"))]
        measures.append((peaks, len(list(folder.rglob("*")))))
    (small, small_files), (large, large_files) = measures
    # The larger input has 80 MB more.
    assert max(more - less for less, more in zip(small, large)) < 10_000
    assert small_files == large_files


def test_progress_is_a_bar_on_a_terminal_and_lines_on_request(tmp_path):
    messages = run("solve", "--mode", "optimal", "--progress", text=RANDOM_4X4)[2]
    assert re.findall(r"at least (\d+) moves", messages)[-2:] == ["50", "52"]
    job = Job(tmp_path / "lines", DEEPEST_4X4, 2, "--mode", "optimal", "--divide-from", 10000)
    assert "line 1: searching for 78 moves" in run("job", "work", job.folder, "--progress")[2]
    job = Job(tmp_path / "bar", " ".join(map(str, ENDLESS["board"])), 2, "--mode", "optimal",
              "--divide-from", 1)
    ours, theirs = pty.openpty()
    with subprocess.Popen([BINARY, "job", "work", job.folder], env=ENVIRONMENT,
                          stderr=theirs) as worker:
        os.close(theirs)
        shown = b""
        while not re.search(rb"for \d+ moves; about .* left \[[# ]+\] +\d+%", shown):
            shown += os.read(ours, 1000)
        worker.terminate()
    os.close(ours)


def test_a_folder_of_format_1_still_opens():
    """The folder was written by the first release of the format. Never write it anew."""
    folder = ROOT / "tests/data/job-format-1"
    assert run("job", "results", folder)[1] == (ROOT / "tests/data/job-format-1.txt").read_text()
    status = json.loads(run("job", "status", folder, "--json")[1])
    assert status["complete"] and status["proofs"][0]["lower_bound"] == 80
