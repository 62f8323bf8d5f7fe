"""nginx, on loopback. The variable NGINX_BINARY names another than the installed one."""

import grp
import os
import pwd
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.server import ROOT, Client, free_port, wait_until

TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
NGINX = os.environ.get("NGINX_BINARY") or shutil.which("nginx") or "/usr/sbin/nginx"
SHIPPED_SITE = (ROOT / "deploy/nginx.conf").read_text()


def nginx_version():
    banner = subprocess.run([NGINX, "-v"], capture_output=True, text=True, check=True).stderr
    return tuple(map(int, re.search(r"nginx/(\d+)\.(\d+)\.(\d+)", banner).groups()))


def worker_user():
    """Root's workers change user, and some builds default to a group that Debian lacks."""
    group = grp.getgrgid(pwd.getpwnam("nobody").pw_gid).gr_name
    return f"user nobody {group};" if os.geteuid() == 0 else ""


def edited(site, changes):
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    return site


def proxy_for(ports, changes=None):
    """The shipped configuration in front of two ports, in the form that any nginx loads."""
    replicas = {f"taquin-{number}:8080 resolve ": f"127.0.0.1:{port} "
                for number, port in enumerate(ports, 1)}
    return Nginx(edited(SHIPPED_SITE, replicas | (changes or {})))


class Nginx(Client):
    """`site` is what goes in the http block; its "listen 8080" gets a free port."""

    def __init__(self, site):
        super().__init__(free_port())
        self.folder = tempfile.TemporaryDirectory()
        Path(self.folder.name).chmod(0o755)
        Path(self.folder.name, "nginx.conf").write_text(
            f"daemon off; pid pid; error_log errors; {worker_user()}\n"
            "worker_processes 1; worker_rlimit_nofile 8192;\n"
            "events { worker_connections 4096; }\n"
            "http { access_log off; keepalive_requests 100000000;\n"
            + "".join(f"{kind}_temp_path {kind};\n" for kind in TEMPORARY)
            + site.replace("listen 8080", f"listen 127.0.0.1:{self.port}") + "}\n")
        self.process = subprocess.Popen(
            [NGINX, "-p", self.folder.name, "-c", "nginx.conf", "-e", "errors"])
        wait_until(self.is_listening)

    def errors(self):
        return Path(self.folder.name, "errors").read_text()

    def is_listening(self):
        assert self.process.poll() is None, self.errors()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.folder.cleanup()
