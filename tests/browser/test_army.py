import pytest
from playwright.sync_api import expect

from tests.armies import alliance, army, official, tile


def test_a_tournament_army_by_tapping(open_tab):
    tab = open_tab(390, has_touch=True)
    page = tab.page
    page.goto("/")
    tab.click("form[action*=stalingrad] [name=blank][value=germany]", "#open-menu", "#open-settings", "#option-1")
    tab.click("#close-panel", "#add1-ge-pzgr-1", "#add1-ge-feldkommando", "#entry-t1-slot-1", "#aside summary")
    expect(page.locator("#aside li", has_text="Panzer III")).to_contain_text("Wrong band")
    expect(page.locator(".pieces")).not_to_contain_text("Panzer III")
    tab.click("#pick-ge-1-pzgr", "#entry-t1-slot-2", "#pick-ge-pak-38", "#entry-t1-slot-3", "#pick-ge-ammo")

    tab.click("a[href='#spares']", "#spare-ge-panzer-3")
    expect(page.locator("#entry-t1 .openings > li > small")).to_have_text(
        ["Wrong band", "Wrong size", "Wrong size", "Put it here"]
    )
    tab.click("#entry-t1-land-4")
    expect(page.locator("#entry-t1-slot-4")).to_contain_text("Panzer III")
    expect(page.locator("#entry-t1-slot-4")).to_be_focused()
    expect(page.locator("#score")).to_have_text("250/250 Legal")
    expect(page.locator("#gauges dd")).to_have_text(["4", "0", "1", "10"])

    tab.click("#entry-t1-slot-3", "#move", "#entry-t1-land-2")
    assert tab.stored()["tiles"][0]["slots"] == ["ge-1-pzgr", "ge-ammo", "ge-pak-38", "ge-panzer-3"]

    page.click("#open-print")
    printed = tab.download_pdf("#print-box .primary")
    assert all(text in printed for text in ("Panzergrenadiere I", "250 / 250 pts", "TOURNAMENT", "4 × Fire Group"))
    reader = open_tab(390, "fr").page
    reader.goto(page.input_value("#share-url"))
    expect(reader.locator(".sheet-top .score")).to_have_text("250 / 250 pts Valide")


def test_dragging_moves_swaps_and_places(open_tab):
    tab = open_tab().edit(army("ussr", "ru-volga ru-hmg-group ru-mortar-group"))
    tab.click("#spares summary")
    for source, target in (
        ("entry-t1-slot-1", 2),
        ("entry-t1-slot-2", 4),
        ("entry-t1-slot-1", 3),
        ("spare-ru-volga-support", 2),
    ):
        tab.page.drag_and_drop(f"#{source}", f"#entry-t1-slot-{target}")
        tab.settle()
    assert tab.stored()["tiles"][0]["slots"] == ["ru-mortar-group", "ru-volga-support", None, "ru-hmg-group"]


def test_a_boxs_count_can_be_cleared_and_retyped(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga", boxes={"core": 2}))
    tab.click("#open-menu", "#open-settings")
    tab.type("#box-count-1", "")
    assert tab.stored()["boxes"] == {"core": 2}
    tab.page.focus("#budget")
    expect(tab.page.locator("#box-count-1")).to_have_attribute("placeholder", "2")
    tab.type("#box-count-1", "3")
    assert tab.stored()["boxes"] == {"core": 3}


@pytest.mark.parametrize("width", [390, 1280])
def test_a_tournament_alliances_settings_show_what_applies(open_tab, width):
    content = alliance(budget=500, options=["tournament"], extras=[{"unit": "DP 28", "orders": 1}])
    tab = open_tab(width, "fr").edit(content)
    tab.click("#open-menu", "#open-settings", "#alliance summary")
    expect(tab.page.locator("#fixed-budget")).to_have_value("250")
    expect(tab.page.locator("#faction")).to_have_count(0)
    assert tab.blemishes() == []
    tab.click("#option-1", "#extra-remove-1")
    expect(tab.page.locator("#budget")).to_have_value("500")
    tab.type("#ally-budget-1", "300")
    expect(tab.page.locator("#ally-budget-2")).to_have_attribute("placeholder", "200")
    assert tab.stored()["extras"] == []


def test_filling_an_opening_without_javascript(open_tab):
    tab = open_tab(390, java_script_enabled=False).edit(army("ussr", "ru-volga"))
    for selector in ("#entry-t1-slot-1", "#pick-ru-hmg-group", "#entry-t1-slot-1", "#move", "#entry-t1-land-2"):
        tab.page.click(selector)
    expect(tab.page.locator("#entry-t1-slot-2")).to_contain_text("HMG Group")


def test_a_free_battle_from_plan_to_briefing(open_tab):
    host, guest = open_tab(390), open_tab(390)
    host.page.goto("/battle/stalingrad/")
    host.page.select_option("[name=set_up]", "ambush")
    expect(host.page.locator("#planned h2")).to_have_text("Ambush, 250 points")
    host.click("[value='0:ussr']", "#add1-ru-volga")
    expect(host.page.locator("#score")).to_have_text("55/125 Legal")
    host.page.click("#to-seat")
    assert host.blemishes() == []
    guest.page.goto(host.page.input_value("#invitation-url"))
    guest.click("[name=faction][value=germany]", "#add1-ge-steiner")
    guest.page.click("#to-seat")
    for tab in (guest, host):
        tab.page.click("[name=list]")
    expect(host.page.locator(".tile h3")).to_contain_text(["Volga Rifle Battalion", "Steiner"])
    assert host.blemishes() == []


@pytest.mark.parametrize(("width", "locale", "scheme"), [(360, "fr", "light"), (1280, "en", "dark")])
def test_pages_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme):
    tiles = [placed | {"player": "p1"} for placed in official(650)["tiles"]]
    content = alliance(*tiles, tile("ru-sasha ru-t34 - - - laser ru-ammo ru-ammo", id="x"))
    content["players"][0]["name"] = "W" * 100
    tab = open_tab(width, locale, color_scheme=scheme).edit(content)
    for steps in (
        ("#entry-t5-slot-1", "#aside summary"),
        ("#open-menu", "#open-settings", "#alliance summary", "#rounds summary"),
        ("#close-panel", "#entry-t5-toggle", "#losses summary", "#pick-loss-1-0", "#pick-loss-1-1"),
        ("#spares summary", "#spare-ru-t60"),
    ):
        tab.click(*steps)
        assert tab.blemishes() == [], steps
    for path in (
        tab.saved["share_url"],
        "/rules/stalingrad/ussr/",
        "/rules/stalingrad/scenarios/",
        "/battle/stalingrad/",
    ):
        tab.page.goto(path)
        assert tab.blemishes() == [], path
