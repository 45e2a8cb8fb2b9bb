import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import edits
from rules.games import game_of, typed
from tests.armies import MADE_UP, alliance, army, official, tile
from tests.lists import fifteen, kampfgruppe, loaded, member, warband
from tests.rules.stalingrad.strategies import armies
from tests.rules.warband.strategies import CATALOGUE, warbands


def mend(document):
    game = game_of(document)
    catalogue = MADE_UP if "tiles" in document.model_fields_set else game.read_fixtures()
    result = game.check(document, catalogue)
    return game, catalogue, result, list(game.fixes(document, catalogue, result))


def labels(content, code):
    return [fix.label for finding, fixes in mend(typed(content))[3] if finding.code == code for fix in fixes]


def follow_to_a_legal_list(content):
    document, seen = typed(content), set()
    while True:
        game, catalogue, result, found = mend(document)
        if result.legal:
            return
        assert document.as_text() not in seen
        seen.add(document.as_text())
        assert [finding.message for finding, fixes in found if not 1 <= len(fixes) <= 3] == []
        for fix in (fix for _, fixes in found for fix in fixes):
            assert (fix.document.budget, fix.document.waive) == (document.budget, document.waive)
            assert game.check(fix.document, catalogue).cost == result.cost + fix.cost_change
            assert not fix.remedy.reverses(fix.remedy), fix.label
            assert not re.search(r"Swap ([^·]+) for \1 [·(][ −+±]", fix.label)
        first = found[0][1][0]
        assert edits.parse(str(first.edit), {}, game.edits).apply(document, catalogue) == first.document
        document = typed(first.document.as_json())


# 26 buys the dearest of the factions' cheapest leaders, and 90 three allies' cheapest tiles.
@settings(max_examples=60)
@given(warbands(most=8), st.sampled_from([26, 40, 100, 200, None]))
def test_a_warbands_first_fixes_lead_to_a_legal_list(content, budget):
    follow_to_a_legal_list(content | {"budget": budget})


@settings(max_examples=120)
@given(armies(MADE_UP), st.sampled_from([90, 150, 250, None]))
def test_an_armys_first_fixes_lead_to_a_legal_list(content, budget):
    follow_to_a_legal_list(content | {"budget": budget})


@pytest.mark.parametrize(
    "content",
    [
        warband("ussr", *["krasnoarmeyets rifle"] * 20),
        warband("ussr", *["corporal smg"] * 5),
        warband("usa", "lieutenant* smg", options=["pathfinder"], budget=22),
        warband("atlantis", "leutnant* smg"),
        fifteen(budget=26),
        army("ussr", *["ru-sasha"] * 9, options=["tournament"]),
    ],
)
def test_hard_cases_end_legal(content):
    follow_to_a_legal_list(content)


@pytest.mark.parametrize("budget", [25, 55, 60, 100])
@pytest.mark.parametrize("words", ["ru-volga ru-hmg-group ru-mortar-group ru-grenade ru-t34", "ru-tania ru-ammo"])
def test_no_fix_removes_a_tile_to_add_it_again(words, budget):
    name = next(row.name for row in MADE_UP.tiles if row.id == words.split()[0])
    found = labels(army("ussr", words, "ru-mariya", budget=budget), "over-budget")
    found += labels(army("ussr", words, budget=budget), "over-budget")
    assert found
    assert [label for label in found if f"Remove {name}" in label and f"Add {name}" in label] == []


def test_a_swap_tells_namesakes_apart():
    assert labels(army("ussr", "ru-volga - - ge-ammo"), "wrong-faction")[0] == "Swap Ammo for this army’s own (±0)"


def test_a_budget_that_buys_nothing_gets_no_fix():
    assert labels(warband("germany", "feldwebel*", budget=25), "over-budget") == []


def test_a_loader_is_found_before_the_gun_is_given_up():
    content = kampfgruppe()
    del content["members"][1]["loader"]
    assert labels(content, "loader") == [
        "Make Klein the loader (±0)",
        "Make Schütze #4 the loader (±0)",
        "Swap Weber’s LMG for the automatic rifle (−5)",
    ]


def test_a_loader_is_recruited_before_the_leader_is_made_to_load():
    first, second, _third = labels(warband("germany", "leutnant* smg", "schuetze lmg"), "loader")
    assert first == "Recruit: Schütze · Make him the loader · Give Schütze #3 the rifle (+18)"
    assert second == "Make Leutnant #1 the loader (±0)"


def test_all_whom_a_formation_bars_change_profile_in_one_fix():
    men = [member(words, formation_skill="scout") for words in ("sergeant* smg", *["first-class rifle"] * 3)]
    fix = first_fix(warband("usa", *men, options=["pathfinder"]))
    assert [man.profile for man in fix.document.members[1:]] == ["commando"] * 3


@pytest.mark.parametrize("excess", [7, 11])
def test_the_rifleman_who_broke_the_budget_goes_before_the_machine_gun(excess):
    men = ["feldwebel* smg", member("schuetze lmg", loader="m3"), *["schuetze rifle"] * 4]
    assert first_fix(warband("germany", *men, budget=143 - excess)).label == "Remove Schütze #6 (−18)"


def test_a_misplaced_option_is_moved_before_it_is_taken_out():
    first, *_, last = labels(army("germany", "ge-pzgr-1 ge-panzer-3"), "slot-band")
    assert first == "Move Panzer III Ausf. J to opening 4 of Panzergrenadiere I (±0)"
    assert last == "Take out Panzer III Ausf. J (−60)"


def test_over_budget_the_fewest_cuts_come_first_and_men_go_last():
    ((_, fixes),) = mend(typed(kampfgruppe(budget=119)))[3]
    assert [(len(fix.remedy.edits), len(fix.document.members), fix.result.legal) for fix in fixes] == [
        (1, 4, True),
        (1, 4, True),
        (1, 3, True),
    ]
    assert fixes[0].cost_change == -2


@pytest.mark.parametrize(("budget", "members"), [(91, 4), (90, 3), (71, 3), (70, 2)])
def test_over_budget_no_man_goes_while_spare_gear_could(budget, members):
    ((_, (first, *_)),) = mend(typed(kampfgruppe(budget=budget)))[3]
    assert (len(first.document.members), first.result.legal) == (members, True)


def test_a_fix_mends_what_it_breaks():
    band = warband(
        "germany", "leutnant* assault-rifle", "gefreiter assault-rifle", member("gefreiter assault-rifle smg")
    )
    ((_, fixes),) = mend(typed(band))[3]
    assert [(len(fix.remedy.edits), fix.result.legal) for fix in fixes] == [(1, True), (2, True)]


CREW = ["leutnant* smg", "schuetze rifle", "schuetze rifle"]


@pytest.mark.parametrize(
    ("content", "code", "first"),
    [
        (warband("germany", *CREW, "schuetze rifel"), "unknown-id", "Read “rifel” as Rifle (+6)"),
        (warband("germany", *CREW, "snipper"), "unknown-id", "Change snipper #4’s profile to Sniper (+30)"),
        (warband("germany", *CREW, member("schuetze", found=["smg", "rifle"])), "carry-limit", "in the stash (±0)"),
        (
            warband(
                "usa", member("sergeant* smg", formation_skill="scout"), "first-class rifle", options=["pathfinder"]
            ),
            "formation",
            "Change Private first class #2’s profile to Commando",
        ),
        (
            army(
                "ussr",
                "ru-volga ru-hmg-group",
                "ru-siberian",
                "ru-field-command",
                "ru-shturmovye",
                options=["tournament"],
                waive=["over-budget"],
            ),
            "too-many-orders",
            "Move HMG Group to opening 4",
        ),
        (
            alliance(tile("ru-volga", player="p1"), tile("ru-siberian", player="p2"), factions=("ussr", "atlantis")),
            "unknown-id",
            "Change the faction to USSR (±0)",
        ),
        (alliance(factions=["ussr"] * 4, budget=1000), "too-many-players", "Remove Player 4 (±0)"),
    ],
)
def test_each_rules_own_remedies_are_offered(content, code, first):
    game, document, catalogue = loaded(content)
    found = game.fixes(document, catalogue, game.check(document, catalogue))
    assert first in next(fixes[0].label for finding, fixes in found if finding.code == code)


def grown(faction, *recruits, **fields):
    starter = next(starter for starter in CATALOGUE.starters if starter.faction == faction)
    added = [member(text, id=f"new{number}") for number, text in enumerate(recruits)]
    return warband(faction, **{**starter.document, "members": [*starter.document["members"], *added], **fields})


def first_fix(content):
    return mend(typed(content))[3][0][1][0]


@pytest.mark.parametrize(
    ("faction", "recruits", "budget"),
    [
        ("usa", ["corporal"] * 2, 196),
        ("usa", ["corporal smg"] * 2, 196),
        ("usa", ["corporal"], 196),
        ("usa", ["first-class rifle"], 196),
        ("japan", ["joto-hei"], 196),
        ("japan", ["go-sho rifle"] * 3, 500),
        ("japan", ["noto-hei rifle bayonet"] * 7, 500),
    ],
)
def test_the_first_fix_sends_back_the_recruits_who_broke_the_list(faction, recruits, budget):
    fix, before = first_fix(grown(faction, *recruits, budget=budget)), typed(grown(faction)).members
    assert fix.result.legal
    assert fix.document.members[: len(before)] == before


def test_a_purchase_that_broke_the_budget_costs_nobody_his_place():
    content = grown("usa")
    content["members"][5] = content["members"][5] | {"gear": ["automatic-rifle", "grenade"]}
    fix = first_fix(content | {"waive": ["heavy-weapon-limit"]})
    assert (fix.result.legal, len(fix.remedy.edits), len(fix.document.members)) == (True, 1, 9)


def test_the_second_heavy_weapon_goes_before_the_first():
    band = warband("germany", "leutnant* smg", "schuetze automatic-rifle", "schuetze smg flamethrower")
    assert first_fix(band).label == "Drop Schütze #3’s flamethrower (−15)"


def test_all_that_is_over_a_limit_goes_in_one_fix():
    assert first_fix(grown("japan", *["joto-hei rifle mortar"] * 3, budget=500)).result.legal


def test_the_tile_that_broke_an_armys_budget_goes_before_the_others_options():
    before = official(650)
    added = {**before, "tiles": [*before["tiles"], {"id": "new", "tile": before["tiles"][0]["tile"]}]}
    cost = mend(typed(before))[2].cost
    (fixes,) = (fixes for finding, fixes in mend(typed(added | {"budget": cost}))[3] if finding.overspent)
    assert fixes[0].document.tiles == typed(before).tiles


def test_the_gear_bought_last_is_the_first_to_go():
    for gear, last in (("rifle smg", "SMG"), ("smg rifle", "rifle")):
        assert f"’s {last} " in labels(warband("germany", *CREW, f"schuetze {gear}"), "carry-limit")[0]
