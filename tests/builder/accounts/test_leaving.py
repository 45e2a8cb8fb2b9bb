"""Signing out, a session that ends, and deleting everything."""

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.urls import reverse

from builder import links, services
from builder.management.cleanup import sweep
from builder.models import Battle, Grant, Line, Link, Play, Revision, Roster, Seat, Tap
from builder.pdf import printing
from builder.services import locks, removal
from builder.services.bin import set_deleted
from builder.sharing.services import freeze
from rules.edits import Rename
from tests.armies import army
from tests.builder.accounts.test_account import sign_in, sign_up, start
from tests.builder.accounts.test_archives import campaigner
from tests.builder.forms import cases
from tests.player import Player, soup, words

pytestmark = pytest.mark.postgres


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


@pytest.mark.parametrize("what", ["list", "battle", "game"])
def test_a_pdf_that_outlasts_what_it_prints_is_not_kept(player, settings, tmp_path, monkeypatch, what):
    def erased_meanwhile(*_):
        erase(player)
        return b"%PDF"

    settings.CACHES = settings.CACHES | {"pdf": settings.CACHES["pdf"] | {"LOCATION": tmp_path}}
    monkeypatch.setattr(printing.POOL, "print", erased_meanwhile)
    token = start(player, "Mine")
    player.post("/battle/stalingrad/", {"side": "0"})
    cases.start_missions(player).send()
    paths = {
        "list": f"/l/{token}/roster.pdf",
        "battle": f"/b/{Battle.objects.get().token}/briefing.pdf",
        "game": f"/follow/{Play.objects.get().follow_token}/sheet.pdf",
    }
    assert (Client().get(paths[what]).status_code, list(tmp_path.iterdir())) == (200, [])


def test_deleting_everything_counts_the_frozen_links_that_will_die(player, stranger):
    def frozen(token):
        return freeze(roster=links.find(token).roster)

    token, theirs = start(player, "Mine"), frozen(start(stranger, "Theirs"))
    player.get(reverse("edit-link", args=[theirs.roster.links.get(kind="edit").token]))
    Link.objects.filter(pk=frozen(token).pk).update(revoked=True)
    assert "frozen link" not in words(player.get("/account/"))
    frozen(token)
    player.post(f"/l/{token}/delete/")
    assert "1 frozen link will stop working" in words(player.get("/account/"))
    frozen(player.own(army("ussr")))
    assert "2 frozen links will stop working" in words(player.get("/account/"))
    erase(player)
    assert list(links.usable(Link.Kind.FROZEN)) == [theirs]


@pytest.mark.parametrize("turns", [0, 3, 6])
def test_an_erasure_that_is_cut_short_leaves_nothing_in_reach_and_is_finished_later(
    player, stranger, monkeypatch, turns
):
    def failing(group):
        if next(left, None) is None:
            raise OperationalError
        return one_turn(group)

    def counts():
        return [model.objects.count() for model in (Roster, Revision, Line, Link, Grant, Play, Tap)]

    start(stranger, "Theirs")
    theirs, token = counts(), player.own(campaigner([{"kind": "coin"}] * 3))
    for number in range(5):
        player.edit(token, Rename(str(number)))
    roster = links.find(token).roster
    paths = [f"/l/{token}/", f"/l/{freeze(roster=roster).token}/", f"/api/v1/lists/{token}"]
    paths.append(reverse("edit-link", args=[roster.links.get(kind="edit").token]))
    left, one_turn = iter(range(turns)), removal.purge_for_one_turn
    monkeypatch.setattr(locks, "PAUSE", 0)
    for name, value in {"TURN": -1, "LARGE": 1}.items():
        monkeypatch.setattr(removal, name, value)
    with monkeypatch.context() as dying:
        dying.setattr(removal, "purge_for_one_turn", failing)
        erase(player)
    # Requests that had found the list already.
    set_deleted(roster=roster, deleted=False)
    with pytest.raises(Roster.DoesNotExist):
        services.edit(roster=roster, edits=[Rename("Late")], base=6, key=None)
    assert {stranger.get(path).status_code for path in paths} == {404}
    assert roster.revisions.exists()
    sweep()
    assert counts() == theirs


@pytest.fixture
def seats(player, stranger):
    host = player.post("/battle/stalingrad/", {"side": "0"}).url
    guest = player.invitation(host)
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
    for path in ("/games/", f"/b/{Battle.objects.get().token}/"):
        assert all(name in words(opponent.get(path)) for name in ("Army 0", "Army 1"))
    erase(opponent)
    assert not Battle.objects.exists()


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_a_hidden_army_leaves_with_its_player_and_the_other_can_invite_again(seats, leaver):
    hand_in(*seats[leaver], "Hidden")
    erase(seats[leaver][0])
    opponent, seat = seats[1 - leaver]
    assert [seat.document for seat in Seat.objects.all()] == ["", ""]
    assert opponent.invitation(seat)


@pytest.mark.parametrize("page", ["edit/", "play/"])
def test_a_list_that_goes_during_a_request_gives_a_clear_page(player, monkeypatch, page):
    def erased_meanwhile(*_):
        Roster.objects.all().delete()
        return True

    token = start(player, "Mine")
    monkeypatch.setattr(links, "may_edit", erased_meanwhile)
    answer = player.post(f"/l/{token}/{page}", {"op": Rename("Late"), "base": 2})
    assert (answer.status_code, "has just been deleted" in words(answer)) == (404, True)
