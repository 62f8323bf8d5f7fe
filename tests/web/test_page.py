"""The page's main jobs."""

import json
import subprocess
from urllib.parse import quote

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from harness import description
from harness.server import ENDLESS, wait_until


def test_playing_by_click_touch_and_keys(page, url):
    page.open(url + "#sliding?board=0,1,2/4,5,3/7,8,6")
    assert page.part("scatter").text == "4"
    page.tile(1).click()
    box = page.tile(2).rect
    page.touch((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    page.wait_for("scatter", "2")
    page.part("board").send_keys(Keys.ARROW_UP, Keys.ARROW_UP)
    page.wait_for("verdict", "Solved in 4 moves")
    page.part("board").send_keys("u")
    page.wait_for("move-count", "3")


def test_scrambling_solving_and_stepping(page, url):
    page.open(url)
    page.type("width", "3")
    page.choose("goal", "snail")
    page.press("scramble")
    page.press("solve")
    assert "16 moves" in page.part("verdict").text
    assert "Proven shortest" in page.part("verdict").text
    wait_until(lambda: int(page.part("move-count").text) > 0)
    page.press("play")
    page.part("slider").send_keys(Keys.END)
    assert page.part("scatter").text == "0"
    page.press("back")
    assert (page.part("move-count").text, page.part("scatter").text) == ("15", "1")


def test_an_unproven_hint_is_kept_while_it_is_followed(page, url, server):
    page.open(url + "#sliding?board=" + ",".join(map(str, ENDLESS["board"])))
    before = server.metric('taquin_requests_total{route="hint",status="200"}')
    for _ in range(3):
        page.press("hint")
        assert "Not proven" in page.part("verdict").text
        page.tile(page.part("verdict").text.split()[1]).click()
    assert server.metric('taquin_requests_total{route="hint",status="200"}') == before + 1


def test_pasting_an_unsolvable_board_offers_the_swap(page, url):
    page.open(url)
    page.all('[data-part="paste"] summary')[0].click()
    page.type("text", "1 2 3\n4 5 5\n8 7 _")
    page.press("load")
    assert "twice" in page.part("setup-notice").text
    page.type("text", "1 2 3\n4 5 6\n8 7 _")
    page.press("load")
    assert "parity" in page.part("verdict").text
    page.part("verdict").find_element(By.XPATH, ".//button[.='Swap 8 and 7']").click()
    page.wait_for("verdict", "Already solved")


def test_labels_stay_text_in_the_board_the_link_and_the_curl_line(page, url):
    board, goal = ([["<b>", "it's"], row] for row in (["", "<img src=x>"], ["<img src=x>", ""]))
    page.open(f"{url}#sliding?board={quote(json.dumps(board))}&goal={quote(json.dumps(goal))}")
    page.open(wait_until(lambda: page.part("link").get_attribute("href")))
    assert "<b>" in page.part("board").text and page.all("main .board b, main img") == []
    reply = subprocess.run(page.part("curl").text, shell=True, capture_output=True, check=True)
    assert json.loads(reply.stdout)["board"] == board


def test_the_magic_board(page, url):
    page.open(url + "#magic")
    page.press("solve")
    assert page.part("moves").text.replace("\n", "") == "BCABCCB"
    page.type("target", "8 2 7 5 4 6 3 1")
    page.press("set-target")
    page.press("A")
    page.part("board").send_keys("c")
    page.wait_for("verdict", "Solved in 2 moves")


def test_the_reference_is_drawn_from_the_description(page, url):
    page.open(url + "#api")
    routes = [card.get_attribute("data-route") for card in page.all("[data-route]")]
    assert routes == ["index", *description.DOCUMENT["paths"], "errors"]
    assert "max_solutions" in page.all('[data-route="/solve"]')[0].get_attribute("textContent")


@pytest.mark.parametrize("view", ["sliding", "magic", "api"])
def test_it_fits_a_phone(page, url, view):
    page.emulate(360, 740, "dark")
    page.open(f"{url}#{view}")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 360


def test_the_policy_allows_nothing_from_outside(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert sources == {"'self'", "'none'"}


def test_the_reference_links_the_errors_and_keeps_the_reading_position(page, url):
    def scrolled():
        return page.driver.execute_script("return scrollY")

    page.open(url + "#api")
    assert page.all('nav [href="#api?route=errors"]')
    page.all('[data-route="/verify"] summary')[1].click()
    link = page.all('[data-route="/verify"] [href="#api?route=errors"]')[0]
    page.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
    position = scrolled()
    link.click()
    page.settle()
    assert "invalid_moves\n400" in page.driver.switch_to.active_element.text
    page.go("back")
    assert scrolled() == position > 0
    page.go("refresh")
    assert scrolled() == position
    page.visit("magic")
    page.visit("api")
    assert scrolled() == position
