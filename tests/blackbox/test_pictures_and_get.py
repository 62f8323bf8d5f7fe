"""GET with its caching, and /render."""

import json
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest

from harness import description
from harness.puzzles import replay, rows_of
from harness.server import ENDLESS, run

SVG = "{http://www.w3.org/2000/svg}"
BOARD = "1 2 3/4 0 6/7 5 8"
HARD = " ".join(map(str, ENDLESS["board"]))


@pytest.mark.parametrize("path, fields, lasts", [
    ("/scatter", {"board": BOARD}, True),
    ("/scatter", {"board": BOARD, "heuristics": "true"}, True),
    ("/scatter", {"board": HARD, "heuristics": "true"}, False),
    ("/solve", {"board": BOARD}, True),
    ("/solve", {"board": "2 1/3 0"}, True),
    ("/solve", {"board": HARD, "time_limit_ms": 5}, False),
    ("/solve", {"board": HARD, "time_limit_ms": 5, "mode": "optimal"}, False),
    ("/solve", {"board": "1 1/2 0"}, False),
    ("/hint", {"board": BOARD}, True),
    ("/verify", {"board": BOARD, "moves": "SE", "review": "true"}, True),
    ("/verify", {"board": HARD, "moves": "N", "review": "true", "time_limit_ms": 5}, False),
    ("/scramble", {"seed": "2030-01-01", "scatter": 20}, True),
    ("/scramble", {"count": 1}, False),
    ("/scramble", {"seed": 1, "width": 2, "count": 12}, False),
    ("/magic-board", {"target": "26845731"}, True),
])
def test_a_get_is_cached_only_if_it_will_always_mean_the_same(server, path, fields, lasts):
    reply = server.get(path + "?" + urlencode(fields))
    description.check_reply("get", path, reply)
    assert reply.headers["Cache-Control"] == ("max-age=86400" if lasts else "no-store")


def test_a_get_is_the_post_with_its_fields_in_the_query(server):
    address = "/scatter?" + urlencode({"board": BOARD, "goal": "snail"})
    assert server.get(address).json == server.post("/scatter", board=BOARD, goal="snail")
    assert server.request("HEAD", address).status == 200
    assert server.request("GET", "/scatter?goal=snail", BOARD).json["code"] == "invalid_field"
    assert server.get("/scatter").status == server.get("/batch?op=solve").status == 405
    assert "Cache-Control" not in server.request("POST", address).headers


def tiles_of(svg):
    return {"".join(text.text for text in tile.iter(SVG + "text")): tile
            for tile in ElementTree.fromstring(svg).iter(SVG + "g")}


def test_a_picture_is_the_same_by_every_way(server):
    reply = server.get("/render?" + urlencode({"board": BOARD, "cell_px": 20}))
    assert reply.headers["Content-Type"] == "image/svg+xml"
    assert reply.headers["Content-Security-Policy"] == (
        "default-src 'none'; style-src 'unsafe-inline'")
    assert reply.headers["Cache-Control"] == "max-age=86400"
    assert ElementTree.fromstring(reply.body).get("width") == "60"
    svg = reply.body.decode()
    assert run("render", "--cell-px", 20, text=BOARD)[1] == svg
    assert json.loads(run("render", "--cell-px", 20, "--json", text=BOARD)[1]) == {"svg": svg[:-1]}
    assert server.post("/batch", op="render", board=BOARD, cell_px=20) == {"svg": svg[:-1]}


@pytest.mark.parametrize("made", range(7))
def test_each_tick_of_a_film_shows_the_board_after_that_move(server, made):
    moves = "NWSESE"
    svg = server.request("POST", "/render", {"board": BOARD, "moves": moves, "tint": True}).body
    now = (4 + made - 0.1) / (8 + len(moves))
    for y, row in enumerate(replay(rows_of(BOARD), moves[:made])):
        for x, tile in ((x, tiles_of(svg)[str(label)]) for x, label in enumerate(row) if label):
            place = tile.get("transform")[len("translate("):-1]
            for film in tile.iter(SVG + "animateTransform"):
                keys = zip(film.get("keyTimes").split(";"), film.get("values").split(";"),
                           strict=True)
                place = [value for time, value in keys if float(time) <= now][-1]
            assert place == f"{100 * x + 50} {100 * y + 50}"


def test_labels_stay_text(server):
    labels = ["</text><script>", "a&b", "하늘", "x\uffffy", "w" * 500, ""]
    rows = [labels[:3], labels[3:]]
    svg = server.request("POST", "/render", {"board": rows, "goal": rows}).body
    assert set(tiles_of(svg)) == {*labels[:3], "x?y", "w" * 47 + "…"}


@pytest.mark.parametrize("fields, code", [
    ({"moves": "SS"}, "invalid_moves"),
    ({"moves": "NS" * 5001}, "limit_exceeded"),
    ({"cell_px": 0}, "invalid_field"),
])
def test_a_picture_that_cannot_be_drawn_is_refused(server, fields, code):
    assert server.post("/render", board=BOARD, **fields)["code"] == code
