import json
import random

from axe_playwright_python.base import AXE_SCRIPT

from tests.player import pdf_pages
from tests.seeds import SEED

# Only the violations come back: the whole report is slow to carry over.
RUN_AXE = """contrast => axe
    .run({resultTypes: ["violations"], rules: {"color-contrast": {enabled: contrast}}})
    .then(report => report.violations)"""
# Measuring contrast takes twice as long as all the other rules together, and pages share their colours.
SHARE_MEASURED_FOR_CONTRAST = 0.25
# An iPhone zooms in on a field whose text is smaller than this.
FIELDS_UNDER_16_PX = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter(field => !["hidden", "checkbox", "radio", "file"].includes(field.type))
    .filter(field => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map(field => field.name || field.id)"""


class Tab:
    def __init__(self, page, name=""):
        self.page, self.faults = page, []
        self.dice = random.Random(f"{SEED}{name}")
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def own(self, content):
        """Saves a list and follows its edit link, without opening a page."""
        self.saved = self.page.request.post("/api/v1/lists", data=json.dumps(content)).json()
        self.page.request.get(self.saved["edit_url"], max_redirects=0)
        return self

    def edit(self, content):
        """Saves a list and opens its editor."""
        self.saved = self.page.request.post("/api/v1/lists", data=json.dumps(content)).json()
        self.page.goto(self.saved["edit_url"])
        return self

    def post(self, path, **fields):
        """Sends a form without opening a page. The browser must have had a page with a form before."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        response = self.page.request.post(path, form={"csrfmiddlewaretoken": cookies["csrftoken"], **fields})
        assert response.ok, path

    def stored(self):
        return self.page.request.get(f"/l/{self.page.url.split('/')[4]}/list.json").json()

    def invitation(self):
        """Asks for the invitation to the battle that is open, and comes back to the player's side."""
        self.page.click("#invite")
        address = self.page.input_value("#secret-url")
        self.page.go_back()
        return address

    def share_link(self):
        """Reads the link on the Share tab, and comes back."""
        self.page.keyboard.press("Escape")
        self.page.click("#tab-share")
        address = self.page.input_value("#share-url")
        self.page.go_back()
        return address

    def settle(self):
        self.page.wait_for_selector("html[data-saving=saved]", state="attached")

    def click(self, *selectors):
        for selector in selectors:
            self.page.click(selector)
            self.settle()

    def type(self, selector, text):
        self.page.fill(selector, text)
        self.page.press(selector, "Enter")
        self.settle()

    def download_pdf(self, button):
        with self.page.expect_download() as download:
            self.page.click(button)
        return " ".join(pdf_pages(download.value.path().read_bytes()))

    def blemishes(self):
        """Returns what axe-core finds serious, small fields and sideways scrolling.

        The seed says if contrast is measured.
        """
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        violations = self.page.evaluate(RUN_AXE, self.dice.random() < SHARE_MEASURED_FOR_CONTRAST)
        found = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
        found += [("small text in a field", name) for name in self.page.evaluate(FIELDS_UNDER_16_PX)]
        if self.page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
            found.append("wider than the screen")
        return found
