from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.assist.completion import Impossible
from rules.games import typed
from rules.warband.force import Force
from rules.warband.game import WARBAND
from tests.lists import fifteen, kampfgruppe, member, warband
from tests.rules.warband.strategies import CATALOGUE

FACTIONS = [faction.id for faction in CATALOGUE.factions]


def completed(content, seed=0, leaning="balanced"):
    """Checks on the way what must hold of any completion."""
    before = typed(content)
    after = WARBAND.complete(before, CATALOGUE, seed, leaning)
    assert WARBAND.check(typed(after.as_json()), CATALOGUE).legal
    assert after.but(members=()) == before.but(members=())
    for old, new in zip(before.members, after.members[: len(before.members)], strict=True):
        assert (old.id, old.profile, old.name) == (new.id, new.profile, new.name)
        assert Counter(old.gear + old.skills) <= Counter(new.gear + new.skills)
        assert new.leader >= old.leader and old.loader in (None, new.loader)
    return Force(after, CATALOGUE)


@settings(max_examples=150)
@given(st.sampled_from(FACTIONS), st.integers(40, 450), st.integers(0, 99), st.sampled_from(list(WARBAND.leanings)))
def test_an_empty_band_is_armed_and_spends_its_budget(faction, budget, seed, leaning):
    band = completed(warband(faction, budget=budget), seed, leaning)
    assert band.cost >= 0.97 * budget
    assert all(man.kit.main_weapon for man in band.fighters if man.kit.faction_profile.profile.fights)


@settings(max_examples=100)
@given(st.sampled_from(CATALOGUE.starters), st.data())
def test_what_is_left_of_a_legal_band_is_completed(starter, data):
    """The starter itself shows that nearly 200 can be spent."""
    members = [
        man | {"gear": data.draw(st.sampled_from([man.get("gear", []), []])), "loader": None}
        for man in starter.document["members"]
        if data.draw(st.booleans())
    ]
    content = warband(starter.faction, **{**starter.document, "members": members})
    assert completed(content, data.draw(st.integers(0, 99))).cost >= 194


def test_a_seed_always_gives_the_same_and_seeds_differ():
    lists = [completed(warband("usa"), seed).document.as_text() for seed in (1, 2, 3, 1)]
    assert (len(set(lists)), lists[0]) == (3, lists[3])


@pytest.mark.parametrize("faction", FACTIONS)
def test_leanings_and_small_change(faction):
    bands = {name: [completed(warband(faction), seed, name) for seed in range(6)] for name in WARBAND.leanings}
    men = {name: sum(len(band.fighters) for band in some) for name, some in bands.items()}
    upkeep = {name: sum(band.upkeep for band in some) for name, some in bands.items()}
    assert men["numbers"] > men["balanced"] > men["elite"]
    assert upkeep["firepower"] > upkeep["numbers"]
    for band in bands["balanced"]:
        small = (held for man in band.fighters for held in man.kit.gear if held.item.kind in ("melee", "thrown"))
        assert sum(held.price for held in small) <= 20


@pytest.mark.parametrize(
    "content",
    [
        warband("germany", "schuetze lmg"),
        warband("germany", "leutnant* assault-rifle", "schuetze bayonet"),
        warband("usa", member("sergeant", skills=["scout"]), options=["pathfinder"]),
        fifteen(),
        warband("ussr", budget=600, waive=["too-many-members"]),
    ],
)
def test_what_a_list_lacks_is_added(content):
    assert completed(content).cost >= 0.97 * content.get("budget", 200)


@given(st.integers(0, 999))
def test_a_completion_keeps_to_the_collection(seed):
    owned = {"rifle": 6, "smg": 2, "lmg": 1}
    band = completed(warband("germany", collection={"germany": owned, "usa": {"hmg": 1}}), seed)
    assert band.needed <= Counter(owned)
    assert sum(band.needed.values()) == len(band.fighters)
    assert band.cost >= 194 or band.needed == Counter(owned)


SEEDS_AND_LEANINGS = [(seed, leaning) for seed in range(4) for leaning in WARBAND.leanings]


def completions(content):
    return [completed(content, seed, leaning) for seed, leaning in SEEDS_AND_LEANINGS]


def test_no_mortar_is_offered_to_a_player_who_has_none():
    for band in completions(warband("japan", collection={"japan": {"rifle": 10, "pistol": 1}})):
        assert not any("mortar" in man.kit.gear_tags for man in band.fighters)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_small_collection_is_fielded_as_a_squad_and_the_rest_is_left_unspent(faction):
    for band in completions(warband(faction, budget=400, collection={faction: {"rifle": 8}})):
        heroes = [man.member.profile for man in band.fighters if man.kit.faction_profile.section != "soldier"]
        assert [man.kit.main_weapon.id for man in band.fighters] == ["rifle"] * 8
        assert len(heroes) == len(set(heroes)) <= 2
        assert max(len(man.kit.purchases) for man in band.fighters) <= 3


@pytest.mark.parametrize("faction", FACTIONS)
def test_no_commander_comes_twice_and_nobody_works_two_support_weapons(faction):
    for band in completions(warband(faction, budget=400)):
        commanders = [man.member.profile for man in band.fighters if man.kit.faction_profile.rank.may_lead]
        assert len(commanders) == len(set(commanders))
        assert all(sum(bool(held.item.upkeep) for held in man.kit.gear) <= 1 for man in band.fighters)


def test_support_weapons_take_the_field_when_rifles_run_out():
    owned = {"rifle": 4, "lmg": 1, "scoped-rifle": 1}
    for band in completions(warband("germany", budget=400, collection={"germany": owned})):
        assert band.needed == Counter(owned)


def test_men_for_whom_there_is_no_rifle_are_not_passed_off_with_a_knife():
    for band in completions(warband("usa", "sergeant*", *["first-class"] * 5, collection={"usa": {"rifle": 3}})):
        assert [man.member.gear for man in band.fighters if not man.kit.main_weapon] == [()] * 3


@pytest.mark.parametrize("budget", [60, 200, 450])
def test_a_man_whom_the_player_armed_keeps_his_miniature(budget):
    for band in completions(warband("japan", "chu-i* pistol sabre", "noto-hei rifle", budget=budget)):
        assert [man.kit.main_weapon.id for man in band.fighters[:2]] == ["pistol", "rifle"]


@pytest.mark.parametrize(
    ("content", "obstacle"),
    [
        (kampfgruppe(budget=None), "Set a budget"),
        (kampfgruppe(budget=100), "21 over the budget"),
        (warband("germany", budget=25), "needs a leader"),
        (warband("germany", "leutnant* sabre"), "cannot buy the sabre"),
        (warband("germany", *["schuetze"] * 15), "needs a leader"),
    ],
)
def test_what_stands_in_the_way_is_named(content, obstacle):
    with pytest.raises(Impossible, match=obstacle):
        completed(content)
