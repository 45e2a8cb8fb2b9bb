"""The history names every change."""

import pytest

from rules.stalingrad import edits as army_edits
from rules.warband import edits as band_edits
from rules.warband.campaign.edits import Stow
from tests.armies import alliance, army
from tests.builder.history.test_history import timeline
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe

VOLGA = army("ussr", "ru-volga - - - ru-t34")
ALLIES = alliance("ru-volga")


@pytest.mark.parametrize(
    ("content", "edit", "lines"),
    [
        (VOLGA, army_edits.SetTileNotes("t1", "Left flank"), ["Volga Rifle Battalion: notes changed"]),
        (VOLGA, army_edits.SetLosses("t1", "ru-t34", "T-34/76", 1), ["Volga Rifle Battalion, losses (T-34/76): 0 → 1"]),
        (VOLGA, army_edits.SetBoxes("core", 2), ["Boxes, Core box: 1 → 2"]),
        (VOLGA, army_edits.OwnBoxes(), ["Boxes recorded"]),
        (
            army("ussr", "ru-volga - ru-ammo"),
            army_edits.MoveOption("t1", 1, "t1", 2),
            ["Volga Rifle Battalion: options moved"],
        ),
        (
            army("ussr", extras=[{"unit": "Sniper"}]),
            army_edits.RemoveExtra("Sniper"),
            ["From the scenario, Sniper: 1 → 0"],
        ),
        (ALLIES, army_edits.NameAlly("p2", "Anna"), ["Ally: Player 2 (USSR, 125) → Anna (USSR, 125)"]),
        (
            ALLIES,
            army_edits.SetAllyBudget("p1", 100),
            ["Ally: Player 1 (USSR, 125) → Player 1 (USSR, 100)", "Ally: Player 2 (USSR, 125) → Player 2 (USSR, 150)"],
        ),
        (
            ALLIES,
            army_edits.SetAllyFaction("p2", "germany"),
            ["USSR → USSR + Germany", "Ally: Player 2 (USSR, 125) → Player 2 (Germany, 125)"],
        ),
        (kampfgruppe(), band_edits.SetMemberNotes("m1", "Limps"), ["Leutnant Adler: notes changed"]),
        (kampfgruppe(), band_edits.SetOwned("germany", "rifle", 6), ["Miniatures (Germany), Rifle: 0 → 6"]),
        (kampfgruppe(), Stow("m1", "smg"), ["Leutnant Adler: − SMG (−8)", "Stash, SMG: 0 → 1"]),
    ],
)
def test_an_edit_is_named(player, content, edit, lines):
    token = player.own(content)
    assert player.edit(token, edit).status_code == 200
    assert timeline(player, token) == [*lines, "Created"]


@pytest.mark.parametrize(
    ("before", "after", "line"),
    [
        (
            {"packs": [{"id": "p", "name": "Club"}]},
            {"packs": [{"id": "p", "name": "Club", "profiles": [{"id": "feldwebel", "price": 1}]}]},
            "House pieces updated: Club",
        ),
        ({}, {"options": ["jetpacks"]}, "Changed in its JSON: options"),
    ],
)
def test_so_is_what_comes_through_the_api(player, before, after, line):
    saved = player.save(kampfgruppe(**before))
    player.get(saved["edit_url"])
    headers = {"Authorization": f"Bearer {saved['edit_token']}", "If-Match": '"1"'}
    assert player.send(f"lists/{saved['id']}", kampfgruppe(**after), "put", **headers).status_code == 200
    assert timeline(player, saved["id"]) == [line, "Created"]


def test_each_step_of_a_campaign_is_named(player):
    campaign = Campaign(player, maquis())
    campaign.battle({"state_5": "fallen", "opponent": "Anna"}, {"soldier_5": 1}, {"experience_1": 2}, {"amount": 30})
    campaign.step("adjust", amount=-5, reason="Bribe")
    campaign.step("discharge", member=4)
    campaign.edit(band_edits.Recruit("ffi"))
    player.post(campaign.path, {"undo": 1})
    lines = timeline(player, campaign.token)
    assert [line for line in reversed(lines) if line.startswith(("Campaign", "Undone"))] == [
        "Campaign: Start a campaign",
        "Campaign: Recruiting and buying",
        "Campaign: The result",
        "Campaign: Injuries",
        "Campaign: Experience and advances",
        "Campaign: Income dice",
        "Campaign: Income",
        "Campaign: Bribe (−5)",
        "Campaign: Radio operator #4 is discharged.",
        "Undone: all that followed battle 1",
    ]
    assert {"Victory against Anna", "Income (+30)"} <= set(lines)
