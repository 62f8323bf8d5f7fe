"""The page in Chromium, behind a proxy's path prefix."""

import json
import subprocess
from urllib.parse import quote

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from harness import description
from harness.browser import Page
from harness.proxy import Nginx
from harness.server import ENDLESS, wait_until


@pytest.fixture(scope="module")
def url(server):
    site = f"server {{ listen 8080; location /toys/ {{ proxy_pass {server.url}/; }} }}"
    with Nginx(site) as proxy:
        yield proxy.url + "/toys/"


@pytest.fixture(scope="module")
def browser():
    opened = Page()
    yield opened
    opened.driver.quit()


@pytest.fixture
def page(browser):
    browser.emulate(1200, 900)
    yield browser
    assert browser.errors() == []


def tile(page, label):
    return page.part("board").find_element(By.XPATH, f".//*[text()='{label}']")


def test_playing_by_click_touch_and_keys(page, url):
    page.open(url + "#sliding?board=0,1,2/4,5,3/7,8,6")
    assert page.part("scatter").text == "4"
    tile(page, 1).click()
    box = tile(page, 2).rect
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind, points in ("touchStart", [point]), ("touchEnd", []):
        page.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                    {"type": kind, "touchPoints": points})
    page.wait_for("scatter", "2")
    page.part("board").send_keys(Keys.ARROW_UP, Keys.ARROW_UP)
    page.wait_for("verdict", "Solved in 4 moves")
    page.part("board").send_keys("u")
    page.wait_for("move-count", "3")


def test_scrambling_solving_and_stepping(page, url):
    page.open(url)
    page.type("width", "3")
    Select(page.part("goal")).select_by_value("snail")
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
        tile(page, page.part("verdict").text.split()[1]).click()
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
    assert routes == list(description.DOCUMENT["paths"])
    assert "max_solutions" in page.all('[data-route="/solve"]')[0].text
    read = page.driver.execute_async_script("""
        Promise.all([import("./yaml.js"), fetch("openapi.yaml").then((reply) => reply.text())])
          .then(([{readYaml}, text]) => arguments[0](JSON.stringify(readYaml(text))))""")
    assert json.loads(read) == description.DOCUMENT


@pytest.mark.parametrize("view", ["sliding", "magic", "api"])
def test_it_fits_a_phone(page, url, view):
    page.emulate(360, 740, "dark")
    page.open(f"{url}#{view}")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 360


def test_the_policy_allows_nothing_from_outside(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert sources == {"'self'", "'none'"}
