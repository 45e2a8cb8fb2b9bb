"""Starting time, memory, bytes sent, and edits under a flood of prints. Memory is read from Linux's /proc."""

import contextlib
import itertools
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.armies import official
from tests.benchmarks.timing import UNLIMITED, against, medians
from tests.browser.conftest import chromium_path
from tests.browser.tab import Tab
from tests.clients import Browser, Editor
from tests.lists import fifteen
from tests.serving import Server


def megabytes(pid):
    """Resident, with its workers."""
    own = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    # Until it has started its own program, a child shows its parent's memory, which it only shares.
    command = Path(f"/proc/{pid}/cmdline").read_bytes()
    return own + sum(megabytes(child) for child in children if Path(f"/proc/{child}/cmdline").read_bytes() != command)


def seconds_to_start(folder):
    start = time.perf_counter()
    # With bytecode, as any installation has.
    with Server(MUSTER_DATA_DIR=folder, PYTHONDONTWRITEBYTECODE="") as server:
        Browser(server.wait()).fetch("/")
        return time.perf_counter() - start


def first_load(address, content):
    """All that Chromium downloads to show the editor on a laptop, with an empty cache: pictures and fonts too."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        tab = Tab(browser.new_context(base_url=address, service_workers="block").new_page()).edit(content)
        tab.page.wait_for_load_state("networkidle")
        return tab.page.evaluate("performance.getEntries().reduce((sum, one) => sum + (one.encodedBodySize ?? 0), 0)")


def print_lists(address, tokens):
    browser = Browser(address)
    for token in tokens:
        while browser.ask(f"/l/{token}/roster.pdf").status == 503:
            time.sleep(1)


def measure_footprint(edits):
    print("Footprint")
    with tempfile.TemporaryDirectory() as folder:
        against("start", statistics.median([seconds_to_start(folder) for _ in range(6)][1:]), 2, "s")
        with Server(MUSTER_DATA_DIR=folder, **UNLIMITED) as server:
            address = server.wait()
            for name, (content, operations) in edits.items():
                editor = Editor.of_new(address, content)
                against(f"first load, {name}", first_load(address, content) / 1000, 200, "KB")
                sizes = [editor.edit(op, opened).size for opened, op in itertools.islice(operations, 60)]
                against(f"largest reply, {name}", max(sizes) / 1000, 15, "KB")
            against("idle", megabytes(server.process.pid), 120, "MB")

            def edit():
                editor.edit(*reversed(next(operations)))

            calm = medians({"edit": edit}, 100)["edit"]
            wanted = iter([editor.browser.save(content)["id"] for content in (fifteen(), official(650)) * 100])
            with ThreadPoolExecutor(20) as pool:
                printers = [pool.submit(print_lists, address, wanted) for _ in range(20)]
                time.sleep(3)
                flooded = medians({"edit": edit}, 100)["edit"]
                sizes = []
                while wait(printers, timeout=1).not_done:
                    # A worker may be recycled while it is read.
                    with contextlib.suppress(OSError, TypeError):
                        sizes.append(megabytes(server.process.pid))
                for printer in printers:
                    printer.result()
            against("most during 200 PDFs", max(sizes), 300, "MB")
            print(f"  an edit takes {calm:.0f} ms, and {flooded:.0f} ms while 20 visitors ask for fresh PDFs")
