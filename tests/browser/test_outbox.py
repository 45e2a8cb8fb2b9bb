"""Taps on a link that stalls or is cut, and what every page says of them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.armies import army
from tests.browser.tab import Tab
from tests.browser.test_leaving import sign_up
from tests.browser.test_play import start, wait_until_kept, wound, wounds
from tests.lists import kampfgruppe, warband

# Longer than the outbox waits between two tries.
SOON = 15_000
SECTION = warband("germany", "leutnant* smg", *["schuetze rifle"] * 3)


def editing(tab, content):
    tab.edit(content).settle()
    return tab.page


def tap(page, *selectors):
    """Presses as a keyboard does, which is never taken for the second half of a double tap."""
    for selector in selectors:
        page.locator(selector).first.evaluate("(control) => control.click()")


def stored(tab):
    return tab.page.request.get(f"/l/{tab.saved['id']}/list.json").json()


def test_a_purchase_on_a_stalled_link_is_marked_and_outlives_its_tab(open_phone):
    tab = open_phone()
    page = editing(tab, kampfgruppe())
    tab.click("#entry-m3-toggle")
    tab.link.flowing.clear()
    tap(page, "#pick-knife-0", "#pick-grenade-0")
    expect(page.locator("#saving")).to_have_text("Saving…", use_inner_text=True)
    expect(page.locator("#pick-knife-0")).to_have_css("background-image", re.compile("gradient"))
    tab.link.is_cut = True
    tab.page = page.context.new_page()
    page.close()
    tab.link.flowing.set()
    tab.link.mend()

    tab.page.goto("/")
    expect(tab.page.locator(".list-row")).to_contain_text("124", timeout=SOON)
    assert stored(tab)["members"][2]["gear"] == ["rifle", "knife", "grenade"]


def test_an_offered_choice_and_an_undo_show_their_verdict_before_the_server_answers(open_phone):
    tab = open_phone()
    page = editing(tab, kampfgruppe())
    tab.click("#open-recruit")
    tab.link.flowing.clear()
    tap(page, "#recruit-leutnant-smg")
    foretold = page.inner_text("#status.pending #score")
    assert "NOT LEGAL" in foretold
    tab.link.flowing.set()
    tab.settle()
    assert page.inner_text("#status:not(.pending) #score") == foretold

    tab.link.flowing.clear()
    tap(page, "#undo")
    expect(page.locator("#status.pending #score")).to_have_text("121/200 Legal")
    tap(page, "#recruit-schuetze-rifle")
    expect(page.locator("#status.pending #score")).to_have_text("139/200 To be checked")


def test_an_answer_moves_no_recruit_button_and_trouble_covers_none(open_phone):
    tab = open_phone()
    page = editing(tab, warband("germany"))
    places = "(buttons) => buttons.map((button) => [button.id, button.getBoundingClientRect().top])"
    before = page.locator(".kit-of").evaluate_all(places)
    tab.click("#recruit-leutnant-smg")
    expect(page.locator(".posting .reason").first).to_contain_text("Only one lieutenant per band.")
    assert page.locator(".kit-of").evaluate_all(places) == before

    tab.link.is_cut = True
    page.click("#recruit-schuetze-rifle")
    expect(page.locator("#status #trouble")).to_contain_text("Changes waiting: 1")
    assert page.locator(".kit-of").evaluate_all(places) == before
    assert tab.blemishes() == []


def test_a_row_that_is_opened_just_after_a_plus_holds_all_its_men(open_phone):
    tab = open_phone()
    page = editing(tab, SECTION)
    tab.link.flowing.clear()
    tap(page, "#entry-m2-more", "#entry-m2-toggle")
    expect(page.locator(".of-a-man h2")).to_have_text("Schütze × 4")
    expect(page.locator(".pane > .notice")).to_be_visible()
    tab.link.flowing.set()
    tab.settle()
    expect(page.locator(".of-a-man h2")).to_have_text("Schütze × 4")
    tab.click("#pick-knife-0")
    assert [man["gear"] for man in stored(tab)["members"][1:]] == [["rifle", "knife"]] * 4


def test_with_no_network_a_band_is_edited_across_a_reload_and_its_total_adds_up(open_phone):
    tab = open_phone(service_workers="allow")
    page = tab.own(SECTION).page
    page.goto("/")
    wait_until_kept(page, "/play/")
    tab.link.is_cut = True
    page.click(".list-row h3 a")
    tap(page, "#entry-m2-toggle", "#pick-knife-0", "#close-panel", "#entry-m2-more", "#entry-m1-toggle")
    page.fill("#entry-m1-name", "Brandt")
    tap(page, "#pick-smg-0", "#close-panel", "#open-recruit", "#recruit-sniper", "#recruit-gefreiter-smg", "#undo")
    page.reload()
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator(".seal")).to_have_text("To be checked")
    expect(page.locator("#entry-m1")).to_contain_text("Brandt")
    expect(page.locator("#entry-m2 [data-fielded]")).to_have_text("4")
    expect(page.locator(".arrival")).to_have_count(1)
    total = page.inner_text("[data-total]")

    tab.link.mend()
    tab.settle()
    expect(page.locator("#status:not(.pending) [data-total]")).to_have_text(total)
    members = [(man.get("name"), man["profile"], *man.get("gear", ())) for man in stored(tab)["members"]]
    assert members == [("Brandt", "leutnant"), *[(None, "schuetze", "rifle", "knife")] * 4, (None, "sniper")]


def test_with_no_network_settings_show_what_was_chosen_and_a_link_says_that_it_cannot_be_followed(open_phone):
    tab = open_phone()
    page = editing(tab, kampfgruppe())
    tab.link.is_cut = True
    tap(page, "#open-settings", "#option-1", "#option-2")
    page.wait_for_timeout(400)
    tap(page, "#option-1")
    page.fill("#budget", "100")
    expect(page.locator(".left.over [data-left]")).to_have_text("−21")
    expect(page.locator(".pane [id^=option][aria-pressed=true]")).to_have_id("option-2")
    expect(page.locator("#announcer")).to_have_text("121/100 To be checked")
    tap(page, "#tab-play")
    expect(page.locator("#unreached")).to_be_visible()
    tab.link.mend()
    tab.settle()
    expect(page.locator(".pane [id^=option][aria-pressed=true]")).to_have_id("option-2")


def test_with_no_network_an_opening_is_filled_twice_and_a_tile_added(open_phone):
    tab = open_phone()
    page = editing(tab, army("ussr", "ru-volga"))
    tab.link.is_cut = True
    for option in (0, 1):
        tap(page, "#entry-t1-slot-1")
        page.wait_for_timeout(400)
        tap(page, f".pane:visible button.take >> nth={option}")
        page.wait_for_timeout(400)
    tap(page, "#open-recruit", ".recruiting button.take >> nth=0")
    total = page.inner_text("#status.pending [data-total]")
    tab.link.mend()
    tab.settle()
    expect(page.locator("#status:not(.pending) [data-total]")).to_have_text(total)
    assert len(stored(tab)["tiles"]) == 2


def test_a_change_that_is_refused_later_is_named_on_any_page_until_it_is_seen(open_phone, open_tab):
    phone, laptop = open_phone(), open_tab()
    page = editing(phone, kampfgruppe())
    laptop.page.goto(f"/edit/{phone.saved['edit_url'].partition('/edit/')[2]}")
    phone.link.is_cut = True
    tap(page, "#entry-m3-toggle", "#pick-knife-0", "#close-panel", "#entry-m4-toggle", "#pick-knife-0")
    laptop.click("#entry-m3-toggle", "#pick-smg-0")
    page.goto("about:blank")
    phone.link.mend()

    page.goto("/")
    expect(page.locator("#outbox-notice")).to_contain_text("was refused", use_inner_text=True)
    expect(page.locator(".list-row")).to_contain_text("124")
    page.click("#see-outbox")
    expect(page.locator("#outbox li")).to_have_text(re.compile(r"Klein .* \+ Knife — That has changed"))
    assert phone.blemishes() == []
    page.click("#outbox-taps button")
    expect(page.locator("#outbox-notice")).to_be_hidden()
    assert [man["gear"][-1] for man in stored(phone)["members"][2:]] == ["smg", "knife"]


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_back_shows_a_games_newest_board_with_what_waits(open_phone, workers):
    tab = open_phone(service_workers=workers)
    page = start(tab, kampfgruppe())
    tab.click(wound(4), "#next-turn")
    tab.link.flowing.clear()
    page.click(wound(1))
    page.click("#man-1 > .rolls")
    expect(page.locator("#who")).to_be_visible()
    tab.link.is_cut = True
    tab.link.flowing.set()
    page.go_back()
    expect(page.locator("#turn b")).to_have_text("2")
    expect(wounds(page, 4)).to_have_text("0")
    expect(page.locator("#man-1 .life.unsent b")).to_have_text("1")


def test_a_campaign_is_filled_in_with_the_taps_that_were_waiting(open_phone):
    tab = open_phone()
    page = tab.own(kampfgruppe()).page
    campaign = f"/l/{tab.saved['id']}/campaign/"
    page.goto(campaign)
    page.click("#take-step")
    page.click("#take-step")
    page.goto(f"/l/{tab.saved['id']}/play/")
    tab.click("#start", wound(4))
    tab.link.is_cut = True
    tap(page, wound(2), wound(3), "[data-dial=fled]")
    page.goto("about:blank")
    tab.link.flowing.clear()
    tab.link.is_cut = False

    page.goto(campaign)
    expect(page.locator("#outbox-notice")).to_contain_text("does not show them", use_inner_text=True)
    expect(page.locator("[name=outcome]")).to_have_value("drawn")
    page.click("#take-step")
    expect(page.locator("#outbox-lacks")).to_be_visible()
    tab.link.flowing.set()
    expect(page.locator("[name=outcome]")).to_have_value("lost")
    expect(page.locator("#outbox-notice")).to_be_hidden()
    assert [page.input_value(f"[name=state_{man}]") for man in (1, 2, 3, 4)] == ["", "fallen", "fallen", "fallen"]


def test_a_game_starts_with_no_network_and_is_stored_once_it_is_back(open_phone):
    tab = open_phone(service_workers="allow")
    page = editing(tab, kampfgruppe())
    wait_until_kept(page, "/play/")
    tab.link.is_cut = True
    page.click("#tab-play")
    page.click("#start", no_wait_after=True)
    page.click(wound(4))
    page.goto(f"/l/{tab.saved['id']}/play/")
    page.click("#started-here a")
    expect(page.locator("#sync")).to_have_text("No network · Changes waiting: 1")

    tab.link.mend()
    expect(page.locator("#follow-url")).to_be_attached(timeout=SOON)
    expect(page.locator("#tally")).to_have_text("Losses 1/4")
    page.goto(f"/l/{tab.saved['id']}/play/")
    expect(page.locator("main .rows li")).to_have_count(1)


def test_a_page_that_was_fetched_ahead_is_not_shown_once_a_tap_has_outdated_it(open_phone):
    tab = open_phone(service_workers="allow")
    page = editing(tab, kampfgruppe())
    lobby = f"/l/{tab.saved['id']}/play/"
    wait_until_kept(page, lobby)
    page.goto(lobby)
    tab.click("#start")
    wait_until_kept(page, page.url)
    tab.click(wound(4))
    page.goto(lobby)
    expect(page.locator("main .rows li")).to_contain_text("Losses 1/4")


def test_signing_out_with_taps_waiting_says_so_first(open_phone):
    tab = open_phone()
    sign_up(tab.page)
    page = editing(tab, kampfgruppe())
    tab.link.flowing.clear()
    tap(page, "#entry-m4-more")
    page.goto("/account/")
    page.click("text=Sign out")
    expect(page.locator("#outbox-leaves")).to_be_visible()
    page.click("#go-on-anyway")
    page.wait_for_url("/")
    expect(page.locator("#outbox-notice")).to_be_hidden()
    assert "Adler" not in page.evaluate("JSON.stringify(localStorage)")


def test_taps_that_the_last_release_left_waiting_are_sent(open_tab):
    tab = open_tab(390)
    page = start(tab, kampfgruppe())
    game = page.url
    left = json.dumps([{"key": "1-2-3-4", "move": "m4.wounds:by:-1", "label": "Wounds", "at": 1}])
    page.evaluate("(left) => localStorage.setItem(`muster-taps:${location.pathname}`, left)", left)
    other = Tab(page.context.new_page())
    other.page.goto("/rules/")
    expect(wounds(page, 4)).to_have_text("0")
    tab.settle()
    assert 'data-version="1"' in page.request.get(f"{game}board/").text()


def test_a_browser_with_no_popovers_gets_the_polyfill(open_tab):
    tab = open_tab(390)
    names = "['popover', 'showPopover', 'hidePopover', 'togglePopover']"
    tab.page.add_init_script(f"for (const name of {names}) delete HTMLElement.prototype[name]")
    page = start(tab, kampfgruppe())
    page.wait_for_function("() => 'showPopover' in HTMLElement.prototype")
    page.click("#man-1 .opener")
    expect(page.locator("#sheet-1")).to_have_class(re.compile(":popover-open"))
    expect(page.locator("#sheet-2")).to_be_hidden()


def test_muster_offers_to_be_installed_once_there_is_a_list(open_tab):
    tab = open_tab(390)
    tab.page.goto("/")
    expect(tab.page.locator("#install")).to_have_count(0)
    page = editing(tab, kampfgruppe())
    expect(page.locator("#install a")).to_have_text("Get my key")
    page.click("#install-never")
    page.goto("/")
    expect(page.locator("#install")).to_be_hidden()
