import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.lists import kampfgruppe

PLACES = """() => ["title", "score", "open-menu", "tab-list", "tab-share"]
    .map(id => document.getElementById(id).getBoundingClientRect())
    .map(box => [box.x, box.y, box.width].map(Math.round))"""


@pytest.mark.parametrize("content", [kampfgruppe(), official(250)], ids=["warband", "army"])
def test_a_game_starts_in_two_taps_from_a_list(open_tab, content):
    page = open_tab(390).edit(content).page
    page.click("#tab-play")
    page.click("#start")
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Play")
    assert page.locator("#tab-campaign").count() == ("members" in content)


@pytest.mark.parametrize(("width", "locale"), [(320, "fr"), (1280, "en")])
def test_the_header_stays_in_place_on_every_page_of_a_list(open_tab, width, locale):
    tab = open_tab(width, locale).edit(kampfgruppe())
    page, root = tab.page, tab.saved["share_url"]
    tab.settle()
    page.evaluate("document.fonts.ready")
    places, words = page.evaluate(PLACES), page.inner_text("#score")
    tab.post(f"{root}play/")
    page.goto(f"{root}play/")
    game = page.get_attribute(".rows a", "href")
    for path in (game, *(root + one for one in ("play/", "odds/", "campaign/", "history/", "links/", "complete/"))):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        assert (page.evaluate(PLACES), page.inner_text("#score")) == (places, words), path


def test_the_budget_is_changed_by_tapping_it_on_any_tab(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    page = tab.page
    tab.settle()
    page.click("#open-budget")
    page.keyboard.type("250")
    page.keyboard.press("Enter")
    expect(page.locator("#status:not(.pending) [data-budget]")).to_have_text("250")
    page.click("#tab-play")
    page.wait_for_selector("#start")
    page.click("#open-budget")
    expect(page.locator("#budget")).to_be_in_viewport()
    assert tab.stored()["budget"] == 250


def test_a_reader_gets_no_tabs(open_tab):
    root = open_tab().own(kampfgruppe()).saved["share_url"]
    page = open_tab().page
    page.goto(f"{root}odds/")
    expect(page.locator("#chance")).to_be_visible()
    expect(page.locator("#status, #menu")).to_have_count(0)
