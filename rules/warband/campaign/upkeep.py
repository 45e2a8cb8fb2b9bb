"""What a band pays before a game, and the gear that stays out of it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.warband.campaign.edits import less_bought, relieved
from rules.warband.campaign.orders import awaited
from rules.warband.catalogue import Item
from rules.warband.document import Warband
from rules.warband.force import Force, Trooper

# By member and item.
Copies = Counter[tuple[str, str]]


class Bill(NamedTuple):
    man: Trooper
    # None for his own upkeep, such as a medic's kit.
    item: Item | None
    amount: int


def on_order(force: Force) -> Copies:
    standing = force.document.standing
    # A game that the first release began was laid with all of the band's gear.
    if standing is None or standing.delivered is None:
        return Counter()
    return Counter((order.holders[0], order.item.id) for order in awaited(force) if len(order.holders) == 1)


def too_late(force: Force) -> Copies:
    """What was ordered after the delivery, and so waits for the next."""
    standing = force.document.standing
    return on_order(force) if standing and standing.phase in ("ready", "result") else Counter()


def unused(force: Force) -> Copies:
    if (standing := force.document.standing) is None or not standing.unused:
        return Counter()
    carried = Counter((man.member.id, held.item.id) for man in force.troopers for held in man.kit.gear)
    return Counter((one.member, one.item) for one in standing.unused) & (carried - too_late(force))


def fielded(force: Force) -> Warband:
    """The band as it goes into the coming game, if all is delivered that still can be."""
    return stripped(force, too_late(force))


def in_hand(force: Force) -> Warband:
    """The band with only the gear that it could fight with now."""
    return stripped(force, on_order(force))


def stripped(force: Force, late: Copies) -> Warband:
    document, idle = force.document, unused(force)
    for man in force.troopers:
        member = man.member
        for item in (item for holder, item in late.elements() if holder == member.id):
            member = less_bought(member, item, force.index)[0]
        for item in (item for holder, item in idle.elements() if holder == member.id):
            if item in member.found or member.gear.count(item) > man.kit.post.free_gear.count(item):
                member = relieved(member, item, force.index)[0]
        if member is not man.member:
            document = document.replacing(member)
    return document


def bills(force: Force) -> list[Bill]:
    band, found = Force(fielded(force), force.catalogue), []
    gift = band.document.standing.gift if band.document.standing and band.free_ammunition else None
    for man in band.present:
        found.append(Bill(man, None, man.kit.post.profile.upkeep))
        for held in man.kit.gear:
            if held.found and held.item.id == gift:
                gift = None
            elif held.found or not held.free:
                found.append(Bill(man, held.item, held.item.upkeep))
    return [bill for bill in found if bill.amount]


def due(force: Force) -> int:
    return sum(bill.amount for bill in bills(force))


def arrears(force: Force) -> int:
    """The upkeep of what has joined the band since it paid."""
    standing = force.document.standing
    return 0 if standing is None or standing.paid is None else max(due(force) - standing.paid, 0)


def reminders(force: Force) -> dict[str, tuple[str, ...]]:
    """For each member's card: the gear that he cannot count on."""
    lines: dict[str, tuple[str, ...]] = defaultdict(tuple)
    if force.document.standing:
        for copies, words in ((on_order(force), _("On order: %(item)s")), (unused(force), _("Left unused: %(item)s"))):
            for member, item in copies:
                lines[member] += (words % {"item": force.index.items[item].name},)
    return lines
