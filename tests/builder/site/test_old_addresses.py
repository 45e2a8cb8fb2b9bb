"""Addresses that an earlier release handed out still lead to the same thing."""

import re
from pathlib import Path

from django.urls import resolve

from builder.models import Battle, Link, OwnPack, Seat
from tests.builder.packs.test_packs import new_pack
from tests.builder.scoresheets.test_scoresheets import follow_link, missions
from tests.campaigns import Campaign, maquis
from tests.player import words
from tests.shared_games import SOVIETS, Phone, free_battle, warband_match

LINES = (Path(__file__).parent / "addresses-f8b861c.txt").read_text("utf-8").splitlines()
ROUTES = [line.partition(" ")[::2] for line in LINES if not line.startswith("#")]
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def test_each_address_leads_to_the_page_of_the_same_name():
    for route, name in ROUTES:
        found = resolve(PARAMETER.sub("1", route))
        assert found.url_name == name or not name, route


def test_each_page_opens(player, stranger, settings):
    settings.MAIL_IS_SET_UP = True
    band = Campaign(player, maquis())
    evening, start = warband_match(player)
    player.get(evening.made["organiser_url"])
    game = Phone(player, start)
    free_battle(player, stranger)
    new_pack(player, "warband")
    tokens = {
        "l": band.token,
        "g": game.row.token,
        "follow": follow_link(missions(player, "capture").url).split("/")[2],
        "b": Battle.objects.get().token,
        "join": Seat.objects.get(side=0).token,
        "e": evening.row.token,
        "enter": evening.row.join_token,
        "organise": evening.row.organiser_token,
    }
    numbers = {"packs": OwnPack.objects.get().pk, "l": 1, "e": evening.entry("Ada").pk}
    secret = Link.objects.get(roster__links__token=band.token, kind="edit").token
    lists = {"e": band.token, "join": player.own(SOVIETS)}
    failures = {}
    for route, _name in ROUTES:
        # Drawing a PDF is slow, and each has its print page here.
        if route.endswith(".pdf"):
            continue
        first = route.split("/")[1]
        values = {
            "token": tokens.get(first, "expired"),
            "number": evening.row.matches.get().pk if "matches" in route else numbers.get(first),
            "game_slug": "stalingrad" if first == "battle" else "warband",
            "secret": secret,
            "slug": "aid",
            "section": "weapons",
            "language": "en",
            "uidb64": "MQ",
        }
        address = PARAMETER.sub(r"{\1}", route).format_map(values)
        answer = player.get(address, {"list": lists[first]} if "hand-in" in route else {}, follow=True)
        takes_forms_only = answer.status_code == 405 and "POST" in answer["Allow"]
        if answer.status_code != 200 and not takes_forms_only:
            failures[route] = answer.status_code
    # The event has begun, so its page rightly refuses another list.
    assert failures == {"/e/<slug:token>/hand-in/": 409}


def test_more_tables_leads_to_the_score_sheets(player):
    missions(player, "capture")
    assert all(part in words(player.get("/tables/")) for part in ("Ada", "Set up missions", "Set up a rally"))
