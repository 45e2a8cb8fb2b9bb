"""A one-use key stands for what was asked: a retry is answered as done, and another request is not taken for it."""

import json

import pytest

from builder.models import Roster
from rules.edits import Rename
from rules.warband.edits import Recruit, SetGear
from tests.builder.forms.walk import press
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe
from tests.player import soup


@pytest.mark.parametrize("op", [Recruit("schuetze"), SetGear("m1", "grenade", 1), "undo"])
def test_an_edit_is_made_once_whatever_sheet_is_open_at_its_retry(player, op):
    token = player.own(kampfgruppe())
    player.edit(token, Rename("Later"))
    for opened in ("m1", "", "/recruit"):
        assert player.edit(token, op, base=2, key="lost", fields={"open": opened}).status_code == 200
        assert player.stored(token)["revision"] == 3


def test_a_retry_is_told_again_what_was_refused(player):
    token = player.own(kampfgruppe())
    fields = {"set:rename": "Later", "set:set-budget": "99999"}
    for _ in range(2):
        assert player.edit(token, base=1, key="lost", fields=fields).status_code == 422
        assert (player.stored(token)["revision"], player.stored(token)["list"]["name"]) == (2, "Later")


def test_other_arguments_are_another_request(player):
    token = player.own(kampfgruppe())
    for profile in ("schuetze", "gefreiter"):
        player.edit(token, "recruit", key="same", fields={"with:profile": profile})
    assert len(player.stored(token)["list"]["members"]) == 6


def test_a_campaigns_step_with_other_answers_is_not_answered_as_done(player):
    campaign = Campaign(player, maquis())
    form = {"step": "adjust", "key": "same", "base": 2, "reason": "Loot"}
    statuses = [player.post(campaign.path, form | {"amount": amount}).status_code for amount in (5, 5, 7)]
    assert (statuses, campaign.treasury) == ([302, 302, 400], 179)


def test_another_import_from_the_same_page_is_another_list(player):
    for name in ("One", "One", "Two"):
        preview = press(player, "/import/", "#read", {"text": json.dumps(kampfgruppe(name=name))}).send()
        player.client.cookies.update(press(player, preview, "#save", {"key": "same"}).send().cookies)
    assert Roster.objects.count() == 2


def test_another_budget_from_the_same_page_is_another_list(player):
    for budget in (200, 200, 300):
        player.post("/new/stalingrad/", {"blank": "ussr", "budget": budget, "key": "same"})
    assert Roster.objects.count() == 2


def test_a_retry_shows_no_refusal_after_the_list_has_moved_on(player):
    token, op = player.own(kampfgruppe()), SetGear("m1", "grenade", 1)
    player.edit(token, op, base=1, key="lost", fields={"open": "m1"})
    player.edit(token, "remove?entry=m1")
    retry = player.edit(token, op, base=1, key="lost")
    assert (retry.status_code, soup(retry).select_one("#refusal").text.strip()) == (200, "")
