import itertools
import time

import pytest
from playwright.sync_api import expect

from tests.armies import CATALOGUE, alliance, army, official, tile
from tests.browser.test_editor import Thumb, phone
from tests.seeds import sample

IN_VIEW = """selector => [...document.querySelectorAll(selector)].map(element => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
})"""
OVERFLOWING = """selector => [...document.querySelectorAll(selector)].filter(element =>
    element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 3
).map(element => element.innerText)"""
BROKEN_WORDS = """() => [...document.querySelectorAll(".cardboard :is(h3, b, small), .inlay b")].flatMap(element => {
    const broken = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
        const range = new Range(), limits = element.closest("li, .counter, .cardboard").getBoundingClientRect();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        const boxes = [...range.getClientRects()];
        if (boxes.length > 1 || boxes[0].right > limits.right + 2) broken.push(word[0]);
    }
    return broken;
})"""


def test_a_tournament_army_in_fourteen_taps_with_the_choices_in_view(open_tab):
    tab = phone(open_tab, has_touch=True)
    page, thumb = tab.page, Thumb(tab)
    page.goto("/")
    thumb.tap("form[action*=stalingrad] [name=blank][value=germany]", "#own-first", "#format-1", "#add1-ge-pzgr-1")
    for number, option in enumerate(("ge-1-pzgr", "ge-pak-38", "ge-ammo", "ge-panzer-3"), 1):
        expect(page.locator("#pane-title")).to_contain_text(f"Opening {number}")
        assert page.evaluate(IN_VIEW, f"#entry-t1-slot-{number}") == [True]
        assert page.evaluate(IN_VIEW, ".wares button.take")[:3] == [True] * 3
        # The time to read them.
        page.wait_for_timeout(400)
        thumb.tap(f"#pick-{option}")
    thumb.tap("#open-recruit", "#add1-ge-feldkommando", "#close-panel")
    expect(page.locator("#score")).to_have_text("250/250 Legal")
    expect(page.locator("#gauges dd")).to_have_text(["4/4", "0", "1", "10"])
    assert thumb.taps <= 14

    page.click("#open-print")
    printed = tab.download_pdf("#print-box .primary").replace("\N{NO-BREAK SPACE}", " ")
    assert all(text in printed for text in ("Panzergrenadiere I", "250 / 250 pts", "TOURNAMENT", "4 × Fire Group"))
    reader = open_tab(390, "fr").page
    reader.goto(tab.share_link())
    expect(reader.locator(".sheet-top .score")).to_have_text("250 / 250 pts Valide")

    page.goto("/new/")
    tab.click("form[action*=stalingrad] [name=blank][value=ussr]")
    expect(page.locator("#add1-ru-volga")).to_be_visible()
    expect(page.locator("#own-first, #add1-ru-sasha")).to_have_count(0)


def test_650_points_of_tiles_need_less_than_a_screen_of_scrolling(open_tab):
    page = open_tab().edit(official(650)).page
    assert page.locator("#entries .cardboard").count() == 6
    assert page.locator("#entries").evaluate("entries => entries.getBoundingClientRect().bottom") <= 2 * 800


@pytest.mark.parametrize("width", [320, 390])
def test_a_new_tile_is_in_view_above_its_openings_panel(open_tab, width):
    tab = open_tab(width).edit(army("ussr", "ru-siberian", "ru-field-command", "ru-mariya", budget=400))
    tab.click("#open-recruit")
    tab.click("#add1-ru-volga")
    expect(tab.page.locator("#pane-title")).to_contain_text("Opening 1")
    tab.page.wait_for_function(f"({IN_VIEW})('#entry-t4-slot-1')[0]")
    assert tab.page.evaluate(IN_VIEW, "#entry-t4 .counter") == [True] * 3


def test_names_and_badges_are_whole_on_the_narrowest_phone(open_tab):
    lost = {"ge-aufklarung": {"Recon Group": 1, "Assault Group": 2}}
    content = army("germany", tile("ge-aufklarung", lost=lost), "ge-geister ge-geister-shielding", "ge-pzgr-3")
    page = open_tab(320, "fr").edit(content).page
    page.evaluate("document.fonts.ready")
    expect(page.locator("#entries .badge.broken")).to_have_count(1)
    assert page.evaluate(OVERFLOWING, "#entries :is(.cardboard > header, h3, .inlay, .print)") == []


@pytest.mark.parametrize(("width", "locale"), [(320, "fr"), (1280, "en")])
def test_no_name_breaks_inside_a_word(open_tab, width, locale):
    """Every option sits in every kind of opening that could be narrow."""
    tab = open_tab(width, locale)
    for faction in ("ussr", "germany"):
        options = [row.id for row in CATALOGUE.tile_options if row.faction == faction]
        tiles = [row.id for row in CATALOGUE.tiles if row.faction == faction]
        crowded = [" ".join([tiles[1], *options[start : start + 4]]) for start in range(0, len(options), 4)]
        tab.edit(army(faction, *tiles, *crowded)).page.evaluate("document.fonts.ready")
        assert tab.page.evaluate(BROKEN_WORDS) == []


def test_a_tap_on_a_counter_spells_it_out_and_buys_nothing(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga"))
    tab.click("#entry-t1-slot-1", ".wares .counter:has-text('HMG 1910')")
    expect(tab.page.locator(".spelled:visible tbody tr")).to_have_text(
        ["Firing ? ? ?", "Packed side, not firing +1 +0 X"], use_inner_text=True
    )
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".spelled:visible")).to_have_count(0)
    expect(tab.page.locator("#pick-ru-hmg-group")).to_be_visible()
    assert tab.stored()["tiles"][0]["slots"] == []


def test_unknown_figures_are_entered_from_the_cardboard(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga"))
    tab.click("#entry-t1-slot-1", ".wares .counter:has-text('HMG 1910')")
    tab.page.click("text=Enter my counter’s figures >> visible=true")
    tab.page.select_option("[name=vs_infantry]", "4")
    tab.page.select_option("[name=vs_heavy]", "X")
    tab.click("#save")
    expect(tab.page.locator(".wares .counter:has-text('HMG 1910') .values i")).to_have_text(["3", "5", "+4", "?", "X"])
    assert tab.stored()["packs"][0]["counters"] == [{"id": "ru-hmg-1910", "vs_infantry": 4, "vs_heavy": "X"}]


def test_a_house_units_counter_is_entered_under_its_own_name(open_tab):
    pack = {"id": "club", "name": "Club", "tiles": [{"id": "ru-danilov", "units": {"Guard & Dog": 1}}]}
    tab = open_tab().edit(army("ussr", "ru-danilov", packs=[pack]))
    tab.click("#entry-t1 .counter")
    tab.page.click("text=Enter my counter’s figures >> visible=true")
    tab.page.select_option("[name=move]", "5")
    tab.click("#save")
    expect(tab.page.locator("#entry-t1 .values i")).to_have_text(["5", "?", "?", "?", "?"])


def test_an_option_shows_in_its_opening_before_the_server_answers(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga"))
    # The closed panels come just after the page.
    tab.settle()
    tab.page.context.set_offline(True)
    tab.page.click("#entry-t1-slot-1")
    tab.page.click("#pick-ru-hmg-group", delay=400)
    expect(tab.page.locator("#entry-t1-slot-1.pending")).to_contain_text("HMG Group")
    expect(tab.page.locator("#pane-title:visible")).to_contain_text("Opening 2")
    expect(tab.page.locator("[data-total]")).to_have_text("100")
    tab.page.context.set_offline(False)
    tab.settle()
    assert tab.stored()["tiles"][0]["slots"] == ["ru-hmg-group"]


def test_a_slow_double_tap_buys_one_option_and_starts_one_round(open_tab):
    tab = phone(open_tab).edit(army("ussr", "ru-volga"))
    for steps, twice in (
        (["#entry-t1-slot-1"], "#pick-ru-mortar-group"),
        (["#close-panel", "#open-menu", "#open-settings", "#rounds summary"], "#reinforce-100"),
    ):
        tab.click(*steps)
        tab.page.wait_for_timeout(400)
        box = tab.page.locator(twice).bounding_box()
        # Events carry their own times, so that a busy machine cannot stretch the pause.
        session, start = tab.page.context.new_cdp_session(tab.page), time.time()
        for at, kind in itertools.product((0, 0.4), ("mousePressed", "mouseReleased")):
            place = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": start + at, **place})
        tab.settle()
    assert (tab.stored()["tiles"][0]["slots"], tab.stored()["round"]) == (["ru-mortar-group"], 2)
    expect(tab.page.locator("#list-note")).to_have_text("Round 2")


def test_moving_by_tapping_says_why_an_opening_is_refused(open_tab):
    tab = open_tab(390).edit(army("germany", "ge-pzgr-1 ge-1-pzgr ge-ammo - ge-panzer-3"))
    tab.click("#entry-t1-slot-1", "#move")
    expect(tab.page.locator("#entry-t1 .wells small b")).to_have_text(
        ["Wrong size", "Wrong size", "No swap: wrong band"]
    )
    tab.click("#entry-t1-slot-4")
    expect(tab.page.locator("#refusal")).to_contain_text("Panzer III Ausf. J cannot go back in exchange. Wrong band")
    tab.click("#dismiss-refusal", "#close-panel", "#entry-t1-slot-2", "#move", "#entry-t1-slot-3")
    expect(tab.page.locator("#entry-t1-slot-3")).to_be_focused()
    assert tab.stored()["tiles"][0]["slots"] == ["ge-1-pzgr", None, "ge-ammo", "ge-panzer-3"]


def test_dragging_moves_swaps_and_places(open_tab):
    tab = open_tab().edit(army("ussr", "ru-volga ru-hmg-group ru-mortar-group"))
    tab.click("#open-spares")
    for source, target in (("entry-t1-slot-1", 2), ("entry-t1-slot-2", 4), ("spare-ru-volga-support", 2)):
        tab.page.drag_and_drop(f"#{source}", f"#entry-t1-slot-{target}")
        tab.settle()
    assert tab.stored()["tiles"][0]["slots"] == ["ru-mortar-group", "ru-volga-support", None, "ru-hmg-group"]


def test_a_drag_is_refused_as_a_tap_is_and_says_why(open_tab):
    tab = open_tab().edit(army("germany", "ge-pzgr-1 ge-1-pzgr - - ge-panzer-3"))
    page = tab.page
    page.hover("#entry-t1-slot-1")
    page.mouse.down()
    page.hover("#entry-t1-slot-3")
    page.hover("#entry-t1-slot-4")
    expect(page.locator("#entry-t1 .wells small b")).to_have_text(["Wrong size", "Wrong size", "No swap: wrong band"])
    page.mouse.up()
    expect(page.locator("#refusal")).to_contain_text("Panzer III Ausf. J cannot go back in exchange. Wrong band")
    expect(page.locator("#entry-t1 .wells small b")).to_have_count(0)
    assert tab.stored()["tiles"][0]["slots"] == ["ge-1-pzgr", None, None, "ge-panzer-3"]


def test_notes_on_a_tile_and_on_the_list_are_in_view(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga", notes="The DP 28 starts in the tower."))
    expect(tab.page.locator("#list-note")).to_be_in_viewport()
    tab.click("#entry-t1-toggle")
    tab.page.fill("#entry-t1-notes", "<b>Holds the left</b>")
    tab.click("#close-panel")
    expect(tab.page.locator("#entry-t1 .notes")).to_have_text("<b>Holds the left</b>")


def test_a_boxs_count_can_be_cleared_and_retyped(open_tab):
    tab = open_tab(390).edit(army("ussr", "ru-volga", boxes={"core": 2}))
    tab.click("#open-menu", "#open-settings")
    tab.page.fill("#box-count-1", "")
    tab.settle()
    assert tab.stored()["boxes"] == {"core": 2}
    tab.type("#box-count-1", "3")
    assert tab.stored()["boxes"] == {"core": 3}
    tab.type("#box-count-1", "")
    expect(tab.page.locator("#box-count-1")).to_have_count(0)
    assert tab.stored()["boxes"] == {"core": 0}


@pytest.mark.sampled(1)
@pytest.mark.parametrize("width", [390, 1280])
def test_a_tournament_alliances_settings_show_what_applies(open_tab, width):
    content = alliance(budget=500, options=["tournament"], extras=[{"unit": "DP 28", "orders": 1}])
    tab = open_tab(width, "fr").edit(content)
    tab.click("#close-panel", "#open-menu", "#open-settings", "#alliance summary")
    expect(tab.page.locator("#fixed-budget")).to_have_value("250")
    expect(tab.page.locator("#faction")).to_have_count(0)
    assert tab.blemishes() == []
    tab.click("#option-1")
    expect(tab.page.locator("#budget")).to_have_value("500")
    tab.type("#ally-budget-1", "300")
    expect(tab.page.locator("#ally-budget-2")).to_have_attribute("placeholder", "200")
    tab.click("#close-panel", "#gift-1")
    assert tab.stored()["extras"] == []


def test_filling_an_opening_without_javascript(open_tab):
    tab = open_tab(390, java_script_enabled=False).edit(army("ussr"))
    for step in ("add1-ru-volga", "pick-ru-hmg-group", "entry-t1-slot-1", "move", "entry-t1-slot-2"):
        tab.page.click(f"#{step}")
    expect(tab.page.locator("#entry-t1-slot-2")).to_contain_text("HMG Group")


@pytest.mark.parametrize(("width", "locale", "scheme"), [(360, "fr", "light"), (1280, "en", "dark")])
def test_pages_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme):
    tiles = [placed | {"player": "p1"} for placed in official(650)["tiles"]]
    content = alliance(*tiles, tile("ru-sasha ru-t34 - - - laser ru-ammo ru-ammo", id="x"))
    content["players"][0]["name"] = "W" * 100
    tab = open_tab(width, locale, color_scheme=scheme).edit(content)
    for steps in (
        ("#entry-t5-slot-1", "#aside summary"),
        ("#close-panel", "#open-recruit", "#buyer-1 > summary"),
        ("#close-panel", "#open-menu", "#open-settings", "#alliance summary", "#rounds summary"),
        ("#close-panel", "#entry-t5-toggle", "#losses summary", "#pick-loss-1-0", "#pick-loss-1-1"),
        ("#close-panel", "#open-spares"),
        ("#spare-ru-t60",),
        ("#close-panel", "#entry-t3 .counter >> nth=1"),
    ):
        tab.click(*steps)
        assert tab.blemishes() == [], steps
    rule_pages = ["/rules/stalingrad/ussr/", "/rules/stalingrad/scenarios/"]
    for path in (tab.saved["share_url"], *sample(rule_pages, 1, locale)):
        tab.page.goto(path)
        assert tab.blemishes() == [], path
