from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_play import cut_network, wait_until_kept
from tests.shared_games import GERMANS, SOVIETS

# Longer than a page waits between two questions to the server.
SOON = 15_000


def hand_in(tab, seat, content):
    tab.own(content).page.goto(f"{seat}hand-in/?list={tab.saved['id']}")
    tab.page.click("[name=confirmed]")


def start_battle(soviet, german):
    """Both hand in an army and start the game. Returns the path of the battle's page."""
    soviet.page.goto("/battle/stalingrad/?points=200")
    soviet.page.click("[name=side][value='0']")
    seat, invitation = soviet.page.url, urlsplit(soviet.invitation()).path
    hand_in(soviet, seat, SOVIETS)
    hand_in(german, invitation, GERMANS)
    battle = urlsplit(german.page.url).path
    soviet.page.goto(battle)
    soviet.click("#play")
    german.click("#play")
    return battle


def test_one_stalingrad_game_from_two_phones(open_tab):
    soviet, german = open_tab(390), open_tab(390, service_workers="allow")
    red, grey = soviet.page, german.page
    battle = start_battle(soviet, german)
    expect(red.locator("#enemy")).to_contain_text("Steiner’s men")

    while (unit := red.locator(".unit:not(.none-left) .lose")).count():
        unit.first.click()
        soviet.settle()
    worth = int(red.inner_text("#score-2 summary b").split()[0])
    assert worth > 0
    expect(grey.locator("#tally")).to_have_text(f"Turn 1 · {worth}–0 VP", timeout=SOON)
    expect(grey.locator("#enemy .piece.broken").first).to_be_visible()
    expect(grey.locator("#enemy [data-move]")).to_have_count(0)
    assert german.blemishes() == []

    wait_until_kept(grey, "/odds/")
    wait_until_kept(grey, grey.url)
    expect(grey.locator("#unheard")).to_be_hidden()
    cut_network(grey)
    game = grey.url
    grey.click("#to-odds")
    expect(grey.locator("#enemy legend")).to_have_text("Volga Guards")
    grey.goto(game)
    grey.click("#score-1 summary")
    grey.click("[data-move='us.primary:by:1']")
    expect(grey.locator("#unheard")).to_be_visible(timeout=SOON)
    soviet.click("#next-turn")
    cut_network(grey, False)
    expect(grey.locator("#tally")).to_have_text(f"Turn 2 · {worth + 10}–0 VP", timeout=SOON)
    expect(grey.locator("#unheard")).to_be_hidden()

    for _ in range(3):
        german.click("[data-move='us.points:by:5']")
    expect(red.locator("#result")).to_contain_text(f"0 – {worth + 25}", timeout=SOON)
    # The Soviets lost their last unit on turn 1, on which nobody wins.
    expect(red.locator("#alerts")).to_contain_text("Victory after turn 2: Opponent.")
    red.goto(battle)
    expect(red.locator("#result")).to_contain_text(f"0 – {worth + 25}")
