"""Replicas that behave as a test tells them to, and a name server; all on loopback."""

import contextlib
import socket
import socketserver
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP, HANG = "drop", "hang"


@contextlib.contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Replica(ThreadingHTTPServer):
    """Answers with `status` and the request's own body, and keeps the headers in `seen`. The status
    DROP closes the connection without a reply, and HANG waits until the proxy closes it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.server.seen.append(self.headers)
            if self.server.status == HANG:
                self.rfile.read(1)
            if self.server.status in (DROP, HANG):
                return
            self.send_response(self.server.status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    def __init__(self, host="127.0.0.1", port=0):
        super().__init__((host, port), self.Handler)
        self.port, self.status, self.seen = self.server_address[1], 200, []


@contextlib.contextmanager
def silent_port():
    """Neither accepts nor refuses, like a stopped container's address: its backlog is full."""
    with socket.create_server(("127.0.0.1", 0), backlog=0) as listener:
        with socket.create_connection(listener.getsockname()):
            yield listener.getsockname()[1]


class NameServer(socketserver.UDPServer):
    """Answers from `addresses`, which maps names of one label to IPv4 addresses."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            query, channel = self.request
            question = query[12:]
            address = self.server.addresses.get(question[1:1 + question[0]].decode())
            if address:
                # As with Docker, the record asks to be kept for ten minutes.
                record = struct.pack("!HHHIH", 0xC00C, 1, 1, 600, 4) + socket.inet_aton(address)
                reply = struct.pack("!5H", 0x8180, 1, 1, 0, 0) + question + record
            else:
                reply = struct.pack("!5H", 0x8183, 1, 0, 0, 0) + question
            channel.sendto(query[:2] + reply, self.client_address)

    def __init__(self, addresses):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.port, self.addresses = self.server_address[1], addresses
