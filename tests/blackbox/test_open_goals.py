"""Goals that repeat labels or hold ?, through the routes and the command line."""

import pytest

from harness.puzzles import replay
from harness.server import RANDOM_4X4, run

SKY = {"board": "sky 1 sky/2 _ 3/sky 4 5", "goal": "sky sky sky/1 2 3/4 5 _"}
FIRST_ROW = "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"


def test_a_solution_ends_on_the_board_that_it_names(server):
    read = server.post("/scatter", board=RANDOM_4X4, goal=FIRST_ROW)
    assert read["goal"] == [[1, 2, 3, 4]] + [["?"] * 4] * 3
    assert (read["scatter"], read["misplaced"], read["solvable"]) == (2 + 5 + 3 + 2, 4, True)
    for mode in ["best", "optimal", "staged"]:
        reply = server.post("/solve", board=RANDOM_4X4, goal=FIRST_ROW, mode=mode)
        assert reply["reached"] == replay(read["board"], reply["moves"])
        assert reply["reached"][0] == [1, 2, 3, 4]
    assert [tile for stage in reply["stages"] for tile in stage["tiles"]] == [1, 2, 3, 4]
    assert "reached" not in server.post("/solve", board=RANDOM_4X4)


def test_hints_and_reviews_agree_with_the_proof(server):
    hint = server.post("/hint", **SKY)
    review = server.post("/verify", **SKY, moves=hint["moves"], review=True)
    assert hint["optimal"] and review["solves"] and review["excess"] == 0
    assert review["distances"] == list(range(hint["length"]))[::-1]


@pytest.mark.parametrize("board, goal, read", [
    ("123/405/678", "123/???/???", [[1, 2, 3], ["?"] * 3, ["?"] * 3]),
    ([10, 2, 3, 0], ["10", "?", "?", "?"], [[10, "?"], ["?", "?"]]),
    ("1 2/3 4", "? ?/? 4", [["?", "?"], ["?", 0]]),
    ("1 2/3 4", "03 ?/? ?", [[3, "?"], ["?", "?"]]),
    ("AB/C.", "c ?/? ?", [["C", "?"], ["?", "?"]]),
    ("x x/o _", "x ?/? x", [["x", "?"], ["?", "x"]]),
    ("A A/1 0", "1 A/A 0", [["1", "A"], ["A", ""]]),
    ("? a/? _", "a ?/_ ?", [["a", "?"], ["", "?"]]),
    ("red green/_ blue", "red green/blue", [["red", "green"], ["blue", ""]]),
    ("1 2/3 0", "? ?\n0 2", [["?", "?"], [0, 2]]),
    ("s1 s1/1 2/3 _", "s1 s1\n1 2\n3 _", [["s1", "s1"], ["1", "2"], ["3", ""]]),
    ("1 2\n3 0", "Level one, easy\n3 1\n2 0", [[3, 1], [2, 0]]),
])
def test_the_board_says_how_the_goal_s_labels_are_meant(server, board, goal, read):
    assert server.post("/scatter", board=board, goal=goal)["goal"] == read


def test_a_question_mark_on_the_board_is_a_label(server):
    assert server.post("/scatter", board="? a/b _", goal="a ?/b _")["scatter"] == 2
    assert server.post("/scramble", goal="a ?/b _")["status"] == "complete"


@pytest.mark.parametrize("path, fields, field, words", [
    ("/solve", {"board": "1 1/2 0"}, "board", "appears twice"),
    ("/solve", {"board": "1 1/2 0", "goal": "1 3/2 0"}, "board", "appears twice"),
    ("/solve", {"board": "1 3/2 0", "goal": "1 1/2 0"}, "goal", "the board has only 1"),
    ("/solve", {"board": "1 3/2 0", "goal": "7 ?/? ?"}, "goal", "tile 7 (row 1, column 1)"),
    ("/solve", {"board": "1 3/2 0", "goal": "0 0/? ?"}, "goal", "one '0' too many"),
    ("/solve", {"board": "1 1/2 0", "goal": "1 1/2 2"}, "goal", "no blank"),
    ("/solve", SKY | {"notation": "tiles"}, "notation", "labels repeat"),
    ("/verify", SKY | {"notation": "tiles", "moves": "2"}, "notation", "labels repeat"),
    ("/scramble", {"goal": FIRST_ROW}, "goal", "'?'"),
])
def test_refusals_name_their_cause(server, path, fields, field, words):
    problem = server.post(path, **fields)
    assert (problem["status"], problem["field"]) == (400, field) and words in problem["detail"]


def test_one_free_cell_leaves_the_parity_as_it_is(server):
    reply = server.post("/solve", board="2 1 3/4 5 6/7 8 0", goal="1 2 3/4 5 6/7 8 ?")
    assert reply["status"] == "unsolvable" and reply["goal"][2] == [7, 8, "?"]


def test_dealt_boards_read_back_as_lines_and_as_grids():
    status, lines, _ = run("scramble", "--goal", SKY["goal"], "--count", 20, "--length", 9)
    assert status == 0 and len(set(lines.splitlines())) == 20
    for board_end, row_end in [("\n", "/"), ("\n", " "), ("\n", "\n"), ("\n\n", "\n")]:
        text = lines.replace("\n", board_end).replace("/", row_end)
        answer = run("solve", "--goal", SKY["goal"], "--print", "length", text=text)
        assert answer[:2] == (0, "9\n" * 20)


@pytest.mark.parametrize("board, goal", [
    tuple(SKY.values()),
    ("sky sky sky/1 2 3/4 _ 5", SKY["goal"]),
    ("1 2/_ 3/sky sky", "1 2/3 _/sky sky"),
    ("sky sky/_ 3/1 2", "sky sky/1 2/3 _"),
    ("3 2 1 _/sky sky sky sky", "1 2 3 _/sky sky sky sky"),
    ("1 2/_ 3/sky sea", "? ?/? ?/sea sky"),
    ("1 2 3/4 _ 5/sea sea sea", "1 2 3/4 5 _/sea sea sea"),
    ("1 1 2/1 0 1/2 3 3", "1 1 1/1 2 2/3 3 0"),
    ("8 6 7/2 5 4/3 0 1", "? ? ?/? 1 ?/? ? ?"),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/? ? ?/? ? ?"),
])
@pytest.mark.parametrize("row_end", ["/", "\n"])
def test_a_file_may_hold_such_a_goal(board, goal, row_end):
    expected = run("scatter", "--json", "--goal", goal, text=board)[1]
    text = f"Start:\n{board}\nGoal:\n{goal}\n".replace("/", row_end)
    status, printed, _ = run("scatter", "--json", text=text)
    assert (status, printed.split('"board"')[1]) == (0, expected.split('"board"')[1])
