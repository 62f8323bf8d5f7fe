"""The client that `make test-client` generates and compiles gets the answers that it expects."""

import os
import subprocess

from harness.server import PATIENCE_S


def test_the_generated_client_calls_every_route(server):
    subprocess.run(["node", os.environ["TAQUIN_CLIENT"], server.url], check=True,
                   timeout=PATIENCE_S)
