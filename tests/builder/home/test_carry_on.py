from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.home.carry_on import MOST_ROWS, carry_on
from builder.models import Battle, Entry, Event, Match, Play, Revision
from tests.armies import official
from tests.builder.scoresheets.test_scoresheets import missions, tap
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import soup
from tests.shared_games import SOVIETS, Phone, free_battle, warband_match

pytestmark = pytest.mark.postgres


def request_of(player):
    return player.get("/club/").wsgi_request


def rows(player):
    return {row.address: f"{row.title}: {row.detail}" for row in carry_on(request_of(player))}


def start_game(player, content):
    return player.post(f"/l/{player.own(content)}/play/").url


def age(model, **span):
    model.objects.update(created=timezone.now() - timedelta(**span))


@pytest.mark.parametrize(
    ("content", "move", "shown", "ending"),
    [
        (kampfgruppe(), "m3.wounds:by:-1", "Turn 2 · Losses 1/4", "fled:to:1"),
        (kampfgruppe(), "m3.wounds:by:-1", "Turn 2 · Losses 1/4", "routed:to:1"),
        (official(650), "us.points:by:3", "Turn 2 · 3–0 VP", "over:to:1"),
    ],
)
def test_a_game_shows_its_turn_and_score_until_it_ends(player, stranger, content, move, shown, ending):
    path = start_game(player, content)
    tap(player, path, "turn:by:1", move)
    stranger.own(kampfgruppe())
    assert rows(player)[path].endswith(shown)
    assert rows(stranger) == {}
    tap(player, path, ending)
    assert rows(player) == {}
    assert soup(player.get("/games/")).select_one("#earlier a")["href"] == path


def test_a_score_sheet_shows_until_it_is_over(player):
    path = missions(player, "capture").url
    assert list(rows(player)) == [path]
    tap(player, path, "over:to:1")
    assert rows(player) == {}


def test_a_list_has_one_game_in_play_and_none_in_the_bin(player):
    token = player.own(kampfgruppe())
    _first, second = (player.post(f"/l/{token}/play/", {"key": key}).url for key in "ab")
    assert list(rows(player)) == [second]
    player.post(f"/l/{token}/delete/")
    assert rows(player) == {}
    assert not soup(player.get("/games/")).select(".shortcut[href^='/g/']")


def test_a_damaged_game_hides_no_other(player):
    start_game(player, kampfgruppe())
    Play.objects.update(setup="{")
    path = start_game(player, kampfgruppe())
    assert list(rows(player)) == [path]


def test_a_campaign_names_its_next_step_and_its_result_ends_the_game(player):
    band = Campaign(player, maquis(name="Vercors"))
    assert rows(player) == {band.path: "Vercors: Campaign · Recruiting and buying"}
    band.step("camp")
    game = band.play("turn:by:1")
    assert list(rows(player)) == [game, band.path]
    band.step("result")
    assert rows(player) == {band.path: "Vercors: Campaign · Experience and advances"}
    player.post(f"/l/{band.token}/delete/")
    assert rows(player) == {}


def test_a_list_that_is_put_away_takes_its_game_and_its_campaign_along(player):
    band = Campaign(player, maquis())
    band.play()
    assert len(rows(player)) == 2
    player.post(f"/l/{band.token}/file/", {"put_away": "1"})
    assert rows(player) == {}


def test_an_event_leads_a_player_to_his_table_and_the_organiser_to_the_desk(player, stranger):
    evening = Evening()
    evening.join("Ada", player)
    assert rows(player) == {evening.path: "Thursday: Your list is not in yet."}
    evening.seat("Ada", player=player)
    evening.seat("Bob", player=stranger)
    assert rows(player) == {}
    (match,) = evening.pair()
    assert rows(player) == {evening.path: "Thursday: Round 1 · Table 1 · against Bob"}
    assert rows(stranger) == {evening.path: "Thursday: Round 1 · Table 1 · against Ada"}
    age(Match, days=1)
    assert rows(evening.organiser) == {evening.desk: "Thursday: Organiser’s desk · Round 1"}
    evening.score(match, 5, 2)
    assert rows(player) == rows(evening.organiser) == {}
    age(Match, hours=2)
    assert list(rows(evening.organiser)) == [evening.desk]


def test_an_event_in_the_bin_takes_its_table_and_its_game_along(player):
    evening, start = warband_match(player)
    game = Phone(player, start).path
    assert list(rows(player)) == [game, evening.path]
    Event.objects.update(deleted=timezone.now())
    assert rows(player) == rows(evening.organiser) == {}


def test_a_leagues_proposal_shows(player):
    league = League()
    league.propose(league.band("Bob"), league.band("Ada", player=player))
    assert rows(player)[league.path] == "Thursday: Proposed battle · against Bob"


def test_a_battle_shows_only_while_it_waits_for_me(player):
    seat = player.post("/battle/stalingrad/", {"points": 200, "side": "0"}).url
    assert rows(player)[seat].endswith("Your army is not in yet")
    player.post(f"{seat}hand-in/", {"list": player.own(SOVIETS), "confirmed": 1})
    assert rows(player) == {}


def test_a_ready_battle_gives_way_to_its_game(player, stranger):
    page = free_battle(player, stranger)
    assert rows(stranger)[page].endswith("Ready to play")
    game = Phone(player, f"{page}play/").path
    assert list(rows(player)) == [game]


def take_up_everything(player):
    """Returns the addresses of a game, a campaign, a table, a desk and a battle."""
    evening, _start = warband_match(player)
    seat = player.post("/battle/stalingrad/", {"points": 200 + Battle.objects.count(), "side": "0"}).url
    game, campaign = start_game(player, kampfgruppe()), Campaign(player, maquis())
    return [game, campaign.path, evening.path, Evening(player).desk, seat]


def test_what_was_left_long_ago_is_not_there(player):
    assert take_up_everything(player) == list(rows(player))
    for model in (Play, Revision, Event, Entry, Match, Battle):
        age(model, days=60)
    assert rows(player) == {}


def test_every_kind_keeps_its_row_and_more_things_take_no_more_queries(player):
    def count_queries():
        rows(player)
        request = request_of(player)
        with CaptureQueriesContext(connection) as queries:
            carry_on(request)
        return len(queries)

    take_up_everything(player)
    few = count_queries()
    for _ in range(2):
        latest = take_up_everything(player)
    assert list(rows(player)) == latest
    assert len(latest) == MOST_ROWS
    assert count_queries() == few <= 9
