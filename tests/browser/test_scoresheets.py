import re

import pytest
from playwright.sync_api import expect

from tests.lists import kampfgruppe
from tests.rallies import board_answers

SCREENS = [(390, "fr"), (1280, "en")]


def seat_players(page, tool, *names):
    page.goto("/")
    page.click(".masthead a[href='/games/']")
    page.click(f"a[href='/tables/{tool}/']")
    page.select_option("#id_players", str(len(names)))
    for seat, name in enumerate(names, 1):
        page.fill(f"#id_name-{seat}", name)
    expect(page.locator(f"#id_name-{len(names) + 1}")).to_be_hidden()


def choose(tab, dial, label):
    tab.page.select_option(f"[data-dial='{dial}']", label=label)
    tab.settle()


def tap(tab, *moves):
    tab.click(*(f"[data-move='{move}']" for move in moves))


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale"), SCREENS)
def test_three_players_score_their_missions(open_tab, width, locale):
    tab = open_tab(width, locale).own(kampfgruppe())
    page = tab.page
    seat_players(page, "missions", "Ada", "Bob", "Cy")
    page.click(".seats summary")
    page.select_option("#id_list-1", index=1)
    for mission in ("capture", "crossing", "samples", "destruction"):
        page.check(f"[value={mission}]")
    assert tab.blemishes() == []
    tab.click("#start")
    follower = open_tab(width, locale)
    follower.page.goto(page.input_value("#follow-url"))

    choose(tab, "capture.2", "Ada")
    tab.type("[id='amount-crossing.3'] input", "2")
    tap(tab, "samples.2.2:by:1", "samples.2.2:by:1", "samples.3.1:by:1")
    tab.click("#undo", "#destruction-claims-1 summary")
    choose(tab, "destruction.1.0", "Bob")
    expect(page.locator("#ranking li")).to_have_text(
        [re.compile(text) for text in (r"Bob\s+7", r"Ada .*\s+3", r"Cy\s+2")]
    )
    expect(follower.page.locator("#ranking li").nth(1)).to_have_text(re.compile(r"Bob\s+3"))
    assert tab.blemishes() == follower.blemishes() == []

    tap(tab, "over:to:1")
    expect(follower.page.locator("#tally")).to_have_text(re.compile("Bob (wins|gagne).* 7"))
    assert "Ada · Bob · Cy" in tab.download_pdf("#print-sheet")


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale"), SCREENS)
def test_a_rally_turn_is_played(open_tab, width, locale):
    tab = open_tab(width, locale)
    page = tab.page
    seat_players(page, "rally", "Ada", "Bob")
    for module in ("paddock", "season", "postal", "diplomacy", "patronage"):
        page.check(f"[value={module}]")
    page.locator(".season summary").last.click()
    for name, value in board_answers().items():
        if (field := page.locator(f"#id_{name}")).is_visible():
            (field.select_option if name.startswith("weather") else field.fill)(value)
    page.select_option("#id_build", "free")
    assert tab.blemishes() == []
    tab.click("#start")

    purse = page.locator("#crew-1 .purse")
    tap(tab, "p1.gauge1:by:1", "period:to:6")
    choose(tab, "p1.parcel", "Red")
    expect(purse).to_have_text("250 F")
    assert tab.blemishes() == []
    tap(tab, "turn:to:1", "weather:to:5", "tiles:by:1", "tiles:by:1")
    expect(page.locator("#toll")).to_have_text(re.compile("2 .*, 2 "))
    choose(tab, "p1.city", "Red")
    tap(tab, "p1.deliver:to:1", "p1.influence1:to:3", "p1.roll:to:5")
    expect(page.locator("#crew-1 .bribe")).to_contain_text("40 F")
    assert tab.blemishes() == []
    tap(tab, "p1.bribe:to:1", "p2.court:to:1", "p1.court:to:2", "p1.cash:to:1")
    expect(purse).to_have_text(f"{250 + 30 - 15 - 40 + 10} F")

    page.fill("#crew-1 .amount input", "900")
    tab.click("[value='p1.pay:to:']")
    expect(page.locator("#refusal")).to_contain_text("235 F")
    tap(tab, "turn:to:2")
    expect(page.locator("#crew-1 .amount input")).to_have_value("900")
    page.reload()
    expect(page.locator("#season h2")).to_contain_text("Jan")
    expect(purse).to_have_text("235 F")
