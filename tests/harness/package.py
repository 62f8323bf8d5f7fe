"""A project that has installed the JavaScript package, and a plain server of static files."""

import functools
import http.server
import os
import subprocess
import threading

from harness.server import PATIENCE_S


def output_of(folder, *words, **environment):
    return subprocess.run(list(map(str, words)), cwd=folder, env=os.environ | environment,
                          text=True, stdout=subprocess.PIPE, check=True,
                          timeout=2 * PATIENCE_S).stdout


def install_package(folder):
    (folder / "package.json").write_text('{"type": "module"}')
    output_of(folder, "npm", "install", "--offline", "--no-audit", "--no-fund",
              "--cache", folder / "cache", os.environ["TAQUIN_TARBALL"])


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticServer:
    def __init__(self, folder):
        handler = functools.partial(QuietHandler, directory=str(folder))
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
