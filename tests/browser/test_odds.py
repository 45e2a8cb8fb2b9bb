import random

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.armies import army
from tests.browser.test_play import cut_network, wait_until_kept
from tests.lists import fifteen, kampfgruppe
from tests.seeds import SEED

SOVIETS = army("ussr", "ru-volga ru-hmg-group ru-ammo ru-grenade ru-t34")


def pick(page, name, value):
    page.check(f"fieldset:not([hidden]) [name='{name}'][value='{value}']")


def test_a_mans_shot_is_read_on_a_phone_and_still_answers_with_no_network(open_tab):
    tab = open_tab(390, service_workers="allow").edit(kampfgruppe())
    page = tab.page
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    tab.click(".opener[data-open=m3]")
    page.click("#what-to-roll")
    expect(page.locator("#who")).to_contain_text("Klein")
    pick(page, "cover", 4)
    expect(page.locator("#chance b")).to_have_text("12.5%")
    expect(page.locator("#steps li")).to_have_text(
        [
            "To hit, roll 1 die: 4+ (Shoot 4+).",
            "To pass the cover, roll a D6 for each hit: 4+.",
            "To wound, roll a D6 for each hit: 4+ (Strength 4 against Grit 3).",
        ]
    )
    expect(page.locator("#caveat")).to_contain_text("inferred")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
    assert tab.blemishes() == []
    address = page.url.split("?")[0]
    page.click("#back")
    expect(page.locator("#pane-title:visible")).to_contain_text("Klein")

    wait_until_kept(page, "/odds/")
    cut_network(page)
    page.goto(f"{address}?entry=m2&cover=4&against=other&back=/rules/")
    expect(page.locator("#kept")).to_contain_text("No network")
    expect(page.locator("#other-enemy")).to_be_visible()
    expect(page.locator("#who")).to_contain_text("Weber")
    expect(page.locator("#chance b")).to_have_text("16.7%")
    expect(page.locator("#back")).to_have_attribute("href", "/rules/")
    page.goto(f"{address}?entry=recruited-since")
    expect(page.locator("#missing")).to_be_visible()


def test_a_counters_shot_is_read_on_a_phone(open_tab):
    tab = open_tab(390).edit(SOVIETS)
    page = tab.page
    page.locator("#entries .counter", has_text="Fire Team").first.click()
    page.click(":popover-open a[href*='/odds/']")
    pick(page, "cover", 1)
    pick(page, "obscured", 1)
    expect(page.locator("#chance b")).to_have_text("50%")
    expect(page.locator("#steps li").nth(2)).to_contain_text("4+ on the die")
    pick(page, "spend-ammo", 1)
    expect(page.locator("#chance b")).to_have_text("66.7%")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
    assert tab.blemishes() == []
    page.click("#who")
    page.click("#actors a:has-text('HMG 1910')")
    expect(page.locator("#chance")).to_contain_text("from its active side")
    expect(page.locator("#steps li")).to_have_count(0)


@pytest.mark.parametrize("content", [fifteen(), SOVIETS], ids=["warband", "army"])
def test_the_script_answers_as_the_server_does(open_tab, content):
    tab, dice = open_tab(390).own(content), random.Random(SEED)
    page, token = tab.page, tab.saved["id"]
    page.goto(f"/l/{token}/odds/?against={token}")
    tap = "(controls, share) => controls[Math.floor(share * controls.length)]?.click()"
    for _ in range(4):
        for controls in ("#actors a", "#actions :visible[name]", "#targets button", *["#questions input:enabled"] * 4):
            page.eval_on_selector_all(controls, tap, dice.random())
        served = BeautifulSoup(page.request.get(page.url).text(), "html.parser")
        for parts in ("#who > *", "#chance > *", "#caveat", "#steps li", "#notes li", "#see a:not([hidden])"):
            assert page.locator(parts).all_text_contents() == [one.text for one in served.select(parts)], page.url
