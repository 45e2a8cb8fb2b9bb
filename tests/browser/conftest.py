import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.tab import Tab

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

    The service worker fetches every asset and rule page as it starts, so a test that needs it must allow it.
    """
    tabs = []

    def opened(width=1280, locale="en", service_workers="block", **options):
        viewport = {"width": width, "height": 800}
        context = chromium.new_context(
            base_url=site, viewport=viewport, locale=locale, service_workers=service_workers, **options
        )
        tabs.append(Tab(context.new_page(), request.node.name))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
