from hypothesis import given

from rules.differences.changes import entry_changes
from rules.differences.comparison import compared
from tests.armies import army
from tests.lists import kampfgruppe, member, sheet, warband
from tests.rules.stalingrad.strategies import armies
from tests.rules.warband.strategies import warbands


def figures(left, right):
    tables = compared(sheet(left), sheet(right)).tables
    return {row.label: (row.left, row.right, row.gap) for rows in tables.values() for row in rows}


def differences(left, right):
    def brief(side):
        return side and (side.title, *(text for text, differs in side.details if differs))

    return [(pair.count, brief(pair.left), brief(pair.right)) for pair in compared(sheet(left), sheet(right)).differing]


def test_a_crew_that_is_only_renumbered_does_not_differ():
    crew = member("schuetze lmg", id="gunner", loader="loader"), member("schuetze rifle", id="loader")
    left, right = warband("germany", "leutnant*", "medic", *crew), warband("germany", "leutnant*", *crew)
    assert differences(left, right) == [(1, ("Medic",), None)]


def test_men_are_matched_by_likeness_whatever_their_ids_and_order():
    left = warband("germany", "feldwebel* smg", "schuetze rifle", "schuetze rifle", "schuetze smg", "medic")
    right = warband("germany", "schuetze smg", "schuetze rifle grenade", "feldwebel* smg", "schuetze rifle", "sniper")
    assert differences(left, right) == [
        (1, ("Schütze",), ("Schütze", "Grenade")),
        (1, ("Medic",), None),
        (1, None, ("Sniper",)),
    ]


def test_a_named_man_is_matched_with_his_namesake():
    left = warband("germany", member("schuetze rifle", name="Klein"))
    right = warband("germany", "schuetze rifle", member("gefreiter smg", name="Klein"))
    assert differences(left, right) == [
        (1, ("Schütze Klein", "Rifle"), ("Gefreiter Klein", "SMG")),
        (1, None, ("Schütze",)),
    ]


def test_across_factions_leader_meets_leader():
    left, right = warband("germany", "leutnant* smg"), warband("usa", "sergeant smg", "lieutenant* carbine pistol")
    assert differences(left, right)[0] == (1, ("Leutnant", "SMG"), ("Lieutenant", "Carbine", "Pistol"))


def test_bands_compare_by_men_weapons_and_losses_to_flee():
    found = figures(kampfgruppe(), warband("germany", "leutnant* smg", *["schuetze rifle"] * 4))
    assert found["Members"] == (4, 5, "+1")
    assert found["Losses to flee"] == (2, 3, "+1")
    assert (found["LMG"], found["SMG"]) == ((1, 0, "−1"), (1, 1, ""))
    assert "Specialists" not in found
    assert figures(kampfgruppe(), warband("japan", "chu-i*"))["Losses to flee"] == (2, None, "")


def test_armies_compare_by_tiles_units_and_options():
    left, right = army("ussr", "ru-volga"), army("ussr", "ru-volga ru-hmg-group")
    found = figures(left, right)
    assert (found["Tiles"], found["Units"], found["HMG 1910"]) == ((1, 1, ""), (4, 7, "+3"), (0, 1, "+1"))
    assert differences(left, right) == [(1, ("Volga Rifle Battalion",), ("Volga Rifle Battalion", "HMG Group"))]


@given(warbands(), warbands())
def test_every_man_stands_once_on_his_own_side(left, right):
    comparison = compared(sheet(left), sheet(right))
    pairs = comparison.differing + comparison.shared
    assert sum(pair.count for pair in pairs if pair.left) == len(left["members"])
    assert sum(pair.count for pair in pairs if pair.right) == len(right["members"])


@given(warbands() | armies())
def test_a_list_does_not_differ_from_itself(content):
    assert differences(content, content) == []


def test_the_same_change_to_several_men_is_told_once():
    before, after = (sheet(warband("germany", *[words] * 2)) for words in ("schuetze rifle", "schuetze rifle bayonet"))
    assert [" ".join(line.split()) for line in entry_changes(before, after)] == ["2 × Schütze: + Bayonet (+1)"]
