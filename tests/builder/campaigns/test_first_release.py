"""The first release made `first-release-campaigns.json`: one campaign, as it stood before each step."""

import sqlite3
from contextlib import closing

import pytest

from builder.models import Owner, Play, Roster
from rules.models import Snapshot
from rules.warband.edits import SetGear
from rules.warband.game import WARBAND
from tests.campaigns import Campaign
from tests.lists import cases
from tests.player import words
from tests.stores import Store

STOPPED = cases("first-release-campaigns")


def resumed(player, step):
    campaign = Campaign(player, STOPPED[step]["list"])
    assert (campaign.band, campaign.next_step) == (STOPPED[step]["list"], step)
    return campaign


@pytest.mark.sampled(3)
@pytest.mark.parametrize("step", STOPPED)
def test_a_campaign_goes_on_from_any_step_and_through_another_battle(player, step):
    campaign = resumed(player, step)
    assert "Shoot 4+ → 3+ · Deadeye" in words(player.get(f"/l/{campaign.token}/"))
    answers = {"camp": {"airdrop": 3, "buyer_0": 1}, "fates": {"hero_1": 22, "soldier_5": 3}}
    while campaign.band["standing"]["battles"] < 3:
        now = campaign.next_step
        campaign.step(now, **(answers.get(now, {}) if now == step else {}))
    assert campaign.result["legal"]
    assert campaign.treasury > 0


def test_an_order_whose_buyer_was_not_recorded_is_asked_about(player):
    campaign = resumed(player, "camp")
    campaign.edit(SetGear("m6", "knife", 1))
    assert [one.text for one in campaign.page().select("[name=buyer_0] option")] == ["–", "Résistant #5", "F.F.I. #6"]
    assert campaign.send("camp", airdrop=1).status_code == 400
    campaign.step("camp", airdrop=1, buyer_0=1)
    assert [campaign.man(number)["gear"] for number in (5, 6)] == [["rifle"], ["knife"]]


def test_a_hero_whose_roll_was_not_kept_is_still_asked_about(player):
    assert resumed(player, "advances").page().select_one("[open] [name=change_1]")


def test_a_game_goes_on_and_fills_in_its_battle(player, tmp_path):
    campaign, stored = resumed(player, "result"), STOPPED["result"]["play"]
    with closing(sqlite3.connect(Store("0001").unpack(tmp_path / "store"))) as store:
        (content,) = store.execute(
            "SELECT content FROM rules_snapshot WHERE digest = ?", [stored["catalogue_id"]]
        ).fetchone()
    Snapshot.objects.create(digest=stored["catalogue_id"], game=WARBAND.id, content=content)
    roster = Roster.objects.get()
    play = Play.objects.create(roster=roster, owner=Owner.objects.get(), **stored)
    assert "Losses 1/6" in words(player.post(f"/g/{play.token}/board/", {"move": "m2.kills:by:1", "key": "next"}))
    campaign.step("result")
    standing = campaign.band["standing"]
    assert (standing["casualties"], standing["kills"]) == ({"m1": "fallen", "m5": "saved"}, {"m2": 1})
