"""Headless Firefox, through its own Marionette protocol. Debian has no driver program for it."""

import json
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.server import PATIENCE_S, free_port, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Firefox:
    def __init__(self):
        self.port = free_port()
        self.profile = tempfile.TemporaryDirectory()
        # Every request that is not for loopback goes to a proxy that is not there.
        preferences = {"marionette.port": self.port, "network.proxy.type": 1,
                       "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": free_port(),
                       "network.proxy.socks_remote_dns": True, "network.dns.disabled": True,
                       "network.proxy.failover_direct": False}
        Path(self.profile.name, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--profile", self.profile.name],
            env={"HOME": self.profile.name, "PATH": "/usr/bin:/bin"}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        self.stream = wait_until(self.connect).makefile("rwb")
        self.receive()
        self.call("NewSession")

    def connect(self):
        try:
            return socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        except ConnectionRefusedError:
            return None

    def receive(self):
        """A message is its length, a colon, and JSON."""
        digits = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(digits)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, "WebDriver:" + command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result.get("value")

    def script(self, source):
        return self.call("ExecuteScript", script=source, args=[])

    def click(self, selector):
        element = self.call("FindElement", using="css selector", value=selector)
        self.call("ElementClick", id=element[ELEMENT])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()
