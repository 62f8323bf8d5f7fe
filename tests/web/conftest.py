"""The page in Chromium, behind a proxy's path prefix."""

import pytest

from harness.browser import Page
from harness.proxy import Nginx


@pytest.fixture(scope="session")
def url(server):
    site = f"server {{ listen 8080; location /toys/ {{ proxy_pass {server.url}/; }} }}"
    with Nginx(site) as proxy:
        yield proxy.url + "/toys/"


@pytest.fixture(scope="session")
def browser():
    opened = Page()
    yield opened
    opened.driver.quit()


@pytest.fixture
def page(browser):
    browser.emulate(1200, 900)
    yield browser
    assert browser.errors() == []
