"""What a choice does to a row of identical men, and what it says when it cannot be taken."""

import pytest
from django.utils.translation import override

from rules import edits as common
from rules.warband import edits
from rules.warband.faction_index import index_of
from rules.warband.game import WARBAND
from tests.lists import warband
from tests.rules.warband.strategies import CATALOGUE
from tests.rules.warband.test_editing import after, bench, choices, offers

ROW = "m2,m3,m4,m5"
ROWS = [
    (faction.id, name)
    for faction in CATALOGUE.factions
    for name, profile in index_of(CATALOGUE, faction.id).faction_profiles.items()
    if profile.is_plain
]


def row_of_four(faction, profile, *others):
    chief = next(name for name, one in index_of(CATALOGUE, faction).faction_profiles.items() if one.rank.may_lead)
    return warband(faction, f"{chief}* smg", *[f"{profile} rifle"] * 4, *others, budget=400)


@pytest.mark.parametrize(("faction", "profile"), ROWS)
def test_no_choice_on_a_row_breaks_the_band_and_each_costs_what_it_says(faction, profile):
    content = row_of_four(faction, profile)
    before, found = WARBAND.check(after(content), CATALOGUE), choices(content, ROW)
    for choice in found.values():
        if choice.taken or choice.state == "aside":
            continue
        result = WARBAND.check(after(content, choice.edit), CATALOGUE)
        assert result.legal or choice.key == "knife-0", choice.key
        rifles = found["rifle-0"].cost // (4 if choice.then else 1) if choice.one_of == "individual" else 0
        assert result.cost - before.cost == choice.cost - rifles


def test_a_crewed_weapon_splits_off_a_gunner_and_a_loader_and_a_second_tap_puts_them_back():
    content = row_of_four("germany", "gefreiter", "schuetze rifle")
    choice = choices(content, ROW)["lmg-0"]
    assert choice.detail.startswith("For one man, with a loader")
    split = after(content, choice.edit)
    assert [row.ids for row in bench(split.as_json()).rows] == [("m1",), ("m2", "m3"), ("m4",), ("m5",), ("m6",)]
    assert (choice.then, split.members[4].loader) == ("m5", "m4")
    again = choices(split.as_json(), choice.then)["lmg-0"]
    assert (again.taken, again.edit) == (True, choice.opposite)
    assert [row.key for row in bench(after(split.as_json(), again.edit).as_json()).rows] == ["m1", ROW, "m6"]


def test_only_what_a_band_may_have_few_of_goes_to_one_man():
    found = choices(row_of_four("japan", "noto-hei"), ROW)
    heavy = {"automatic-rifle-0", "flamethrower-0", "bazooka-0", "lmg-0", "hmg-0"}
    scarce = heavy | {"mortar-0", "grenade-rifle-0", "skill-trap", "skill-concealment"}
    assert {key for key, choice in found.items() if choice.then} == scarce


def test_a_scarce_weapon_that_is_taken_anyway_goes_to_one_man_and_one_row_stays_open():
    content = row_of_four("germany", "schuetze")
    split = after(content, choices(content, ROW)["mortar-0"].edit)
    assert [man.id for man in split.members if "mortar" in man.gear] == ["m5"]
    assert [row.key for row in bench(split.as_json(), ROW).rows if row.is_open] == ["m2,m3,m4"]


def test_a_row_cannot_change_to_a_profile_of_which_a_band_has_few():
    fields = bench(row_of_four("usa", "commando"), ROW).open_panel.member_fields
    assert [name for name, _label in fields.profiles] == ["commando", "first-class", "second-class"]


@pytest.mark.parametrize(
    ("language", "stage", "key", "reason"),
    [
        ("fr", "founding", "leutnant-smg", "Un seul lieutenant par groupe."),
        ("en", "founding", "leutnant-smg", "Only one lieutenant per band."),
        ("fr", "founding", "schuetze-lmg", "Une seule arme lourde par groupe."),
        ("fr", "campaign", "schuetze-lmg", "Pas plus de 2 armes lourdes par groupe."),
    ],
)
def test_a_reason_states_the_rule(language, stage, key, reason):
    content = warband("germany", "leutnant* smg", *["schuetze flamethrower"] * 2, stage=stage)
    with override(language):
        assert offers(content)[key].reason == reason


def test_every_maximum_has_a_reason_of_its_own():
    for limit in CATALOGUE.limits:
        for stage in ("founding", "campaign") if limit.most else ():
            assert limit.reason_at(stage) != limit.message, limit.code


def test_an_emptied_miniature_count_is_none():
    field = edits.SetOwned("germany", "rifle", None).field
    edit = common.parse(field.removeprefix("set:"), {"value": ""}, WARBAND.edits)
    band = after(warband("germany", collection={"germany": {"rifle": 6, "smg": 1}}))
    assert edit.apply(band, CATALOGUE).collection == {"germany": {"smg": 1}}
