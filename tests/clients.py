"""Players of a real server, over plain sockets."""

import gzip
import http.client
import json
import re
import secrets
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Browser:
    """One kept-alive connection, with cookies and compression."""

    def __init__(self, address):
        self.connection, self.cookies = http.client.HTTPConnection(urlsplit(address).netloc), SimpleCookie()

    def fetch(self, path, body=None, may_refuse=False, **headers):
        headers |= {"Accept-Encoding": "gzip", "Cookie": self.cookies.output(attrs=[], header="", sep=";")}
        self.connection.request("POST" if body else "GET", path, body and body.encode(), headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status < 400 or (may_refuse and response.status == 422), (path, response.status)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return gzip.decompress(content) if response.getheader("Content-Encoding") == "gzip" else content


class Editor:
    """Does as the editor's script does, with an entry open."""

    def __init__(self, address, content, edits):
        self.browser, self.edits = Browser(address), edits
        self.token = (saved := json.loads(self.browser.fetch("/api/v1/lists", json.dumps(content))))["id"]
        self.browser.fetch(urlsplit(saved["edit_url"]).path)
        self.parts = {}
        self.read(self.browser.fetch(f"/l/{self.token}/edit/"))

    def read(self, html):
        self.parts |= dict(re.findall(rb'id="([\w-]+)" data-part="(\w+)"', html))
        self.base = int(re.search(rb'data-revision="(\d+)"', html)[1])

    def edit(self):
        opened, op = next(self.edits)
        before = self.base
        form = {"op": op, "open": opened, "base": self.base, "key": secrets.token_hex(8)}
        headers = {
            **FORM,
            "HX-Request": "true",
            "X-CSRFToken": self.browser.cookies["csrftoken"].value,
            "X-Parts": b" ".join(self.parts.values()).decode(),
        }
        self.read(self.browser.fetch(f"/l/{self.token}/edit/", urlencode(form), **headers))
        assert self.base == before + 1, f"{op} changed nothing"
