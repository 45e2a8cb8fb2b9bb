"""Signing out, a session that ends, and deleting everything."""

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from builder.lists import links
from builder.models import Battle, Roster, Seat
from builder.pdf import printing
from rules.edits import Rename
from tests.armies import army
from tests.builder.accounts.test_account import sign_in, sign_up, start
from tests.player import Player, soup, words


def erase(player):
    assert "Everything is deleted" in words(player.post("/account/erase/", {"sure": "on"}, follow=True))


def era(player):
    return soup(player.get("/")).html["data-era"]


@pytest.mark.parametrize("has_started_a_list_since", [False, True])
def test_a_page_whose_session_has_ended_asks_to_sign_in(player, has_started_a_list_since):
    sign_up(player)
    start(player, "Mine")
    page = soup(player.get("/account/"))
    Session.objects.all().delete()
    if has_started_a_list_since:
        start(player, "Since")
    for answer in (
        player.get(page.select_one("#archive")["href"]),
        player.post(page.select_one("form:has([name=sure])")["action"], {"sure": "on"}),
        player.post("/account/", {"email": "anna@example.org"}),
    ):
        way_on = soup(answer).select_one("main .primary")["href"]
        assert (answer.status_code, way_on) == (403, "/account/sign-in/?next=/account/")
    assert (User.objects.count(), Roster.objects.count()) == (1, 1 + has_started_a_list_since)


def test_the_era_changes_when_a_player_leaves_and_only_then(player, stranger):
    start(player, "Mine")
    sign_up(player)
    sign_in(stranger)
    sign_in(stranger)
    assert (era(player), era(stranger)) == ("0", "0")
    player.post("/account/sign-out/")
    sign_in(player)
    assert era(player) == "1"
    del player.client.cookies["sessionid"]
    assert era(player) == era(player) == "2"
    sign_in(player)
    erase(player)
    assert (era(player), era(stranger)) == ("3", "1")


def test_no_page_with_a_secret_may_be_stored(player):
    token = start(player, "Mine")
    seat = player.post("/battle/stalingrad/", {"side": "0"}).url
    for path in (f"/l/{token}/edit/", f"/l/{token}/links/", seat, "/account/"):
        assert "no-store" in player.get(path)["Cache-Control"]


def test_deleting_everything_ends_his_sessions_and_no_others(player, stranger):
    sign_up(player)
    sign_in(Player(Client()))
    sign_up(stranger, "boris")
    erase(player)
    assert [session.pk for session in Session.objects.all()] == [stranger.client.session.session_key]


@pytest.mark.parametrize("everything", [True, False], ids=["everything", "one list"])
def test_erasing_takes_the_pdfs_along(
    player, stranger, settings, tmp_path, monkeypatch, django_capture_on_commit_callbacks, everything
):
    settings.CACHES = settings.CACHES | {"pdf": settings.CACHES["pdf"] | {"LOCATION": tmp_path}}
    monkeypatch.setattr(printing.POOL, "print", lambda *_: b"%PDF")
    stranger.pdf(start(stranger, "Theirs"))
    theirs, token = set(tmp_path.iterdir()), start(player, "Mine")
    player.pdf(token)
    player.edit(token, Rename("Later"))
    player.pdf(token, paper="letter")
    if everything:
        player.post("/battle/stalingrad/", {"side": "0"})
        player.get(f"/b/{Battle.objects.get().token}/briefing.pdf")
    assert len(set(tmp_path.iterdir()) - theirs) == 2 + everything
    player.post(f"/l/{token}/delete/")
    with django_capture_on_commit_callbacks(execute=True):
        player.post("/account/erase/" if everything else f"/l/{token}/erase/", {"sure": "on"})
    assert set(tmp_path.iterdir()) == theirs


@pytest.fixture
def seats(player, stranger):
    host = player.post("/battle/stalingrad/", {"side": "0"}).url
    guest = soup(player.get(host)).select_one("#invitation-url")["value"]
    stranger.post(f"{guest}accept/")
    return [(player, host), (stranger, guest)]


def hand_in(player, seat, name):
    player.post(f"{seat}hand-in/", {"list": player.own(army("ussr", "ru-volga", name=name)), "confirmed": 1})


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_an_opponent_keeps_his_record_of_the_battle(seats, leaver):
    for number, seat in enumerate(seats):
        hand_in(*seat, f"Army {number}")
    opponent = seats[1 - leaver][0]
    erase(seats[leaver][0])
    for path in ("/", f"/b/{Battle.objects.get().token}/"):
        assert all(name in words(opponent.get(path)) for name in ("Army 0", "Army 1"))
    erase(opponent)
    assert not Battle.objects.exists()


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_a_hidden_army_leaves_with_its_player_and_the_other_can_invite_again(seats, leaver):
    hand_in(*seats[leaver], "Hidden")
    erase(seats[leaver][0])
    opponent, seat = seats[1 - leaver]
    assert [seat.document for seat in Seat.objects.all()] == ["", ""]
    assert soup(opponent.get(seat)).select_one("#invitation-url")


@pytest.mark.parametrize("page", ["edit/", "play/"])
def test_a_list_that_goes_during_a_request_gives_a_clear_page(player, monkeypatch, page):
    def erased_meanwhile(*_):
        Roster.objects.all().delete()
        return True

    token = start(player, "Mine")
    monkeypatch.setattr(links, "may_edit", erased_meanwhile)
    answer = player.post(f"/l/{token}/{page}", {"op": Rename("Late"), "base": 2})
    assert (answer.status_code, "has just been deleted" in words(answer)) == (404, True)
