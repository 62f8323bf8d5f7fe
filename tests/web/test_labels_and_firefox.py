"""Labels of any script fit their tiles, and the main jobs work in Firefox too."""

import json
import subprocess
from urllib.parse import quote

import pytest

from harness.firefox import Firefox
from harness.server import wait_until

LABELS = ["❤️❤️❤️", "1️⃣2️⃣3️⃣", "🇫🇷🇩🇪🇯🇵", "ЮЖНЫЙ", "שלום עולם!", "대한민국 만세", "สวัสดีประเทศไทย",
          "क्षत्रिय संस्कृति", "WWWWWW", "ill", "﷽", "👨‍👩‍👧‍👦",
          "a label that is long enough to be cut " * 2, "123456", "W", ""]
BOARD = json.dumps([LABELS[first:first + 4] for first in range(0, 16, 4)], ensure_ascii=False)
PICTURE = f"render?cell_px=150&board={quote(BOARD)}&goal={quote(BOARD)}"
OVERFLOWING = """
    return [...document.querySelectorAll("text")].filter((text) => {
      const [box, tile] = [text, text.parentNode.querySelector("rect")].map(
        (element) => element.getBoundingClientRect());
      return box.width === 0 || box.left < tile.left || box.right > tile.right;
    }).map((text) => text.textContent)"""
# A mark that ends a line from right to left stands at its left end.
MARK_IS_LEFT = """
    const text = [...document.querySelectorAll("text")].find((one) => /!$/.test(one.textContent));
    return text.getExtentOfChar(text.textContent.length - 1).x < text.getExtentOfChar(0).x"""


@pytest.fixture(scope="module")
def firefox():
    with Firefox() as opened:
        yield opened


@pytest.mark.parametrize("language", ["ko", "th", "hi", "und-zsye"])
def test_the_fonts_are_installed(language):
    assert subprocess.check_output(["fc-list", f":lang={language}"])


def test_labels_fit_a_picture_in_chromium(page, url):
    page.driver.get(url + PICTURE)
    assert page.script(OVERFLOWING) == [] and page.script(MARK_IS_LEFT)


def test_labels_fit_a_picture_in_firefox(firefox, url):
    firefox.call("Navigate", url=url + PICTURE)
    assert firefox.script(OVERFLOWING) == [] and firefox.script(MARK_IS_LEFT)


def test_a_picture_plays_in_firefox(firefox, url):
    firefox.call("Navigate", url=url + "render?board=123/456/078&moves=EE")
    left_of_7 = "return document.querySelectorAll('g')[6].getBoundingClientRect().left"
    start = firefox.script(left_of_7)
    wait_until(lambda: firefox.script(left_of_7) < start - 30)


def test_play_and_reload_in_firefox(firefox, url):
    def text_of(name):
        return firefox.script(f"return document.querySelector('[data-part={name}]')?.textContent")

    firefox.call("Navigate", url=url + "#sliding?board=1,2,3/4,5,6/0,7,8")
    wait_until(lambda: text_of("move-count") == "0")
    firefox.click("#sliding-view .viewport .row:last-child .cell:nth-child(2)")
    firefox.call("Refresh")
    wait_until(lambda: text_of("move-count") == "1")
    firefox.click("#sliding-view [data-part=solve]")
    wait_until(lambda: "Solved in 2 moves" in text_of("verdict"))
    firefox.click("#sliding-view [data-part=link]")
    wait_until(lambda: text_of("move-count") == "0")
