"""A relay on loopback that stands for a hall's Wi-Fi. Playwright's own routing would turn the browser's cache off."""

import contextlib
import http.client
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

# What a bad link does to a tap. `late` drops the connection and delivers the request all the same, after its retry.
MISHAPS = ("delay", "lose the request", "lose the answer", "late", None, None)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_line):
        pass

    def relay(self):
        link = self.server.link
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = self.command, self.path, body, dict(self.headers)
        is_tap = self.command == "POST" and "X-Script" in self.headers
        mishap = link.dice.choice(MISHAPS) if is_tap and link.is_bad else None
        if is_tap:
            link.flowing.wait()
        if mishap == "late":
            link.held.append(request)
        if link.is_cut or mishap in ("lose the request", "late"):
            self.close_connection = True
            return
        time.sleep(link.delay + (0.3 if mishap == "delay" else 0))
        response, content = link.forward(*request)
        if mishap == "lose the answer":
            self.close_connection = True
            return
        link.bytes_sent += len(content) + len(str(response.headers))
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in ("transfer-encoding", "content-length", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_HEAD = relay


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A browser that closes a tab breaks its connections, which is no fault."""


class Link:
    """Set `is_cut`, `is_bad` or `delay` at any time. While `flowing` is clear, taps stall."""

    def __init__(self, site, seed):
        self.site, self.dice = urlsplit(site).netloc, random.Random(seed)
        self.is_cut, self.is_bad, self.delay, self.held, self.bytes_sent = False, False, 0, [], 0
        self.flowing = threading.Event()
        self.flowing.set()

    def forward(self, method, path, body, headers):
        with contextlib.closing(http.client.HTTPConnection(self.site, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()

    def mend(self):
        self.is_cut = self.is_bad = False
        self.flowing.set()

    def deliver_late_requests(self):
        while self.held:
            self.forward(*self.held.pop(0))


@contextlib.contextmanager
def relaying(site, seed=0):
    with Server(("127.0.0.1", 0), Handler) as server:
        server.link = link = Link(site, seed)
        link.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield link
        finally:
            link.mend()
            server.shutdown()
