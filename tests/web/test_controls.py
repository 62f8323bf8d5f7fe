"""The layout on phones, the keys, and what the page shows of the service."""

from xml.etree import ElementTree

import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from harness.server import ENDLESS, ROOT, wait_until


def scramble(page, width, height, **choices):
    page.type("width", str(width))
    page.type("height", str(height))
    for name, value in choices.items():
        page.choose(name, value)
    page.press("scramble")


@pytest.mark.parametrize("size", [(375, 553), (390, 664), (667, 331)])
@pytest.mark.parametrize("view", ["sliding", "magic"])
def test_the_board_and_its_controls_share_a_phone_s_screen(page, url, view, size):
    page.emulate(*size)
    page.open(f"{url}#{view}")
    board = page.part("board").rect
    page.press("solve")
    own = ["A", "goal-board"] if view == "magic" else []
    names = ["board", "move-count", "undo", "solve", "verdict", "forward", "slider", "speed", *own]
    assert [name for name in names if not page.is_in_sight(name)] == []
    assert page.part("board").rect == board and board["width"] >= 240


def test_scrolling_from_a_tile_does_not_move_it(page, url):
    page.emulate(375, 553)
    page.open(url + "#sliding?board=1,0,2/4,5,3/7,8,6")
    box = page.tile(7).rect
    page.touch(*[(box["x"] + 20, box["y"] + 20 - 15 * step) for step in range(8)])
    wait_until(lambda: page.driver.execute_script("return scrollY") > 0)
    assert page.part("move-count").text == "0"


def test_a_large_board_zooms_and_plays_at_speeds_without_a_hole(page, url):
    page.emulate(375, 553)
    page.open(url)
    assert not page.part("zoom").is_displayed()
    scramble(page, 30, 30)
    assert "scatter" in Select(page.part("difficulty")).first_selected_option.text
    assert page.part("scatter").text == "7,192"
    page.press("zoom-in")
    page.press("zoom-in")
    assert page.part("board").rect["width"] / 30 >= 30 and page.is_in_sight("viewport")
    page.choose("mode", "staged")
    page.press("solve")
    speeds = [int(option.get_attribute("value")) for option in Select(page.part("speed")).options]
    assert speeds[0] == 1 and speeds[-1] >= 10000
    assert max(faster / slower for slower, faster in zip(speeds, speeds[1:])) < 4


def test_keys_work_on_arrival_and_after_a_slider_but_a_menu_keeps_them(page, url):
    page.open(url + "#sliding?board=8,6,7/2,5,4/3,0,1")
    page.visit("magic")
    page.visit("sliding")
    page.keys("s")
    page.part("slider").send_keys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    page.keys("u")
    assert page.part("position").text == "Move 1 of 31"
    page.part("mode").send_keys(Keys.ARROW_DOWN)
    assert (page.value("mode"), page.part("move-count").text) == ("optimal", "1")
    page.keys("r")
    assert (page.value("mode"), page.part("move-count").text) == ("staged", "1")


def test_a_hint_after_straying_sends_the_way_back_to_its_plan(page, url):
    page.open(url + "#sliding?board=" + ",".join(map(str, ENDLESS["board"])))
    page.press("hint")
    before = int(page.part("verdict").text.split("\n")[-1].split()[0])
    page.keys(Keys.ARROW_DOWN if "right" in page.part("verdict").text else Keys.ARROW_RIGHT)
    page.press("hint")
    assert '"moves":"' in page.part("curl").text
    assert int(page.part("verdict").text.split("\n")[-1].split()[0]) <= before + 1


def test_a_win_is_reviewed_and_its_shortcut_can_be_watched(page, url):
    page.open(url + "#sliding?board=1,2,3/4,6,8/7,5,0")
    page.keys(*[Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ARROW_LEFT, Keys.ARROW_UP] * 2)
    assert "Solved in 8 moves\nThe shortest solution takes 4 moves" in page.part("verdict").text
    assert "Moves 1 to 8 can be done in 4" in page.part("review").text
    page.all(".review button")[1].click()
    assert page.part("moves").text.replace("\n", "") == "NWSE"
    page.go("back")
    assert "Solved in 8 moves" in page.part("verdict").text and page.part("review").is_displayed()


@pytest.mark.parametrize("goal, solved",
                         [("first-row", "1 2 3 4"), ("rows", "1 1 1 1 2 2 2 2 3 3 3")])
def test_open_goals(page, url, goal, solved):
    page.open(url)
    scramble(page, 4, 3, goal=goal, difficulty="hard")
    page.open(page.driver.current_url)
    page.press("solve")
    page.part("slider").send_keys(Keys.END)
    assert " ".join(page.part("board").text.split()).startswith(solved)
    assert "Solved in" in page.part("verdict").text and page.part("misplaced").text == "0"


def test_the_picture_can_be_downloaded(page, url, tmp_path):
    page.open(url + "#sliding?board=1,2,3/4,5,6/0,7,8")
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.press("solve")
    page.press("download")
    svg = wait_until(lambda: list(tmp_path.glob("taquin.svg")))[0]
    assert len(ElementTree.parse(svg).findall(".//{*}animateTransform")) == 2


def test_my_own_image_is_played_with_and_never_sent(page, url):
    requests = "return performance.getEntriesByType('resource').map(({name}) => name)"
    page.open(url)
    before = page.driver.execute_script(requests)
    page.part("image").send_keys(str(ROOT / "README.md"))
    page.wait_for("picture-notice", "cannot read")
    page.part("image").send_keys(str(ROOT / "docs/screenshot.png"))
    wait_until(lambda: len(page.all(".viewport .cell:not(.blank) canvas")) == 15)
    assert page.driver.execute_script(requests) == before
    page.go("refresh")
    wait_until(lambda: len(page.all(".viewport .cell:not(.blank) canvas")) == 15)
    page.press("remove-image")
    wait_until(lambda: not page.all(".tile canvas"))
