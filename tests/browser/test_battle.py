import pytest
from playwright.sync_api import expect

from tests.armies import official


def test_a_free_battle_from_plan_to_briefing(open_tab):
    host, guest = open_tab(390), open_tab(390)
    host.page.goto("/battle/stalingrad/")
    host.page.select_option("[name=set_up]", "ambush")
    expect(host.page.locator("#planned h2")).to_have_text("Ambush, 250 points")
    host.click("[value='0:ussr']", "#add1-ru-volga")
    host.page.click("#to-seat")
    expect(host.page.locator(".offers .score")).to_have_text("55 / 125 pts Legal")
    guest.page.goto(host.invitation())
    for step in ("button[name=list]", "#withdraw", "button[name=list]"):
        host.page.click(step)
    expect(host.page.locator("#withdraw")).to_be_visible()

    guest.click("[name=faction][value=germany]", "#add1-ge-steiner")
    for step in ("#to-seat", "button[name=list]", "[name=confirmed]"):
        guest.page.click(step)
    expect(guest.page.locator(".camp")).to_contain_text(["Volga Rifle Battalion", "Steiner"])
    assert guest.blemishes() == []


def test_a_side_pressed_before_the_briefing_arrives_opens_the_battle_as_typed(open_tab):
    page = open_tab(390).page
    page.goto("/battle/stalingrad/")
    page.route("**/battle/stalingrad/?*", lambda _unanswered: None)
    page.fill("[name=points]", "400")
    page.select_option("[name=set_up]", "ambush")
    expect(page.locator("#planned h2")).to_contain_text("250 points")
    page.click("[name=side][value='0']")
    expect(page.locator("h1")).to_have_text("Ambush, 400 points")


@pytest.mark.parametrize("script", [True, False])
def test_enter_shows_the_battle_and_takes_no_side(open_tab, script):
    page = open_tab(390, java_script_enabled=script).page
    page.goto("/battle/stalingrad/")
    page.fill("[name=points]", "400")
    with page.expect_navigation():
        page.press("[name=points]", "Enter")
    expect(page.locator("#planned h2")).to_contain_text("400 points")


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale", "scheme"), [(360, "fr", "light"), (1280, "en", "dark")])
def test_a_battles_pages_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme):
    tab = open_tab(width, locale, color_scheme=scheme).own(official(650) | {"name": "W" * 100})
    page = tab.page
    page.goto("/battle/stalingrad/")
    page.fill("form [name=name]", "W" * 100)
    for step, arrival in (
        ("[name=side][value='0']", ".offers"),
        ("button[name=list]", ".confirm"),
        ("[name=confirmed]", "#withdraw"),
    ):
        page.click(step)
        page.wait_for_selector(arrival)
        assert tab.blemishes() == [], step
    for path in (tab.invitation(), "/"):
        page.goto(path)
        assert tab.blemishes() == [], path
