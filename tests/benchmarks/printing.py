"""The wait for a PDF that a player sees, and what tagging adds to the making of one."""

import gc
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from builder.pdf.printing import PrintOptions, roster
from builder.pdf.worker import Renderer
from tests.armies import official
from tests.benchmarks.footprint import megabytes
from tests.benchmarks.timing import UNLIMITED, against
from tests.clients import Browser, Editor
from tests.lists import fifteen, loaded, sheet
from tests.serving import Server, serving

STARTS, ROUNDS = 3, 11
EDITING_SECONDS, BOX_SECONDS = 5, 1


def milliseconds(task, *arguments):
    start = time.perf_counter()
    task(*arguments)
    return (time.perf_counter() - start) * 1000


def first_pdf(data, warm_up):
    """With an editor open, and without the Print box. Also gives the memory held by then."""
    with Server(MUSTER_DATA_DIR=data, MUSTER_PDF_WARM_UP=warm_up) as server:
        editor = Editor.of_new(server.wait(), fifteen())
        time.sleep(EDITING_SECONDS)
        held = megabytes(server.process.pid)
        return milliseconds(editor.browser.fetch, f"/l/{editor.token}/roster.pdf"), held


def measure_first_pdf():
    with tempfile.TemporaryDirectory() as data:
        # The very first start also migrates, and holds more memory than any later one.
        with Server(MUSTER_DATA_DIR=data) as server:
            server.wait()
        for name, warm_up in {"first PDF, no worker ready": "0", "first PDF, an editor open": "1"}.items():
            wait, held = map(statistics.median, zip(*(first_pdf(data, warm_up) for _ in range(STARTS)), strict=True))
            print(f"  {name:32}{wait:7.0f} ms  ({held:.0f} MB held beforehand)")


def measure_download(address, name, content, layout):
    """A request after a pause is slower than one of a series, so the yardstick waits as long as Download does."""
    reader, box, bare, download = Browser(address), Browser(address), [], []
    with ThreadPoolExecutor(1) as script:
        for _ in range(ROUNDS):
            path = f"/l/{reader.save(content)['id']}"
            time.sleep(BOX_SECONDS)
            bare.append(milliseconds(reader.fetch, "/robots.txt"))
            preparing = script.submit(box.fetch, f"{path}/print/prepare/?layout={layout}", " ")
            time.sleep(BOX_SECONDS)
            download.append(milliseconds(reader.fetch, f"{path}/roster.pdf?layout={layout}"))
            preparing.result()
    against(f"Download after 1 s, {name}", statistics.median(download) / statistics.median(bare), 5, "×")


def measure_tagging(renderer, name, content):
    html = roster(loaded(content)[0], sheet(content)).html(PrintOptions(), link="http://localhost/l/0123456789/")
    taken = {True: [], False: []}
    for _ in range(ROUNDS):
        for tagged, times in taken.items():
            # As in a worker, which collects only between jobs.
            gc.collect()
            gc.disable()
            start = time.process_time()
            renderer.print(html, "", tagged=tagged)
            times.append(time.process_time() - start)
            gc.enable()
    # The quickest of each, since a busy machine adds more than tagging does.
    against(f"tagging, {name}", 100 * (min(taken[True]) / min(taken[False]) - 1), 15, "%")


def measure_printing():
    print("Waiting for a PDF")
    measure_first_pdf()
    lists = {"warband": fifteen(), "army": official(650)}
    with serving(**UNLIMITED) as address:
        for name, content in lists.items():
            measure_download(address, name, content, "roster")
        measure_download(address, "cards", fifteen(), "cards")
    renderer = Renderer(settings.STATICFILES_DIRS[0])
    for name, content in lists.items():
        measure_tagging(renderer, name, content)
