"""The home page, the share page and comparisons."""

import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.lists import fifteen, kampfgruppe, warband


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_every_way_to_start_is_on_a_phones_first_screen(open_tab, locale):
    page = open_tab(390, locale).page
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/")
    assert page.locator("[name=blank][value=germany]").count() == 2
    for button in page.locator("[name=blank], [name=starter]").all():
        expect(button).to_be_in_viewport(ratio=1)


def test_new_list_is_at_hand_however_many_lists_there_are(open_tab):
    tab = open_tab(390)
    for _ in range(7):
        tab.own(kampfgruppe())
    tab.page.goto("/")
    expect(tab.page.locator(".new-list")).to_be_in_viewport(ratio=1)
    tab.page.click(".new-list")
    expect(tab.page.locator("[name=blank]").first).to_be_in_viewport()


def test_a_variant_a_comparison_and_a_rule_without_javascript(open_tab):
    tab = open_tab(360, java_script_enabled=False).own(kampfgruppe())
    page = tab.page
    page.goto("/")
    page.click("text=Try a variant")
    page.wait_for_url("**/edit/?variant=1")
    page.goto("/")
    page.click(".shelved >> text=Compare")
    expect(page.locator(".rival h2")).to_have_text(["Kampfgruppe Adler", "Kampfgruppe Adler, variant 2"])
    page.goto(tab.saved["share_url"])
    page.get_by_role("button", name="Crewed").press("Enter")
    expect(page.get_by_role("dialog", name="Crewed")).to_be_in_viewport(ratio=1)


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

    assert blemishes("/") == []
    lists = [official(250), warband("japan", "chu-i*", *["noto-hei"] * 8), fifteen(name="W" * 100, budget=300)]
    army, warned, illegal = (tab.own(content).saved["id"] for content in lists)
    shares = [f"/l/{token}/" for token in (army, warned, illegal)]
    for path in ("/", *shares, f"/l/{illegal}/compare/?with={warned}", f"/l/{illegal}/compare/?with={army}"):
        assert blemishes(path) == [], path
