import pytest

from harness.server import Server


@pytest.fixture(scope="session")
def server():
    """One server with the default settings, for the tests that leave it as they found it."""
    with Server("--workers", "2") as running:
        yield running


@pytest.fixture
def start():
    """Starts servers of a test's own, and stops them after it."""
    servers = []

    def start_server(*flags, **options):
        servers.append(Server(*flags, **options))
        return servers[-1]

    yield start_server
    for running in servers:
        running.stop()
