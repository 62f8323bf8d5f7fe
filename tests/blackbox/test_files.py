"""Whole inputs: JSON or text, what is printed of them, and the messages that come once a file."""

import json

import pytest

from harness.server import run

TWO, ONE, ODD = "1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "2 1 3/4 5 6/7 8 0"
BLANK_FIRST = "1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n"
REQUEST = json.dumps({"board": TWO})
LINE = {"op": "scatter", "board": TWO}


def only_message(*words, text=""):
    status, output, messages = run(*words, text=text)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    return messages


@pytest.mark.parametrize("words, text, status, output", [
    ("solve --print length", f"{TWO}\n{ODD}\n{ONE}\n", 1, "2\nunsolvable\n1\n"),
    ("solve --print=moves", f"{TWO}\n{ODD}\n", 1, "EE\nunsolvable\n"),
    ("solve --print length --metric multi", TWO, 0, "1\n"),
    ("magic-board --print length", "26845731\n12345678\n", 0, "7\n0\n"),
    ("magic-board --print moves --max-moves 3", "26845731\n12345678\n17245368\n", 1,
     "exceeds_max_moves\n\nC\n")])
def test_print_gives_one_line_for_each_board(words, text, status, output):
    assert run(*words.split(), text=text)[:2] == (status, output)


@pytest.mark.parametrize("words, text, message", [
    ("solve --print length --json", TWO, "--json"), ("solve --print all", TWO, "length or moves"),
    ("solve --print moves --route", f"{TWO}\n{ONE}", "'route'"),
    ("solve --print moves", json.dumps({"board": TWO, "route": True}), "'route'"),
    ("solve --print length --mode optimal --max-solutions 2", TWO, "'max_solutions'"),
    ("magic-board --print length --moves C", "17245368", "'moves'"),
    ("hint --print moves", TWO, "solve and magic-board"),
    ("solve --pairs --board 1230", "", "--pairs"), ("scramble --pairs", "", "--pairs"),
    ("magic-board --column a --target 17245368", "", "--column"),
    ("solve --pairs", REQUEST, "--pairs"), ("solve --column a", REQUEST, "--column"),
    ("solve --flat", REQUEST, "--flat"), ("solve --column", "", "needs a value"),
    ("solve --goal snail", json.dumps({"board": TWO, "goal": "snail"}), "'goal' is given twice"),
    ("solve", json.dumps({"bord": TWO}), "did you mean 'board'"),
    ("solve", json.dumps(LINE), "taquin batch"),
    ("solve", json.dumps({"id": 1, "board": TWO}), "give --csv or --column"),
    ("solve", f"{json.dumps(LINE)}\n{REQUEST}".encode("utf-8-sig"), "taquin batch")])
def test_what_makes_no_sense_is_refused_once(words, text, message):
    assert message in only_message(*words.split(), text=text)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_json_request_reads_as_over_http(server, tmp_path, encoding, indent):
    request = {"board": [["é", "b"], [None, "c"]], "goal": "é b/c _"}
    body = json.dumps(request, indent=indent, ensure_ascii=False).encode(encoding)
    (tmp_path / "request").write_bytes(body)
    assert run("scatter", tmp_path / "request") == (0, "1\n", "")
    assert json.loads(run("scatter", "--json", text=body)[1]) == server.post("/scatter", body)


@pytest.mark.parametrize("words, fields, output", [
    ("solve --notation udlr", {"board": TWO, "notation": None}, "RR\n"),
    ("solve --max-solutions 2", {"board": TWO, "mode": "optimal"}, "EE\n"),
    ("verify", {"board": TWO, "moves": "EE"}, "solves in 2 moves\n"),
    ("magic-board --print moves", {"target": "17245368"}, "C\n")])
def test_flags_add_fields_to_a_request(words, fields, output):
    assert run(*words.split(), text=json.dumps(fields)) == (0, output, "")


@pytest.mark.parametrize("text, scatter", [
    ("{{2,4,3},{1,0,5},{7,8,6}}", 6), ("{2,4,3,1,0,5,7,8,6}", 6),
    ('{ {"a","b"},\n{"_","c"} }', 1), ('{"a","b","c","_"}', 0), ("{'a','b','c','_'}", 0)])
def test_a_board_in_braces_is_text(server, text, scatter):
    for body in text.encode(), text.encode("utf-8-sig"):
        assert server.post("/scatter", body)["scatter"] == scatter
        assert run("scatter", text=body)[:2] == (0, f"{scatter}\n")


@pytest.mark.parametrize("text", [
    "{board: [1,2,3,0]}", "{'board': '1 2/3 0'}", "{}", "{", '{"board"', '{"boa',
    '{"board" "1 2/3 0"}', '{{"board": "1 2/3 0"}}', '{ // mine\n"board": "1 2/3 0"}'])
def test_a_broken_object_is_still_json(server, text):
    problem = server.post("/scatter", text)
    assert problem["code"] == ("invalid_field" if text == "{}" else "invalid_json")
    assert json.loads(run("scatter", "--json", text=text)[1]) == problem


@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize("workers", [1, 4])
def test_unsolvable_boards_share_one_note(command, workers):
    status, output, messages = run(command, "--workers", workers, text=BLANK_FIRST * 100)
    assert (status, output, messages.count("\n")) == (1, "unsolvable\n" * 100, 1)
    assert "100 boards are unsolvable; all of them can reach --goal blank-first" in messages


def test_the_note_names_the_goal_of_the_most_boards():
    messages = run("solve", text="2 1 3/4 5 0\n" + BLANK_FIRST * 2 + ODD + "\n" + TWO)[2]
    assert messages.count("\n") == 1 and "4 boards are unsolvable" in messages
    assert "1 board is unsolvable; it can reach --goal snail" in run("solve", "--board", ODD)[2]
    assert run("solve", "--json", text=ODD)[2] == ""


def test_a_file_with_no_readable_board_gets_one_message():
    text = "1 1 3/4 5 6/7 8 0\n" * 20
    status, output, message = run("solve", text=text)
    assert (status, output, message.count("\n")) == (2, "invalid\n" * 20, 1)
    assert "line 1:" in message and "19 more" in message
    status, output, messages = run("solve", "--json", text=text)
    assert (status, messages) == (2, message)
    assert [json.loads(line)["code"] for line in output.splitlines()] == ["invalid_board"] * 20


def test_one_readable_board_brings_back_every_message():
    status, output, messages = run("solve", text="1 1 3/4 5 6/7 8 0\n" * 3000 + TWO)
    assert (status, output) == (2, "invalid\n" * 3000 + "EE\n")
    assert [line.split(":")[1] for line in messages.splitlines()] == [
        f" line {number}" for number in range(1, 3001)]


@pytest.mark.parametrize("text", [
    json.dumps([LINE] * 3), json.dumps([LINE] * 3, indent=2), "[]", "\n[[1, 2, 3, 0]]\n\n",
    json.dumps([LINE]).encode("utf-8-sig")])
def test_an_array_is_no_batch(server, text):
    reply = server.request("POST", "/batch", text)
    assert (reply.status, reply.json["code"]) == (400, "invalid_json")
    assert "array" in reply.json["detail"]
    assert reply.json["detail"] in only_message("batch", text=text)


@pytest.mark.parametrize("lines", [[LINE, [LINE], LINE], [[1, 2], LINE, LINE]])
def test_an_array_among_requests_spoils_only_its_line(server, lines):
    text = "\n".join(map(json.dumps, lines))
    for output in run("batch", text=text)[1], server.request("POST", "/batch", text).body:
        assert ["error" in json.loads(reply) for reply in output.splitlines()] == [
            line != LINE for line in lines]


def test_a_number_dropped_from_one_board_is_named():
    board = "3\n1 2 3\n4 5 6\n0 7 8"
    for answer in run("solve", "--board", board), run("solve", text=json.dumps({"board": board})):
        assert answer == (0, "EE\n", "taquin: ignored '3'\n")
