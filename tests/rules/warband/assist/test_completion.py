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
    assert all(man.kit.main_weapon for man in band.troopers if man.kit.post.profile.fights)


@settings(max_examples=100)
@given(st.sampled_from(CATALOGUE.starters), st.data())
def test_what_is_left_of_a_legal_band_is_completed(starter, data):
    """The starter itself shows that 200 can be spent."""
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
    men = {name: sum(len(band.troopers) for band in some) for name, some in bands.items()}
    upkeep = {name: sum(band.upkeep for band in some) for name, some in bands.items()}
    assert men["numbers"] > men["balanced"] > men["elite"]
    assert upkeep["firepower"] > upkeep["numbers"]
    for band in bands["balanced"]:
        small = (held for man in band.troopers for held in man.kit.gear if held.item.kind in ("melee", "thrown"))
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
    assert (sum(band.needed.values()), band.cost >= 194) == (len(band.troopers), True)


@pytest.mark.parametrize(
    ("content", "obstacle"),
    [
        (kampfgruppe(budget=None), "no budget"),
        (kampfgruppe(budget=100), "21 over the budget"),
        (warband("germany", budget=25), "needs a leader"),
        (warband("germany", "leutnant* sabre"), "cannot buy the sabre"),
        (warband("germany", *["schuetze"] * 15), "needs a leader"),
    ],
)
def test_what_stands_in_the_way_is_named(content, obstacle):
    with pytest.raises(Impossible, match=obstacle):
        completed(content)
