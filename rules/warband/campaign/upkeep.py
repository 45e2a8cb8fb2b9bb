"""What a band pays before a game, and the gear that stays out of it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.warband.campaign.edits import take_bought_item, take_item
from rules.warband.campaign.orders import list_orders_to_roll
from rules.warband.catalogue import Item
from rules.warband.document import Warband
from rules.warband.force import Fighter, Force

# Copies are counted by member and item.
Copies = Counter[tuple[str, str]]


class Bill(NamedTuple):
    """One amount of upkeep, owed for a member or for one of his items."""

    man: Fighter
    # The item is None for his own upkeep, such as a medic's kit.
    item: Item | None
    amount: int


def count_on_order(force: Force) -> Copies:
    """Count each member's items that still depend on a rarity roll or an airdrop."""
    standing = force.document.standing
    # A game that the first release began was laid with all of the band's gear.
    if standing is None or standing.delivered is None:
        return Counter()
    return Counter((order.holders[0], order.item.id) for order in list_orders_to_roll(force) if len(order.holders) == 1)


def count_ordered_late(force: Force) -> Copies:
    """Count the items that were ordered after the delivery, and so wait for the next one."""
    standing = force.document.standing
    return count_on_order(force) if standing and standing.phase in ("ready", "result") else Counter()


def count_awaited(force: Force) -> Copies:
    """Count each member's purchases that are in a missed container, and so come after the next battle."""
    awaited = force.document.standing.awaited if force.document.standing else ()
    return Counter((one.member, one.item) for one in awaited if one.item in force.index.items)


def count_unused(force: Force) -> Copies:
    """Count the weapons left out of the coming game to save their upkeep."""
    if (standing := force.document.standing) is None or not standing.unused:
        return Counter()
    carried = Counter((man.member.id, held.item.id) for man in force.fighters for held in man.kit.gear)
    return Counter((one.member, one.item) for one in standing.unused) & (carried - count_ordered_late(force))


def band_for_next_game(force: Force) -> Warband:
    """Return the band as it will go into the coming game, if all is delivered that still can be."""
    return strip_gear(force, count_ordered_late(force))


def band_with_usable_gear(force: Force) -> Warband:
    """Return the band with only the gear that it could fight with now."""
    return strip_gear(force, count_on_order(force))


def strip_gear(force: Force, late: Copies) -> Warband:
    """Return the band without these `late` items, and without those left unused."""
    document, idle = force.document, count_unused(force)
    for man in force.fighters:
        member = man.member
        for item in (item for holder, item in late.elements() if holder == member.id):
            member = take_bought_item(member, item, force.index)[0]
        for item in (item for holder, item in idle.elements() if holder == member.id):
            if item in member.found or member.gear.count(item) > man.kit.faction_profile.free_gear.count(item):
                member = take_item(member, item, force.index)[0]
        if member is not man.member:
            document = document.replacing(member)
    return document


def list_bills(force: Force) -> list[Bill]:
    """List the upkeep owed for the coming game, member by member and item by item."""
    band, found = Force(band_for_next_game(force), force.catalogue), []
    gift = band.document.standing.gift if band.document.standing and band.free_ammunition else None
    for man in band.present:
        found.append(Bill(man, None, man.kit.faction_profile.profile.upkeep))
        for held in man.kit.gear:
            if held.found and held.item.id == gift:
                gift = None
            elif held.found or not held.free:
                found.append(Bill(man, held.item, held.item.upkeep))
    return [bill for bill in found if bill.amount]


def total_due(force: Force) -> int:
    """Add up the upkeep owed for the coming game."""
    return sum(bill.amount for bill in list_bills(force))


def arrears(force: Force) -> int:
    """Return the upkeep of what has joined the band since it paid."""
    standing = force.document.standing
    return 0 if standing is None or standing.paid is None else max(total_due(force) - standing.paid, 0)


def describe_unavailable_gear(force: Force) -> dict[str, tuple[str, ...]]:
    """List for each member's card the gear that he cannot count on: on order, on its way, or left unused."""
    lines: dict[str, tuple[str, ...]] = defaultdict(tuple)
    if force.document.standing:
        for copies, words in (
            (count_on_order(force), _("On order: %(item)s")),
            (count_awaited(force), _("On its way: %(item)s")),
            (count_unused(force), _("Left unused: %(item)s")),
        ):
            for member, item in copies:
                lines[member] += (words % {"item": force.index.items[item].name},)
    return lines
