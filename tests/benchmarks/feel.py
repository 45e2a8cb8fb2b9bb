"""How long a tap takes to show in Chromium, on a slow phone with a slow link."""

import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import UNLIMITED, against
from tests.browser.conftest import chromium_path
from tests.browser.tab import Tab
from tests.lists import fifteen
from tests.serving import serving

ROUND_TRIP_MS, CPU_SLOWDOWN = 150, 4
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


def slow_phone(browser, site):
    context = browser.new_context(base_url=site, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    tab = Tab(context.new_page()).edit(fifteen())
    devtools = context.new_cdp_session(tab.page)
    devtools.send("Network.enable")
    link = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", link)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    return tab


def measure_feel():
    print(f"A tap, with a {ROUND_TRIP_MS} ms round trip and the CPU slowed {CPU_SLOWDOWN}×")
    opening, purchase, verdict = [], [], []
    with serving(**UNLIMITED) as site, sync_playwright() as playwright:
        tab = slow_phone(playwright.chromium.launch(executable_path=chromium_path()), site)
        for number in range(1, 16):
            opening.append(milliseconds_until(tab, f"#entry-m{number}-toggle", ".of-a-man"))
            bought = "#group-extras button"
            purchase.append(milliseconds_until(tab, f"{bought} >> nth=0", "#status.pending"))
            revision = int(tab.page.get_attribute("#workbench", "data-revision"))
            verdict.append(milliseconds_until(tab, f"{bought} >> nth=0", f"[data-revision='{revision + 1}']"))
            tab.click("#close-panel")
    against("a man opens", statistics.median(opening), 100, "ms")
    against("a purchase shows", statistics.median(purchase), 100, "ms")
    print(f"  {'its verdict follows':32}{statistics.median(verdict):7.2f} ms")
