import random
from fractions import Fraction

import pytest

from rules.stalingrad.odds.rolls import assault, fire, spread_of_multiples
from tests.armies import army
from tests.odds import actions, agrees, cast, chance, roll
from tests.seeds import SEED

SOVIETS = army("ussr", "ru-volga ru-hmg-group ru-mortar-group ru-grenade ru-t34", "ru-siberian - - ru-ammo")
GERMANS = army("germany", "ge-pzgr-1 ge-1-pzgr ge-veteran ge-ammo ge-panzer-3")


def test_the_worked_odds():
    near = roll(actions(SOVIETS, "Frontovik")["fire-own"], "obscured=1 defence=4 cover=1")
    assert (near.verdict.figure, near.verdict.exact) == ("50%", "exactly 1/2")
    assert near.steps == [
        "Roll a D6 and add the combat value, +2.",
        "Apply the modifiers chosen: −1 in all.",
        "A total of 5 hits (defence and cover): 4+ on the die. A total of 10 destroys.",
        "A hit flips or removes infantry, as its counter shows.",
    ]
    far = roll(actions(SOVIETS, "T-34/76")["fire-machine-gun"], "far=1 defence=4 cover=1")
    assert (far.verdict.figure, "3+ on the die" in far.steps[2]) == ("66.7%", True)


def test_a_packed_side_never_fires_and_an_unknown_value_is_asked_for():
    for action in actions(SOVIETS, "HMG 1910").values():
        assert (roll(action).verdict.figure, roll(action).steps) == ("?", [])
    gun = actions(SOVIETS, "HMG 1910")["fire-own"]
    assert "active side" in roll(gun).verdict.caption
    entered = "value-ru-hmg-1910-own-infantry=4 defence=6"
    assert chance(gun, entered) == Fraction(5, 6)
    assert roll(gun, f"{entered} class=light").verdict.figure == "?"
    assert roll(actions(SOVIETS, "51 Mortar")["fire-own"], entered).verdict.figure == "?"


def test_an_x_cannot_attack_and_inferred_figures_say_so():
    assert "cannot attack" in roll(actions(SOVIETS, "Frontovik")["fire-own"], "class=heavy").verdict.caption
    assert actions(SOVIETS, "T-34/76")["fire-main-gun"].caveat == "Inferred figures."
    assert actions(GERMANS, "Fire Group")["fire-reduced"].caveat == "Inferred figures."


def test_markers_serve_their_own_tiles_infantry_or_all_from_a_command_tile():
    def markers(content, counter, entry):
        found = actions(content, counter, entry)
        return "throw-grenade" in found, any(one.name == "spend-ammo" for one in next(iter(found.values())).questions)

    assert markers(SOVIETS, "Frontovik", "t1") == (True, False)
    assert markers(SOVIETS, "Frontovik", "t2") == (False, True)
    assert markers(SOVIETS, "T-34/76", "t1") == (False, False)
    assert markers(army("ussr", "ru-volga", "ru-field-command ru-ammo"), "Frontovik", "t1") == (False, True)


def test_an_opposing_army_gives_each_side_of_a_tank_and_guesses_nothing():
    tank = [dict(one.answers) for one in cast(GERMANS, SOVIETS).targets if one.name == "T-34/76"]
    assert [(one["class"], one["defence"]) for one in tank] == [("heavy", "8"), ("heavy", "8"), ("heavy", "7")]
    panzer = next(dict(one.answers) for one in cast(SOVIETS, GERMANS).targets if one.name.startswith("Panzer III"))
    assert (panzer["class"], panzer["defence"], panzer["against-infantry"]) == ("heavy", "", "")


def simulated(seed):
    """The rules' words, played with dice: a Fire Group (+2, +1, X) that may spend ammo and a veteran's marker."""
    dice = random.Random(f"{SEED}{seed}")
    names = {"defence": (3, 4, 5, 6), "cover": (0, 1, 2), "obscured": (0, 1), "suppressed": (0, 0, 1), "shaken": (0, 1)}
    names |= {"against-infantry": (0, 1, 3), "other": (-1, 0, 3), "class": ("infantry", "light")}
    names |= dict.fromkeys(("far", "reroll", "braced"), (0, 1)) | {"spend-ammo": (0, 1, 3)}
    picks = {name: dice.choice(values) for name, values in names.items()}
    value, defence = 2 if picks["class"] == "infantry" else 1, picks["defence"] + picks["cover"]
    own = picks["other"] - 2 * picks["suppressed"]

    def d6():
        return dice.randint(1, 6)

    def shot(combat_value):
        added = combat_value + own - 2 * picks["far"] - picks["obscured"]
        total = d6() + added
        return (d6() + added if total < defence and picks["reroll"] else total) >= defence

    def charge():
        theirs = max(d6(), d6()) if picks["braced"] else d6()
        theirs += picks["against-infantry"] + picks["cover"] - 2 * picks["shaken"]
        low, high = sorted((d6(), d6()))
        if high + value + own <= theirs and picks["reroll"]:
            low = d6()
        return max(low, high) + value + own > theirs

    loaded = value + picks["spend-ammo"]
    plays = {"fire-own": lambda: shot(loaded), "suppress-own": lambda: shot(2 * loaded), "assault-own": charge}
    return " ".join(f"{name}={pick}" for name, pick in picks.items()), plays


@pytest.mark.seeded
@pytest.mark.parametrize("seed", range(16))
def test_the_dice_agree(seed):
    answers, plays = simulated(seed)
    found = actions(GERMANS, "Fire Group")
    for key, play in plays.items():
        assert agrees(chance(found[key], answers), [play() for _ in range(3000)]), (key, answers)


@pytest.mark.seeded
def test_the_dice_agree_on_destruction_markers_and_ties():
    dice = random.Random(SEED)
    rolls = [dice.choices(range(1, 7), k=4) for _ in range(10_000)]
    wrecks = [one + 4 >= 10 or (one + 4 >= 5 and damage == 6) for one, damage, *_rest in rolls]
    assert agrees(fire(4, 5, "heavy").destroyed, wrecks)
    assert agrees(fire(4, 4, "infantry").destroyed, [one + 4 >= 8 for one, *_rest in rolls])
    assert agrees(spread_of_multiples(8, 4)[3], [12 <= one + 8 < 16 for one, *_rest in rolls])
    assert agrees(
        spread_of_multiples(1, 3, reroll=True)[2], [(two if one == 1 else one) + 1 >= 6 for one, two, *_rest in rolls]
    )
    assert agrees(assault(2, 2).tied, [max(four[:2]) + 2 == max(four[2:]) for four in rolls])
    assert agrees(assault(-1).lost, [max(four[:2]) - 1 < four[2] for four in rolls])


def test_a_chance_names_its_sources_apart_from_its_warning():
    sourced, inferred = actions(SOVIETS, "Frontovik")["fire-own"], actions(SOVIETS, "T-34/76")["fire-main-gun"]
    assert (sourced.caveat, "source" in sourced.source) == ("", True)
    assert inferred.source == ""
