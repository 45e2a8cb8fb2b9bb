import contextlib
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.relay import relaying
from tests.browser.tab import Tab
from tests.seeds import SEED

# The headless shell first: it draws no browser around the page, and so is quicker.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
MAC_BROWSERS = [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ("Chromium", "Google Chrome")]


def chromium_path():
    named = [os.environ.get("MUSTER_CHROMIUM"), *map(shutil.which, BROWSERS)]
    found = [path for path in [*named, *MAC_BROWSERS] if path and Path(path).exists()]
    assert found, "Chromium is missing: run `make test`, or set MUSTER_CHROMIUM."
    return found[0]


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@pytest.fixture
def open_tab(chromium, site, request):
    """Each call is a clean browser. No page may raise an error or break the content security policy.

    The service worker fetches every asset and a list's pages, so a test that needs it must allow it.
    """
    tabs = []

    def opened(width=1280, locale="en", service_workers="block", base_url=site, **options):
        viewport = {"width": width, "height": 800}
        context = chromium.new_context(
            base_url=base_url, viewport=viewport, locale=locale, service_workers=service_workers, **options
        )
        tabs.append(Tab(context.new_page(), request.node.name))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def open_phone(open_tab, site):
    """Each call is a clean browser behind a relay of its own, which is its `link`."""
    with contextlib.ExitStack() as relays:
        opened = []

        def behind_a_relay(**options):
            link = relays.enter_context(relaying(site, f"{SEED}{len(opened)}"))
            opened.append(open_tab(390, base_url=link.address, **options))
            opened[-1].link = link
            return opened[-1]

        yield behind_a_relay
