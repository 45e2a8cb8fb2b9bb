"""The home page, the share page and comparisons."""

import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.lists import fifteen, kampfgruppe, warband


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_a_roster_a_tile_and_every_faction_are_on_a_phones_first_screen(open_tab, locale):
    page = open_tab(390, locale).page
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/")
    assert page.locator("[name=blank][value=germany]").count() == 2
    for button in page.locator("[name=blank], .sample-roster, .sample .cardboard").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_thirty_lists_fit_four_screens_with_new_list_at_hand(open_tab):
    tab = open_tab(390)
    for _ in range(30):
        tab.own(kampfgruppe())
    tab.page.goto("/")
    expect(tab.page.locator(".new-list")).to_be_in_viewport(ratio=1)
    expect(tab.page.locator(".list-row")).to_have_count(30)
    assert tab.page.evaluate("document.documentElement.scrollHeight / innerHeight") <= 4
    tab.page.click(".new-list")
    expect(tab.page.locator("[name=blank]").first).to_be_in_viewport()


def test_a_variant_a_comparison_and_a_rule_without_javascript(open_tab):
    tab = open_tab(360, java_script_enabled=False).own(kampfgruppe())
    page = tab.page
    page.goto("/")
    page.click(".list-more")
    page.click("text=Make a copy")
    page.wait_for_url("**/edit/?variant=1")
    page.goto("/")
    page.click(".list-more")
    page.click(".list-row >> text=Compare")
    expect(page.locator(".rival h2")).to_have_text(["Kampfgruppe Adler", "Kampfgruppe Adler, variant 2"])
    page.goto(tab.saved["share_url"])
    page.get_by_role("button", name="Crewed").press("Enter")
    expect(page.get_by_role("dialog", name="Crewed")).to_be_in_viewport(ratio=1)


def test_a_list_is_tagged_by_keyboard_without_javascript(open_tab):
    page = open_tab(360, java_script_enabled=False).own(kampfgruppe()).page
    page.goto("/")
    page.locator(".list-more").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("club\n")
    expect(page.locator(".list-facts")).to_contain_text("#club")


@pytest.mark.parametrize(
    ("width", "locale", "scheme", "text"),
    [(360, "fr", "light", "100%"), (360, "fr", "dark", "200%"), (1280, "en", "dark", "100%")],
)
def test_they_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme, text):
    tab = open_tab(width, locale, color_scheme=scheme)

    def blemishes(path):
        tab.page.goto(path)
        tab.page.evaluate("size => document.documentElement.style.fontSize = size", text)
        return tab.blemishes()

    for path in ("/", "/new/", "/new/warband/germany/"):
        assert blemishes(path) == [], path
    lists = [official(250), warband("japan", "chu-i*", *["noto-hei"] * 8), fifteen(name="W" * 100, budget=300)]
    army, warned, illegal = (tab.own(content).saved["id"] for content in lists)
    shares = [f"/l/{token}/" for token in (army, warned, illegal)]
    for path in ("/", *shares, f"/l/{illegal}/compare/?with={warned}", f"/l/{illegal}/compare/?with={army}"):
        assert blemishes(path) == [], path
    tab.page.goto("/")
    tab.page.click(".list-more")
    assert tab.blemishes() == []
