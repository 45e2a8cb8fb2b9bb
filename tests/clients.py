"""Players of a real server, over plain sockets."""

import gzip
import http.client
import json
import re
import secrets
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    content: bytes
    # As sent, before unpacking.
    size: int

    @property
    def text(self):
        return self.content.decode()


class Browser:
    """One kept-alive connection, with cookies and compression."""

    def __init__(self, address, **options):
        kind = http.client.HTTPSConnection if address.startswith("https") else http.client.HTTPConnection
        self.connection, self.cookies = kind(urlsplit(address).netloc, timeout=60, **options), SimpleCookie()
        self.address = address

    def ask(self, path, body=None, method=None, **headers):
        cookies = self.cookies.output(attrs=[], header="", sep=";")
        headers = {"Accept-Encoding": "gzip", "Cookie": cookies, "Origin": self.address, **headers}
        self.connection.request(
            method or ("POST" if body else "GET"), path, body.encode() if isinstance(body, str) else body, headers
        )
        response = self.connection.getresponse()
        sent = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        content = gzip.decompress(sent) if response.getheader("Content-Encoding") == "gzip" else sent
        return Reply(response.status, response.headers, content, len(sent))

    def fetch(self, path, body=None, may_refuse=False, **headers):
        reply = self.ask(path, body, **headers)
        assert reply.status < 400 or (may_refuse and reply.status == 422), (path, reply.status)
        return reply.content

    def submit(self, path, form, **headers):
        # A game's page brings no token, and the outbox sends none.
        token = {"csrfmiddlewaretoken": self.cookies["csrftoken"].value if "csrftoken" in self.cookies else ""}
        return self.ask(path, urlencode(form | token), **FORM, **headers)

    def upload(self, path, content):
        self.fetch("/")
        head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": self.cookies["csrftoken"].value}
        return self.ask(path, head + content + b"\r\n--cut--\r\n", **headers)

    def save(self, content):
        return json.loads(self.fetch("/api/v1/lists", json.dumps(content)))

    def stored(self, token):
        return json.loads(self.fetch(f"/api/v1/lists/{token}"))


class Editor:
    """Does as the editor's script does, on a list that is saved."""

    def __init__(self, browser, saved):
        self.browser, self.token, self.parts = browser, saved["id"], {}
        self.path = f"/l/{self.token}/edit/"
        browser.fetch(urlsplit(saved["edit_url"]).path)
        browser.fetch(self.path)
        self.read(browser.fetch(self.path, **{"X-Script": "1"}))

    @classmethod
    def of_new(cls, address, content):
        browser = Browser(address)
        return cls(browser, browser.save(content))

    def read(self, html):
        self.parts |= dict(re.findall(rb'id="([\w-]+)" data-part="(\w+)"', html))
        self.base = int(re.search(rb'data-revision="(\d+)"', html)[1])

    def send(self, op, opened="", key=None):
        form = {"op": op, "open": opened, "base": self.base, "key": key or secrets.token_hex(8)}
        headers = {"X-Script": "true", "X-Parts": b" ".join(self.parts.values()).decode()}
        if op.startswith(("set-gear", "set-slot")) and opened:
            headers["X-One-Panel"] = "1"
        reply = self.browser.submit(self.path, form, **headers)
        if reply.status in (200, 409):
            self.read(reply.content)
        return reply

    def edit(self, op, opened=""):
        before, reply = self.base, self.send(op, opened)
        assert (reply.status, self.base) == (200, before + 1), f"{op} changed nothing"
        return reply
