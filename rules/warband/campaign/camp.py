"""Between games: founding the campaign, the delivery of what was bought, and upkeep."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.common.text import Text
from rules.play.campaigns import LogLine
from rules.warband.campaign.battle import replace_radios
from rules.warband.campaign.edits import less_bought, less_one
from rules.warband.campaign.orders import Order, holdings, is_dropped, orders
from rules.warband.campaign.turn import Turn
from rules.warband.campaign.upkeep import Bill, due
from rules.warband.catalogue import Item
from rules.warband.checks import check_force
from rules.warband.document import Carried, Standing, Stored
from rules.warband.force import Force, Trooper


def unspent(force: Force) -> int:
    return max((force.budget or 0) - force.cost, 0)


def obstacles_to_founding(force: Force) -> list[str]:
    if force.document.stage == "founding" and force.budget is None:
        return [_("A campaign starts from a founding band with a budget. See the list’s settings.")]
    return [_("A campaign starts from a legal band.")] if check_force(force).errors else []


def found(turn: Turn, *, leader_experience: int | None) -> None:
    """A seasoned band, such as the copy of one in a campaign, goes on as it stands."""
    force = turn.force
    turn.document = turn.document.but(stage="campaign", budget=None)
    turn.stand(phase="camp")
    for man in force.troopers:
        if man.member.leader and leader_experience is not None:
            turn.record(man, experience=leader_experience)
    turn.write("coin", gettext_noop("Founding budget"), amount=force.cost if force.budget is None else force.budget)
    turn.write("coin", gettext_noop("The founding band"), amount=-force.cost)
    turn.notes.append(LogLine(kind="tally", rating=turn.force.rating, treasury=unspent(force)))


def whose(order: Order, force: Force) -> Text:
    """An order with its buyer, as in "Rifle (Léon)"."""
    holders = [force.trooper(holder) or gettext_lazy("Stash") for holder in order.holders]
    return Text.worded(lambda: f"{order.item.name} ({' / '.join(map(str, holders))})")


def withdraw(turn: Turn, order: Order) -> Stored:
    """Takes an order back from the one who holds it."""
    force, (holder,) = turn.force, order.holders
    if man := force.trooper(holder):
        member, stored = less_bought(man.member, order.item.id, force.index)
        turn.document = turn.document.replacing(member)
    else:
        stored = next(one for one in reversed(turn.document.stash) if one.item == order.item.id and one.paid)
        turn.document = turn.document.but(stash=less_one(turn.document.stash, stored))
    return stored


def pay_upkeep(turn: Turn, *, unpaid: Sequence[Bill] = ()) -> None:
    for man, item, _amount in unpaid:
        if item:
            turn.stand(unused=(*turn.standing.unused, Carried(member=man.member.id, item=item.id)))
            message = gettext_noop("%(name)s leaves the %(item)s unused, for want of upkeep (our ruling).")
            turn.write("event", message, name=man, item=item.in_text)
        else:
            turn.record(man, misses=1)
            turn.write("event", gettext_noop("%(name)s misses the game, for want of upkeep (our ruling)."), name=man)
    turn.stand(phase="result")
    force, ammunition = turn.force, turn.standing.ammunition
    amount = due(force)
    pay(turn, amount)
    # The last game of the instructor's ammunition is counted as paid, or it would be asked for after the game.
    turn.stand(paid=amount + (force.free_ammunition if ammunition == 1 else 0))
    turn.stand(ammunition=ammunition - 1 if force.free_ammunition else ammunition)


def pay(turn: Turn, upkeep: int) -> None:
    if upkeep:
        number = turn.standing.battles + 1
        turn.write("coin", gettext_noop("Upkeep before battle %(number)s"), amount=-upkeep, number=number)


def firearms(some: Sequence[Order]) -> list[Order]:
    return [order for order in some if order.item.kind in ("individual", "handgun", "heavy")]


def close_delivery(turn: Turn) -> None:
    replace_radios(turn)
    turn.stand(phase="ready", rolled=0, dropped=())


def take_delivery(
    turn: Turn, *, found: Sequence[Order] = (), not_found: Sequence[Order] = (), airdrop: int | None = None
) -> None:
    """Each order names its one holder. `found` are all those that hang on a roll, but for those not found."""
    turn.pending.clear()
    for order in not_found:
        what = whose(order, turn.force)
        turn.write("coin", gettext_noop("Not found: %(item)s"), amount=withdraw(turn, order).paid, item=what)
    if dropped := [order for order in found if is_dropped(order, turn.force)]:
        roll, result = turn.roll("airdrop", airdrop, gettext_lazy("Airdrop"))
        if result.effect == "late":
            for order in dropped:
                turn.write("event", gettext_noop("In the missed container: %(item)s."), item=whose(order, turn.force))
                turn.stand(container=(*turn.standing.container, withdraw(turn, order)))
        elif result.effect == "extra" or (result.effect == "damaged" and firearms(dropped)):
            contents = tuple(Carried(member=order.holders[0], item=order.item.id) for order in dropped)
            turn.stand(phase="container", rolled=roll, dropped=contents)
            return
    close_delivery(turn)


def holds_an_extra(force: Force) -> bool:
    """Whether the container holds an extra weapon. If not, it is damaged."""
    rolled = force.document.standing.rolled if force.document.standing else 0
    return force.catalogue.result_of("airdrop", min(max(rolled, 1), 6)).effect == "extra"


def extras(force: Force) -> list[Item]:
    """London drops nothing that the band could not buy."""
    index, year = force.index, force.document.year
    weapons = (item for item in index.items.values() if item.kind == "individual" and item.id in index.issued)
    return [item for item in weapons if year is None or year >= (item.from_year or 0)]


def breakable(force: Force) -> list[Order]:
    """The container's firearms. One that has changed hands since may be with anyone who holds its like."""
    standing = force.document.standing or Standing()
    held = holdings(force)
    copies = [(one.member, one.item) for one in standing.dropped]
    if not copies:
        # The first release left them on order until the container was opened.
        copies = [(holder, one.item.id) for one in orders(force) if is_dropped(one, force) for holder in one.holders]
    moved = {item for holder, item in copies if (holder, item) not in held}
    return firearms(
        [
            Order(force.index.items[item], (holder,))
            for holder, item in held
            if item in force.index.items and ((holder, item) in copies or item in moved)
        ]
    )


def open_container(turn: Turn, *, extra: Item | None = None, broken: Order | None = None) -> None:
    if not turn.standing.dropped:
        turn.pending.clear()
    if extra:
        turn.store(Stored(item=extra.id))
        turn.write("event", gettext_noop("Extra in the container: %(item)s."), item=extra.name)
    if broken:
        turn.write("event", gettext_noop("Unusable: %(item)s."), item=whose(broken, turn.force))
        withdraw(turn, broken)
    close_delivery(turn)


def adjust(turn: Turn, *, amount: int, reason: str) -> None:
    turn.write("coin", "%(reason)s", amount=amount, reason=reason)


def discharge(turn: Turn, man: Trooper) -> None:
    turn.lose(man, gettext_noop("%(name)s is discharged."))
