"""Times a scene's requests. A scene is a generator, which yields each request and is sent its reply."""

import contextlib
import itertools
import json
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from tests.benchmarks.footprint import megabytes
from tests.clients import Browser, Editor
from tests.lists import kampfgruppe
from tests.serving import Server

WAIT, MEMORY, REFUSAL = 1, 400, 1
# Setting a scene takes more than one visitor may do. It is all still counted.
LIMITS = ",".join(f"{name}=9999999999" for name in ("lists", "bytes", "imports", "advice", "pdfs", "work"))
# A PDF worker is kept ready, as it is by default.
SETTINGS = {"MUSTER_RATE_LIMITS": LIMITS, "MUSTER_PDF_WARM_UP": "1"}
MEASURED = set()


class Request(NamedTuple):
    name: str
    path: str
    send: Callable
    statuses: tuple = (200,)
    past_a_limit: bool = False

    def refused(self, *statuses):
        return self._replace(statuses=statuses, past_a_limit=True)

    def named(self, name):
        return self._replace(name=name)


def route_of(path):
    return resolve(urlsplit(path).path).route


def unmeasured_routes(patterns=None, above=""):
    found = []
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = f"{above}{one.pattern}"
        found += unmeasured_routes(one.url_patterns, route) if isinstance(one, URLResolver) else {route} - MEASURED
    return found


class Player(Browser):
    """`gets`, `posts`, `uploads` and `calls` send nothing: each gives a request for a scene to yield."""

    def __init__(self, address):
        super().__init__(address)
        self.connection.timeout = 900
        self.fetch("/")

    def ask(self, *request, **headers):
        # The server closes a connection that has been idle while a scene was set.
        self.connection.close()
        return super().ask(*request, **headers)

    def save(self, content):
        return json.loads(done(self.calls("POST", "lists", content)).content)

    def owns(self, content):
        """Its page is not opened: that is for a scene to time."""
        self.ask(urlsplit((saved := self.save(content))["edit_url"]).path)
        return saved["id"]

    def gets(self, path, *statuses):
        return Request(f"GET {route_of(path)}", path, lambda: self.ask(path), statuses or (200,))

    def posts(self, path, form=(), *statuses):
        return Request(f"POST {route_of(path)}", path, lambda: self.submit(path, dict(form)), statuses or (302,))

    def uploads(self, path, content, *statuses):
        head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": self.cookies["csrftoken"].value}
        body = head + content + b"\r\n--cut--\r\n"
        return Request(f"upload {route_of(path)}", path, lambda: self.ask(path, body, **headers), statuses or (302,))

    def calls(self, method, path, content, *statuses, token="", **headers):
        body, path = json.dumps(content, separators=(",", ":")), f"/api/v1/{path}"
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        name = f"{method} {route_of(path)}"
        return Request(name, path, lambda: self.ask(path, body, method, **headers), statuses or (200, 201))


def done(request):
    """For setting a scene: it is not timed."""
    reply = request.send()
    assert reply.status in request.statuses, (request.name, reply.status, reply.text[-1500:])
    return reply


def went_to(reply):
    return reply.headers["Location"]


def found_in(reply, pattern):
    return re.search(pattern, reply.text)[1]


def most_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


class Figures(NamedTuple):
    seconds: float
    wait: float
    memory: float

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.wait:6.2f} s {self.memory:5.0f} MB"


def timed(request, pid, edit):
    """Memory is the server's own peak or, if more, the most seen with its workers and file readers."""
    waits, memory, peak = [], [], most_megabytes(pid)

    def send():
        start = time.perf_counter()
        return done(request), time.perf_counter() - start

    def watch():
        while not (running.done() and memory):
            # A thread or a process may end while it is being read.
            with contextlib.suppress(OSError, TypeError):
                memory.append(megabytes(pid))
            time.sleep(0.03)

    with ThreadPoolExecutor(2) as pool:
        running = pool.submit(send)
        pool.submit(watch)
        while not (running.done() and waits):
            before = time.perf_counter()
            edit()
            waits.append(time.perf_counter() - before)
            time.sleep(0.1)
    reply, seconds = running.result()
    risen = most_megabytes(pid)
    return reply, Figures(seconds, max(waits), max(*memory, risen if risen > peak else 0))


def measure(title, scene, *, in_full):
    """Prints the most that any request took, that an edit waited, and that was in memory; and each miss."""
    with tempfile.TemporaryDirectory() as folder, Server(MUSTER_DATA_DIR=folder, **SETTINGS) as server:
        address, names, found, refusals, reply, met = server.wait(), itertools.count(), [], [], None, True
        requests = scene(address)
        with contextlib.suppress(StopIteration):
            while request := requests.send(reply):
                other = Editor.of_new(address, kampfgruppe())
                reply, figures = timed(request, server.process.pid, lambda: other.edit(f"rename?value={next(names)}"))  # noqa: B023
                MEASURED.add(route_of(request.path))
                found.append(figures)
                refusals += [figures.seconds] if request.past_a_limit else []
                slow = request.past_a_limit and figures.seconds >= REFUSAL
                missed = slow or figures.wait >= WAIT or figures.memory >= MEMORY
                met &= not missed
                if missed or in_full:
                    print(f"      {request.name[:58]:58}{reply.status}{figures}{'  MISSED' * missed}", flush=True)
    refused = f", refusals in {max(refusals):.2f} s" if refusals else ""
    most = Figures(*map(max, zip(*found, strict=True)))
    print(f"  {title:50}{len(found):3} requests{most}  {'met' if met else 'MISSED'}{refused}", flush=True)
