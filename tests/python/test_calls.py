"""The functions of one request, against the server."""

import dataclasses
import doctest
import pickle
import xml.etree.ElementTree as xml

import numpy as np
import pytest
import taquin

from harness import description
from harness.server import RANDOM_4X4, ROOT

EASY = "1 2 3/4 5 6/0 7 8"
REQUESTS = [
    ("scatter", {"board": "AB/C.", "heuristics": True}),
    ("solve", {"board": RANDOM_4X4, "mode": "optimal", "max_solutions": 2, "route": True}),
    ("solve", {"board": RANDOM_4X4, "mode": "staged", "notation": "tiles"}),
    ("solve", {"board": "2 1/3 0"}),
    ("solve", {"board": EASY, "max_moves": 1}),
    ("hint", {"board": EASY, "metric": "multi"}),
    ("verify", {"board": EASY, "moves": "NSEE", "review": True}),
    ("verify", {"board": EASY, "moves": ["E", "S"]}),
    ("scramble", {"width": 3, "count": 3, "seed": 7, "length": 9, "as_moves": True}),
    ("magic-board", {"target": "26845731", "moves": "AB", "route": True}),
    ("magic-board", {"target": "21345678", "operations": {"X": [2, 1, 3, 4, 5, 6, 7, 8]}}),
]


def plain(value):
    """A reply or a result, without what is absent or changes from run to run."""
    if isinstance(value, dict):
        return {name.rstrip("_"): plain(member) for name, member in value.items()
                if member is not None and name != "stats"}
    return [plain(item) for item in value] if isinstance(value, list) else value


def labels_in(svg):
    return sorted(text.text for text in xml.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("route, fields", REQUESTS)
def test_a_result_is_the_server_s_reply(server, route, fields):
    result = getattr(taquin, route.replace("-", "_"))(**fields)
    assert plain(dataclasses.asdict(result)) == plain(server.post("/" + route, **fields))
    assert pickle.loads(pickle.dumps(result)) == result


def test_every_route_has_a_function():
    paths = description.DOCUMENT["paths"]
    names = [path[1:].replace("-", "_") for path in paths if "post" in paths[path]]
    assert [name for name in names if not hasattr(taquin, name)] == ["batch"]


@pytest.mark.parametrize("board", [
    [[1, 2], [0, 3]], ((1, 2), (None, 3)), [1, 2, 0, 3], np.array([[1, 2], [0, 3]], np.uint8),
    [np.array([1, 2]), [np.int16(0), 3]], np.array([["é", "ü"], ["", "日"]])[:, :]])
def test_a_board_may_be_lists_or_an_array(board):
    goal = "é ü/日 _" if "é" in str(board) else None
    assert taquin.solve(board, goal=goal, time_limit_ms=np.int64(9000)).moves == "E"


@pytest.mark.parametrize("fields, code, field", [
    ({"board": "1 1/3 0"}, "invalid_board", "board"),
    ({"board": [[1.5, 2], [3, 0]]}, "invalid_board", "board"),
    ({"board": [[1, 2], [3, float("nan")]]}, "invalid_field", "board"),
    ({"board": {1, 2, 3, 0}}, "invalid_field", "board"),
    ({"board": b"1 2/3 0"}, "invalid_field", "board"),
    ({"board": "1 2/3 0\0 4"}, "invalid_json", None),
    ({"board": EASY, "metric": "many"}, "invalid_field", "metric"),
    ({"board": EASY, "width": 256}, "limit_exceeded", "width"),
    ({}, "invalid_field", "board")])
def test_a_problem_is_an_error_that_survives_pickling(fields, code, field):
    with pytest.raises(ValueError) as caught:
        taquin.solve(**fields)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.code, error.field) == (taquin.Error, code, field)
    assert str(error) == str(caught.value) != ""


def test_a_result_shows_its_board_as_it_was_and_plays_its_moves(server):
    board = np.array([[1, 2], [0, 3]])
    result = taquin.solve(board, notation="udlr", mover="tile")
    board[:] = 0
    served = server.get("/render?board=12/03&tint&moves=E").body.decode()
    assert result._repr_svg_() + "\n" == served


@pytest.mark.parametrize("shown, labels", [
    (lambda: taquin.scatter("AB/C.").board, "ABC"),
    (lambda: taquin.scatter([["<b>", "x"], ["x", ""]], goal=[["x", "x"], ["<b>", ""]]).goal,
     ["<b>", "x", "x"]),
    (lambda: taquin.Board([[7, 50], [0, 9]]), ["50", "7", "9"]),
    (lambda: taquin.scramble(width=2), "123"),
    (lambda: taquin.scramble(width=2).boards[0], "123"),
    (lambda: taquin.verify("1 2/0 3", moves="WW"), "123"),
    (lambda: taquin.solve("2 1/3 0"), "123"),
    (lambda: taquin.render("1 2/0 3"), "123")])
def test_pictures_hold_the_tiles(shown, labels):
    assert labels_in(shown()._repr_svg_()) == list(labels)


def test_what_is_no_sliding_board_has_no_picture():
    magic = taquin.magic_board("26845731", route=True)
    assert magic._repr_svg_() is None and magic.route._repr_svg_() is None


def test_the_examples_of_the_docs():
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert outcome.attempted > 10 and outcome.failed == 0
