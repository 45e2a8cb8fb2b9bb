"""Gear is shown in one order, whatever order it was bought or typed in."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder import exports
from rules.differences.changes import changes
from tests.builder.exchange.test_round_trips import reading_of
from tests.lists import member, warband
from tests.rules.warband.strategies import warbands

EXPORTS = [exports.list_text, exports.list_csv, exports.list_markdown, exports.list_bbcode]


def test_men_alike_but_for_that_order_are_one_row():
    men = ["grenade rifle grenade bayonet", "bayonet grenade grenade rifle"]
    reading = reading_of(warband("japan", "chu-i* sabre pistol", *(f"joto-hei {gear}" for gear in men)))
    assert "2 × Joto Hei: Rifle, Bayonet, 2 × Grenade [38]" in exports.list_text(reading, "")
    assert [len(squad.cards) for squad in reading.sheet.squads] == [1, 2]


@pytest.mark.parametrize("export", EXPORTS)
def test_words_follow_the_sheet(export):
    reading = reading_of(warband("japan", member("joto-hei grenade bayonet rifle mortar")))
    assert ", ".join(line.name for line in reading.sheet.cards[0].outfit.gear) in export(reading, "")


@settings(max_examples=25)
@given(warbands(), st.data())
def test_nothing_that_is_shown_depends_on_that_order(content, data):
    men = [
        man | {name: data.draw(st.permutations(man[name])) for name in ("gear", "skills", "found") if name in man}
        for man in content["members"]
    ]
    one, other = reading_of(content), reading_of(content | {"members": men})
    assert [export(one, "") for export in EXPORTS] == [export(other, "") for export in EXPORTS]
    assert changes(one.sheet, other.sheet) == []
    for man in one.sheet.force.fighters:
        assert one.sheet.cards[man.number - 1] == other.sheet.cards[man.number - 1]
