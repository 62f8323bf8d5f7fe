"""A game is never lost, and nothing that the page does is silent."""

import json
import subprocess

import pytest
from selenium.webdriver.common.keys import Keys

from harness.server import wait_until

VIEWS = ["#sliding?board=8,6,7/2,5,4/3,0,1", "#magic"]


def state(page):
    return [page.part(name).text for name in ["board", "move-count", "verdict", "position", "curl"]]


def watch_three_moves(page):
    page.press("solve")
    page.part("slider").send_keys(Keys.HOME, *[Keys.ARROW_RIGHT] * 3)


def paste(page, **fields):
    page.driver.execute_script("arguments[0].open = true", page.part("paste"))
    for name, text in fields.items():
        page.type(name.replace("_", "-"), text)
    page.press("load")


@pytest.mark.parametrize("address", VIEWS)
def test_reload_history_and_other_views_restore_all_of_a_game(page, url, address):
    page.open(url + address)
    dealt = state(page)[:2]
    watch_three_moves(page)
    played = state(page)
    page.go("refresh")
    assert state(page) == played and played[1] == "3"
    page.visit("api")
    page.go("back")
    assert state(page) == played
    page.go("forward")
    page.go("refresh")
    page.visit(address[1:].split("?")[0])
    assert state(page) == played
    page.part("slider").send_keys(Keys.END)
    assert "Solved in" in page.part("verdict").text
    assert "Solved in" in page.all("#announcer")[0].get_attribute("textContent")
    assert page.part("link").get_attribute("href") == page.driver.current_url
    page.open(page.driver.current_url)
    assert state(page)[:2] == dealt


def test_leaving_during_playback_keeps_the_solution(page, url):
    page.open(url + VIEWS[0])
    page.press("solve")
    wait_until(lambda: page.part("move-count").text != "0")
    page.visit("api")
    page.go("back")
    assert page.part("position").text == f"Move {page.part('move-count').text} of 31"
    assert page.part("move-count").text != "0"


@pytest.mark.parametrize("address, deal", zip(VIEWS, ["scramble", "shuffle"]))
def test_a_new_puzzle_is_a_new_entry(page, url, address, deal):
    page.open(url + address)
    watch_three_moves(page)
    first = state(page)
    page.press(deal)
    second = state(page)
    page.go("back")
    assert state(page) == first != second
    page.go("forward")
    assert state(page) == second


def test_the_magic_board_keeps_its_start(page, url):
    page.open(url + "#magic?target=8,7,6,5,4,3,2,1&start=1,2,3,4,5,6,7,8")
    page.press("B")
    page.go("refresh")
    page.press("shuffle")
    assert page.value("start") == "1 2 3 4 5 6 7 8"
    page.type("target", "Level 3: 2 6 8 4 5 7 3 1")
    page.press("set-target")
    assert "Level 3" in page.part("notice").text
    for step in "BCABCCB":
        page.press("hint")
        assert f"Apply {step}" in page.part("verdict").text
        page.press(step)
    assert "Solved in 7 moves" in page.part("verdict").text


def test_a_paste_has_a_goal_of_its_own_and_says_so(page, url):
    page.open(url + "#sliding?board=1,2,3/8,4,0/7,6,5&goal=snail")
    paste(page, text="1 2 3/4 5 6/7 0 8")
    assert page.part("scatter").text == "1"
    paste(page, text_goal="snail")
    assert "snail" in page.part("notice").text
    assert "Unsolvable" in page.part("verdict").text and "snail" in page.part("verdict").text


@pytest.mark.parametrize("text, note, scatter", [
    ("R2 D", "moves a tile", "3"), ("LLU", "moves the gap", "3"),
    ("Level 9\n1 2\n0 3", "Level 9", "1")])
def test_a_paste_says_how_it_was_read(page, url, text, note, scatter):
    page.open(url)
    paste(page, text=text)
    assert note in page.part("notice").text and page.part("scatter").text == scatter


def test_the_snake_is_a_goal(page, url):
    page.open(url)
    page.choose("goal", "snake")
    page.press("scramble")
    assert "snake" in page.part("goal-title").text.lower()


@pytest.mark.parametrize("address, field, load", [
    ("#sliding?board=1,2/2,0", "text", "load"),
    ("#magic?target=1,2,3,4,5,6,7,7", "target", "set-target"),
])
def test_a_bad_link_is_put_in_the_form_to_be_mended(page, url, address, field, load):
    page.open(url + address)
    text = address.split("=")[1]
    assert page.value(field) == text and "twice" in page.part("setup-notice").text
    assert page.is_in_sight("setup-notice")
    page.type(field, text.replace("/2", "/3").replace("7,7", "8,7"))
    page.press(load)
    assert page.part("move-count").text == "0" and page.is_in_sight("board")


def test_after_a_failed_first_load_a_retry_sends_the_form_as_it_now_reads(page, url):
    page.open_offline(url + "#magic")
    page.go_online()
    page.type("target", "87654321")
    page.button("Try again").click()
    page.wait_for("verdict", "1 move away")


def test_after_a_failed_first_load_the_stage_offers_a_retry(page, url):
    page.open_offline(url)
    assert "could not be reached" in page.part("notice").text
    page.go_online()
    page.button("Load it again").click()
    page.wait_for("move-count", "0")


def test_a_custom_blank_survives_a_second_load(page, url):
    page.open(url)
    paste(page, text="a b/# c", text_goal="a b/c #", text_blank="#")
    page.press("load")
    page.press("solve")
    page.wait_for("verdict", "Solved in 1 move")


def test_long_numbers_are_not_rounded(page, url):
    labels = [str(2**53 + 1), str(2**53 + 2), str(10**18 - 1)]
    page.open(url)
    paste(page, text="{} {}/7 {}".format(*labels), text_blank="7")
    page.open(page.driver.current_url)
    assert page.part("board").text.split() == labels
    page.press("solve")
    page.wait_for("verdict", "Solved in 1 move")


@pytest.mark.parametrize("goal, cells", [
    ("sun moon star\nrain snow _", 6), ("a a b/b c c/d d _", 9)])
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_my_own_goal_is_dealt_at_its_own_size_with_a_seed(page, url, goal, cells, difficulty):
    page.open(url)
    page.choose("goal", "own")
    page.choose("difficulty", difficulty)
    page.type("own-goal", goal)
    page.press("scramble")
    reply = subprocess.run(page.part("curl").text, shell=True, capture_output=True, check=True)
    labels = sum(json.loads(reply.stdout)["boards"][0]["board"], [])
    assert page.part("board").text.split() == [label for label in labels if label]
    assert len(labels) == cells
