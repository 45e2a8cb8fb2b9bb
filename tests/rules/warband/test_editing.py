import pytest
from hypothesis import given

from rules import edits as common
from rules.assist.choices import worsened
from rules.findings import Bearing
from rules.warband import edits
from rules.warband.game import WARBAND
from tests.lists import kampfgruppe, loaded, member, warband
from tests.rules.warband.strategies import CATALOGUE, warbands


def after(content, *changes):
    document = loaded(content)[1]
    for change in changes:
        document = common.parse(str(change), {}, WARBAND.edits).apply(document, CATALOGUE)
    return document


def bench(content, opened=""):
    document = loaded(content)[1]
    return WARBAND.workbench(document, CATALOGUE, WARBAND.sheet(document, CATALOGUE), opened)


def choices(content, opened):
    (panel,) = (place.panel for place in bench(content, opened).places if place.panel)
    return {choice.key: choice for choice in [*panel.aside, *(c for group in panel.groups for c in group.choices)]}


@given(warbands())
def test_each_choice_says_what_the_check_reports_once_it_is_taken(content):
    before = WARBAND.check(loaded(content)[1], CATALOGUE)
    offered = [*bench(content).recruits, *(choices(content, "m1").values() if content["members"] else ())]
    for choice in offered:
        if choice.taken:
            continue
        new = worsened(before, WARBAND.check(after(content, choice.edit), CATALOGUE))
        bearings = {finding.bearing for finding in new if finding.severity == "error"}
        expected = "aside" if Bearing.FORBIDDEN in bearings else "warning" if Bearing.COUNT in bearings else "offered"
        assert choice.state == expected
        assert any(finding.message in choice.reason for finding in new) == (expected != "offered")


def test_the_three_states():
    found = choices(kampfgruppe(budget=0), "m4")
    assert (found["knife-0"].state, found["knife-0"].reason) == ("offered", "")
    assert (found["hmg-0"].state, found["hmg-0"].reason) == (
        "warning",
        "That makes 2 heavy weapons, and this band may have 1.",
    )
    assert (found["panzerfaust-0"].state, found["panzerfaust-0"].reason) == (
        "aside",
        "Schütze #4 can buy the Panzerfaust only with the option “Scenario equipment”.",
    )


def test_a_missing_loader_does_not_put_a_gun_aside():
    assert choices(warband("germany", "leutnant*", "schuetze"), "m2")["lmg-0"].state == "offered"


def test_choices_show_the_factions_price_and_free_gear():
    found = choices(warband("usa", "commando"), "m1")
    assert (found["smg-0"].price, found["smg-0"].list_price) == (7, 8)
    assert found["knife-free"].free


def test_another_gun_is_swapped_in_and_the_bayonet_goes_with_the_rifle():
    found = choices(kampfgruppe(), "m4")
    assert after(kampfgruppe(), found["smg-0"].edit).members[3].gear == ("smg", "grenade")
    assert after(kampfgruppe(), found["grenade-rifle-0"].edit).members[3].gear == (
        "grenade-rifle",
        "bayonet",
        "grenade",
    )
    assert {"smg", "rifle"} < set(after(kampfgruppe(), found["smg-second"].edit).members[3].gear)


def test_a_quantity_is_set_not_added():
    two = edits.SetGear("m4", "grenade", 2)
    assert after(kampfgruppe(), two, two).members[3].gear.count("grenade") == 2


def test_the_first_fit_recruit_leads_until_a_lieutenant_joins():
    recruits = [edits.Recruit("schuetze", 2), edits.Recruit("feldwebel", 2)]
    assert [m.leader for m in after(warband("germany"), *recruits).members] == [False, False, True, False]
    assert [m.id for m in after(warband("germany"), *recruits, edits.Recruit("leutnant")).members if m.leader] == ["m5"]


@pytest.mark.parametrize("change", [edits.Dismiss("m3"), edits.SetGear("m2", "lmg", 0)])
def test_no_loader_is_left_dangling(change):
    assert after(kampfgruppe(), change).members[1].loader is None


def test_a_duplicate_has_the_gear_but_not_the_name_or_the_command():
    twin = after(kampfgruppe(), edits.Duplicate("m1")).members[1]
    assert (twin.id, twin.name, twin.leader, twin.gear) == ("m5", "", False, ("smg", "pistol"))


def test_moving_stops_at_the_ends():
    moved = after(kampfgruppe(), common.Move("m1", -1), common.Move("m2", 1), common.Move("m4", 1))
    assert [m.id for m in moved.members] == ["m1", "m3", "m2", "m4"]


def test_a_formation_gives_and_takes_back_its_skills():
    band = warband("usa", "sergeant* smg", "sniper", "commando smg")
    join = edits.SetBandOption("pathfinder", True)
    assert WARBAND.check(after(band, join, edits.Recruit("medic")), CATALOGUE).legal
    assert {m.formation_skill for m in after(band, join, edits.SetBandOption("pathfinder", False)).members} == {None}


def test_suggested_names_are_the_nations_and_spare_those_given():
    named = after(warband("japan", member("chu-i", name="Moi"), *["joto-hei"] * 14), edits.SuggestNames())
    names = [m.name for m in named.members]
    assert names[0] == "Moi"
    assert len(set(names[1:]) & set(next(row for row in CATALOGUE.factions if row.id == "japan").names)) == 14


def test_gear_is_shared_only_with_bare_comrades():
    band = warband("germany", "schuetze rifle", "schuetze", "schuetze smg", "gefreiter")
    assert [m.gear for m in after(band, edits.EquipAlike("m1")).members] == [("rifle",), ("rifle",), ("smg",), ()]


def test_an_edit_survives_any_id():
    odd = "a&b=c d?é/#%"
    assert after(warband("germany", member("schuetze", id=odd)), edits.SetGear(odd, "rifle", 1)).members[0].gear
