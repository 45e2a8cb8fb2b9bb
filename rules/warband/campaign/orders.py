"""Who has ordered what. A copy is on order from when it is bought until the next delivery."""

from collections import Counter
from typing import NamedTuple

from rules.warband.catalogue import Item
from rules.warband.document import Standing
from rules.warband.force import Force

# The holder of what nobody carries.
STASH = ""

# Copies of bought gear, by holder and item.
Holdings = Counter[tuple[str, str]]


class Order(NamedTuple):
    item: Item
    # Who holds it: one, unless the first release took the order, which it did without the buyer's name.
    holders: tuple[str, ...]


def holdings(force: Force) -> Holdings:
    carried = ((man.member.id, item) for man in force.troopers for item in man.kit.purchases)
    return Counter([*carried, *((STASH, stored.item) for stored in force.document.stash if stored.paid)])


def delivered(standing: Standing) -> Holdings:
    nested = (standing.delivered or {}).items()
    return Counter({(holder, item): count for holder, items in nested for item, count in items.items()})


def by_holder(copies: Holdings) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for (holder, item), count in (+copies).items():
        nested.setdefault(holder, {})[item] = count
    return nested


def pending(force: Force) -> Holdings:
    """The copies that are, or may be, on order."""
    if (standing := force.document.standing) is None:
        return Counter()
    unaccounted = holdings(force) - delivered(standing)
    surplus = Counter(item for _holder, item in unaccounted.elements()) - Counter(standing.had)
    return Counter({copy: count for copy, count in unaccounted.items() if copy[1] in surplus})


def with_pending(force: Force, standing: Standing, waiting: Holdings) -> Standing:
    """With all that the band holds counted as delivered, but for these."""
    items = {item for _holder, item in +waiting}
    had = {item: count for item, count in standing.had.items() if item in items}
    return standing.but(delivered=by_holder(holdings(force) - waiting), had=had)


def after_moves(standing: Standing, before: Force, after: Force) -> Standing:
    """A copy that changes hands is as delivered as it was."""
    if standing.delivered is None:
        standing = with_pending(before, standing, pending(before))
    old = holdings(before)
    new = holdings(after)
    arrived = delivered(standing)
    given_up = (old - new) & arrived
    for taker, item in (new - old).elements():
        if source := next((copy for copy in +given_up if copy[1] == item), None):
            given_up[source] -= 1
            arrived[source] -= 1
            arrived[taker, item] += 1
    return standing.but(delivered=by_holder(arrived))


def orders(force: Force) -> list[Order]:
    holders: dict[str, list[str]] = {}
    for holder, name in pending(force).elements():
        holders.setdefault(name, []).append(holder)
    had = force.document.standing.had if force.document.standing else {}
    found = []
    for name, some in holders.items():
        if (item := force.index.items.get(name)) and had.get(name):
            found += [Order(item, tuple(dict.fromkeys(some)))] * (len(some) - had[name])
        elif item:
            found += [Order(item, (holder,)) for holder in some]
    return found


def is_dropped(order: Order, force: Force) -> bool:
    local = force.index.faction.local_weapons
    return bool(local) and "weapon" in order.item.all_tags and order.item.id not in local


def is_rare(order: Order, force: Force) -> bool:
    """Whether it must be rolled for. A scoped rifle need not be, for those who may always buy one."""
    men = map(force.trooper, order.holders)
    return order.item.rarity is not None and not all(man and order.item.id in man.kit.post.open_to for man in men)


def awaited(force: Force) -> list[Order]:
    """The orders that hang on a roll."""
    return [order for order in orders(force) if is_dropped(order, force) or is_rare(order, force)]
