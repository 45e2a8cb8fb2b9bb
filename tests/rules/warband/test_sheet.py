import pytest

from tests.lists import kampfgruppe, member, sheet, warband
from tests.rules.warband.strategies import CATALOGUE


def test_stats_and_skills_follow_the_gear():
    outfit = sheet(warband("japan", "chu-i sabre body-armour camouflage")).cards[0].outfit
    assert [stat.value for stat in outfit.stats] == ["5”", "4+", "4+", "3", "5", "2", "2", "5", "1", "2"]
    assert {rule.id for rule in outfit.rules} == {"swordsman", "stealthy"}
    assert sheet(warband("japan", "go-sho sabre", "chu-i")).rules == []


def test_a_cost_is_the_sum_of_its_lines():
    outfit = sheet(warband("usa", member("commando smg grenade grenade", skills=["scout"]))).cards[0].outfit
    lines = [(line.name, line.price, line.list_price, line.free) for line in outfit.gear + outfit.skills]
    assert lines == [("SMG", 7, 8, False), ("Knife", 0, 1, True), ("Grenade", 2, 4, False), ("Scout", 4, 4, False)]
    assert outfit.cost == outfit.base_price + 13


def test_limited_uses_have_boxes():
    cards = sheet(warband("japan", member("noto-hei mortar grenade grenade", skills=["trap"]), "medic")).cards
    assert [{track.name: track.count for track in card.outfit.tracks} for card in cards] == [
        {"Wounds": 1, "Type 89 mortar": 3, "Grenade": 2, "Traps": 2, "Decoys": 2},
        {"Wounds": 2, "Fortune": 1, "Treatments": 3},
    ]


def test_only_identical_unnamed_soldiers_share_a_row():
    men = ["schuetze rifle bayonet", "schuetze smg", "schuetze bayonet rifle", member("schuetze smg", name="Roth")]
    assert [[card.number for card in squad.cards] for squad in sheet(warband("germany", *men)).squads] == [
        [1, 3],
        [2],
        [4],
    ]


@pytest.mark.parametrize(
    ("band", "ending"),
    [
        (kampfgruppe(), "2 of 4, on Pluck 5 (Adler)."),
        (warband("ussr", "leytenant*", "commissar", "sniper"), "2 of 3, on Pluck 5 (Commissar #2)."),
        (warband("ussr", "leytenant*", "sniper"), "1 of 2, on Pluck 3 (Leytenant #1)."),
        (warband("resistance", "commandant*", "instructor"), "on Pluck 4 (Free French instructor #2)."),
        (warband("japan", "chu-i*"), "never tests to flee."),
    ],
)
def test_when_and_on_whose_pluck_a_band_tests_to_flee(band, ending):
    assert sheet(band).flee.endswith(ending)


def test_a_grenade_rifle_brings_the_rifles_profile():
    weapons = sheet(warband("germany", "schuetze grenade-rifle bayonet")).weapons
    assert [(weapon.name, weapon.range, weapon.melee) for weapon in weapons] == [
        ("Rifle", "30”", "−1 / +1"),
        ("Grenade rifle", "15”", "−1 / +1"),
        ("Bayonet", "–", "0 / +1"),
    ]


@pytest.mark.parametrize(
    ("gear", "figure"),
    [
        ("rifle mortar", "mortar"),
        ("smg panzerfaust", "panzerfaust"),
        ("explosives rifle", "rifle"),
        ("ap-mine pistol", "pistol"),
        ("at-mine", None),
        ("pistol rifle", "rifle"),
        ("rifle lmg", "lmg"),
    ],
)
def test_a_miniature_is_known_by_its_most_visible_weapon(gear, figure):
    assert list(sheet(warband("japan", f"joto-hei {gear}")).force.needed) == ([figure] if figure else [])


def test_a_starter_needs_only_its_own_figures():
    starter = next(starter for starter in CATALOGUE.starters if starter.faction == "japan")
    band, owned = warband("japan", **starter.document), {"pistol": 1, "smg": 1, "rifle": 5, "mortar": 2}
    assert sheet(band | {"collection": {"japan": owned}}).shopping_list == []
    assert sheet(band | {"collection": {"japan": owned | {"rifle": 7, "mortar": 0}}}).force.lacking == {"mortar": 2}
