"""A league under a moving clock: the dates of its battles, and when its watchers are sent its page."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.models import Event, Link, Roster
from tests.events import Evening
from tests.leagues import League
from tests.player import soup, words

pytestmark = pytest.mark.django_db


class Clock:
    time = datetime(2031, 3, 1, 20, tzinfo=UTC)

    def move(self, **span):
        self.time += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.time)
    return clock


def diary(league):
    articles = soup(league.organiser.get(league.path)).select("#diary article")
    return [(one.time["datetime"], one.select(".final span")[-1].text) for one in articles]


def test_battles_are_dated_and_offered_in_the_order_that_they_were_fought(clock):
    league = League()
    ada, boris, chloe = (league.band(name) for name in ("Ada", "Boris", "Chloé"))
    proposed_first = league.agree(ada, boris)
    clock.move(days=2)
    fought_first = league.agree(ada, chloe)
    clock.move(days=5)
    league.report(ada, fought_first, 1, 0)
    clock.move(days=7)
    for band in (ada, boris):
        league.report(band, proposed_first, 0, 1)
    # Neither a late confirmation nor a correction moves a battle.
    clock.move(days=1)
    league.report(chloe, fought_first, 1, 0)
    league.score({"id": fought_first}, 2, 0)

    assert diary(league) == [("2031-03-15", "Boris"), ("2031-03-08", "Chloé")]
    for enemy in ("Chloé", "Boris"):
        assert f"against {enemy}" in ada.page().select_one("#waiting").text
        ada.battle()


def test_a_game_is_dated_by_its_start_in_the_league_s_time_zone(clock):
    league = League()
    Event.objects.update(zone="Pacific/Auckland")
    ada, boris = league.band("Ada"), league.band("Boris")
    match, _hers, _his = league.start_game(ada, boris)
    clock.move(days=3)
    for band in (ada, boris):
        league.report(band, match, 1, 0)
    assert diary(league) == [("2031-03-02", "Boris")]


def test_a_watcher_gets_a_result_at_once_and_a_band_s_edit_within_a_minute(clock, stranger):
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")

    def seen():
        return {"seen": soup(stranger.get(league.path)).select_one("#live")["data-seen"]}

    before = seen()
    ada.edit("rename?value=Vercors")
    assert stranger.get(league.path, before).status_code == 204
    assert "Vercors" in words(stranger.get(league.path))
    clock.move(minutes=1)
    assert "Vercors" in words(stranger.get(league.path, before))
    before = seen()
    clock.move(minutes=5)
    assert stranger.get(league.path, before).status_code == 204
    league.fight(ada, boris, 1, 0)
    assert stranger.get(league.path, before).status_code == 200


def test_a_watcher_of_a_league_costs_the_queries_of_a_swiss_one_while_a_band_is_edited(clock, stranger):
    swiss, league = Evening(), League()
    ada = league.band("Ada")
    counts = []
    for event in (swiss, league):
        seen = soup(stranger.get(event.path)).select_one("#live")["data-seen"]
        ada.edit(f"rename?value=Band{len(counts)}")
        with CaptureQueriesContext(connection) as queries:
            assert stranger.get(event.path, {"seen": seen}).status_code == 204
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_shared_page_drops_a_band_at_once_when_it_is_out_of_its_player_s_reach(stranger):
    league = League()
    league.band("Ada")
    Roster.objects.update(owner=None)
    assert "Maquis ada" in words(stranger.get(league.path))
    Link.objects.filter(kind="edit").update(revoked=True)
    assert "Maquis ada" not in words(stranger.get(league.path))
