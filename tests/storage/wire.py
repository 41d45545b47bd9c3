"""A relay on loopback between a client and the tests' server. It counts round trips, and can be cut."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Wire(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = urlsplit(url).port
        self.url = url.replace(f":{self.target}/", f":{self.server_address[1]}/") + "?sslmode=disable"
        self.round_trips = 0
        """How often a server has spoken after its client, leaving out a claim's heartbeats."""
        self.is_down = False
        self._cut = None
        self._lines = set()

    def cut_at_commit(self, *, delivered, stay_down=False):
        """Cut the line just before the server gets a write's COMMIT, or just before its answer arrives."""
        self._cut = delivered, stay_down

    def cut(self):
        self.is_down = True
        for line in list(self._lines):
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        wire, client = self.server, self.request
        if wire.is_down:
            return
        wire._lines.add(client)
        with socket.create_connection(("127.0.0.1", wire.target)) as server, suppress(OSError):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay(wire, client, server)

    def _relay(self, wire, client, server):
        is_pooled = was_asked = has_written = False
        # Once prepared, a statement goes by its name.
        commits = [b"COMMIT\0"]
        while True:
            sender = select.select([client, server], [], [])[0][0]
            # Lines are shut one by one, and none may carry anything once the first is.
            if not (data := sender.recv(1 << 16)) or wire.is_down:
                return None
            if sender is client:
                was_asked = True
                is_pooled |= b"BEGIN ISOLATION" in data
                commits += re.findall(rb"(\w+\0)COMMIT\0", data)
                if wire._cut and has_written and not wire._cut[0] and any(each in data for each in commits):
                    return self._cut(wire)
                server.sendall(data)
                continue
            wire.round_trips += is_pooled and was_asked
            was_asked = False
            if wire._cut and has_written and b"COMMIT\0" in data:
                return self._cut(wire)
            has_written = (has_written or b"INSERT 0 " in data) and b"COMMIT\0" not in data
            client.sendall(data)

    def _cut(self, wire):
        (_, stay_down), wire._cut = wire._cut, None
        if stay_down:
            wire.cut()


@contextmanager
def open_wire(url):
    with Wire(url) as wire:
        threading.Thread(target=wire.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield wire
        finally:
            wire.cut()
            wire.shutdown()
