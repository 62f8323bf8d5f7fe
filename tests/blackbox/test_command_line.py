import json
import os
import pty
import signal
import subprocess

import pytest

from harness.puzzles import replay, rows_of
from harness.server import BINARY, ENDLESS, ENVIRONMENT, IS_SANITIZED, RANDOM_4X4, run, wait_until

TWO = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 0 14 15\n"
ONE = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n"


def on_one_line(grid):
    return grid.replace("\n", " ") + "\n"


@pytest.mark.parametrize("words, text, output", [
    ("scatter", "ABCD\nEFGH\nIJKL\nM.NO\n.BCD\nEAGH\nIJFL\nMNOK\n", "2\n6\n"),
    ("scatter --flat", "2\nABCDEF GH\nIJKLM.NO .BCD\nEAGH IJFLMNOK\n", "2\n6\n"),
    ("solve", TWO + ONE, "EE\nE\n"),
    ("solve", "2\n" + TWO + ONE, "EE\nE\n"),
    ("solve", "1\n" + TWO + "\n2\n" + ONE, "EE\nE\n"),
    ("solve", "4\n" + TWO + "4\n" + ONE, "EE\nE\n"),
    ("solve", "# boards\n" + on_one_line(TWO) + "1 2 3 4 5 6 7 0 8 # small\n", "EE\nE\n"),
    ("solve", "My levels\n\n" + on_one_line(TWO) + on_one_line(ONE), "EE\nE\n"),
    ("solve --flat", "2 " + (TWO + ONE).replace("\n", " ").replace("7", "\n7"), "EE\nE\n"),
    ("solve --width 3 --height 2", "1 2 3\n0 4 5\n1 2 3\n4 0 5\n1 2 3 0 4 5\n", "EE\nE\nEE\n"),
    ("solve --mode=staged --encoding utf-16", TWO.encode("utf-16"), "EE\n"),
    ("solve --route --notation udlr", "1 2/0 3", "R\n\n1 2\n0 3\n\n1 2\n3 0\n"),
    ("solve --mode optimal --max-solutions 9", "0 3/2 1", "ESWNES\nSENWSE\n"),
    ("hint", "0 3/2 1\n1 2/3 0\n", "E S\n\n"),
    ("verify --moves UDRR --review", TWO, "solves in 4 moves; the shortest takes 2; "
                                          "lost ground at move 1\n"),
    ("magic-board", "2 6 8 4 5 7 3 1\n1 2 3 4 5 6 7 8\n", "7\nBCABCCB\n0\n\n"),
    ("magic-board", "2\n2 6 8 4\n1 3 7 5\n1 7 2 4\n8 6 3 5\n", "7\nBCABCCB\n1\nC\n"),
    ("magic-board --flat", "2 6 8\n4 5 7 3 1 1 7\n2 4 5 3 6 8", "7\nBCABCCB\n1\nC\n"),
    ("magic-board --target 17245368", "", "1\nC\n"),
])
def test_plain_output(words, text, output):
    assert run(*words.split(), text=text)[:2] == (0, output)


@pytest.mark.parametrize("text, line", [
    (TWO + ONE.replace("7", "6") + ONE, 6), (TWO + ONE.replace(" 7", "") + ONE, 6),
    (on_one_line(TWO) + "oops\n" + on_one_line(ONE), 2),
    ("1 2 3 4 5 6 7 8 x9 10\n" + on_one_line(TWO) + on_one_line(ONE), 1),
    (on_one_line(TWO) + on_one_line(ONE)[:-4] + "\n" + on_one_line(ONE), 2)])
def test_a_bad_board_is_reported_and_spoils_no_other(text, line):
    answers = ["EE\n", "E\n"]
    answers.insert(line > 1, "invalid\n")
    status, output, messages = run("solve", text=text)
    assert (status, output) == (2, "".join(answers)) and f"line {line}:" in messages


def test_a_board_that_the_notation_does_not_suit_spoils_no_other():
    plain, twins = "1 2/0 3\n1 2/3 0\n", "red red/_ blue\nred red/blue _\n"
    status, output, messages = run("solve", "--pairs", "--notation", "tiles",
                                   text=plain + twins + plain)
    assert (status, output) == (2, "3\ninvalid\n3\n") and "line 3: labels repeat" in messages


def test_an_unsolved_board_sets_the_status_and_an_unproven_one_gets_a_note():
    assert run("solve", text="2 1/3 0\n1 2/0 3")[:2] == (1, "unsolvable\nE\n")
    assert run("verify", "--moves", "W", text=TWO)[0] == 1
    status, output, messages = run("solve", "--time-limit-ms", 5, text=str(ENDLESS["board"]))
    assert status == 0 and set(output) == set("NESW\n") and "not proven" in messages


@pytest.mark.parametrize("words, message", [
    ("", "Usage"), ("slove", "unknown command"), ("solve --mdoe best", "--mdoe"),
    ("solve --mode fast", "best, optimal or staged"), ("solve --max-moves", "needs a value"),
    ("solve /nonexistent", "cannot read"), ("solve", "no board"), ("scramble file", "no file"),
    ("solve --workers 0", "from 1"), ("tables build 6x6", "5x5"), ("tables list --deep", "verify"),
    ("serve --port x", "--port")])
def test_bad_usage(words, message):
    status, output, messages = run(*words.split())
    assert (status, output) == (2, "") and message in messages


def test_scrambles_read_back_and_are_answered_in_order(tmp_path):
    boards = run("scramble", "--count", 300, "--width", 4, "--height", 3, "--seed", 1)[1]
    (tmp_path / "boards").write_text(boards)
    status, output, _ = run("solve", "--workers", 3, tmp_path / "boards")
    assert status == 0
    for board, moves in zip(boards.splitlines(), output.splitlines(), strict=True):
        assert replay(rows_of(board), moves) == rows_of("1 2 3 4/5 6 7 8/9 10 11 0")


def test_json_is_the_routes_reply(server):
    assert json.loads(run("scatter", "--json", text=TWO)[1]) == server.post("/scatter", TWO)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_batch(encoding):
    text = (f'{{"op": "solve", "id": "a", "mode": "optimal", "board": "{RANDOM_4X4}"}}\r\n'
            '\r\nbad\r\n{"op": "scramble"}')
    status, output, messages = run("batch", "--encoding", encoding, text=text.encode(encoding))
    solved, refused, dealt = map(json.loads, output.splitlines())
    assert (solved["length"], refused["error"]["code"], dealt["status"]) == (
        52, "invalid_json", "complete")
    assert status == 2 and "line 3" in messages


def test_quick_commands_touch_no_table_and_a_needed_one_is_built_once(tmp_path):
    for words in ["scatter"], ["solve", "--mode", "staged"]:
        assert run(*words, "--tables", tmp_path, text=RANDOM_4X4)[0] == 0
    assert run("magic-board", "--tables", tmp_path, text="26845731")[0] == 0
    assert os.listdir(tmp_path) == []
    boards = "0 8 6 9/11 7 10 1/4 3 2 5\n" * 4
    first, second = (run("solve", text=boards, TAQUIN_TABLES=str(tmp_path)) for _ in range(2))
    assert first[2].count("building the table small in") == 1
    assert second == (0, first[1], "")


def test_tables_build_list_and_verify(tmp_path):
    in_cache = {"XDG_CACHE_HOME": str(tmp_path), "TAQUIN_TABLES": ""}
    assert run("tables", "verify", "magic-board", **in_cache)[0] == 1
    assert run("tables", "build", "magic-board", **in_cache)[0] == 0
    assert run("tables", "verify", "magic-board", **in_cache)[0] == 0
    assert (tmp_path / "taquin/magic-board.v1.table").exists()
    assert "0.1 MB" in run("tables", "list", **in_cache)[1]


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    subprocess.run([BINARY, "solve", "--time-limit-ms", "200", "--json", "--workers", "1"],
                   input=(str(ENDLESS["board"]) + "\n").encode() * 4, stdout=subprocess.DEVNULL,
                   stderr=theirs, env=ENVIRONMENT, check=True)
    os.close(theirs)
    assert b"done [##" in os.read(ours, 4096)
    os.close(ours)


def started(*words):
    return subprocess.Popen([BINARY, *map(str, words)], stdin=subprocess.PIPE, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=ENVIRONMENT)


def cpu_ticks(process):
    with open(f"/proc/{process.pid}/stat") as stat:
        return int(stat.read().split()[13])


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize("mode", ["best", "optimal"])
def test_a_signal_prints_what_the_search_has_found(mode, number, status):
    board = ENDLESS["board"]
    with started("solve", "--board", board, "--mode", mode, "--time-limit-ms", 3600000) as solving:
        wait_until(lambda: cpu_ticks(solving) > 20)
        solving.send_signal(number)
        output, messages = solving.communicate()
    assert solving.returncode == status and "at least" in messages
    if mode == "optimal":
        assert output == "undecided\n" and "the search was stopped" in messages
    else:
        assert run("verify", "--board", board, "--moves", output)[0] == 0


def test_a_signal_ends_a_wait_for_input():
    with started("batch") as batch:
        print('{"op": "scatter", "board": "1 2/0 3"}', file=batch.stdin, flush=True)
        assert json.loads(batch.stdout.readline())["scatter"] == 1
        batch.terminate()
        assert batch.wait() == 143


def test_scrambles_stream_and_a_second_signal_ends_a_blocked_writer():
    with started("scramble", "--count", 10 ** 12, "--seed", 1) as dealing:
        assert dealing.stdout.readline() == run("scramble", "--seed", 1)[1]
        wait_until(lambda: dealing.terminate() or dealing.poll() is not None)
    assert dealing.returncode == 143


@pytest.mark.skipif(IS_SANITIZED, reason="44 million moves take long under a sanitizer")
def test_the_largest_board_gets_its_staged_solution():
    board = run("scramble", "--width", 255, "--seed", 1)[1]
    status, output, _ = run("solve", "--mode", "staged", text=board)
    assert status == 0 and len(output) > 40000000 and output.strip("NESW") == "\n"


@pytest.mark.parametrize("words", ["solve --notation tiles --route", "hint --notation tiles",
                                   "scatter --json", "solve --notation tiles --json", "scramble",
                                   'verify --notation tiles --moves a,"b\x1b[2J\u2066\x9b"'])
def test_labels_reach_no_terminal_as_control_or_direction_characters(words):
    label = '"b\x1b[2J\u2066\x9b"'
    _, output, messages = run(*words.split(), "--goal", f"a c/{label} _", text=f"a c/_ {label}")
    assert "b\\u001b[2J" in output and (output + messages).replace("\n", "").isprintable()
