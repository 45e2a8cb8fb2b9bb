import pytest
from django.utils import translation

from rules.warband.game import WARBAND
from tests.lists import cases, check, codes, kampfgruppe, member, warband

CHIEF = "leutnant* smg"
MEN = ["schuetze rifle"] * 2


def german(*members, **fields):
    return warband("germany", CHIEF, *MEN, *members, **{"budget": None, **fields})


def soviet(*members, **fields):
    return warband("ussr", "serzhant* smg", *["red-guard rifle"] * 2, *members, **{"budget": None, **fields})


def japanese(*members, **fields):
    return warband("japan", "chu-i* sabre", *["joto-hei rifle"] * 2, *members, **{"budget": None, **fields})


def allied(faction, *members, **fields):
    return warband(faction, "sergeant* smg", *["commando smg"] * 2, *members, **{"budget": None, **fields})


def formed(faction, option, *extra, skill="nimble"):
    men = [member(text, formation_skill="nimble") for text in ("sergeant* smg", "commando smg")]
    return warband(faction, *men, member("commando smg", formation_skill=skill), *extra, options=[option])


def gunner(loader, weapon="lmg"):
    return member(f"schuetze {weapon}", loader=loader)


TRAPPER = member("noto-hei rifle", skills=["trap"])
SCOUTING_HERO = member("corporal smg", skills=["scout"])
SCENARIO, SPECIAL = {"options": ["scenario-equipment"]}, {"options": ["special-equipment"]}
CAMPAIGN = {"stage": "campaign"}

# A code, a list just within its limit, and a list just past it.
LIMITS = [
    ("over-treasury", kampfgruppe(standing={"funds": 121}), kampfgruppe(standing={"funds": 120})),
    (
        "missing-miniatures",
        warband(
            "germany", "leutnant* smg pistol", "medic", "schuetze rifle", collection={"germany": {"smg": 1, "rifle": 1}}
        ),
        warband(
            "germany", "leutnant* smg", "schuetze smg", "medic", collection={"germany": {"smg": 1}, "usa": {"smg": 9}}
        ),
    ),
    ("over-budget", german(budget=74), german(budget=73)),
    ("too-many-members", german(*MEN * 6), german(*MEN * 6, "medic")),
    ("too-many-heroes", german("feldwebel smg", "feldwebel smg", "medic"), german(*["unteroffizier smg"] * 3)),
    ("too-many-lieutenants", german("feldwebel smg"), german("leutnant smg")),
    ("leader", german(), warband("germany", "leutnant smg", *MEN)),
    ("leader", german("feldwebel smg"), german("feldwebel* smg")),
    ("leader", warband("germany", "feldwebel* smg", *MEN), warband("germany", "unteroffizier* smg", *MEN)),
    ("leader", soviet("commissar pistol"), soviet("leytenant pistol")),
    (
        "leader",
        warband("ussr", "commissar* smg", "serzhant smg", "corporal smg"),
        warband("ussr", "commissar* smg", "leytenant smg", "corporal smg"),
    ),
    ("profile-limit", soviet("sniper"), soviet("sniper", "sniper")),
    ("profile-limit", german("medic", "radio-operator"), german("medic", "medic")),
    ("profile-not-allowed", allied("britain", "piper"), allied("free-france", "piper")),
    ("profile-not-allowed", german("gefreiter"), german("red-guard rifle")),
    ("gear-not-allowed", german("gefreiter assault-rifle"), german("schuetze assault-rifle")),
    ("gear-not-allowed", german("gefreiter assault-rifle", year=1943), german("gefreiter assault-rifle", year=1942)),
    (
        "gear-not-allowed",
        german("feldwebel assault-rifle", *["gefreiter assault-rifle"] * 2),
        german("feldwebel assault-rifle", "gefreiter assault-rifle", "gefreiter rifle"),
    ),
    ("gear-not-allowed", german("schuetze panzerfaust", **SCENARIO), german("schuetze panzerfaust")),
    ("gear-not-allowed", german("medic binoculars", **CAMPAIGN), german("medic binoculars")),
    ("gear-not-allowed", german("medic camouflage", **SPECIAL), german("schuetze rifle camouflage", **SPECIAL)),
    ("gear-not-allowed", german("radio-operator scoped-rifle", **SPECIAL), german("medic scoped-rifle", **SPECIAL)),
    ("gear-not-allowed", german("radio-operator radio-set", **SPECIAL), german("medic radio-set", **SPECIAL)),
    ("gear-not-allowed", german("radio-operator grenade-rifle"), german("radio-operator assault-rifle")),
    ("gear-not-allowed", soviet("radio-operator carbine"), german("radio-operator carbine")),
    ("gear-not-allowed", soviet("corporal scoped-rifle"), soviet("radio-operator scoped-rifle")),
    ("gear-not-allowed", soviet("corporal flamethrower"), soviet("commissar flamethrower")),
    ("gear-not-allowed", german("schuetze flamethrower"), german("sniper flamethrower")),
    ("gear-not-allowed", german("schuetze smoke-grenade"), german("schuetze molotov")),
    ("carry-limit", german("schuetze rifle knife bayonet"), german("schuetze rifle smg")),
    ("carry-limit", german("schuetze rifle bayonet"), german("schuetze rifle bayonet bayonet")),
    ("carry-limit", german("schuetze grenade smoke-grenade"), german("schuetze grenade grenade smoke-grenade")),
    ("carry-limit", german("sniper pistol"), german("sniper pistol pistol")),
    ("carry-limit", japanese("gun-cho sabre"), japanese("gun-cho sabre knife")),
    ("carry-limit", japanese("joto-hei rifle mortar"), japanese("joto-hei flamethrower mortar")),
    ("carry-limit", german("medic binoculars camouflage", **SPECIAL), german("medic binoculars binoculars", **SPECIAL)),
    ("carry-limit", soviet("corporal rifle ap-mine", **SCENARIO), soviet("corporal scoped-rifle ap-mine", **SCENARIO)),
    ("carry-limit", allied("britain", "piper smg", **SPECIAL), allied("britain", "piper scoped-rifle", **SPECIAL)),
    ("needs-rifle", german("schuetze grenade-rifle bayonet"), german("schuetze smg bayonet")),
    ("scoped-rifle-limit", german("sniper", "sniper"), german("sniper", "sniper", "sniper")),
    ("scoped-rifle-limit", german("sniper", "sniper"), allied("britain", "sniper", "sniper")),
    ("scoped-rifle-limit", soviet("sniper", "corporal scoped-rifle"), soviet("sniper", *["corporal scoped-rifle"] * 2)),
    ("heavy-weapon-limit", german("schuetze flamethrower"), german(*["schuetze flamethrower"] * 2)),
    (
        "heavy-weapon-limit",
        german(*["schuetze flamethrower"] * 2, **CAMPAIGN),
        german(*["schuetze flamethrower"] * 3, **CAMPAIGN),
    ),
    (
        "heavy-weapon-limit",
        warband("resistance", "commandant* smg", "instructor", "ffi rifle"),
        warband("resistance", "commandant* smg", "instructor", "ffi flamethrower"),
    ),
    ("grenade-rifle-limit", german("schuetze grenade-rifle"), german(*["schuetze grenade-rifle"] * 2)),
    (
        "grenade-rifle-limit",
        german(*["schuetze grenade-rifle"] * 2, **CAMPAIGN),
        german(*["schuetze grenade-rifle"] * 3, **CAMPAIGN),
    ),
    ("mortar-limit", japanese(*["joto-hei mortar"] * 3), japanese(*["joto-hei mortar"] * 4)),
    ("loader", german(gunner("m2")), german(gunner(None))),
    ("loader", german(gunner("m1")), german(gunner("m4"))),
    ("loader", german(gunner("m2")), german(gunner("gone"))),
    ("loader", german(gunner("m5"), "sniper"), german(gunner("m5"), "medic")),
    ("loader", german(gunner(None, "flamethrower")), german(gunner("m2", "flamethrower"))),
    ("loader", german(gunner("m2"), gunner("m3"), **CAMPAIGN), german(gunner("m2"), gunner("m2"), **CAMPAIGN)),
    ("loader", german(gunner("m5"), "schuetze smg"), german(gunner("m5"), "schuetze at-mine", **SCENARIO)),
    (
        "loader",
        soviet(member("red-guard hmg", loader="m5"), "corporal smg"),
        soviet(member("red-guard hmg", loader="m5"), "commissar smg"),
    ),
    ("skill-not-allowed", allied("usa", SCOUTING_HERO, "commando smg"), allied("usa", SCOUTING_HERO)),
    (
        "skill-not-allowed",
        allied("britain", member("commando smg", skills=["dirty-fighter"])),
        allied("usa", member("commando smg", skills=["dirty-fighter"])),
    ),
    ("skill-limit", japanese(*[TRAPPER] * 3), japanese(*[TRAPPER] * 4)),
    ("skill-limit", japanese(TRAPPER), japanese(member("noto-hei rifle", skills=["trap", "concealment"]))),
    ("formation", formed("usa", "pathfinder"), formed("usa", "commando")),
    ("formation", formed("britain", "commando", skill="scout"), formed("britain", "commando", skill=None)),
    ("formation", formed("free-france", "commando"), formed("free-france", "commando", skill="trap")),
    (
        "formation",
        formed("usa", "pathfinder", member("sniper", formation_skill="nimble")),
        formed("usa", "pathfinder", member("sniper", formation_skill="scout")),
    ),
    (
        "formation",
        formed("usa", "pathfinder", member("medic", formation_skill="scout")),
        formed("usa", "pathfinder", member("first-class rifle", formation_skill="scout")),
    ),
    ("formation", german("sniper"), german(member("sniper", formation_skill="scout"))),
    ("unknown-id", german("sniper"), german("ninja")),
    ("unknown-id", german("sniper knife"), german("sniper laser")),
    ("unknown-id", japanese(TRAPPER), japanese(member("noto-hei rifle", skills=["nimble"]))),
    ("unknown-id", german(**SPECIAL), german(options=["jetpacks"])),
    ("too-few-members", german(), warband("germany", CHIEF, MEN[0])),
    ("unarmed", german("medic", "gefreiter"), german("schuetze")),
    ("out-of-period", german(year=1942), german(year=1941)),
    ("out-of-period", soviet(year=1944), soviet(year=1945)),
]


@pytest.mark.parametrize(("code", "within", "past"), LIMITS, ids=[row[0] for row in LIMITS])
def test_both_sides_of_a_limit(code, within, past):
    assert check(within).findings == ()
    assert {finding.code for finding in check(past).findings} == {code}


def test_every_code_has_a_limit_test():
    assert {row[0] for row in LIMITS} == set(WARBAND.read_fixtures().check_by_code)


@pytest.mark.parametrize(("code", "within", "past"), LIMITS, ids=[row[0] for row in LIMITS])
def test_no_finding_keeps_a_placeholder_in_either_language(code, within, past):
    finding = check(past).findings[0]
    english = finding.message
    with translation.override("fr"):
        assert not {"$", "%"} & set(english + finding.message)


@pytest.mark.parametrize("case", cases("warbands"), ids=lambda case: case["about"])
def test_worked_case(case):
    result, expected = check(case["list"]).as_json(), case["expect"]
    assert (result["legal"], result["cost"], result["upkeep"]) == (
        expected["legal"],
        expected["cost"],
        expected["upkeep"],
    )
    assert codes(case["list"]) == set(expected["errors"])


@pytest.mark.parametrize(
    ("faction", "text", "cost"),
    [
        ("usa", "commando bayonet", 12 + 1),
        ("usa", "commando grenade smoke-grenade", 12 + 1 + 1),
        ("usa", "commando grenade-rifle", 12 + 8),
        ("usa", "corporal knife scoped-rifle body-armour", 18 + 1 + 13 + 10),
        ("ussr", "red-guard smg", 10 + 6),
        ("ussr", "corporal smg binoculars", 16 + 8 + 7),
        ("ussr", "red-guard lmg panzerfaust", 10 + 27 + 4),
        ("ussr", "medic pistol", 24),
        ("germany", "medic pistol", 24 + 5),
        ("germany", "gefreiter knife", 14),
        ("germany", "gefreiter knife knife", 14 + 1),
        ("germany", "schuetze laser", 12),
        ("germany", "red-guard hmg", 0),
    ],
)
def test_price(faction, text, cost):
    assert check(warband(faction, text)).cost == cost


def test_upkeep_is_not_part_of_the_cost():
    result = check(warband("resistance", "instructor", "medic", "ffi grenade-rifle", "ffi flamethrower"))
    assert (result.cost, result.figures["upkeep"]) == (32 + 24 + 20 + 25, 6)


def test_a_foreign_member_counts_toward_fifteen_but_neither_leads_nor_loads():
    assert codes(german(*MEN * 6, "red-guard")) == {"profile-not-allowed", "too-many-members"}
    assert codes(german(gunner("m5"), "red-guard")) == {"profile-not-allowed", "loader"}
    assert codes(warband("germany", "leytenant*", *MEN)) == {"profile-not-allowed", "leader"}


def test_a_finding_names_and_points_at_its_member():
    (finding,) = check(german(member("gefreiter lmg", name="Weber"))).findings
    assert (finding.message, finding.member) == ("Weber’s LMG needs a loader.", "m4")


def test_a_waived_finding_keeps_its_place_and_leaves_the_list_legal():
    result = check(german("leutnant smg", waive=["too-many-lieutenants"]))
    assert result.legal
    assert [(finding.code, finding.severity) for finding in result.findings] == [("too-many-lieutenants", "waived")]


def test_two_codes_cannot_be_waived():
    both = ["unknown-id", "profile-not-allowed"]
    assert codes(german("ninja", "red-guard", waive=both)) == set(both)


def test_the_default_budget_depends_on_the_stage():
    dear = warband("germany", CHIEF, *MEN * 5)
    assert codes(dear) == {"over-budget"}
    assert codes(dear | CAMPAIGN) == codes(dear | {"budget": None}) == set()
