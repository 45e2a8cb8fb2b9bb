"""The masthead, Carry on, the Games and Club pages, and printing from the browser."""

import json
from urllib.parse import urlsplit

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.campaigns import maquis
from tests.lists import kampfgruppe
from tests.player import pdf_pages


def sit_at_a_table(tab):
    """Enters the tab's last list in an event, pairs the first round, and returns the event's address."""
    request = tab.page.request
    terms = {"name": "Winter Cup", "game": "lotow-ww2", "budget": 200, "options": [], "pairing": "swiss"}
    event = request.post("/api/v1/events", data=json.dumps(terms)).json()
    path, secret = urlsplit(event["url"]).path, {"Authorization": f"Bearer {event['organiser_token']}"}
    tab.post(event["join_url"], player="Ada")
    tab.post(f"{path}hand-in/", list=tab.saved["id"], confirmed="1")
    opponent = json.dumps({"player": "Bob", "list": kampfgruppe()})
    assert request.post(f"/api/v1/events/{event['id']}/entries", data=opponent, headers=secret).ok
    assert request.post(f"/api/v1/events/{event['id']}/rounds", headers=secret).ok
    return path


def take_up_a_game_a_campaign_and_an_event(tab):
    tab.page.goto("/import/")
    tab.own(maquis(name="Maquis Mistral"))
    tab.page.goto(f"/l/{tab.saved['id']}/campaign/")
    tab.page.click("#step-found .primary")
    tab.page.wait_for_selector("#step-camp")
    tab.own(kampfgruppe(name="On the Volga"))
    tab.post(f"/l/{tab.saved['id']}/play/")
    return sit_at_a_table(tab)


def test_among_thirty_lists_a_game_a_campaign_and_a_table_are_one_tap_from_home(open_tab):
    tab = open_tab(390)
    page = tab.page
    take_up_a_game_a_campaign_and_an_event(tab)
    for number in range(28):
        tab.own(kampfgruppe(name=f"Newer list {number}"))
    for words, arrival, shown in (
        ("Turn 1 · Losses 0/4", "#tally", "Losses 0/4"),
        ("Maquis Mistral", ".campaign-step", "Recruiting and buying"),
        ("Round 1 · Table 1 · against Bob", "#mine", "Table 1"),
    ):
        page.goto("/")
        row = page.locator(".carry-on a", has_text=words)
        expect(row).to_be_in_viewport(ratio=1)
        row.click()
        expect(page.locator(arrival).first).to_contain_text(shown)


@pytest.mark.parametrize(
    ("width", "locale", "scheme", "text"),
    [(320, "fr", "light", "100%"), (360, "fr", "dark", "200%"), (1280, "en", "dark", "100%")],
)
def test_games_and_club_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme, text):
    tab = open_tab(width, locale, color_scheme=scheme)

    def check(*paths):
        for path in paths:
            tab.page.goto(path)
            tab.page.evaluate("size => document.documentElement.style.fontSize = size", text)
            assert tab.blemishes() == [], path

    check("/games/", "/club/")
    take_up_a_game_a_campaign_and_an_event(tab)
    tab.post("/battle/stalingrad/", points="200", side="0", name="W" * 60)
    check("/games/", "/club/", "/")


@pytest.mark.parametrize("width", [320, 390, 580])
def test_the_masthead_is_one_line_in_french(open_tab, width):
    page = open_tab(width, "fr").page
    page.goto("/games/")
    page.evaluate("document.fonts.ready")
    links = page.locator(".masthead nav a")
    expect(links).to_have_text(["Listes", "Parties", "Club", "Règles", "Compte", "EN"])
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)
        assert link.bounding_box()["y"] == 0


def test_a_page_prints_with_its_pictures_and_no_menu_even_from_dark_mode(open_tab):
    tab = open_tab(color_scheme="dark").own(kampfgruppe())
    page = tab.page
    page.goto("/import/")
    shown = {tab.saved["share_url"]: "Adler", sit_at_a_table(tab): "Bob", "/rules/warband/aid/": "Play aid"}
    page.emulate_media(media="print")
    for path, word in shown.items():
        page.goto(path)
        assert page.locator(":is(nav, .button, button:not(.link), input):visible").all_inner_texts() == [], path
        for picture in page.locator(".pic:visible").all()[:1]:
            expect(picture).to_have_css("print-color-adjust", "exact")
        printed = page.pdf()
        assert word in pdf_pages(printed)[0]
        assert "unofficial" not in " ".join(pdf_pages(printed))
        shades = pypdfium2.PdfDocument(printed)[0].render(grayscale=True).buffer
        assert sum(shades) / len(shades) > 200, "the paper is dark"
