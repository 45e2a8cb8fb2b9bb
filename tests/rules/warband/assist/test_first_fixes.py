"""A player who takes the first fix each time ends with a band that he would field."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.editor.services import EDITOR_ALLOWANCE
from rules.games import typed
from rules.warband.faction_index import index_of
from rules.warband.game import WARBAND
from tests.lists import member, warband
from tests.rules.warband.strategies import CATALOGUE

MISTAKES = ("no heroes", "no leader", "recruits", "gear", "other gun", "profile", "loader goes", "budget")


@st.composite
def spoiled_starters(draw):
    """A ready-made band after one mistake of a kind that players make."""
    starter = draw(st.sampled_from(CATALOGUE.starters))
    index = index_of(CATALOGUE, starter.faction)
    men, budget = [dict(man) for man in starter.document["members"]], 200
    man = draw(st.sampled_from(men))
    match draw(st.sampled_from(MISTAKES)):
        case "no heroes":
            men = [one for one in men if "hero" not in index.faction_profiles[one["profile"]].tags]
        case "no leader":
            men[0]["leader"] = False
        case "recruits":
            men += [man | {"id": f"new{n}", "leader": False, "loader": None} for n in range(draw(st.integers(1, 3)))]
        case "gear":
            man["gear"] = [*man.get("gear", ()), draw(st.sampled_from(list(index.items)))]
        case "other gun":
            man["gear"] = [draw(st.sampled_from(["sabre", "hmg", "shotgun", "scoped-rifle", "laser"]))]
        case "profile":
            man["profile"] = draw(st.sampled_from(list(index.faction_profiles)))
        case "loader goes":
            men = [one for one in men if one["id"] not in {gunner.get("loader") for gunner in men}]
        case "budget":
            budget = draw(st.integers(60, 195))
    return warband(starter.faction, **{**starter.document, "members": men, "budget": budget})


def take_first_fixes(content):
    document, taken = typed(content), []
    while not (result := WARBAND.check(document, CATALOGUE)).legal:
        _finding, fixes = next(WARBAND.fixes(document, CATALOGUE, result, EDITOR_ALLOWANCE))
        document = fixes[0].document
        taken.append(fixes[0].label)
    return result.force, taken


def find_gunless(force):
    return {man.member.id for man in force.fighters if not man.kit.gun and man.kit.faction_profile.profile.fights}


@settings(max_examples=300)
@given(spoiled_starters())
def test_first_fixes_take_nobodys_last_gun_and_arm_whom_they_bring(content):
    before = WARBAND.check(typed(content), CATALOGUE).force
    band, taken = take_first_fixes(content)
    assert find_gunless(band) <= find_gunless(before), taken
    assert band.cost >= min(before.cost, band.budget) - 45, taken


@pytest.mark.parametrize("men", [12, 15])
@pytest.mark.parametrize("gear", ["", "rifle", "rifle bayonet"])
def test_one_tap_gives_leaderless_men_an_armed_leader(men, gear):
    band, taken = take_first_fixes(warband("japan", *[f"noto-hei {gear}"] * men))
    (leader,) = (man for man in band.fighters if man.member.leader)
    assert (len(taken), bool(leader.kit.gun)) == (1, True), taken


@pytest.mark.parametrize(
    "content",
    [
        warband("britain"),
        warband("britain", "sergeant", "commando rifle"),
        warband("britain", "sergeant* smg", "commando shotgun", "commando rifle"),
        warband("britain", "sergeant* smg", "commando laser", "commando rifle"),
        warband("britain", "sergeant* smg", *["commando rifle"] * 3, budget=76),
        warband("britain", member("sergeant* smg", formation_skill="scout"), "first-class", options=["commando"]),
    ],
)
def test_neither_a_leader_nor_a_commando_is_left_without_a_gun(content):
    band, taken = take_first_fixes(content)
    assert find_gunless(band) == set(), taken


def test_the_heavy_weapons_of_a_whole_row_go_back_in_one_tap():
    _band, taken = take_first_fixes(warband("germany", "leutnant* smg", *["schuetze rifle flamethrower"] * 4))
    assert len(taken) == 1
    _band, taken = take_first_fixes(warband("germany", "leutnant* smg", *["schuetze rifle lmg"] * 4))
    assert taken[1:] == ["Make Schütze #3 the loader (±0)"]
