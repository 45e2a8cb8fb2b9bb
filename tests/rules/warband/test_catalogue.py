import pytest

from rules.warband.faction_index import index_of
from rules.warband.game import WARBAND
from tests.lists import check

CATALOGUE = WARBAND.read_fixtures()
FACTIONS = ["germany", "ussr", "usa", "britain", "free-france", "resistance", "japan"]


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_has_a_faultless_starter_of_200(faction):
    (starter,) = (starter for starter in CATALOGUE.starters if starter.faction == faction)
    result = check({"format": 1, "game": WARBAND.id, "faction": faction, **starter.document})
    assert (result.cost, result.findings) == (200, ())


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_name_in_the_fixtures_refers_to_something(faction):
    index = index_of(CATALOGUE, faction)
    people = {
        tag for row in CATALOGUE.factions for post in index_of(CATALOGUE, row.id).posts.values() for tag in post.tags
    }
    goods = {tag for item in CATALOGUE.items for tag in item.all_tags} | set(index.skills)
    for post in index.posts.values():
        assert {*post.profile.buys, *post.free_gear} <= set(index.items)
        assert set(post.profile.rules) <= set(index.rules)
    for row in [*index.allowances, *index.price_modifiers]:
        assert set(row.who) <= people
        assert set(row.what) <= goods
    for limit in index.limits:
        assert set(limit.what) <= (goods if limit.counts == "gear" else people)
    assert {rule for item in CATALOGUE.items for rule in item.rules} <= set(index.rules)
