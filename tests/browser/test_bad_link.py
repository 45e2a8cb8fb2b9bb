"""Random taps through a relay that delays, stalls, loses and cuts, with reloads, Back, closed tabs and second tabs.

The same taps are made on a good link. What is stored must end equal, and a figure with no mark must be the good one's.
"""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.test_outbox import editing, stored
from tests.browser.test_play import wait_until_kept
from tests.browser.test_two_phones import start_battle
from tests.lists import member, warband
from tests.seeds import SEED

pytestmark = pytest.mark.seeded
TAPS = 16
# Several failures in a row, each of which waits for its retry.
LONG = 60_000
# A tap on the control that was pressed less than half a second ago is taken for a slip.
SLIP = 520
LOSS, POINTS = ".unit:not(.none-left) .lose", "[data-move='us.points:by:5']"
# The counters that a player taps, and the orders that follow from them unless those are marked.
OWN_FIGURES = """() => ({
    dials: [...document.querySelectorAll(":is(.unit, [data-dial='us.points']) [data-shows]")].map((b) => b.innerHTML),
    orders: document.querySelector("#board > .army-side > .gauges:not(.stale)")?.textContent ?? null,
})"""


def press(tab, *selectors):
    for selector in selectors:
        tab.page.locator(selector).first.evaluate("(control) => control.click()")


def stray(tab, dice, address):
    """Does something to the link, and perhaps to the tab."""
    link, page = tab.link, tab.page
    link.is_bad, link.is_cut = True, dice.random() < 0.3
    (link.flowing.clear if dice.random() < 0.2 else link.flowing.set)()
    if dice.random() < 0.3:
        link.deliver_late_requests()
    match dice.choice(("reload", "back", "close", "second tab", *[None] * 4)):
        case "reload":
            page.reload()
        case "back":
            page.goto("/offline/")
            page.go_back()
        case "close" | "second tab" as how:
            tab.page = page.context.new_page()
            tab.page.on("pageerror", lambda error: tab.faults.append(str(error)))
            if how == "close":
                page.close()
            tab.page.goto(address)


def recover(*tabs):
    for tab in tabs:
        tab.link.mend()
    for tab in tabs:
        tab.page.wait_for_selector("html[data-saving=saved]", state="attached", timeout=LONG)
        tab.link.deliver_late_requests()


def test_a_list_ends_the_same_as_on_a_good_link(open_tab, open_phone):
    dice = random.Random(SEED)
    named = [member("schuetze rifle", name=name) for name in ("Klein", "Weber")]
    content = warband("germany", "leutnant* smg", *named, *["gefreiter carbine"] * 9, budget=None)
    good, bad = open_tab(390), open_phone(service_workers="allow")
    editing(good, content)
    address = editing(bad, content).url
    wait_until_kept(bad.page, "/play/")
    total = "(status) => [status.querySelector('[data-total]').textContent, status.matches('.pending, .unconfirmed *')]"

    for _ in range(TAPS):
        man, item = dice.choice((1, 2, 3)), dice.choice(("knife", "grenade", "smg", "rifle"))
        purchase = (f"#entry-m{man}-toggle", f"#pick-{item}-0", "#close-panel")
        recruit = ("#open-recruit", "#recruit-schuetze-smg", "#close-panel")
        steps = dice.choice((purchase, purchase, recruit, ("#entry-m4-more",), ("#entry-m4-fewer",), ("#undo",)))
        stray(bad, dice, address)
        for step in steps:
            # A page that has just loaded fetches its panels, unless it is the service worker's copy.
            if not bad.page.locator(step).count():
                recover(bad)
                press(bad, steps[0])
            press(good, step)
            press(bad, step)
            # A second undo of what is saved needs the network, and says so.
            if bad.page.locator("#unreached:popover-open").count() and step == "#undo":
                recover(bad)
                press(bad, step)
            bad.page.locator("#unreached").evaluate("(notice) => notice.hidePopover()")
            good.settle()
        bad.page.wait_for_timeout(SLIP if len(steps) == 1 else 0)
        shown, is_marked = bad.page.locator("#status").evaluate(total)
        assert is_marked or shown == good.page.inner_text("[data-total]"), steps

    recover(bad)
    assert stored(bad)["members"] == stored(good)["members"]
    expect(bad.page.locator("#status:not(.pending) #score")).to_have_text(good.page.text_content("#score"))
    assert bad.page.inner_text("#refusal") == ""


def assert_same_boards(good, bad):
    recover(*bad)
    for right, tab in zip(good, bad, strict=True):
        right.page.reload()
        tab.page.reload()
        assert tab.page.inner_text("#board") == right.page.inner_text("#board")


def test_a_game_on_two_phones_ends_the_same_as_on_a_good_link(open_tab, open_phone):
    dice = random.Random(SEED)
    good, bad = (
        [open_tab(390), open_tab(390)],
        [open_phone(service_workers="allow"), open_phone(service_workers="allow")],
    )
    start_battle(*good)
    start_battle(*bad)
    addresses = [tab.page.url for tab in bad]
    for tab in bad:
        wait_until_kept(tab.page, tab.page.url)

    for _ in range(TAPS):
        side = dice.choice((0, 1))
        steps = [LOSS, POINTS, "#undo"]
        # One side keeps the turn, short of the first verdict, since the other sees it move sooner on a good link.
        if side == 0 and int(good[0].page.inner_text("#turn b")) < 4:
            steps.append("#next-turn")
        step = dice.choice(steps)
        stray(bad[side], dice, addresses[side])
        if good[side].page.locator(step).count():
            press(good[side], step)
            press(bad[side], step)
        good[side].settle()
        bad[side].page.wait_for_timeout(SLIP)
        shown, right = (tab.page.evaluate(OWN_FIGURES) for tab in (bad[side], good[side]))
        assert shown["dials"] == right["dials"], step
        assert shown["orders"] in (None, right["orders"]), step
    assert_same_boards(good, bad)

    # The second phone scores and ends the turn with no network, and the first plays two turns on meanwhile.
    bad[1].link.is_cut = True
    press(bad[1], POINTS, "#next-turn")
    press(good[1], POINTS)
    good[1].settle()
    for step in ("#next-turn", POINTS, "#next-turn"):
        for tab in (good[0], bad[0]):
            press(tab, step)
            tab.settle()
        bad[0].page.wait_for_timeout(SLIP)
    assert_same_boards(good, bad)
