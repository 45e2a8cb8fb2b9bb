"""An accepted seat is its player's until he or the host frees it."""

from types import SimpleNamespace

import pytest

from builder.models import Battle
from tests.builder.forms.walk import browser
from tests.player import soup, words
from tests.shared_games import GERMANS, SOVIETS


@pytest.fixture
def battle(player):
    seat = player.post("/battle/stalingrad/", {"points": 200, "side": "0"}).url
    invitation, guest = player.invitation(seat), browser()
    guest.post(f"{invitation}accept/")
    return SimpleNamespace(seat=seat, invitation=invitation, guest=guest, page=f"/b/{Battle.objects.get().token}/")


def hand_in(player, seat, army):
    return player.post(f"{seat}hand-in/", {"list": player.own(army), "confirmed": 1})


def test_nobody_else_takes_an_accepted_seat(player, stranger, battle):
    assert hand_in(stranger, battle.seat, GERMANS).status_code == 409
    hand_in(player, battle.seat, SOVIETS)
    assert hand_in(stranger, battle.invitation, GERMANS).status_code == 409
    for action, form in (("accept", {}), ("build", {"faction": "germany"}), ("withdraw", {})):
        assert stranger.post(f"{battle.invitation}{action}/", form).status_code == 409
    stranger.post(f"{battle.page}free/", {"sure": ""})
    assert "Someone has taken this seat" in words(stranger.get(battle.invitation))
    assert SOVIETS["name"] not in stranger.get(battle.page).text
    assert hand_in(battle.guest, battle.invitation, GERMANS).url == battle.page


def test_the_host_frees_a_seat_without_seeing_its_army_and_the_old_invitation_dies(player, stranger, battle):
    draft = battle.guest.post(f"{battle.invitation}build/", {"faction": "germany"}).url
    hand_in(battle.guest, battle.invitation, GERMANS)
    assert soup(player.post(f"{battle.page}free/")).select_one("#sure")
    assert GERMANS["name"] not in player.post(f"{battle.page}free/", {"sure": ""}, follow=True).text
    fresh = player.invitation(battle.page)
    assert "Ask your opponent for a new one" in words(battle.guest.get(battle.invitation))
    assert fresh.split("/")[-2] not in battle.guest.get(draft).text
    assert hand_in(stranger, fresh, GERMANS).url == battle.page


def test_a_guest_frees_his_own_seat_until_both_armies_are_in(player, stranger, battle):
    battle.guest.post(f"{battle.page}free/", {"sure": ""})
    hand_in(stranger, battle.invitation, GERMANS)
    hand_in(player, battle.seat, SOVIETS)
    for one in (player, stranger):
        one.post(f"{battle.page}free/", {"sure": ""})
    assert Battle.objects.get().settled


def test_the_invitation_is_shown_to_the_host_when_he_asks(player, stranger):
    seat = player.post("/battle/stalingrad/", {"side": "0"}).url
    secret, page = player.invitation(seat).split("/")[-2], f"/b/{Battle.objects.get().token}/"
    assert not any(secret in player.get(path).text for path in (seat, page, "/"))
    assert secret not in stranger.get(f"{page}invitation/", follow=True).text
