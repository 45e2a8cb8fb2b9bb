"""`make test-webkit`: the main path in the engine of every iPhone, through Debian's WebKitGTK."""

import base64
import json
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common import NoSuchFrameException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.lists import kampfgruppe
from tests.player import pdf_pages
from tests.serving import serving

# The page fetches what Download would, since WebKit's driver cannot take a download.
FETCH_PDF = """
const [form, done] = arguments;
const reader = new FileReader();
reader.onload = () => done(reader.result.split(",")[1]);
fetch(`${form.action}?${new URLSearchParams(new FormData(form))}`)
  .then((response) => response.blob())
  .then((pdf) => reader.readAsDataURL(pdf));
"""


@pytest.fixture
def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.implicitly_wait(20)
        driver.set_window_size(450, 900)
        yield driver


def test_build_print_and_share(webkit):
    # A search that a page load cuts short fails with the second.
    wait = WebDriverWait(webkit, 20, ignored_exceptions=[NoSuchFrameException])

    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(*selectors):
        for selector in selectors:
            find(selector).click()
            # Or the next tap would be taken for the second of a double tap.
            time.sleep(0.5)
            wait.until(lambda _driver: find("html[data-saving=saved]"))

    def words(selector):
        # The driver's own `text` leaves out an element that may cut its overflow, even when all of it shows.
        return " ".join(find(selector).get_property("innerText").lower().split())

    with serving() as site:
        webkit.get(site)
        tap("form[action*=warband] [name=blank][value=germany]")
        tap("#recruit-feldwebel-smg", "#recruit-schuetze-rifle", "#close-panel", "#entry-m2-more")
        tap("#entry-m1-toggle", "#pick-grenade-0")
        find("#entry-m1-name").send_keys("Brandt")
        tap("#close-panel")
        wait.until(lambda _driver: "brandt" in words("#entry-m1"))
        assert words("#score") == "72/200 legal"

        tap("#open-print")
        assert find("#print-box .primary").is_displayed()
        pdf = base64.b64decode(webkit.execute_async_script(FETCH_PDF, find("#print-box form")))
        assert all(text in pdf_pages(pdf)[0] for text in ("Brandt", "72 / 200 pts"))

        tap("#print-box .close")
        find("#tab-share").click()
        assert find("#share-url").is_displayed()
        link = find("#share-url").get_attribute("value")
        webkit.delete_all_cookies()
        webkit.get(link)
        assert "brandt" in words("main")
        assert "72 / 200 pts" in words(".sheet-top")


def test_a_file_is_uploaded_while_the_service_worker_runs(webkit, tmp_path):
    file = tmp_path / "band.json"
    file.write_text(json.dumps(kampfgruppe()), "utf-8")
    with serving() as site:
        webkit.get(f"{site}/import/")
        WebDriverWait(webkit, 20).until(
            lambda driver: driver.execute_script("return !!navigator.serviceWorker.controller")
        )
        webkit.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(str(file))
        assert webkit.find_element(By.ID, "save").is_displayed()
        assert "kampfgruppe adler" in webkit.find_element(By.TAG_NAME, "main").text.lower()
