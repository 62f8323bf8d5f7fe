"""The page as a static site."""

import filecmp
import os
from pathlib import Path

from harness.package import StaticServer
from harness.server import ROOT

SITE = Path(os.environ["TAQUIN_SITE"])


def test_only_the_client_module_differs():
    names = [file.name for file in (ROOT / "src/web").iterdir()]
    assert filecmp.cmpfiles(ROOT / "src/web", SITE, names, shallow=False)[1:] == (["client.js"], [])


def test_it_plays_and_solves_after_its_host_is_gone(page):
    with StaticServer(SITE.parent) as host:
        page.open(f"{host.url}/{SITE.name}/")
    page.press("scramble")
    page.press("solve")
    assert "Proven shortest" in page.part("verdict").text

    page.all('[data-part="paste"] summary')[0].click()
    page.type("text", "1 1/3 0")
    page.press("load")
    assert "twice" in page.part("setup-notice").text
    page.type("text", "1 2 3/4 5 6/7 0 8")
    page.press("load")
    page.press("hint")
    page.tile(8).click()
    page.wait_for("verdict", "Solved in 1 move")

    page.visit("magic")
    page.press("solve")
    assert "shortest" in page.part("verdict").text.lower()
    page.visit("api")
    assert "curl http://localhost:8080/solve" in page.part("reference").get_attribute("textContent")
    assert page.errors() == []
