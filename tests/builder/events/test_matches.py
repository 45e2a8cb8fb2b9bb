"""What each party is shown of a match, and may do to it, in each of its states."""

import pytest

from builder.models import Match
from tests.builder.forms.walk import browser, press
from tests.events import Evening
from tests.leagues import League
from tests.player import soup
from tests.shared_games import Phone, warband_match

pytestmark = pytest.mark.django_db


def read(player, path, selector=".match"):
    return " ".join(" ".join(one.get_text(" ") for one in soup(player.get(path)).select(selector)).split())


def buttons(player, path):
    return soup(player.get(path)).select(".match button")


@pytest.fixture
def table(player):
    """The evening, its first and second players, and the address that takes their results."""
    players = {"Ada": player, "Bob": browser()}
    evening, start = warband_match(*players.values())
    match = Match.objects.get()
    return evening, players[match.first.player], players[match.second.player], start.removesuffix("play/")


@pytest.mark.parametrize(("code", "points"), [("first", [3, 0]), ("draw", [1, 1]), ("second", [0, 3])])
def test_a_result_of_one_tap_gives_points_and_no_score_difference(table, code, points):
    evening, first, second, _address = table
    press(first, evening.path, f"[name=result][value={code}]").send()
    press(second, evening.path, "[name=confirm]").send()
    match, shown = Match.objects.get(), evening.shown()
    assert (match.state, match.scores) == ("confirmed", None)
    assert [evening.points()[side.player] for side in (match.first, match.second)] == points
    assert [row["difference"] for row in shown["standings"]] == [0, 0]
    told = shown["rounds"][0]["matches"][0]
    assert (told["scores"], told["scored"]) == ([int(one == 3) for one in points], False)


@pytest.mark.parametrize(
    ("reports", "state", "stored"),
    [
        ("1:7–2 2:first", "confirmed", "7–2"),
        ("1:first 2:7–2", "reported", "7–2"),
        ("1:first 2:second", "disputed", "second"),
        ("1:7–2 2:7–3", "disputed", "7–3"),
        ("1:7–2 2:7–3 2:7–2", "confirmed", "7–2"),
        ("1:7–2 1:7–2 1:draw", "reported", "draw"),
        ("1:7–2 2:7–2 0:first", "confirmed", "7–2"),
        ("1:7–2 2:7–2 1:second", "confirmed", "7–2"),
    ],
)
def test_only_what_both_players_have_said_is_final(table, reports, state, stored):
    evening, first, second, address = table
    parties = [(evening.organiser, address.replace("matches", "desk/matches")), (first, address), (second, address)]
    for report in reports.split():
        party, path = parties[int(report[0])]
        party.post(path, {"result": report[2:]})
    match = Match.objects.get()
    assert (match.state, match.result.code) == (state, stored)


def test_confirm_confirms_what_the_page_showed_or_nothing(table):
    evening, first, second, address = table
    first.post(address, {"first": 7, "second": 2})
    old_page = press(second, evening.path, "[name=confirm]")
    first.post(address, {"first": 9, "second": 0})
    assert old_page.send().status_code == 409
    second.post(address, {"confirm": "9–0", "first": 1, "second": 5})
    match = Match.objects.get()
    assert (match.state, match.scores) == ("confirmed", (9, 0))


def test_a_games_box_follows_its_match(table):
    _evening, first, second, address = table
    one, other = (Phone(side, f"{address}play/") for side in (first, second))
    one.tap("fled:to:1")
    version = other.row.version
    first.post(address, {"result": "draw"})
    assert other.player.get(f"{other.path}board/", {"since": version}).status_code == 200
    assert other.read("#dock .stored-result") == "Draw"
    press(second, other.path, "#dock [id^=played]").send()
    assert "says: “Draw”" in one.read("#dock .match")
    press(first, one.path, "#dock .claim button").send()
    assert [(phone.read(".match-status"), phone.find(".match button")) for phone in (one, other)] == [
        ("✓ Confirmed", [])
    ] * 2


def test_a_round_with_a_game_begun_is_taken_back_only_once_the_game_is_stopped(table):
    evening, first, _second, address = table
    phone = Phone(first, f"{address}play/")
    assert Match.objects.get().fought
    assert evening.organiser.post(f"{evening.desk}unpair/", {"round": 1, "sure": ""}).status_code == 409
    question = press(evening.organiser, evening.desk, "[name=stop]").send()
    press(evening.organiser, question, "#sure").send()
    assert "no longer counts" in phone.read("#dock")
    assert list(Match.objects.values_list("state", "fought")) == [("ready", None)]
    assert evening.organiser.post(f"{evening.desk}unpair/", {"round": 1, "sure": ""}).status_code == 302


def test_the_loser_of_a_game_cannot_call_its_battle_off():
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    for band in (ada, boris):
        band.step("camp")
    number = league.propose(ada, boris)
    boris.player.post(f"{league.path}battles/{number}/", {"accept": ""})
    Phone(boris.player, f"{league.path}matches/{number}/play/").tap("fled:to:1")
    assert "Call it off" not in read(boris.player, league.path)
    assert boris.player.post(f"{league.path}battles/{number}/", {"off": ""}).status_code == 409
    assert Match.objects.get().state == "playing"


def test_a_player_whose_opponent_has_no_phone_is_sent_to_the_organiser():
    evening = Evening()
    ada = evening.seat("Ada")
    evening.fill(1)
    evening.pair()
    press(ada, evening.path, "[name=result]").send()
    assert "Ask the organiser to confirm" in read(ada, evening.path)
    assert "Only you can confirm it" in read(evening.organiser, evening.desk)
    press(evening.organiser, evening.desk, "[name=confirm]").send()
    assert evening.points()["Ada"] == 3


def test_a_dropped_player_is_told_and_can_do_nothing():
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    number = league.propose(ada, boris)
    league.organiser.post(f"{league.desk}players/{league.entry('Boris').pk}/", {"drop": ""})
    assert "You have left" in read(boris.player, league.path)
    assert buttons(boris.player, league.path) == []
    assert "Boris has left" in read(ada.player, league.path)
    assert boris.player.post(f"{league.path}battles/{number}/", {"accept": ""}).status_code == 409
    assert league.report(boris, number, 0, 1).status_code == 409
