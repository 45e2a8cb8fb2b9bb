"""Forty players behind one address print at once, while another edits."""

import contextlib
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.footprint import megabytes
from tests.benchmarks.timing import against
from tests.clients import Browser, Editor
from tests.lists import fifteen
from tests.serving import Server

PLAYERS = 40


def download(address, path):
    start, browser = time.perf_counter(), Browser(address)
    browser.connection.timeout = 200
    return browser.ask(path).status, time.perf_counter() - start


def crowd(server, editor, name, paths):
    waits, memory = [], []
    with ThreadPoolExecutor(len(paths)) as players:
        asked = [players.submit(download, server.address, path) for path in paths]
        while not all(one.done() for one in asked):
            start = time.perf_counter()
            editor.edit("undo" if len(waits) % 2 else "recruit?profile=schuetze")
            waits.append(time.perf_counter() - start)
            # A thread or a process may end while it is being read.
            with contextlib.suppress(OSError, TypeError):
                memory.append(megabytes(server.process.pid))
            time.sleep(0.2)
    statuses, seconds = zip(*(one.result() for one in asked), strict=True)
    print(f"  {name}: {statuses.count(200)} of {len(paths)} PDFs, the last after {max(seconds):.1f} s")
    against("slowest edit meanwhile", max(waits), 1, "s")
    print(f"  most memory, with the workers: {max(memory):.0f} MB")


def measure_club_printing():
    print("A club prints")
    with tempfile.TemporaryDirectory() as data, Server(MUSTER_DATA_DIR=data) as server:
        editor = Editor.of_new(server.wait(), fifteen())

        def pdf_of(content):
            return f"/l/{editor.browser.save(content)['id']}/roster.pdf"

        crowd(server, editor, "forty players", [pdf_of(fifteen()) for _ in range(PLAYERS)])
