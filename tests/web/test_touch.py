"""Fingers on a phone."""

import pytest
from selenium.webdriver.common.keys import Keys

CENTRED = "#sliding?board=1,2,3/4,0,5/7,8,6"


def middle_of(page, element):
    return page.script("const {x, y, width, height} = arguments[0].getBoundingClientRect();"
                       "return [x + width / 2, y + height / 2]", element)


@pytest.mark.parametrize("tile, right, down, moved", [
    (5, 10, 0, "1"), (5, 0, 10, "1"), (8, -7, 7, "1"), (8, 0, 20, "1"), (8, 0, -70, "1"),
    (2, 0, 70, "1"), (4, 70, 0, "1"), (8, 0, 70, "0"), (1, 0, -70, "0")])
def test_a_drifting_tap_or_a_swipe_to_the_gap_moves_a_tile(page, url, tile, right, down, moved):
    page.emulate(375, 553)
    page.open(url + CENTRED)
    x, y = middle_of(page, page.tile(tile))
    page.touch(*[(x + right * part / 5, y + down * part / 5) for part in range(6)])
    assert page.part("move-count").text == moved
    assert moved == "0" or page.script("return scrollY") == 0


def test_the_second_tap_on_scramble_presses_nothing(page, url):
    page.emulate(375, 553)
    page.open(url)
    # Scramble is brought to the place where Solve is when the page is at its top.
    place = middle_of(page, page.part("solve"))
    page.script("scrollBy(0, arguments[0])", middle_of(page, page.part("scramble"))[1] - place[1])
    # The page's clock stands still, so that a slow machine's two taps are a double tap too.
    page.script("const now = performance.now(); performance.now = () => now")
    page.touch(place)
    page.wait_for("verdict", "24 moves from solved")
    page.touch(place)
    page.settle()
    assert "24 moves from solved" in page.part("verdict").text
    assert not page.part("player").is_displayed()


def test_the_magic_board_s_next_letter_is_in_sight(page, url):
    page.emulate(375, 553)
    page.open(url + "#magic")
    page.press("solve")
    page.part("slider").send_keys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    assert page.all("#magic-view .verdict mark")[0].text == "A" and page.is_in_sight("verdict")


def test_no_button_breaks_a_word_on_the_smallest_screen(page, url):
    page.emulate(320, 480)
    page.open(url)
    assert page.script("""
        return [...document.querySelectorAll("#sliding-view button")].filter((button) => {
          const range = document.createRange();
          range.selectNodeContents(button);
          return /^\\w+$/.test(button.textContent) && range.getClientRects().length > 1;
        }).map((button) => button.textContent)""") == []
