from playwright.sync_api import expect

from tests.scenarios import TILES


def enter_army(tab, faction):
    first, second = TILES[faction]
    tab.click(f"#army-{faction} button", f"#add1-{first}")
    tab.page.keyboard.press("Escape")
    tab.click("#open-recruit", f"#add1-{second}")
    tab.page.keyboard.press("Escape")
    tab.click("#entry-t2-toggle", ".switch:visible:has-text('Reinforcement')")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("#entry-t2 .badge")).to_have_text("Reinforcement")
    expect(tab.page.locator("#entries .remark")).to_have_count(0)
    tab.page.click("#to-scenario")


def end_turn(tab, turn):
    tab.click(f"#next-turn[data-move='turn:to:{turn + 1}']")
    # Two quick taps on this button count as one, so the next comes from a fresh page.
    tab.page.reload()


def test_scenario_5_is_entered_from_the_booklet_and_played_to_its_verdict(open_tab):
    tab = open_tab(390)
    page = tab.page
    page.goto("/games/")
    page.click("#scenarios a:has-text('Project X')")
    expect(page.locator("#lost-armies")).to_contain_text("page 16")
    assert tab.blemishes() == []
    for faction in TILES:
        enter_army(tab, faction)
    page.click("#one-phone")
    expect(page.locator("#own-sides a")).to_have_text(["USSR", "Germany"])
    expect(page.locator("#own-sides")).to_be_in_viewport()

    end_turn(tab, 1)
    expect(page.locator("#board")).to_contain_text("Supply phase")
    page.click("#own-sides a:has-text('Germany')")
    unit = page.locator("#board > .army-side [data-dial='t1.u1']")
    before = int(unit.get_attribute("data-value"))
    tab.click("#board > .army-side [data-move='t1.u1:by:-1']")
    expect(unit).to_have_attribute("data-value", str(before - 1))
    tab.click("#goal .holder >> nth=0 >> text=USSR")
    end_turn(tab, 2)
    expect(page.locator("#result")).to_have_count(0)
    assert tab.blemishes() == []

    page.click("#own-sides a:has-text('USSR')")
    tab.click("#goal .holder >> nth=2 >> text=USSR")
    end_turn(tab, 3)
    expect(page.locator("#result")).to_contain_text("Victory")
    expect(page.locator("#result")).to_contain_text("USSR")
    expect(page.locator("#turn h2")).to_have_text("Turn 3/8", use_inner_text=True, ignore_case=True)
    expect(page.locator("#next-turn:visible, [data-dial=initiative]:visible, #goal .badge:visible")).to_have_count(0)
    tab.click("#turn .step")
    expect(page.locator("#result")).to_have_count(0)
    tab.page.reload()
    end_turn(tab, 3)

    page.click("#play-again")
    expect(page.locator(".fielded")).to_contain_text(["Siberian", "Panzergrenadiere"])


def test_the_host_learns_by_himself_that_his_guest_has_joined(open_tab):
    host, guest = open_tab(390).page, open_tab(390).page
    host.goto("/scenario/stalingrad/1/")
    host.click("[name=side][value='0']")
    guest.goto(host.input_value("#secret-url"))
    guest.click("#accept")
    expect(host.locator("#joined")).to_be_visible(timeout=15_000)
    host.click("#play")
    expect(host.locator("#next-turn")).to_be_visible()
