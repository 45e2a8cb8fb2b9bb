from collections import Counter
from itertools import combinations

import pytest

from rules.games import typed
from rules.warband.campaign.upkeep import total_due
from rules.warband.force import Force
from rules.warband.game import WARBAND
from tests.lists import check

CATALOGUE = WARBAND.read_fixtures()
FACTIONS = [faction.id for faction in CATALOGUE.factions]
every_starter = pytest.mark.parametrize("starter", CATALOGUE.starters, ids=lambda starter: starter.id)


def content_of(starter):
    return {"format": 1, "game": WARBAND.id, **starter.content()}


def count_men(starter):
    band = Force(typed(content_of(starter)), CATALOGUE)
    return Counter((man.member.profile, man.kit.main_weapon and man.kit.main_weapon.id) for man in band.fighters)


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_has_three_starters_of_which_no_two_share_most_of_their_men(faction):
    starters = [starter for starter in CATALOGUE.starters if starter.faction == faction]
    assert (len(starters), starters[0].id) == (3, faction)
    for one, other in combinations(map(count_men, starters), 2):
        assert (one & other).total() <= max(one.total(), other.total()) / 2


@every_starter
def test_a_starter_is_faultless_and_keeps_just_enough_for_its_first_upkeep(starter):
    result = check(content_of(starter))
    assert (result.cost + total_due(result.force), result.findings) == (200, ())


@every_starter
def test_a_starter_has_its_own_name_and_description_in_both_languages(starter):
    assert starter.name.en and starter.name.fr
    assert starter.text.en != starter.text.fr
    assert [other.id for other in CATALOGUE.starters if other.name.fr == starter.name.fr] == [starter.id]
