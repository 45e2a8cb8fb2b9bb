import pytest

from rules.warband.game import WARBAND
from tests.lists import check

CATALOGUE = WARBAND.read_fixtures()
FACTIONS = [faction.id for faction in CATALOGUE.factions]


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_has_a_faultless_starter_of_200(faction):
    (starter,) = (starter for starter in CATALOGUE.starters if starter.faction == faction)
    result = check({"format": 1, "game": WARBAND.id, "faction": faction, **starter.document})
    assert (result.cost, result.findings) == (200, ())
