from collections import Counter
from fractions import Fraction

import pytest
from django.utils import translation

from rules.odds.dice import format_percent
from rules.warband.odds.firepower import curve
from rules.warband.odds.wounds import to_wound
from tests.lists import kampfgruppe, loaded, member, warband
from tests.odds import actions, cast, chance, roll
from tests.rules.warband.odds.test_simulation import CHART


def man(text, *skills, faction="germany", **record):
    return actions(warband(faction, member(text, record={"skills": skills, **record})))


def test_the_wound_chart_is_the_inferred_one():
    chart = loaded(kampfgruppe())[2].wound_chart
    assert [row.scores.split() for row in chart] == CHART
    assert [to_wound(chart, *pair) for pair in ((1, 6), (4, 3), (0, 3), (3, 8))] == [(6, 4), (4,), None, None]


def test_a_pack_corrects_the_wound_chart():
    pack = {"id": "mine", "name": "Mine", "wound_chart": [{"id": "4", "scores": "2 2 2 6/4 - - -"}]}
    shot = actions(warband("germany", "schuetze rifle") | {"packs": [pack]})["shoot-rifle"]
    assert [chance(shot, f"grit={grit}") for grit in (3, 4, 5)] == [Fraction(5, 12), Fraction(1, 24), 0]


@pytest.mark.parametrize(
    ("faction", "text", "key", "answers", "figure", "exact"),
    [
        ("germany", "schuetze rifle", "shoot-rifle", "grit=3", "25%", "1/4"),
        ("germany", "schuetze rifle", "shoot-rifle", "grit=3 cover=4", "12.5%", "1/8"),
        ("germany", "schuetze lmg", "shoot-lmg", "grit=3 cover=4", "16.7%", "1/6"),
        ("ussr", "krasnoarmeyets carbine", "shoot-carbine", "grit=4", "11.1%", "1/9"),
        ("germany", "leutnant rifle bayonet", "fight-bayonet", "grit=3", "55.6%", "5/9"),
    ],
)
def test_the_worked_odds(faction, text, key, answers, figure, exact):
    action = man(text, faction=faction)[key]
    assert (roll(action, answers).verdict.figure, chance(action, answers)) == (figure, Fraction(exact))
    assert "inferred" in action.caveat


def test_steps_give_his_own_figures_and_skills():
    rifle = man("leutnant rifle", "rifleman", "deadeye-shot", changes={"shoot": -1})["shoot-rifle"]
    assert roll(rifle, "grit=4 cover=4 second=3 target-dodge=1").steps == [
        "To hit, roll 1 die: 3+ (Shoot 3+). Roll each miss again (Rifleman).",
        "To pass the cover, roll a D6 for each hit: 4+, then 3+.",
        "To wound, roll a D6 for each hit: 3+ (Strength 4 against Grit 4, Deadeye Shot +1).",
        "The target rolls a D6 for each wound, and ignores it on 6.",
    ]


def test_he_has_an_action_for_each_weapon_that_can_serve():
    assert list(man("schuetze grenade-rifle bayonet smoke-grenade ap-mine")) == [
        "shoot-rifle",
        "throw-grenade-rifle",
        "throw-smoke-grenade",
        "fight-bayonet",
        "fight-grenade-rifle",
        "locate",
    ]
    assert list(man("schuetze smg bayonet")) == ["shoot-smg", "fight", "locate"]
    assert chance(man("schuetze smoke-grenade")["throw-smoke-grenade"]) == Fraction(5, 6)


def test_trick_shooter_serves_with_one_weapon():
    sniper = man("sniper pistol", faction="britain")
    assert [chance(sniper[key], "cover=4") for key in ("shoot-scoped-rifle", "shoot-pistol")] == [1 / 4, 1 / 8]
    hero = man("leutnant smg pistol", "trick-shooter", skill_weapon="pistol")
    assert [chance(hero[key], "cover=4") for key in ("shoot-smg", "shoot-pistol")] == [1 / 8, 1 / 4]
    undecided = man("leutnant smg", "trick-shooter")["shoot-smg"]
    assert [chance(undecided, f"cover=4 shoot-no-obstacles={on}") for on in ("", "1")] == [1 / 8, 1 / 4]


def test_what_is_unknown_or_impossible_has_no_figure():
    shotgun = man("resistant shotgun", faction="resistance")["shoot-shotgun"]
    assert roll(shotgun).verdict.figure == "?"
    assert chance(shotgun, "strength-shotgun=5") == 1 - Fraction(7, 9) ** 2
    assert "moved too far" in roll(shotgun, "strength-shotgun=5 moved=half").verdict.caption
    assert "off the wound chart" in roll(shotgun, "strength-shotgun=5 grit=8+").verdict.caption
    assert roll(man("leutnant knife", changes={"strength": 5})["fight-knife"]).verdict.figure == "?"
    assert "7, which no die shows" in roll(man("krasnoarmeyets", faction="ussr")["fight"]).steps[0]


def test_an_opposing_band_gives_its_men_as_targets():
    armoured = member("leutnant body-armour", name="Adler", record={"skills": ["dodge"]})
    targets = cast(kampfgruppe(), warband("germany", armoured, "schuetze", "schuetze rifle")).targets
    assert [(one.name, one.figures, dict(one.answers)) for one in targets] == [
        ("Adler", "Grit 5, Dodge", {"grit": "5", "target-dodge": "1", "hides-1": ""}),
        ("Schütze", "Grit 3", {"grit": "3", "target-dodge": "", "hides-1": ""}),
    ]


def test_only_what_is_certain_reads_as_certain():
    chances = map(Fraction, ("0", "1/5000", "1/16", "4999/5000", "1"))
    assert list(map(format_percent, chances)) == ["0%", "<0.1%", "6.3%", ">99.9%", "100%"]
    with translation.override("fr"):
        assert format_percent(Fraction(1, 8)) == "12,5\N{NO-BREAK SPACE}%"


def test_firepower_counts_each_mans_best_gun_and_no_loaders():
    def wounds(content, **totals):
        return curve(*loaded(content)[1:], Counter({"grit": 3, "caught": 2, **totals}))

    # An SMG, a rifle, and an LMG whose loader's rifle is silent: a quarter for each man shot at.
    assert wounds(kampfgruppe()) == {10: 1, 12: 1, 30: 3 / 4, 32: 1 / 2}
    assert wounds(kampfgruppe(), cover=4)[32] == Fraction(1, 3)
    assert wounds(warband("germany", "gefreiter lmg", "schuetze grenade panzerfaust")) == {32: 0}


def test_a_roll_that_needs_a_seven_shows_our_ruling():
    fists, rifle = man("krasnoarmeyets", faction="ussr")["fight"], man("schuetze rifle")["shoot-rifle"]
    for action, answers in ((fists, ""), (man("leutnant")["fight"], "grit=7")):
        verdict = roll(action, answers).verdict
        assert (verdict.figure, verdict.detail[:10]) == ("0%", "Our ruling")
    assert roll(rifle, "grit=7").verdict.detail == ""


@pytest.mark.parametrize(
    ("text", "skill", "key", "plain", "skilled"),
    [("schuetze", "pugilist", "fight", "1/18", "1/6"), ("schuetze rifle", "strongman", "fight-rifle", "1/9", "2/9")],
)
def test_a_learned_skill_lifts_a_weapons_penalty(text, skill, key, plain, skilled):
    assert [chance(man(text, *skills)[key]) for skills in ((), (skill,))] == [Fraction(plain), Fraction(skilled)]
