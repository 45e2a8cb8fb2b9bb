import random

import pytest

from rules.warband.campaign import battle
from rules.warband.campaign.step import CampaignStep
from rules.warband.document import Stored
from tests.lists import kampfgruppe, member, sheet, warband
from tests.tabletop import Tabletop

DIES, LIVES = 1, 6


def after_the_rolls(content, taps, rolls):
    game = Tabletop(content)
    game.tap(*taps)
    played, force = game.casualties(), sheet(content | {"standing": {"phase": "result"}}).force
    step = CampaignStep(force.document, force.catalogue, random.Random(1))
    battle.enter_result(
        step,
        outcome="won",
        enemy_fled=played.enemy_fled,
        casualties=dict.fromkeys(played.fallen, "fallen"),
        kills={},
        taken_up=played.taken_up,
    )
    battle.roll_fates(step, rolls)
    return step.finish()[0]


def carriers(document, item):
    return [man.id for man in document.members for held in man.gear + man.found if held == item]


@pytest.mark.parametrize(("roll", "carrier", "loader"), [(DIES, "m3", "m4"), (LIVES, "m2", "m3")])
def test_a_gun_that_was_taken_up_outlives_its_first_gunner(roll, carrier, loader):
    band = after_the_rolls(kampfgruppe(), ["m2.wounds:to:0", "g0.gunner:to:3"], {("m2", "soldier"): roll})
    assert (carriers(band, "lmg"), band.stash) == ([carrier], ())
    assert {man.id: man.loader for man in band.members if man.loader} == {carrier: loader}
    assert band.standing.taken_up == {}


@pytest.mark.parametrize("taps", [[], ["g0.gunner:to:3", "m3.wounds:to:0"]])
def test_a_gun_that_nobody_brings_back_is_lost(taps):
    rolls = {("m2", "soldier"): DIES, ("m3", "soldier"): DIES}
    band = after_the_rolls(kampfgruppe(), ["m2.wounds:to:0", *taps], rolls)
    assert (carriers(band, "lmg"), band.stash) == ([], ())


def test_a_gun_goes_to_the_stash_when_its_taker_may_not_keep_it():
    content = warband("germany", "leutnant*", "gefreiter automatic-rifle", "sniper")
    band = after_the_rolls(content, ["m2.wounds:to:0", "g0.gunner:to:3"], {("m2", "soldier"): DIES})
    assert (carriers(band, "automatic-rifle"), band.stash) == ([], (Stored(item="automatic-rifle", paid=20),))


@pytest.mark.parametrize("ending", [[], ["routed:to:1"]])
def test_the_instructors_bren_is_kept_once_even_by_a_band_that_scavenges(ending):
    content = warband("resistance", "commandant*", "instructor", member("ffi rifle"))
    band = after_the_rolls(content, ["m2.wounds:to:0", "g0.gunner:to:3", *ending], {("m2", "hero"): 11})
    assert carriers(band, "automatic-rifle") == ["m3"]
    assert "automatic-rifle" not in [stored.item for stored in band.stash]
