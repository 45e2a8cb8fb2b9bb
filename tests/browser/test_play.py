import re

import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.lists import fifteen, kampfgruppe
from tests.rallies import board_answers
from tests.seeds import sample

KEPT = "caches.open('muster-pages').then((pages) => pages.keys()).then((keys) => keys.map((key) => key.url))"


def start(tab, content):
    tab.own(content).page.goto(f"/l/{tab.saved['id']}/play/")
    tab.click("#start")
    return tab.page


def start_with_worker(tab, content):
    """Starts a game once the service worker runs, and has seen the list's editor."""
    wait_until_kept(tab.edit(content).page, "/play/")
    tab.page.goto(f"/l/{tab.saved['id']}/play/")
    tab.click("#start")
    return tab.page


def wait_until_kept(page, ending, kept=True):
    for _ in range(100):
        if any(url.endswith(ending) for url in page.evaluate(KEPT)) == kept:
            return
        page.wait_for_timeout(100)
    raise AssertionError((ending, page.evaluate(KEPT)))


def cut_network(page, cut=True):
    """Going offline does not reach a service worker's own requests, so those are dropped as well."""
    page.context.set_offline(cut)
    if cut:
        page.context.route("**/*", lambda route: route.abort() if route.request.service_worker else route.fallback())
    else:
        page.context.unroute("**/*")


def wound(number):
    return f"#man-{number} .life button"


def wounds(page, number):
    return page.locator(f"#man-{number} .life b")


def test_offline_a_list_is_read_and_each_wound_counts_once(open_tab):
    tab = open_tab(390, service_workers="allow")
    page = start_with_worker(tab, kampfgruppe())
    game, share = page.url, f"/l/{tab.saved['id']}/"
    tab.click(wound(4))
    wait_until_kept(page, game)
    cut_network(page)

    page.goto(share)
    expect(page.locator("#kept")).to_contain_text("No network")
    expect(page.locator("main")).to_contain_text("Weber")
    page.goto("/account/")
    page.click("#kept-pages a[href*='/g/']")
    assert page.url == game
    expect(wounds(page, 4)).to_have_text("0")
    for control in (wound(1), wound(3), wound(2), "#undo"):
        page.click(control)
    page.reload()
    expect(page.locator("#sync")).to_have_text("No network · Changes waiting: 4")
    expect(page.locator(".life.unsent")).to_have_count(2)
    expect(page.locator("#man-3 .fallen")).to_be_visible()
    expect(page.locator("#tally")).to_have_text("Losses 2/4")
    expect(page.locator("#due")).to_have_text("Test to flee once losses reach 2 of 4.")
    expect(page.locator("#due")).to_be_visible()
    expect(page.locator("#backlog")).to_contain_text("3. Klein · Wounds, one less")

    cut_network(page, False)
    expect(page.locator("#alerts")).to_contain_text("Test to flee, on Pluck 5 (Adler).")
    tab.settle()
    page.reload()
    assert [wounds(page, number).inner_text() for number in (1, 2, 3, 4)] == ["1", "1", "0", "0"]
    expect(page.locator("#board")).to_have_attribute("data-version", "5")


def test_a_tap_whose_answer_is_lost_counts_once_and_the_opponent_sees_it(open_tab):
    tab, opponent = open_tab(390), open_tab(390).page
    page = start(tab, kampfgruppe())
    opponent.goto(page.input_value("#follow-url"))

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/board/", lose_answer, times=1)
    page.click(wound(1))
    expect(page.locator("#sync")).to_contain_text("No network")
    tab.settle()
    expect(wounds(page, 1)).to_have_text("1")
    expect(wounds(opponent, 1)).to_have_text("1")
    tab.click(wound(3))
    expect(page.locator("#alerts")).to_contain_text("no loader")
    page.select_option("[data-dial='g0.loader']", "4")
    expect(page.locator("#alerts")).to_be_empty()
    page.click("#man-2 .opener")
    page.click("#man-2 .weapons-held button")
    expect(page.locator(".about:popover-open")).to_contain_text("Fires only with a loader")


def test_the_device_keeps_a_pdf_and_the_last_edit_and_forgets_when_it_should(open_tab):
    tab = open_tab(service_workers="allow").edit(kampfgruppe())
    page, share = tab.page, f"/l/{tab.saved['id']}/"
    tab.type("[name^='set:rename']", "Sturm")
    copy = f"caches.match('{share}').then((page) => page?.text() ?? '')"
    for _ in range(50):
        if "Sturm" not in page.evaluate(copy):
            page.wait_for_timeout(100)
    page.goto(share)
    online = tab.download_pdf(".toolbar a.primary")
    wait_until_kept(page, "roster.pdf?lang=en")
    page.goto("/account/")
    kept = {url.partition(share)[2] if share in url else url for url in page.evaluate(KEPT)}
    assert kept == {
        page.url.removesuffix("account/"),
        "",
        "edit/",
        "play/",
        "play/ready/",
        "odds/",
        "links/",
        "roster.pdf?lang=en",
    }
    cut_network(page)
    page.goto(share)
    expect(page.locator("h1")).to_have_text("Sturm")
    assert tab.download_pdf(".toolbar a.primary") == online
    cut_network(page, False)

    csrf = {"csrfmiddlewaretoken": page.input_value("[name=csrfmiddlewaretoken]")}
    page.request.post(f"{share}delete/", form=csrf)
    assert page.goto(share).status == 404
    wait_until_kept(page, "roster.pdf?lang=en", kept=False)
    for farewell in ("sign-out", "erase"):
        page.goto("/rules/")
        wait_until_kept(page, "/rules/")
        page.evaluate(f"fetch('/account/{farewell}/', {{method: 'POST'}}).then(() => true)")
        wait_until_kept(page, "/rules/", kept=False)


def test_plain_http_says_so_and_offers_the_pdf(open_tab):
    tab = open_tab(390)
    page = start(tab, kampfgruppe())
    expect(page.locator("[data-plain-http]")).to_be_hidden()
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.reload()
    assert "Adler" in tab.download_pdf("[data-plain-http] a")


@pytest.mark.parametrize(("content", "locale"), [(fifteen(), "fr"), (official(650), "en")], ids=["warband", "army"])
def test_a_game_fits_a_small_phone(open_tab, content, locale):
    tab = open_tab(360, locale)
    page = start(tab, content)
    for _ in range(9):
        tab.click(":is(.life, .unit):not(.none-left) [data-move$='-1'] >> nth=0")
    assert tab.blemishes() == []
    for path in (
        page.input_value("#follow-url"),
        f"/l/{tab.saved['id']}/play/",
        f"/l/{tab.saved['id']}/line-up/",
        "/offline/",
    ):
        page.goto(path)
        assert tab.blemishes() == []


def read_a_shot(page, chance):
    """On the odds page, then back to the game."""
    expect(page.locator("#chance")).to_contain_text(chance)
    expect(page.locator("#steps li").first).to_contain_text(re.compile(r"\d"))
    page.click("#back")
    expect(page.locator("#board")).to_be_visible()


def test_a_warbands_turn_on_a_phone(open_tab):
    tab = open_tab(390)
    tab.page.set_viewport_size({"width": 390, "height": 844})
    page = start(tab, fifteen() | {"members": fifteen()["members"][:10]})
    tenth, dock = page.locator("#man-10").bounding_box(), page.locator("#dock").bounding_box()
    assert tenth["y"] + tenth["height"] <= dock["y"]
    expect(page.locator("#man-5 .armed")).to_contain_text(re.compile(r"Rifle \d+”"))

    expect(page.locator("#man-5 .key-stats")).to_have_text("Shoot 4+ Fight 5+ Grit 3")
    tab.click("#man-5 > .kills button")
    expect(page.locator("#man-5 > .kills b")).to_have_text("1")

    page.click("#man-5 > .rolls")
    expect(page.locator("#who")).to_contain_text("Klein")
    page.check("fieldset:not([hidden]) [name=grit][value='3']")
    # He hits on 4+, then Strength 4 wounds Grit 3 on 4+.
    read_a_shot(page, "25%")
    page.click("#man-1 .opener")
    tab.click("#sheet-1 .spend:has-text('Smoke')", "#sheet-1 [data-move='m1.kills:by:1']")
    assert tab.blemishes() == []
    page.click("#sheet-1 .close")
    tab.click(wound(6))
    expect(page.locator("#man-6 .fallen")).to_be_visible()
    expect(page.locator("#tally")).to_have_text("Losses 1/10")
    expect(page.locator("#timers")).to_contain_text("Smoke (Adler) to the end of turn 2")
    page.dblclick("#next-turn")
    tab.settle()
    expect(page.locator("#turn b")).to_have_text("2")
    expect(page.locator("#timers")).to_contain_text("ends with this turn")


def test_an_armys_turn_on_a_phone_with_no_network(open_tab):
    tab = open_tab(390, service_workers="allow")
    page = start_with_worker(tab, official(650))
    wait_until_kept(page, "/odds/")
    wait_until_kept(page, page.url)
    cut_network(page)
    page.click(".unit:has-text('Fire Team') .counter >> nth=0")
    page.click(":popover-open a[href*='/odds/'] >> nth=0")
    expect(page.locator("#who")).to_contain_text("Fire Team")
    # +2 against a defence of 5 takes a 3 or more.
    page.check("fieldset:not([hidden]) [name=defence][value='5']")
    read_a_shot(page, "66.7%")

    page.click(".unit .lose >> nth=0")
    page.dblclick("#next-turn")
    expect(page.locator("#turn b")).to_have_text("2")
    expect(page.locator("#tally")).to_have_text("Totals waiting")
    expect(page.locator(".platoon:has(.stale)")).to_have_count(1)
    cut_network(page, False)
    expect(page.locator("#tally")).to_contain_text("Turn 2")
    expect(page.locator(".stale:visible")).to_have_count(0)


def test_offline_undo_shows_what_it_takes_back_and_takes_no_more(open_tab):
    tab = open_tab(390)
    page = start(tab, kampfgruppe())
    tab.click(wound(1), wound(3), wound(4))
    cut_network(page)
    for losses in (1, 0):
        page.click("#undo")
        expect(page.locator("#tally")).to_have_text(f"Losses {losses}/4")
    expect(page.locator("#alerts")).to_be_hidden()
    cut_network(page, False)
    tab.settle()
    assert [wounds(page, number).inner_text() for number in (1, 3, 4)] == ["1", "1", "1"]
    tab.click("#undo")
    page.click("#undo", force=True)
    expect(page.locator("#refusal")).to_have_text("There is nothing to undo.")


def test_offline_a_rally_shows_each_purchase_and_names_the_one_refused(open_tab):
    tab = open_tab(390)
    page = tab.page
    page.goto("/tables/rally/")
    form = {"players": "2", "name-1": "Ada", "modules": "diplomacy", "build": "free", **board_answers()}
    form["csrfmiddlewaretoken"] = page.input_value("[name=csrfmiddlewaretoken]")
    page.goto(page.request.post("/tables/rally/", form=form).url)
    tab.click("#next-turn")
    page.select_option("[data-dial='p1.city']", label="Red")
    tab.settle()
    cut_network(page)
    page.clock.install()
    for level in (3, 4):
        page.click("[data-dial='p1.influence1'] button")
        expect(page.locator("[data-dial='p1.influence1'] b")).to_have_text(str(level))
        page.clock.fast_forward(1000)
    page.fill("#crew-1 .amount input", "900")
    page.click("[value='p1.pay:to:']")
    page.clock.fast_forward(1000)
    expect(page.locator("#unsent-taps li")).to_have_count(3)
    expect(page.locator(".driver.stale")).to_have_count(1)
    cut_network(page, False)
    expect(page.locator("#refusal")).to_contain_text("Ada · Pay 900 — That costs")
    expect(page.locator("#crew-1 .purse")).to_have_text(f"{200 - 15 - 25} F")


@pytest.mark.parametrize("proxy", [False, True], ids=["no network", "502"])
def test_with_no_server_every_rule_page_opens_and_no_button_fails(open_tab, proxy):
    tab = open_tab(390, service_workers="allow")
    page = start_with_worker(tab, kampfgruppe())
    game = page.url
    rules = set(re.findall(r'href="(/rules/warband/[\w/-]+/)"', page.request.get("/rules/").text()))
    done = (
        "caches.open('muster-rules').then((all) => all.keys()).then((keys) => keys.some(({url}) => url.includes('?')))"
    )
    for _ in range(300):
        if not page.evaluate(done):
            page.wait_for_timeout(100)
    page.goto("/")
    if proxy:
        bad_gateway = {"status": 502, "body": "Bad Gateway"}
        page.context.route("**/*", lambda route: route.fulfill(**bad_gateway))
    else:
        cut_network(page)

    here = page.url
    for control in ("[name=pinned] >> nth=0", ".masthead a[lang=fr]"):
        page.locator(control).evaluate("(control) => control.click()")
        expect(page.locator("#unreached")).to_be_visible()
        assert page.url == here
        page.keyboard.press("Escape")
    assert len(rules) > 8
    assert not page.evaluate("caches.match('/rules/stalingrad/aid/').then(Boolean)")
    assert [path for path in rules if not page.evaluate("path => caches.match(path).then(Boolean)", path)] == []
    page.goto(game)
    expect(page.locator("#sync")).to_have_text("No network")
    for path in sample(sorted(rules), 3):
        page.goto(path)
        assert (page.locator("#kept").is_visible(), page.locator("#kept-pages").count()) == (True, 0), path
    page.click(".masthead a[href='/rules/']")
    page.fill("[name=q]", "BAYONET")
    expect(page.locator("#not-searched")).to_be_visible()
    expect(page.locator("#found a").first).to_have_text("Bayonet")
    page.click(".masthead a[href='/account/']")
    expect(page.locator("#kept")).to_contain_text("was not kept")
