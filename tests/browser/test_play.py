import pytest
from playwright.sync_api import expect

from tests.armies import official
from tests.lists import fifteen, kampfgruppe

KEPT = "caches.open('muster-pages').then((pages) => pages.keys()).then((keys) => keys.map((key) => key.url))"


def start(tab, content):
    tab.edit(content).page.evaluate("navigator.serviceWorker.ready.then(() => true)")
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
    return f"[data-move='m{number}.wounds:by:-1']"


def wounds(page, number):
    return page.locator(f"#man-{number} .supply b").first


def test_offline_a_list_is_read_and_each_wound_counts_once(open_tab):
    tab = open_tab(390)
    page = start(tab, kampfgruppe())
    game, share = page.url, f"/l/{tab.saved['id']}/"
    tab.click(wound(4))
    wait_until_kept(page, "/board/")
    cut_network(page)

    page.goto(f"{share}edit/")
    assert page.url.endswith(share)
    expect(page.locator("#kept")).to_contain_text("No network")
    expect(page.locator("main")).to_contain_text("Weber")
    page.goto("/rules/")
    page.click("#kept-pages a[href*='/g/']")
    assert page.url == game
    expect(wounds(page, 4)).to_have_text("0")
    for control in (wound(1), wound(3), wound(2), "#undo"):
        page.click(control)
    page.reload()
    expect(page.locator("#sync")).to_have_text("No network · Unsent taps: 4")
    expect(page.locator(".unsent")).to_have_count(2)
    expect(page.locator("#man-3 .stamp")).to_be_visible()
    expect(page.locator("#alerts")).to_be_empty()

    cut_network(page, False)
    expect(page.locator("#alerts")).to_contain_text("Test to flee, on Pluck 5 (Adler).")
    tab.settle()
    page.reload()
    assert [wounds(page, number).inner_text() for number in (1, 2, 3, 4)] == ["1", "1", "0", "0"]
    expect(page.locator("#board")).to_have_attribute("data-version", "5")


def test_a_tap_whose_answer_is_lost_counts_once_and_the_opponent_sees_it(open_tab):
    tab, opponent = open_tab(390, service_workers="block").edit(kampfgruppe()), open_tab(390).page
    page = tab.page
    page.goto(f"/l/{tab.saved['id']}/play/")
    tab.click("#start")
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
    page.click("#man-2 .chips button")
    expect(page.locator(":popover-open")).to_contain_text("Fires only with a loader")


def test_the_device_keeps_a_pdf_and_the_last_edit_and_forgets_when_it_should(open_tab):
    tab = open_tab().edit(kampfgruppe())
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
    assert {url.split("/", 3)[3] for url in page.evaluate(KEPT)} == {share[1:], f"{share[1:]}roster.pdf?lang=en"}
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
        tab.click(".supply:not(.none-left) .spend >> nth=0")
    assert tab.blemishes() == []
    for path in (page.input_value("#follow-url"), f"/l/{tab.saved['id']}/play/", "/offline/"):
        page.goto(path)
        assert tab.blemishes() == []
