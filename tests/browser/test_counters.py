import pytest
from playwright.sync_api import expect

from tests.armies import army

ARMY = army("ussr", "ru-volga ru-hmg-group ru-mortar-group ru-ammo ru-t34", "ru-siberian ru-flamer-group", "ru-zaytsev")


@pytest.mark.parametrize(("width", "locale"), [(390, "fr"), (1280, "en")])
def test_an_armys_unknown_counters_are_filled_in_at_once_and_give_odds(open_tab, width, locale):
    tab = open_tab(width, locale).edit(ARMY)
    page = tab.page
    page.click("#fill-in-counters")
    expect(page.locator("#save")).to_be_in_viewport()
    assert tab.blemishes() == []
    page.get_by_role("group", name="Flamer Team").locator("[name$=flame_vs_infantry]").select_option("2")
    for score, result in enumerate(("nothing", "nothing", "suppressed", "hit", "hit", "both"), 1):
        page.get_by_role("group", name="Vasily").locator(f"[name$=sniper_{score}]").select_option(result)
    page.click("#save")
    page.locator("#entries .counter", has_text="Vasily").click()
    expect(page.locator(":popover-open .ability")).to_have_count(2)
    assert tab.blemishes() == []
    page.click(":popover-open a[href*='/odds/']")
    expect(page.locator("#chance b")).to_contain_text("50")
    page.click("#who")
    page.click("#actors a:has-text('Flamer Team')")
    expect(page.locator("#chance b")).to_contain_text("83")
    page.goto("/rules/stalingrad/abilities/")
    assert tab.blemishes() == []
