"""What abilities and stacked markers do to the odds."""

from fractions import Fraction

import pytest

from tests.armies import army
from tests.odds import actions, cast, chance, roll

FLAMERS = ("ussr", "ru-siberian ru-flamer-group")
GRENADIERS = ("germany", "ge-pzgr-1 ge-1-pzgr ge-veteran ge-ammo ge-panzer-3")


def entered(pieces, row):
    return army(*pieces, packs=[{"id": "mine", "name": "Mine", "counters": [row]}])


def fire_group(**abilities):
    """A Fire Group, which has +2, +1 and here +2 against heavy vehicles."""
    abilities = {name.replace("_", "-"): value for name, value in abilities.items()}
    return actions(entered(GRENADIERS, {"id": "ge-fire-group", "vs_heavy": 2, "abilities": abilities}), "Fire Group")


def test_up_to_three_ammo_markers_add_up_and_suppression_doubles_them():
    found = fire_group()
    assert [chance(found["fire-own"], f"defence=8 spend-ammo={n}") * 6 for n in range(4)] == [1, 2, 3, 4]
    assert roll(found["fire-own"], "spend-ammo=4").verdict.figure == "?"
    assert chance(found["suppress-own"], "defence=10 spend-ammo=2") == Fraction(5, 6)


def test_shielding_serves_only_a_heavy_vehicle():
    shot = fire_group()["fire-own"]
    assert [chance(shot, f"class=heavy defence=5 spend-shielding={n}") * 6 for n in range(4)] == [4, 3, 2, 1]
    assert chance(shot, "class=light defence=5 spend-shielding=2") == Fraction(3, 6)


def test_a_flamer_has_no_odds_until_its_template_is_entered():
    unknown = actions(army(*FLAMERS), "Flamer Team")
    assert list(unknown) == ["flame", "assault-own"]
    assert (roll(unknown["flame"]).verdict.figure, "template" in roll(unknown["flame"]).verdict.caption) == ("?", True)
    flame = actions(entered(FLAMERS, {"id": "ru-flamer-team", "flame_vs_infantry": 3}), "Flamer Team")["flame"]
    assert [chance(flame, "defence=6"), chance(flame, "defence=6 moving=1")] == [Fraction(4, 6), Fraction(3, 6)]
    assert roll(flame, "class=heavy").verdict.figure == "?"


@pytest.mark.parametrize(
    ("pieces", "name", "row_id"),
    [(("ussr", "ru-zaytsev"), "Vasily", "ru-vasily"), (("germany", "ge-konig"), "König", "ge-konig")],
)
def test_a_named_sniper_has_no_odds_until_his_table_is_entered(pieces, name, row_id):
    table = dict(enumerate(("suppressed", "suppressed", "hit", "hit", "both", "both"), 1))
    row = {"id": row_id} | {f"sniper_{score}": result for score, result in table.items()}
    for content in (army(*pieces), entered(pieces, row | {"sniper_3": None})):
        assert list(actions(content, name)) == ["snipe", "assault-own"]
        assert roll(actions(content, name)["snipe"]).verdict.figure == "?"
    shot = actions(entered(pieces, row), name)["snipe"]
    assert [chance(shot), chance(shot, "obscured=1 suppressed=1")] == [Fraction(4, 6), Fraction(1, 6)]


def test_any_other_sniper_has_the_usual_table():
    shot = fire_group(sniper=None)["snipe"]
    assert (chance(shot), roll(shot).verdict.detail) == (Fraction(1, 2), "Suppressed: 50%")
    assert (chance(shot, "reroll=1"), roll(shot, "reroll=1").verdict.detail) == (Fraction(3, 4), "Suppressed: 41.7%")


@pytest.mark.parametrize(
    ("abilities", "key", "answers", "expected"),
    [
        ({}, "fire-own", "defence=6 far=1", "1/6"),
        ({"hawk_eyed": None}, "fire-own", "defence=6 far=1", "1/2"),
        ({"dual_weapon": None}, "fire-own", "defence=6", "3/4"),
        ({"dual_weapon": None}, "fire-own", "defence=6 reroll=1", "7/8"),
        ({"dual_weapon": None}, "suppress-own", "defence=8", "3/4"),
        ({"fire_on_the_move": 2}, "fire-own", "defence=6 moving=1", "1/6"),
        ({"distracting_fire": 4}, "distract", "obscured=1", "1/3"),
        ({"assault": None}, "assault-own", "against-infantry=2", "125/216"),
        ({"assault": 1}, "assault-own", "against-infantry=3", "125/216"),
    ],
)
def test_an_ability_changes_the_chance(abilities, key, answers, expected):
    assert chance(fire_group(**abilities)[key], answers) == Fraction(expected)


def test_piercing_destroys_a_heavy_vehicle_on_a_five():
    shots = (found["fire-own"] for found in (fire_group(), fire_group(piercing=None)))
    details = [roll(shot, "class=heavy defence=6").verdict.detail for shot in shots]
    assert details == ["Destroyed outright: 8.3%", "Destroyed outright: 16.7%"]


def test_a_target_with_assault_defends_with_two_dice():
    targets = {one.name: dict(one.answers) for one in cast(army(*GRENADIERS), army("ussr", "ru-volga")).targets}
    assert (targets["Frontovik"]["braced"], targets["Fire Team"]["braced"]) == ("1", "")
