"""Pages that show many lists, or lists with thousands of house pieces, do a bounded amount of work."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from builder.events import prints
from builder.models import events
from builder.packs.reading import PackReading, differences
from builder.reading import Reading, overview
from rules.assist import choices
from rules.edits import Rename
from rules.warband.edits import Recruit
from rules.warband.faction_index import index_of
from tests.armies import army, official
from tests.builder.exchange.test_round_trips import reading_of
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe, member, warband
from tests.player import soup, words
from tests.shared_games import free_battle

pytestmark = pytest.mark.django_db
UNJUDGED = "Open it to see its points"


def test_one_lists_sheet_does_not_wait_for_anothers():
    started, finished = threading.Event(), threading.Event()

    class Slow(Reading):
        @property
        def game(self):
            started.set()
            assert finished.wait(30)
            return super().game

    usual = reading_of(kampfgruppe())
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(lambda: Slow(usual.document, usual.catalogue).sheet)
        started.wait()
        cost = usual.sheet.heading.cost
        finished.set()
        assert slow.result().heading.cost == cost


def rows(player, path, selector):
    return [" ".join(row.text.split()) for row in soup(player.get(path)).select(selector)]


@pytest.fixture
def shelf(player, monkeypatch):
    """The middle one is past what a page may judge."""
    monkeypatch.setattr(overview, "MOST_JUDGED_BYTES", 2000)
    return [
        player.own(kampfgruppe(name=name, notes="x" * 2000 * (name == "Large"))) for name in ("Old", "Large", "New")
    ]


def test_a_list_past_the_pages_allowance_is_named_with_no_verdict(player, shelf):
    new, large, old = rows(player, "/", ".list-row")
    assert "Large" in large and UNJUDGED in large and "egal" not in large and "pts" not in large
    assert all("Legal" in row and UNJUDGED not in row for row in (new, old))
    assert [UNJUDGED in row for row in rows(player, f"/l/{shelf[0]}/compare/", ".candidates li")] == [False, True]
    player.post(f"/l/{shelf[1]}/delete/")
    assert UNJUDGED in rows(player, "/bin/", ".binned")[0]


def test_it_comes_last_among_the_lists_to_hand_in_and_can_still_be_chosen(player, shelf):
    evening = Evening()
    evening.join("Ada", player)
    assert [UNJUDGED in row for row in rows(player, f"{evening.path}list/", ".offers li")] == [False, False, True]
    player.post(f"{evening.path}hand-in/", {"list": shelf[1]})
    assert '"name":"Large"' in evening.entry("Ada").document


def test_a_battles_armies_are_named_whatever_their_size(player, stranger, monkeypatch):
    free_battle(player, stranger)
    usual = rows(player, "/games/", "#battles + ul li")
    monkeypatch.setattr(overview, "MOST_JUDGED_BYTES", 0)
    assert rows(player, "/games/", "#battles + ul li") == usual and "against" in usual[0]


def test_a_league_shows_a_band_that_has_grown_too_large_as_it_was_handed_in(monkeypatch):
    league = League()
    ada = league.band("Ada")
    ada.player.edit(ada.token, Rename("Renamed"))
    assert "Renamed" in (usual := words(ada.player.get(league.path))) and "50 KB" not in usual
    monkeypatch.setattr(events, "MOST_FOLLOWED", 100)
    ada.player.edit(ada.token, Rename("Grown"))
    assert "Maquis ada" in (page := words(ada.player.get(league.path))) and "Past 50 KB" in page
    assert "Maquis ada" in words(ada.player.get(f"{league.path}lists/{league.entry('Ada').pk}/"))


def test_an_events_lists_are_printed_together_up_to_a_limit(player, monkeypatch):
    evening = Evening(player)
    evening.enter("Ada", kampfgruppe())
    monkeypatch.setattr(prints, "MOST_PIECES_IN_ALL", reading_of(kampfgruppe()).document.pieces)
    assert player.get(f"{evening.path}desk/print/").status_code == 200
    evening.enter("Boris", kampfgruppe())
    for page in ("print/", "lists.pdf"):
        assert "too large to print together" in words(player.get(f"{evening.path}desk/{page}"))


def armoury(count):
    names = [f"house-{n}" for n in range(count)]
    profiles = [{"id": f"germany/{name}", "name": name, "buys": ["mortar"] * (name == "house-0")} for name in names]
    pack = {"id": "p", "name": "P", "profiles": profiles, "weapons": [{"id": name, "name": name} for name in names]}
    return warband("germany", member("house-0 house-1"), packs=[pack])


def test_house_profiles_share_their_prices_and_keep_their_own_purchases():
    posts = index_of(reading_of(armoury(3)).catalogue, "germany").faction_profiles
    assert posts["house-0"].prices is posts["house-1"].prices
    assert set(posts["house-0"].open_to) - posts["house-1"].open_to == {"mortar"}
    assert "house-2" in posts["house-0"].open_to and len(posts["house-0"].open_to) == len(posts["house-1"].open_to) + 1


def test_with_hundreds_of_house_pieces_every_profile_and_weapon_can_still_be_had(player):
    token = player.own(armoury(200))
    recruits = [button["value"] for button in player.editor(token, "/recruit").select("button[value^='recruit?']")]
    assert len(recruits) < 1000 and str(Recruit("house-199", None, None, None)) in recruits
    assert player.editor(token, "m1").select("button[value*='item=house-199']")


def test_once_a_pages_checks_are_spent_its_choices_are_offered_unjudged(player, monkeypatch):
    token = player.own(official(650))

    def offered():
        return len(player.editor(token, "t1/slot/0").select(".ware button[value^='set-slot']"))

    fitting = offered()
    monkeypatch.setattr(choices, "MOST_JUDGING", 0)
    assert offered() > fitting


def test_every_difference_between_two_packs_is_named_and_the_first_are_spelt_out():
    game = reading_of(kampfgruppe()).game
    weapons = ([{"id": f"w{n}", "name": f"W{n}", "price": price} for n in range(60)] for price in (1, 2))
    old, new = (PackReading(game, game.packing.format(id="p", name="P", weapons=rows)) for rows in weapons)
    changed = differences(old, new).changed
    assert [row.label for row in changed] == [f"W{n}" for n in range(60)]
    assert [bool(row.lines) for row in changed] == [True] * 50 + [False] * 10


def test_an_option_of_many_kinds_of_unit_pictures_four_and_the_page_names_them_all(player):
    units = {f"Squad {n}": 1 for n in range(6)}
    option = {"id": "mob", "name": "Mob", "faction": "ussr", "cost": 5, "band": "ussr", "units": units}
    content = army(
        "ussr", {"tile": "ru-volga", "slots": ["mob"]}, packs=[{"id": "p", "name": "P", "options": [option]}]
    )
    page = soup(player.get(player.post("/api/v1/lists", content, content_type="application/json").json()["share_url"]))
    assert [mini["title"] for mini in page.select(".minis .mini")] == list(units)[:4]
    assert "…" in page.select_one(".minis").text
    assert all(name in " ".join(page.select_one(".arms").text.split()) for name in units)
