import pytest
from hypothesis import given

from rules import edits as common
from rules.assist.choices import find_worsened
from rules.findings import ChoiceEffect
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
    return WARBAND.editor(document, CATALOGUE, WARBAND.sheet(document, CATALOGUE), opened)


def choices(content, opened):
    found = bench(content, opened)
    (panel,) = (panel for panel in found.panels if panel.row.key == found.opened)
    return {choice.key: choice for choice in [*panel.closed, *(c for group in panel.groups for c in group.choices)]}


def offers(content):
    groups = (posting for section in bench(content).recruiting for posting in section.groups)
    return {one.choice.key: one.choice for posting in groups for one in posting.offers}


def gear_after(content, *changes):
    return [" ".join(man.gear) for man in after(content, *changes).members]


@given(warbands())
def test_each_choice_says_what_the_check_reports_once_it_is_taken(content):
    before = WARBAND.check(loaded(content)[1], CATALOGUE)
    offered = [*offers(content).values(), *(choices(content, "m1").values() if content["members"] else ())]
    for choice in offered:
        if choice.taken:
            continue
        new = find_worsened(before, WARBAND.check(after(content, choice.edit), CATALOGUE))
        bearings = {finding.bearing for finding in new if finding.severity == "error"}
        expected = (
            "aside"
            if ChoiceEffect.FORBIDDEN in bearings
            else "warning"
            if ChoiceEffect.COUNT in bearings
            else "offered"
        )
        assert choice.state == expected
        assert any(finding.reason in choice.reason for finding in new) == (expected != "offered")


def test_the_three_states():
    found = choices(kampfgruppe(budget=0), "m4")
    assert (found["knife-0"].state, found["knife-0"].reason) == ("offered", "")
    assert (found["hmg-0"].state, found["hmg-0"].reason) == (
        "warning",
        "Only one heavy weapon per band.",
    )
    assert (found["panzerfaust-0"].state, found["panzerfaust-0"].reason) == (
        "aside",
        "Only with the option “Scenario equipment”.",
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


def test_a_second_gun_is_added_where_the_table_waives_the_limit():
    band = kampfgruppe(waive=["carry-limit"])
    assert {"smg", "rifle"} < set(after(band, choices(band, "m4")["smg-0"].edit).members[3].gear)


@pytest.mark.parametrize("weapon", ["hmg", "flamethrower"])
def test_a_gunner_swaps_his_heavy_weapon_and_keeps_a_loader_if_it_needs_one(weapon):
    choice = choices(kampfgruppe(), "m2")[f"{weapon}-0"]
    swapped = after(kampfgruppe(), choice.edit)
    assert (choice.state, swapped.members[1].gear) == ("offered", (weapon,))
    assert swapped.members[1].loader == ("m3" if weapon == "hmg" else None)
    assert WARBAND.check(swapped, CATALOGUE).legal


def test_taking_a_barred_gun_anyway_swaps_it_too():
    band = warband("germany", "schuetze rifle")
    assert gear_after(band, choices(band, "m1")["assault-rifle-0"].edit) == ["assault-rifle"]


def test_a_crewed_weapon_takes_a_spare_soldier_as_its_loader_and_never_a_hero():
    heroes, gun = ("leutnant* smg", "gefreiter", "feldwebel"), edits.Carry("m2", "lmg")
    assert after(warband("germany", *heroes), gun).members[1].loader is None
    assert after(warband("germany", *heroes, "schuetze rifle"), gun).members[1].loader == "m4"


@pytest.mark.parametrize("faction", [faction.id for faction in CATALOGUE.factions])
def test_every_kit_on_offer_costs_what_it_says_and_is_allowed(faction):
    for choice in offers(warband(faction)).values():
        result = WARBAND.check(after(warband(faction), choice.edit), CATALOGUE)
        assert result.cost == choice.price, choice.key
        assert not [found.code for found in result.findings if found.bearing is ChoiceEffect.FORBIDDEN], choice.key


def test_a_crewed_weapon_is_recruited_with_its_loader():
    choice = offers(warband("germany"))["schuetze-lmg"]
    gunner, loader = after(warband("germany"), choice.edit).members
    assert (choice.price, gunner.gear, gunner.loader, loader.gear) == (55, ("lmg",), loader.id, ("rifle",))


def test_what_the_points_left_cannot_buy_is_marked():
    band = warband("germany", "feldwebel* smg", "schuetze rifle", budget=70)
    offered = offers(band)
    assert (offered["schuetze-rifle"].dear, offered["schuetze-smg"].dear) == (False, True)
    found = choices({**band, "budget": 54}, "m2")
    assert (found["smg-0"].dear, found["grenade-rifle-0"].dear) == (False, True)


def test_identical_unnamed_men_share_a_row_until_one_is_opened():
    band = warband("germany", "leutnant*", *["schuetze rifle"] * 3, member("schuetze rifle", name="Klein"))

    def rows(opened):
        return [row.ids for _title, some in bench(band, opened).sections for row in some]

    assert rows("") == rows("m2,m3,m4") == [("m1",), ("m2", "m3", "m4"), ("m5",)]
    assert rows("m4") == [("m1",), ("m2", "m3"), ("m4",), ("m5",)]


def test_a_choice_for_a_row_goes_to_all_of_it():
    band = warband("germany", "schuetze rifle", "schuetze rifle", "schuetze smg")
    choice = choices(band, "m1,m2")["grenade-0"]
    assert (choice.cost, gear_after(band, choice.edit)) == (4, ["rifle grenade", "rifle grenade", "smg"])
    assert gear_after(band, choice.edit, choice.opposite) == gear_after(band)


def test_a_row_changes_profile_together_and_grows_without_renumbering_anyone():
    band = warband("germany", "schuetze rifle", "schuetze rifle", "leutnant*")
    panel = next(panel for panel in bench(band).panels if len(panel.row.ids) == 2)
    field = panel.member_fields.edit["profile"].removeprefix("set:")
    changed = after(band, f"{field}&value=gefreiter", panel.row.steps[1])
    assert [man.profile for man in changed.members] == ["gefreiter", "gefreiter", "leutnant", "gefreiter"]


def test_counting_a_row_down_spares_the_loader_and_the_named():
    men = [member("gefreiter lmg", loader="m4"), "schuetze rifle", "schuetze rifle", "schuetze rifle"]
    band = warband("germany", *men, member("schuetze rifle", name="Klein"))
    fewer = edits.DismissAlike("m2")
    assert [man.id for man in after(band, fewer, fewer).members] == ["m1", "m4", "m5"]


def test_the_same_gear_leaves_out_what_a_band_has_few_of():
    band = warband("germany", "schuetze lmg knife", "schuetze", "schuetze")
    assert gear_after(band, edits.EquipAlike("m1")) == ["lmg knife", "knife", "knife"]


def test_each_gun_says_what_decides_the_choice():
    found = choices(kampfgruppe(), "m4")
    assert found["smg-0"].detail == "12” S4 · fires on the move · fires when charged"
    assert found["rifle-0"].detail == "30” S4 · fires after half a move"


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
