"""Who has an event's desk and seats, and how each is taken away or given back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from builder.management.cleanup import sweep
from builder.models import Event
from tests.builder.accounts.test_account import bring_along, titles
from tests.builder.forms.walk import browser
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import soup, words
from tests.shared_games import Phone, warband_match

pytestmark = pytest.mark.django_db
SURE = {"sure": ""}


def helper_of(evening):
    helper = browser()
    helper.get(soup(evening.organiser.get(f"{evening.desk}secret/")).select_one("#secret-url")["value"])
    return helper


def test_a_seat_comes_back_without_its_band_and_plays_on(player, stranger):
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    league.fight(ada, boris, 3, 0)
    link = league.seat_link("Ada")
    assert (player.post(link).url, stranger.post(link).status_code) == (league.path, 404)

    page = player.get(league.path)
    assert soup(page).select_one("#band-elsewhere") and ada.token not in page.text
    assert (titles(player), player.get(ada.path).status_code) == ([], 403)
    assert not soup(ada.player.get(league.path)).select_one("#mine")
    old_browser, ada.player = ada.player, player
    league.fight(ada, boris, 2, 1)
    assert league.points()["Ada"] == 6

    # Once the host has handed the band back, its results are waiting.
    player.post("/account/use-key/", {"code": old_browser.key()})
    bring_along(player)
    assert soup(player.get(league.path)).select_one("#to-campaign")
    assert "3–0 against Boris" in words(player.get(ada.path))


def test_a_seat_outlives_the_old_browsers_erasure(player):
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    league.fight(ada, boris, 3, 0)
    player.post(league.seat_link("Ada"))
    ada.player.post("/account/erase/", SURE)
    assert soup(player.get(league.path)).select_one("#mine #choose")


def test_a_seat_brings_its_game_on_two_phones(player, stranger):
    evening, start = warband_match(player)
    old = Phone(player, start)
    old.tap("m2.wounds:by:-1")
    stranger.post(evening.seat_link("Ada"))
    assert Phone(stranger, start).path == old.path
    assert [one.get(old.path).status_code for one in (stranger, player)] == [200, 403]


def test_only_the_organiser_hands_a_seat_back_and_nobody_gets_two(player):
    evening = Evening()
    evening.seat("Ada")
    evening.seat("Boris", player=player)
    assert player.get(f"{evening.desk}players/{evening.entry('Ada').pk}/seat/").status_code == 403
    assert "already in this event, as Boris" in words(player.post(evening.seat_link("Ada")))
    evening.join("Ada again", again := browser())
    again.post(evening.seat_link("Ada"))
    assert [entry.player for entry in evening.row.entries.all()] == ["Ada", "Boris"]


def test_the_desk_holds_no_secret_until_it_is_asked_for(player):
    evening = Evening()
    evening.fill(1)
    secrets = (evening.made["organiser_token"], evening.seat_link("Player 0").split("/")[-3])
    assert not any(secret in evening.organiser.get(evening.desk).text for secret in secrets)
    assert player.get(f"{evening.desk}secret/").status_code == 403


def test_a_reissued_link_shuts_helpers_out_but_never_the_first_organiser():
    evening = Evening()
    evening.fill(1)
    helper, other, seat_link = helper_of(evening), helper_of(evening), evening.seat_link("Player 0")

    def at_desk():
        return [one.get(evening.desk).status_code == 200 for one in (evening.organiser, helper, other)]

    helper.post(f"{evening.desk}secret/")
    assert at_desk() == [True, True, True]
    helper.post(f"{evening.desk}secret/", SURE)
    assert at_desk() == [True, True, False]
    evening.organiser.post(f"{evening.desk}secret/", SURE)
    assert at_desk() == [True, False, False]
    assert [helper.get(link).status_code for link in (evening.made["organiser_url"], seat_link)] == [404, 404]
    assert evening.call("rounds").status_code == 403


def test_a_deleted_event_waits_in_the_bin_and_a_helper_cannot_erase_it(player):
    evening = Evening()
    evening.seat("Ada", player=player)
    helper = helper_of(evening)
    helper.post(f"{evening.desk}erase/")
    pages = (evening.path, evening.made["join_url"], evening.made["organiser_url"], f"/api/v1/{evening.api}")
    assert {player.get(page).status_code for page in pages} == {404}
    assert "Thursday" not in words(player.get("/club/")) + words(player.get("/bin/"))
    assert helper.post(f"{evening.desk}bin/", {"erase": "", **SURE}).status_code == 403
    assert player.post(f"{evening.desk}bin/").status_code == 403
    assert "Thursday" in words(evening.organiser.get("/bin/"))
    evening.organiser.post(f"{evening.desk}bin/")
    assert soup(player.get(evening.path)).select_one("#mine")


def test_a_deleted_leagues_results_wait_in_no_campaign_until_it_is_back():
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    league.fight(ada, boris, 3, 0)
    for action, waits in (("erase", False), ("bin", True)):
        league.organiser.post(f"{league.desk}{action}/")
        assert ("Thursday" in words(ada.player.get(ada.path))) == waits


@pytest.mark.parametrize(("days", "left"), [(29, 1), (31, 0)])
def test_the_bin_keeps_an_event_for_30_days(days, left):
    Evening()
    Event.objects.update(deleted=timezone.now() - timedelta(days=days))
    sweep()
    assert Event.objects.count() == left


def test_lists_that_were_shown_stay_fixed_when_round_1_is_taken_back(player):
    evening = Evening()
    evening.seat("Ada", player=player)
    evening.fill(1)
    evening.pair()
    evening.organiser.post(f"{evening.desk}unpair/", {"round": 1, **SURE})
    evening.organiser.post(f"{evening.desk}entries/", {"open": ""})
    before, tailored = evening.entry("Ada").document, {"list": player.own(kampfgruppe(name="Tailored"))}
    assert (evening.row.rounds, player.post(f"{evening.path}hand-in/", tailored).status_code) == (0, 409)
    player.post(f"{evening.path}withdraw/")
    evening.join("Ada again", player)
    assert player.post(f"{evening.path}hand-in/", tailored).status_code == 409
    assert evening.entry("Ada").document == before


def test_removing_a_player_and_calling_a_battle_off_ask_first():
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    match = league.propose(ada, boris)
    for path, form, rows in (
        ("battles/", {"off": match}, league.row.matches),
        (f"players/{league.entry('Ada').pk}/", {"remove": ""}, league.row.entries.filter(player="Ada")),
    ):
        assert soup(league.organiser.post(league.desk + path, form)).select_one("#sure") and rows.exists()
        league.organiser.post(league.desk + path, form | SURE)
        assert not rows.exists()
