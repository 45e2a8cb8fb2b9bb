import itertools
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.lists import fifteen, kampfgruppe
from tests.seeds import sample
from tests.serving import serving


@pytest.mark.parametrize("width", [390, 1280])
def test_build_break_mend_print_and_share(open_tab, width):
    tab = open_tab(width, service_workers="allow")
    page = tab.page
    page.goto("/")
    tab.click("form[action*=warband] [name=blank][value=germany]")
    page.evaluate("window.neverReloaded = true")
    tab.type("#list-name", "Kampfgruppe Weber")
    tab.click("#recruit-leutnant-smg", "#recruit-gefreiter")
    tab.click("#group-heavy summary", "#pick-lmg-0")
    tab.type("#entry-m2-name", "Weber")
    expect(page.locator(".pane .remarks")).to_contain_text("Weber’s LMG needs a loader.")
    tab.click("#close-panel", "#open-recruit", "#recruit-schuetze-rifle", "#close-panel")
    tab.click("#entry-m3-more", "#entry-m3-more", "#entry-m2-toggle", "#pick-loader-0")
    expect(page.locator("#score")).to_have_text("131/200 Legal")

    tab.click("#next", "#next", "#split", "#group-heavy summary")
    expect(page.locator("#pick-flamethrower-0")).to_contain_text("Only one heavy weapon per band.")
    tab.click("#pick-flamethrower-0")
    expect(page.locator("#score")).to_have_text("146/200 Not legal 1 error")
    expect(page.locator("#gauges .over")).to_contain_text("2/1")
    expect(page.locator("#pick-flamethrower-0 .reason")).to_have_count(0)
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)
    tab.click("#pick-flamethrower-0", "#close-panel")
    expect(page.locator("#score")).to_have_text("131/200 Legal")
    assert page.evaluate("window.neverReloaded")

    page.click("#open-print")
    printed = tab.download_pdf("#print-box .primary")
    assert all(text in printed for text in ("Kampfgruppe Weber", "131 / 200 pts", "Loads for Weber", "Schütze × 2"))

    reader = open_tab(width, "fr").page
    reader.goto(tab.share_link())
    expect(reader.locator("h1")).to_have_text("Kampfgruppe Weber")
    expect(reader.locator(".sheet-top .score")).to_have_text("131 / 200 pts Valide")
    reader.click("text=Créer ma copie")
    expect(reader.locator("#list-name")).to_have_value("Kampfgruppe Weber")


def test_an_edit_keeps_the_focus_the_scroll_and_what_is_unfolded(open_tab):
    tab = open_tab(390).edit(fifteen(stage="founding"))
    tab.click("#entry-m12-toggle", "#aside summary", "#group-heavy summary")
    button = tab.page.locator("#pick-hmg-0")
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    top = button.bounding_box()["y"]
    tab.click("#pick-hmg-0")
    expect(tab.page.locator("#entry-m12 .fault").first).to_be_attached()
    expect(button).to_be_focused()
    assert button.bounding_box()["y"] == pytest.approx(top, abs=1.5)
    expect(tab.page.locator("#aside")).to_have_attribute("open", "")


def test_typing_is_saved_as_it_goes_and_when_the_page_is_left(open_tab):
    tab = open_tab().edit(kampfgruppe(name=""))
    tab.page.click("#list-name")
    tab.page.keyboard.type("Adler ")
    tab.page.wait_for_selector("#workbench[data-revision='2']")
    tab.page.keyboard.type("II")
    expect(tab.page.locator("#list-name")).to_have_value("Adler II")
    tab.page.click("#title .back")
    expect(tab.page.locator(".list-row h3")).to_have_text("Adler II")


def double_click(page, button):
    """Each event bears its own time, so that a busy machine cannot draw the two clicks apart."""
    page.hover(button)
    box, session, start = page.locator(button).bounding_box(), page.context.new_cdp_session(page), time.time()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for step, (count, kind) in enumerate(itertools.product((1, 2), ("mousePressed", "mouseReleased"))):
        event = {"type": kind, "clickCount": count, "timestamp": start + step * 0.06}
        session.send("Input.dispatchMouseEvent", place | event)
        page.wait_for_timeout(60)


def test_a_double_click_buys_once(open_tab):
    tab = open_tab().edit(kampfgruppe())
    tab.click("#entry-m3-toggle")
    for button in ("#pick-knife-0", "#close-panel", "#recruit-sniper"):
        tab.page.wait_for_timeout(400)
        double_click(tab.page, button)
        tab.settle()
    assert [(m["profile"], m.get("gear")) for m in tab.stored()["members"][2::2]] == [
        ("schuetze", ["rifle", "knife"]),
        ("sniper", None),
    ]
    assert len(tab.stored()["members"]) == 5


def test_a_lost_answer_is_reported_and_the_retry_counts_once(open_tab):
    tab = open_tab().edit(kampfgruppe())
    tab.settle()
    tab.page.route("**/edit/", lambda route: (route.fetch(), route.abort()))
    tab.page.click("#recruit-sniper")
    expect(tab.page.locator("#trouble [data-when=offline]")).to_be_visible()
    tab.page.unroute("**/edit/")
    tab.settle()
    expect(tab.page.locator("#trouble")).to_be_hidden()
    expect(tab.page.locator(".man")).to_have_count(5)


def test_a_second_tab_follows_the_first_and_a_second_device_never_overwrites_it_silently(open_tab):
    first, laptop = open_tab().edit(kampfgruppe()), open_tab()
    second = Tab(first.page.context.new_page())
    second.page.goto(first.page.url)
    laptop.page.goto(first.saved["edit_url"])
    laptop.settle()
    first.type("#list-name", "First")
    expect(second.page.locator("#list-name")).to_have_value("First")
    laptop.type("#list-name", "Second")
    expect(laptop.page.locator("#refusal")).to_contain_text("Name of the list · Second — That has changed")
    assert first.stored()["name"] == "First"


def test_by_keyboard_alone(open_tab):
    tab = open_tab().edit(kampfgruppe())

    def press_on(element_id):
        for _ in range(80):
            tab.page.keyboard.press("Tab")
            if tab.page.evaluate("document.activeElement.id") == element_id:
                tab.page.keyboard.press("Enter")
                return tab.settle()
        raise AssertionError(f"Tab never reaches {element_id}")

    for element_id in ("entry-m4-toggle", "pick-knife-0", "entry-m4-up", "dismiss"):
        press_on(element_id)
    expect(tab.page.locator("#entries-title")).to_be_focused()
    tab.page.keyboard.press("Control+z")
    tab.settle()
    assert tab.stored()["members"][2]["gear"] == ["rifle", "bayonet", "grenade", "knife"]


def test_waiving_and_taking_anyway(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    tab.click("#entry-m3-toggle", "#aside summary", "#pick-sabre-0", ".pane .why summary", ".pane >> text=Waive it")
    expect(tab.page.locator("#score")).to_have_text("126/200 Legal house rules")


def test_building_and_printing_without_javascript(open_tab):
    tab = open_tab(390, java_script_enabled=False)
    page = tab.page
    page.goto("/")
    for selector in ("[name=blank][value=usa]", "#recruit-sergeant-rifle", "#close-panel", "#entry-m1-toggle"):
        page.click(selector)
    page.click("#pick-smg-0")
    page.fill("#entry-m1-name", "Hayes")
    page.click("#close-panel")
    page.click("#open-print")
    printed = tab.download_pdf("#print-box .primary")
    assert "Hayes" in printed
    assert "29 / 200 pts" in printed


def test_the_link_is_copied_without_the_clipboard_api(open_tab):
    tab = open_tab(permissions=["clipboard-read"]).edit(kampfgruppe())
    tab.page.goto(f"{tab.saved['share_url']}links/")
    tab.page.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    tab.page.click("[data-copy=share-url]")
    assert tab.page.evaluate("real.readText()") == tab.saved["share_url"]


@pytest.mark.parametrize(("width", "locale", "scheme"), [(360, "fr", "light"), (1280, "en", "dark")])
def test_pages_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme):
    band = fifteen(name="W" * 100, budget=300, waive=["over-budget"], year=1941)
    band["members"][3] |= {"loader": None, "name": "M" * 100}
    tab = open_tab(width, locale, color_scheme=scheme).edit(band)
    for steps in (
        ("#entry-m4-toggle", "#aside summary"),
        ("#close-panel", "#open-recruit", "#support summary"),
        ("#close-panel", "#open-menu"),
        ("#open-settings", "#house-rules summary"),
        ("#close-panel", "#open-miniatures"),
        ("#close-panel", "#open-print"),
    ):
        tab.click(*steps)
        assert tab.blemishes() == [], steps
    rule_pages = [f"/rules/warband/{page}/" for page in ("usa", "weapons", "checks")]
    for path in ("/", tab.saved["share_url"], "/l/cut/", "/rules/", *sample(rule_pages, 1, locale)):
        tab.page.goto(path)
        assert tab.blemishes() == [], path


def test_the_openapi_page_works_from_our_own_files(open_tab):
    page = open_tab().page
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Check a list")).to_be_visible()


def test_an_edit_past_a_limit_says_why_and_waits(open_tab):
    with serving(MUSTER_RATE_LIMITS="edits=1") as address:
        tab = open_tab(390)
        tab.page.goto(tab.page.request.post(f"{address}/api/v1/lists", data=kampfgruppe()).json()["edit_url"])
        tab.page.fill("#list-name", "One too many")
        tab.page.click("#trouble")
        expect(tab.page.locator("#outbox")).to_contain_text(re.compile("Too many changes .* 60 minutes"))
        expect(tab.page.locator("#list-name")).to_have_value("One too many")
