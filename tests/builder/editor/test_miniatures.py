"""Miniatures recorded in one list reach their owner's other lists of that nation."""

import pytest

from builder import links, services
from builder.models import Link
from builder.reading import read
from builder.services.belongings import merge_changes
from rules.edits import Rename, SetBudget
from rules.warband.edits import Recruit, SetOwned
from tests.player import soup

pytestmark = pytest.mark.postgres


def start(player, faction="germany"):
    return player.post("/new/warband/", {"blank": faction}).url.split("/")[2]


def record(token, item, count, by=None):
    """As the editor does it. `by` is a list of whoever is editing, if not this one's owner."""
    roster = links.find(token).roster
    before = read(roster.latest).document
    edit = SetOwned(before.faction, item, count)
    after = read(services.edit(roster=roster, edits=[edit], base=roster.latest.number, key=None)).document
    owner = links.find(by or token).roster.owner
    services.remember_belongings(owner=owner, before=before, after=after, roster=roster)


def owned(player, token):
    return player.stored(token)["list"].get("collection", {}).get("germany", {})


def test_they_reach_the_owners_lists_of_that_nation_and_no_others(player, stranger):
    one, other, american, foreign = start(player), start(player), start(player, "usa"), start(stranger)
    record(one, "rifle", 6)
    record(other, "smg", 2)
    assert owned(player, one) == owned(player, other) == {"rifle": 6, "smg": 2}
    record(one, "smg", None)
    assert owned(player, other) == owned(player, start(player)) == {"rifle": 6}
    assert [player.stored(token)["revision"] for token in (american, foreign)] == [1, 1]


def test_undoing_a_first_record_forgets_it_and_no_more():
    first = {"collection": {"usa": {"rifle": 2}}}
    assert merge_changes(first, first, {}) == {}
    assert merge_changes({"collection": {"usa": {"rifle": 2, "smg": 1}}}, first, {}) == {
        "collection": {"usa": {"smg": 1}}
    }


def test_a_friends_edit_stays_in_the_list_that_he_was_lent(player, stranger):
    lent, kept, his = start(player), start(player), start(stranger)
    record(lent, "rifle", 6, by=his)
    lists = (kept, his, start(player), start(stranger))
    assert [owned(player, token) for token in lists] == [{}] * 4


def test_a_frozen_link_keeps_its_list(player):
    one, other = start(player), start(player)
    roster = links.find(other).roster
    frozen = Link.objects.create(roster=roster, kind=Link.Kind.FROZEN, revision=roster.latest)
    record(one, "rifle", 6)
    assert (owned(player, other), read(Link.objects.get(pk=frozen.pk).shows).document.collection) == (
        {"rifle": 6},
        None,
    )


@pytest.mark.parametrize("op", ["undo", "batch set-budget?value=90", SetOwned("germany", "smg", 1)])
def test_an_open_tab_goes_on_working(player, op):
    one, other = start(player), start(player)
    player.edit(other, Recruit("leutnant"))
    record(one, "rifle", 6)
    assert player.edit(other, op, base=2).status_code == 200
    assert (player.stored(other)["revision"], owned(player, other)["rifle"]) == (4, 6)


def test_a_tab_that_has_missed_a_real_change_is_still_refused(player):
    one, other = start(player), start(player)
    player.edit(other, SetBudget(90))
    record(one, "rifle", 6)
    assert player.edit(other, "undo", base=1).status_code == 409


def test_undo_and_history_know_only_what_was_done_in_the_list(player):
    one, other = start(player), start(player)
    for name in ("A", "B"):
        player.edit(other, Rename(name))
    history = soup(player.get(f"/l/{other}/history/")).select_one("main").text
    for item in ("rifle", "smg"):
        record(one, item, 2)
    assert soup(player.get(f"/l/{other}/history/")).select_one("main").text == history
    for op, name in (("undo", "A"), ("undo", ""), ("redo", "A")):
        player.edit(other, op)
        assert (player.stored(other)["list"].get("name", ""), owned(player, other)) == (name, {"rifle": 2, "smg": 2})


def test_one_edit_tells_only_so_many_lists_the_last_changed_first(player, monkeypatch):
    monkeypatch.setattr(services, "MOST_LISTS_TOLD", 2)
    *others, one = (start(player) for _list in range(4))
    record(one, "rifle", 6)
    assert [bool(owned(player, token)) for token in others] == [False, True, True]
