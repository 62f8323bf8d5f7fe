"""No key, failure or lack of storage loses a game without a word."""

import json

import pytest
from selenium.webdriver.common.keys import Keys

from harness.server import Server, wait_until

SMALL = "#sliding?board=8,6,7/2,5,4/3,0,1"
THREE_MOVES = [Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_LEFT]
ROUND = [Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ARROW_LEFT, Keys.ARROW_UP]
FILL_STORAGE = """
    for (let size = 1 << 22, key = 0; size > 0;) {
      try { sessionStorage.setItem(`filler ${key++}`, "x".repeat(size)); } catch { size >>= 1; }
    }"""


def moves(page):
    return page.part("move-count").text


def play_three_moves(page, address):
    page.open(address)
    page.keys(*THREE_MOVES)
    assert moves(page) == "3"


def solve_a_large_board(page, side):
    for name in "width", "height":
        page.type(name, str(side))
    page.choose("difficulty", "random")
    page.press("scramble")
    page.choose("mode", "staged")
    page.press("solve")
    page.part("slider").send_keys(Keys.END)


def test_a_menu_takes_letters_and_a_restart_can_be_undone(page, url):
    play_three_moves(page, url + SMALL)
    board = page.part("board").text
    page.part("goal").send_keys("s")
    assert (page.value("goal"), moves(page)) == ("snail", "3")
    page.press("restart")
    page.go("refresh")
    assert moves(page) == "0"
    page.press("undo")
    assert (moves(page), page.part("board").text) == ("3", board)


def test_a_reload_while_the_server_is_down_keeps_the_game(page):
    with Server() as server:
        play_three_moves(page, f"{server.url}/{SMALL}")
    page.driver.refresh()
    with Server(port=server.port):
        page.go("refresh")
        assert moves(page) == "3"


def test_the_largest_game_is_kept_beside_a_small_one(page, url):
    play_three_moves(page, url + SMALL)
    solve_a_large_board(page, 128)
    at_the_end = moves(page)
    page.go("refresh")
    assert moves(page) == at_the_end and "Solved in" in page.part("verdict").text
    page.go("back")
    assert moves(page) == "3"


def test_a_game_that_does_not_fit_says_so_and_removes_no_other(page, url):
    play_three_moves(page, url + SMALL)
    page.go("refresh")
    page.script(FILL_STORAGE)
    solve_a_large_board(page, 100)
    page.wait_for("storage-notice", "cannot store")
    page.go("refresh")
    assert moves(page) == "0" and "no room" in page.part("notice").text
    page.go("back")
    assert moves(page) == "3"


def test_a_game_in_the_first_format_opens(page, url):
    rows, goal = [[1, 2, 3], [4, 5, 6], [0, 7, 8]], [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    plan = {"moves": "EE", "optimal": True, "shown": True, "remark": "Found.", "before": "EW" * 600}
    saved = {"deal": {"rows": rows, "goalRows": goal, "goalName": "blank-last",
                      "address": "#sliding?board=1,2,3/4,5,6/0,7,8"},
             "steps": "EW" * 600 + "E", "progress": {"plan": plan}}
    page.open(url + "#api")
    page.script("sessionStorage['taquin 1 sliding 7'] = arguments[0];"
                "sessionStorage['taquin 1 sliding ids'] = '[\"taquin 1 sliding 7\"]'",
                json.dumps(saved))
    page.go("refresh")
    page.visit("sliding")
    assert (moves(page), page.part("position").text) == ("1,201", "Move 1 of 2")


@pytest.mark.parametrize("way", ["button", "reload"])
def test_a_review_that_failed_can_be_had_later(page, url, way):
    page.open(url + "#sliding?board=1,2,3/4,6,8/7,5,0")
    page.go_offline()
    page.keys(*ROUND * 2)
    assert "could not be reached" in page.part("notice").text
    page.go_online()
    if way == "button":
        page.button("Review my moves").click()
    else:
        page.go("refresh")
    page.wait_for("review", "can be done in 4")
    page.all(".review button")[1].click()
    page.go("refresh")
    page.button("Back to my game").click()
    assert "Solved in 8 moves" in page.part("verdict").text


def test_the_form_outlasts_a_reload_and_an_image(page, url):
    page.open(url)
    page.choose("goal", "first-row")
    page.press("scramble")
    page.type("width", "7")
    page.part("image").send_keys(page.sample_image)
    wait_until(lambda: page.all(".viewport .tile canvas"))
    assert page.value("width") == "7"
    page.go("refresh")
    assert (page.value("goal"), page.value("width")) == ("first-row", "7")


@pytest.mark.parametrize("way", ["click", "address"])
def test_the_link_opens_the_puzzle_as_dealt_and_keeps_the_game(page, url, way):
    play_three_moves(page, url + SMALL)
    if way == "click":
        page.press("link")
    else:
        page.driver.execute_cdp_cmd(
            "Page.navigate", {"url": page.driver.current_url, "transitionType": "typed"})
    wait_until(lambda: moves(page) == "0")
    page.go("back")
    wait_until(lambda: moves(page) == "3")
