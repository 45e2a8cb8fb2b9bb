"""The dearest requests, each on a fresh server, while another player edits. Memory is read from Linux's /proc."""

import io
import itertools
import json
import random
import re
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.armies import army
from tests.benchmarks.timing import UNLIMITED
from tests.clients import Browser, Editor
from tests.lists import kampfgruppe, warband
from tests.serving import Server

WAIT, MEMORY, REFUSAL = 1, 400, 1
BAND, DATE = json.dumps(kampfgruppe()), "2026-01-01T00:00:00Z"


def zipped(pieces):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file, file.open("muster.json", "w") as manifest:
        for piece in pieces:
            manifest.write(piece.encode())
    return content.getvalue()


def archive_of(count, document=BAND, revisions=1, lines=0):
    saved = [{"created": DATE, "document": document}] * revisions
    one = json.dumps({"created": DATE, "revisions": saved, "campaign": [{"kind": "coin"}] * lines})
    return zipped(['{"format":1,"lists":[', one, *[f",{one}"] * (count - 1), "]}"])


def upload(browser, path, content):
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": browser.cookies["csrftoken"].value}
    return browser.ask(path, head + content + b"\r\n--cut--\r\n", **headers).status


def patient(address, cookies=None):
    browser = Browser(address)
    browser.connection.timeout = 600
    browser.cookies.update(cookies or {})
    return browser


def filled(content):
    """With notes on every entry, up to the size of a list."""
    entries = content.get("members") or content["tiles"]
    room, dice = (1_030_000 - len(json.dumps(content))) // len(entries) - 15, random.Random(1)
    for entry in entries:
        entry["notes"] = dice.randbytes(min(room, 5000) // 2).hex()
    return content


def list_requests(address, content):
    """Yields a name, a request, and the statuses that it may get."""
    body, editor = json.dumps(content), Editor.of_new(address, content)
    browser, root = patient(address, editor.browser.cookies), f"/l/{editor.token}/"
    editor.browser = browser
    first = browser.stored(editor.token)["list"].get("members", [{"id": "t1"}])[0]["id"]
    for call in ("check", "fixes", "complete", "import", "lists"):
        yield f"API {call}", lambda call=call: browser.ask(f"/api/v1/{call}", body).status, (200, 201, 422)
    yield "1,000 steps", lambda: editor.send("batch" + f" move?entry={first}&by=1" * 1000).status, (200,)
    fields = {f"set:rename?{n}": str(n) for n in range(990)} | {"op": "nonsense", "base": 1}
    yield "990 stale fields", lambda: browser.submit(f"{root}edit/", fields).status, (409, 422)
    yield "a removal", lambda: editor.send(f"remove?entry={first}").status, (200, 409)
    for name, page, form in (
        ("restore", "history/1/", {}),
        ("freeze", "links/", {"freeze": ""}),
        ("copy", "copy/", {}),
        ("variant", "variant/", {}),
        ("play", "play/", {}),
    ):
        yield name, lambda page=page, form=form: browser.submit(root + page, form).status, (302, 400, 409, 422)
    for page in ("", "edit/", "history/", "complete/", "list.json", "list.csv"):
        yield f"page /{page}", lambda page=page: browser.ask(root + page).status, (200,)
    yield "my lists", lambda: browser.ask("/").status, (200,)


def archive_requests(address, content, downloads):
    browser = patient(address, Editor.of_new(address, kampfgruppe()).browser.cookies)
    yield "load", lambda: upload(browser, "/account/load/", content), (302,)

    def download(_number):
        return patient(address, browser.cookies).ask("/account/archive.zip").status

    def all_downloads():
        with ThreadPoolExecutor(downloads) as pool:
            return min(pool.map(download, range(downloads)))

    yield f"{downloads} downloads at once" if downloads > 1 else "download", all_downloads, (200,)
    yield "delete everything", lambda: browser.submit("/account/erase/", {"sure": "on"}).status, (302,)


def refused_requests(address):
    editor = Editor.of_new(address, kampfgruppe())
    browser = editor.browser
    yield (
        "999 × 200 recruits",
        lambda: editor.send("batch" + " recruit?profile=schuetze&count=200" * 999).status,
        (422,),
    )
    yield "100,000 steps", lambda: editor.send("batch" + " move" * 100_000).status, (422,)
    yield "a list past 1 MB", lambda: browser.ask("/api/v1/lists", " " * 2**20 + BAND).status, (413,)
    archives = {
        "a file past 20 MB": bytes(20 * 2**20 + 1),
        "1,200 × 5,000 lines": archive_of(1200, lines=5000),
        "5,001 lists": archive_of(5001),
        "100,001 revisions": archive_of(11, revisions=9091),
        "201 MB unpacked": zipped([" " * 2**20] * 201),
        "one endless value": zipped(['{"format":1,"belongings":[', *["{}," * 10**6] * 30]),
    }
    for name, content in archives.items():
        yield name, lambda content=content: upload(browser, "/account/load/", content), (400, 413)


def most_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def measure(title, requests, *arguments, most_seconds=float("inf")):
    print(f"{title:34}  takes   an edit waits   peak so far")
    with tempfile.TemporaryDirectory() as folder, Server(MUSTER_DATA_DIR=folder, **UNLIMITED) as server:
        address, names = server.wait(), itertools.count()
        for name, request, statuses in requests(address, *arguments):
            other, waits = Editor.of_new(address, kampfgruppe()), []
            with ThreadPoolExecutor(1) as pool:
                start, ended = time.perf_counter(), []
                running = pool.submit(request)
                running.add_done_callback(lambda _future, ended=ended: ended.append(time.perf_counter()))
                while not (ended and waits):
                    before = time.perf_counter()
                    other.edit(f"rename?value={next(names)}")
                    waits.append(time.perf_counter() - before)
                    time.sleep(0.1)
            assert running.result() in statuses, (name, running.result())
            taken, memory = ended[0] - start, most_megabytes(server.process.pid)
            verdict = "met" if max(waits) < WAIT and memory < MEMORY and taken < most_seconds else "MISSED"
            print(f"  {name:30}{taken:7.2f} s {max(waits):11.2f} s {memory:11.0f} MB  {verdict}", flush=True)


def measure_bounds(largest):
    print(
        f"Targets: another's edit waits under {WAIT} s, the server stays under {MEMORY} MB, a refusal takes {REFUSAL} s"
    )
    measure("Past a limit", refused_requests, most_seconds=REFUSAL)
    ledger = {"stage": "campaign", "budget": None, "standing": {}, "campaign": [{"kind": "coin"}] * 4990}
    measure("1 MB: 200 laden men in a campaign", list_requests, filled(largest["200 laden members"] | ledger))
    measure("1 MB: 200 heaped tiles", list_requests, filled(largest["200 heaped tiles"]))
    tiles = [{"id": f"own-{n}", "name": "x" * 100, "faction": "ussr"} for n in range(200)]
    packs = [{"id": f"p{n}", "name": "P", "tiles": tiles} for n in range(8)]
    with_packs = json.dumps(army("ussr", packs=packs), separators=(",", ":"))
    long_band = json.dumps(warband("germany", *[{"profile": "schuetze", "notes": "x" * 5000}] * 200))
    archives = {
        "40 × 5,000 ledger lines": archive_of(40, lines=5000),
        "5,000 lists of 20 revisions": archive_of(5000, revisions=20),
        "430 revisions with 250 KB of packs": archive_of(1, with_packs, revisions=430),
        "190 revisions of 1 MB": archive_of(1, long_band, revisions=190),
    }
    for title, content in archives.items():
        # Archives are written one at a time, so one crowd is enough to show that the others wait.
        measure(title, archive_requests, content, 6 if "1 MB" in title else 1)
