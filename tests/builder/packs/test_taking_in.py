"""A version of a pack that arrives with nobody to ask."""

import pytest

from builder.models import Owner, OwnPack
from builder.packs import services
from builder.packs.merging import compare, edit_row
from rules.document import MAX_PAST_STATES
from rules.games import GAMES
from rules.packs import rows_of

GAME = GAMES["lotow-ww2"]
FIRST = GAME.packing.format.read({"id": "club", "name": "Club", "weapons": [{"id": "lmg", "price": 1}]})


def priced(pack=FIRST, **prices):
    for weapon, price in prices.items():
        pack = edit_row(pack, ("weapons", weapon), price and {"price": price})
    return pack


def heavy(prefix):
    return FIRST.read(FIRST.as_json() | {"weapons": [{"id": f"{prefix}{n}", "price": 1} for n in range(150)]})


def prices_of(pack):
    return {key[1]: row["price"] for key, row in rows_of(pack).items()}


@pytest.fixture
def owner(db):
    return Owner.objects.create(key_hash="k")


@pytest.mark.parametrize(
    ("mine", "arriving", "outcome"),
    [
        pytest.param(FIRST, FIRST, [{"lmg": 1}], id="same"),
        pytest.param(FIRST, priced(lmg=2), [{"lmg": 2}], id="newer"),
        pytest.param(priced(lmg=2), FIRST, [{"lmg": 2}], id="older"),
        pytest.param(priced(lmg=2), priced(priced(lmg=2), lmg=1), [{"lmg": 1}], id="changed back"),
        pytest.param(priced(lmg=2), priced(smg=3), [{"lmg": 2, "smg": 3}], id="other rows"),
        pytest.param(priced(lmg=2), priced(lmg=3), [{"lmg": 2}, {"lmg": 3}], id="one row"),
        pytest.param(FIRST, priced(lmg=None), [{"lmg": 1}], id="deleted there"),
        pytest.param(priced(lmg=None), FIRST, [{}], id="deleted here"),
        pytest.param(priced(lmg=None), priced(lmg=3), [{}, {"lmg": 3}], id="deleted here and changed there"),
        pytest.param(FIRST, priced(lmg=2).lacking("past"), [{"lmg": 1}, {"lmg": 2}], id="no past"),
        pytest.param(heavy("a"), heavy("b"), [prices_of(heavy("a")), prices_of(heavy("b"))], id="no room"),
    ],
)
def test_it_merges_or_keeps_both_and_adds_nothing_when_repeated(owner, mine, arriving, outcome):
    services.take_in(owner=owner, game=GAME, pack=mine)
    stored = []
    for _twice in range(2):
        services.take_in(owner=owner, game=GAME, pack=arriving)
        stored.append([(own.content, own.versions.count()) for own in OwnPack.objects.all()])
    assert [prices_of(services.pack_of(own)) for own in OwnPack.objects.all()] == outcome
    assert stored[0] == stored[1]


def test_the_last_versions_that_it_replaced_are_kept(owner):
    pack = FIRST
    for price in range(1, services.MOST_VERSIONS + 4):
        pack = priced(pack, lmg=price)
        own = services.take_in(owner=owner, game=GAME, pack=pack)
    assert own.versions.count() == services.MOST_VERSIONS
    services.restore(own=own, version=own.versions.first())
    assert prices_of(services.pack_of(OwnPack.objects.get())) == {"lmg": price - 1}


def test_a_copy_that_is_too_far_behind_to_tell_is_asked_about():
    pack = FIRST
    for price in range(2, MAX_PAST_STATES + 3):
        pack = priced(pack, lmg=price)
    assert compare(FIRST, pack) == compare(pack, FIRST) == ([], [("weapons", "lmg")])
