"""A warband's rows on a phone: splitting one, long names, and the narrowest screen."""

import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.browser.test_outbox import editing, stored, tap
from tests.lists import kampfgruppe, member, warband

FOUR = warband("germany", "leutnant* smg", *["schuetze rifle"] * 4)
IS_WHOLE = """(one) => {
  const [box, room] = [one.getBoundingClientRect(), one.closest(".who, h2").getBoundingClientRect()];
  return box.width > 0 && box.right <= room.right + 1 && box.bottom <= room.bottom + 1;
}"""


def test_a_heavy_weapon_splits_a_row_under_the_finger_and_a_second_tap_takes_it_back(open_phone):
    tab = open_phone()
    page = editing(tab, FOUR)
    tab.click("#entry-m2-toggle", "#group-heavy summary")
    button = page.locator("#pick-lmg-0")
    button.evaluate("(button) => button.scrollIntoView({block: 'center'})")
    top = button.bounding_box()["y"]
    tab.click("#pick-lmg-0")
    expect(page.locator("#score")).to_have_text("135/200 Legal")
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(button).to_be_focused()
    assert button.bounding_box()["y"] == pytest.approx(top, abs=1.5)
    expect(page.locator(".man")).to_have_count(4)
    tap(page, "#pick-lmg-0")
    tab.settle()
    expect(page.locator("#score")).to_have_text("110/200 Legal")


def test_a_row_is_split_with_no_network(open_phone):
    tab = open_phone()
    page = editing(tab, FOUR)
    tab.click("#entry-m2-toggle")
    tab.link.is_cut = True
    tap(page, "#pick-smg-0", "#pick-lmg-0")
    expect(page.locator("#entry-m2 .noted:visible").last).to_contain_text("+ 1 × ")
    expect(page.locator(".pane [aria-pressed=true]")).to_have_count(2)
    expect(page.locator(".pane [data-subtotal]")).to_have_text("45")
    expect(page.locator("#entry-m2 [data-subtotal]")).to_have_text("105")
    page.wait_for_timeout(400)  # Any sooner, it is a double tap.
    tap(page, "#pick-lmg-0")
    expect(page.locator("#entry-m2 [data-subtotal]")).to_have_text("80")
    tap(page, "#close-panel", "#entry-m2-toggle", "#pick-grenade-rifle-0")
    expect(page.locator("[data-total]")).to_have_text("120")
    tab.link.mend()
    tab.settle()
    expect(page.locator("#score")).to_have_text("120/200 Legal")
    assert [man["gear"] for man in stored(tab)["members"][1:]] == [["smg"]] * 3 + [["grenade-rifle"]]


def test_a_row_is_split_without_javascript(open_tab):
    page = open_tab(390, java_script_enabled=False).edit(FOUR).page
    for selector in ("#entry-m2-toggle", "#group-heavy summary", "#pick-lmg-0"):
        page.click(selector)
    expect(page.locator("#pick-lmg-0")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#score")).to_have_text("135/200 Legal")


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.parametrize("name", ["", "Jean-Baptiste de la Tour d’Auvergne " * 2])
def test_a_mans_profile_and_badge_are_never_cut(open_tab, width, name):
    tab = open_tab(width, "fr").edit(warband("japan", member("go-sho* smg", name=name), *["noto-hei rifle"] * 2))
    tab.click("#entry-m1-toggle")
    parts = tab.page.locator(".opener small, .opener .badge, #pane-title small").all()
    assert [part.evaluate(IS_WHOLE) for part in parts] == [True] * 4


@pytest.mark.parametrize("locale", ["en", "fr"])
@pytest.mark.parametrize("content", [kampfgruppe(), official(650)], ids=["warband", "army"])
def test_the_odds_fit_the_narrowest_phone(open_tab, locale, content):
    tab = open_tab(320, locale).edit(content)
    page = tab.page
    page.goto(f"/l/{tab.saved['id']}/odds/")
    actions = page.locator("#actions button:visible")
    assert actions.count() > 1
    for place in range(actions.count()):
        actions.nth(place).click()
        expect(actions.nth(place)).to_have_attribute("aria-pressed", "true")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
