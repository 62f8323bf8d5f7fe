import pytest

from harness.browser import Page
from harness.package import install_package


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A folder outside the checkout, with the package installed from its tarball."""
    folder = tmp_path_factory.mktemp("project")
    install_package(folder)
    return folder


@pytest.fixture(scope="session")
def page():
    opened = Page()
    opened.emulate(1200, 900)
    yield opened
    opened.driver.quit()
