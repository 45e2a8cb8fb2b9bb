"""How long a tap or a page takes to show in Chromium, on a slow phone with a slow link."""

import collections
import contextlib
import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import UNLIMITED, against
from tests.browser.conftest import chromium_path
from tests.browser.relay import relaying
from tests.browser.tab import Tab
from tests.lists import fifteen
from tests.serving import serving

ROUND_TRIP_MS, CPU_SLOWDOWN = 150, 4
READING_MS, ROUNDS = 3000, 5
NOTE_THE_TAP = """() => addEventListener("pointerup", ({ timeStamp }) => {
  sessionStorage.tapped = performance.timeOrigin + timeStamp;
}, { capture: true })"""
NOTE_THE_FIRST_FRAME = """window.shown = new Promise((resolve) => addEventListener("DOMContentLoaded", () => {
  requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
}))"""
# From the finger lifting to just after the first frame in which the selector matches.
STOPWATCH = """(selector) => {
  window.taken = new Promise((resolve) => {
    addEventListener("pointerup", ({ timeStamp }) => {
      const watch = () => requestAnimationFrame(() => {
        if (!document.querySelector(selector)) return watch();
        const painted = new MessageChannel();
        painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
        painted.port2.postMessage(0);
      });
      watch();
    }, { once: true, capture: true });
  });
}"""


def milliseconds_until(tab, control, outcome):
    page = tab.page
    page.locator(control).scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    box = page.locator(control).bounding_box()
    page.evaluate(STOPWATCH, outcome)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    taken = page.evaluate("window.taken")
    tab.settle()
    return taken


def milliseconds_to_move(tab, control, landmark):
    """From the finger lifting to the next page's first frame with its scripts running."""
    page = tab.page
    # The service worker fetches pages ahead while a player reads.
    page.wait_for_timeout(READING_MS)
    page.evaluate(NOTE_THE_TAP)
    page.tap(control)
    page.wait_for_selector(landmark, state="attached")
    return page.evaluate("window.shown") - page.evaluate("Number(sessionStorage.tapped)")


@contextlib.contextmanager
def slow_phone(site):
    """The relay slows the service worker's requests too, which Chromium's own throttling does not."""
    with sync_playwright() as playwright, relaying(site) as link:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        screen = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
        context = browser.new_context(base_url=link.address, **screen)
        context.add_init_script(NOTE_THE_FIRST_FRAME)
        tab = Tab(context.new_page())
        context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        link.delay = ROUND_TRIP_MS / 1000
        yield tab, link


def measure_taps(tab):
    opening, verdict, undo = [], [], []
    for number in range(1, 16):
        opening.append(milliseconds_until(tab, f"#entry-m{number}-toggle", ".of-a-man"))
        offered = "#group-extras [data-verdict] >> nth=0"
        verdict.append(milliseconds_until(tab, offered, "#status.pending .seal:not(.unchecked)"))
        undo.append(milliseconds_until(tab, "#undo", "#status.pending .seal:not(.unchecked)"))
        tab.click("#close-panel")
    against("a man opens", statistics.median(opening), 100, "ms")
    against("a purchase and its verdict", statistics.median(verdict), 40, "ms")
    against("an undo and its verdict", statistics.median(undo), 100, "ms")


def measure_moves(tab):
    page, times = tab.page, collections.defaultdict(list)
    for _ in range(ROUNDS):
        page.goto("/")
        times["home to editor"].append(milliseconds_to_move(tab, ".list-row h3 a", "#editor"))
        page.reload()
        times["a repeat load of the editor"].append(
            page.evaluate("window.shown.then((at) => at - performance.timeOrigin)")
        )
        times["editor to its games"].append(milliseconds_to_move(tab, "#tab-play", "#new-game"))
        times["starting a game"].append(milliseconds_to_move(tab, "#start", "#board"))
        times["game to odds"].append(milliseconds_to_move(tab, "#man-1 > .rolls", "#who"))
        times["odds to game"].append(milliseconds_to_move(tab, "#back", "#board"))
    for name, taken in times.items():
        against(name, statistics.median(taken), 400 if "repeat" in name else 200, "ms")


def measure_feel():
    print(f"A phone, with a {ROUND_TRIP_MS} ms round trip and the CPU slowed {CPU_SLOWDOWN}×")
    with serving(**UNLIMITED) as site, slow_phone(site) as (tab, link):
        tab.page.goto("/")
        tab.page.wait_for_timeout(2 * READING_MS)
        against("a first visit, on the wire", link.bytes_sent / 1000, 200, "KB")
        tab.edit(fifteen()).page.wait_for_timeout(4 * READING_MS)
        measure_taps(tab)
        measure_moves(tab)
