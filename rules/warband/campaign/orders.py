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
    """One copy of an item that is bought and not yet delivered."""

    item: Item
    # Who holds it: one, unless the first release took the order, which it did without the buyer's name.
    holders: tuple[str, ...]


def count_bought(force: Force) -> Holdings:
    """Count the bought items that each member and the stash hold."""
    carried = ((man.member.id, item) for man in force.fighters for item in man.kit.purchases)
    return Counter([*carried, *((STASH, stored.item) for stored in force.document.stash if stored.paid)])


def count_delivered(standing: Standing) -> Holdings:
    """Count the bought items that have reached each member and the stash."""
    nested = (standing.delivered or {}).items()
    return Counter({(holder, item): count for holder, items in nested for item, count in items.items()})


def nest_by_holder(copies: Holdings) -> dict[str, dict[str, int]]:
    """Turn counts by holder and item into the nested form that a list stores."""
    nested: dict[str, dict[str, int]] = {}
    for (holder, item), count in (+copies).items():
        nested.setdefault(holder, {})[item] = count
    return nested


def count_pending(force: Force) -> Holdings:
    """Count the copies that are, or may be, on order."""
    if (standing := force.document.standing) is None:
        return Counter()
    unaccounted = count_bought(force) - count_delivered(standing)
    surplus = Counter(item for _holder, item in unaccounted.elements()) - Counter(standing.had)
    return Counter({copy: count for copy, count in unaccounted.items() if copy[1] in surplus})


def with_pending(force: Force, standing: Standing, waiting: Holdings) -> Standing:
    """Return the campaign's state with all that the band holds marked as delivered, except the `waiting` copies."""
    items = {item for _holder, item in +waiting}
    had = {item: count for item, count in standing.had.items() if item in items}
    return standing.but(delivered=nest_by_holder(count_bought(force) - waiting), had=had)


def follow_moved_items(standing: Standing, before: Force, after: Force) -> Standing:
    """Update the deliveries after an edit, so that a delivered item that changes hands stays delivered."""
    if standing.delivered is None:
        standing = with_pending(before, standing, count_pending(before))
    old = count_bought(before)
    new = count_bought(after)
    arrived = count_delivered(standing)
    given_up = (old - new) & arrived
    for taker, item in (new - old).elements():
        if source := next((copy for copy in +given_up if copy[1] == item), None):
            given_up[source] -= 1
            arrived[source] -= 1
            arrived[taker, item] += 1
    return standing.but(delivered=nest_by_holder(arrived))


def list_orders(force: Force) -> list[Order]:
    """List the orders that have not been delivered."""
    holders: dict[str, list[str]] = {}
    for holder, name in count_pending(force).elements():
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
    """Tell whether an order comes by airdrop: a weapon that the faction cannot get locally."""
    local = force.index.faction.local_weapons
    return bool(local) and "weapon" in order.item.all_tags and order.item.id not in local


def is_rare(order: Order, force: Force) -> bool:
    """Tell whether an order needs a rarity roll. It needs none if its buyer may always buy the item."""
    men = map(force.find_fighter, order.holders)
    return order.item.rarity is not None and not all(
        man and order.item.id in man.kit.faction_profile.open_to for man in men
    )


def list_orders_to_roll(force: Force) -> list[Order]:
    """List the orders that depend on a roll: an airdrop's or a rarity's."""
    return [order for order in list_orders(force) if is_dropped(order, force) or is_rare(order, force)]
