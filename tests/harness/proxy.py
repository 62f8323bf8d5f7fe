"""Debian's nginx, on loopback."""

import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.server import Client, free_port, wait_until

TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


class Nginx(Client):
    """`site` is what goes in the http block; its "listen 8080" gets a free port."""

    def __init__(self, site):
        super().__init__(free_port())
        self.folder = tempfile.TemporaryDirectory()
        Path(self.folder.name).chmod(0o755)
        Path(self.folder.name, "nginx.conf").write_text(
            "daemon off; pid pid; worker_processes 1; worker_rlimit_nofile 8192;\n"
            "events { worker_connections 4096; }\n"
            "http { access_log off; keepalive_requests 100000000;\n"
            + "".join(f"{kind}_temp_path {kind};\n" for kind in TEMPORARY)
            + site.replace("listen 8080", f"listen 127.0.0.1:{self.port}") + "}\n")
        self.process = subprocess.Popen([shutil.which("nginx") or "/usr/sbin/nginx", "-p",
                                         self.folder.name, "-c", "nginx.conf", "-e", "errors"])
        wait_until(self.is_listening)

    def is_listening(self):
        assert self.process.poll() is None, Path(self.folder.name, "errors").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.folder.cleanup()
