"""Between games: founding the campaign, the delivery of what was bought, and upkeep."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.common.text import Text
from rules.play.campaigns import LogLine
from rules.warband.campaign.battle import replace_radios
from rules.warband.campaign.edits import remove_one, take_bought_item
from rules.warband.campaign.experience import with_tables
from rules.warband.campaign.orders import Order, count_bought, is_dropped, list_orders
from rules.warband.campaign.step import CampaignStep
from rules.warband.campaign.tables import Tables, name_tables
from rules.warband.campaign.upkeep import Bill, total_due
from rules.warband.catalogue import Item
from rules.warband.checks import check_force
from rules.warband.document import Carried, Standing, Stored
from rules.warband.force import Fighter, Force


def unspent(force: Force) -> int:
    """Return the points of its budget that a founding band has not spent."""
    return max((force.budget or 0) - force.cost, 0)


def obstacles_to_founding(force: Force) -> list[str]:
    """List the reasons why this band cannot start a campaign yet."""
    if force.document.stage == "founding" and force.budget is None:
        return [_("A campaign starts from a founding band with a budget. See the list’s settings.")]
    return [_("A campaign starts from a legal band.")] if check_force(force).errors else []


def found_campaign(step: CampaignStep, *, leader_experience: int | None) -> None:
    """Start a campaign, and open its ledger. A band that already has experience goes on as it stands."""
    force = step.force
    step.document = step.document.but(stage="campaign", budget=None)
    step.update_standing(phase="camp")
    for man in force.fighters:
        if man.member.leader and leader_experience is not None:
            step.update_record(man, experience=leader_experience)
    step.write_line(
        "coin", gettext_noop("Founding budget"), amount=force.cost if force.budget is None else force.budget
    )
    step.write_line("coin", gettext_noop("The founding band"), amount=-force.cost)
    step.notes.append(LogLine(kind="tally", rating=step.force.rating, treasury=unspent(force)))


def pick_tables(step: CampaignStep, tables: Tables | None) -> None:
    """Put the campaign on these tables from now on. With none, the player enters each figure."""
    step.document = with_tables(step.force, tables)
    if tables is None:
        step.write_line("event", gettext_noop("The campaign goes on without tables."))
    else:
        step.write_line("event", gettext_noop("Tables in use: %(tables)s."), tables=name_tables(tables))


def find_trader(force: Force) -> tuple[Fighter | None, int]:
    """Return a member whose skill helps to find rare items, with what it adds to the roll."""
    for man in force.fighters:
        for bonus in force.catalogue.modifiers_of(man.kit.rules, "search", "hit"):
            return man, bonus.amount
    return None, 0


def search_for(step: CampaignStep, order: Order, *, dice: int, given: int | None) -> bool:
    """Roll for a rare item, or use the player's `given` total, and tell whether it is found."""
    rolled = [given] if given else [step.dice.randint(1, 6) for _die in range(dice)]
    needed = (order.item.rarity or 0) - find_trader(step.force)[1]
    step.write_line(
        "event",
        gettext_noop("Search for %(item)s: %(dice)s, with %(needed)s needed."),
        item=describe_order(order, step.force),
        dice=" + ".join(map(str, rolled)),
        needed=needed,
    )
    return sum(rolled) >= needed


def describe_order(order: Order, force: Force) -> Text:
    """Name an order with its buyer, as in "Rifle (Léon)"."""
    holders = [force.find_fighter(holder) or gettext_lazy("Stash") for holder in order.holders]
    return Text.worded(lambda: f"{order.item.name} ({' / '.join(map(str, holders))})")


def withdraw_order(step: CampaignStep, order: Order) -> Stored:
    """Take an ordered item back from whoever holds it, and return it."""
    force, (holder,) = step.force, order.holders
    if man := force.find_fighter(holder):
        member, stored = take_bought_item(man.member, order.item.id, force.index)
        step.document = step.document.replacing(member)
    else:
        stored = next(one for one in reversed(step.document.stash) if one.item == order.item.id and one.paid)
        step.document = step.document.but(stash=remove_one(step.document.stash, stored))
    return stored


def pay_upkeep(step: CampaignStep, *, unpaid: Sequence[Bill] = ()) -> None:
    """Pay the upkeep for the next game. What is `unpaid` stays out of that game."""
    for man, item, _amount in unpaid:
        if item:
            step.update_standing(unused=(*step.standing.unused, Carried(member=man.member.id, item=item.id)))
            message = gettext_noop("%(name)s leaves the %(item)s unused, for want of upkeep (our ruling).")
            step.write_line("event", message, name=man, item=item.in_text)
        else:
            step.update_record(man, misses=1)
            step.write_line(
                "event", gettext_noop("%(name)s misses the game, for want of upkeep (our ruling)."), name=man
            )
    step.update_standing(phase="result")
    force, ammunition = step.force, step.standing.ammunition
    amount = total_due(force)
    charge_upkeep(step, amount)
    # The last game of the instructor's ammunition is counted as paid, or it would be asked for after the game.
    step.update_standing(paid=amount + (force.free_ammunition if ammunition == 1 else 0))
    step.update_standing(ammunition=ammunition - 1 if force.free_ammunition else ammunition)


def charge_upkeep(step: CampaignStep, upkeep: int) -> None:
    """Write an amount of upkeep in the ledger."""
    if upkeep:
        number = step.standing.battles + 1
        step.write_line("coin", gettext_noop("Upkeep before battle %(number)s"), amount=-upkeep, number=number)


def select_firearms(some: Sequence[Order]) -> list[Order]:
    """Keep only the orders for firearms."""
    return [order for order in some if order.item.kind in ("individual", "handgun", "heavy")]


def close_delivery(step: CampaignStep) -> None:
    """End the delivery, so that the band is ready to pay its upkeep."""
    replace_radios(step)
    step.update_standing(phase="ready", rolled=0, dropped=())


def take_delivery(
    step: CampaignStep, *, found: Sequence[Order] = (), not_found: Sequence[Order] = (), airdrop: int | None = None
) -> None:
    """Refund the orders that were not found, and roll for any airdrop of those that were.

    Each order names its one holder.
    """
    step.pending.clear()
    for order in not_found:
        what = describe_order(order, step.force)
        step.write_line("coin", gettext_noop("Not found: %(item)s"), amount=withdraw_order(step, order).paid, item=what)
    if dropped := [order for order in found if is_dropped(order, step.force)]:
        roll, result = step.roll_on_table("airdrop", airdrop, gettext_lazy("Airdrop"))
        if result.effect == "late":
            for order in dropped:
                step.write_line(
                    "event", gettext_noop("In the missed container: %(item)s."), item=describe_order(order, step.force)
                )
                step.update_standing(container=(*step.standing.container, withdraw_order(step, order)))
            step.update_standing(awaited=tuple(Carried(member=one.holders[0], item=one.item.id) for one in dropped))
        elif result.effect == "extra" or (result.effect == "damaged" and select_firearms(dropped)):
            contents = tuple(Carried(member=order.holders[0], item=order.item.id) for order in dropped)
            step.update_standing(phase="container", rolled=roll, dropped=contents)
            return
    close_delivery(step)


def holds_an_extra(force: Force) -> bool:
    """Tell whether the airdrop's container holds an extra weapon. If not, it is damaged."""
    rolled = force.document.standing.rolled if force.document.standing else 0
    return force.catalogue.result_of("airdrop", min(max(rolled, 1), 6)).effect == "extra"


def list_extra_weapons(force: Force) -> list[Item]:
    """List the weapons that can be a container's extra: the guns that the band could buy."""
    index, year = force.index, force.document.year
    weapons = (item for item in index.items.values() if item.kind == "individual" and item.id in index.available)
    return [item for item in weapons if year is None or year >= (item.from_year or 0)]


def list_breakable(force: Force) -> list[Order]:
    """List the container's firearms. One that has changed hands since may be with anyone who holds its like."""
    standing = force.document.standing or Standing()
    held = count_bought(force)
    copies = [(one.member, one.item) for one in standing.dropped]
    if not copies:
        # The first release left them on order until the container was opened.
        copies = [
            (holder, one.item.id) for one in list_orders(force) if is_dropped(one, force) for holder in one.holders
        ]
    moved = {item for holder, item in copies if (holder, item) not in held}
    return select_firearms(
        [
            Order(force.index.items[item], (holder,))
            for holder, item in held
            if item in force.index.items and ((holder, item) in copies or item in moved)
        ]
    )


def open_container(step: CampaignStep, *, extra: Item | None = None, broken: Order | None = None) -> None:
    """End an airdrop by stashing its `extra` weapon, or removing its `broken` one."""
    if not step.standing.dropped:
        step.pending.clear()
    if extra:
        step.add_to_stash(Stored(item=extra.id))
        step.write_line("event", gettext_noop("Extra in the container: %(item)s."), item=extra.name)
    if broken:
        step.write_line("event", gettext_noop("Unusable: %(item)s."), item=describe_order(broken, step.force))
        withdraw_order(step, broken)
    close_delivery(step)


def adjust_treasury(step: CampaignStep, *, amount: int, reason: str) -> None:
    """Write a line of the player's own in the ledger."""
    step.write_line("coin", "%(reason)s", amount=amount, reason=reason)


def discharge(step: CampaignStep, man: Fighter) -> None:
    """Remove a member from the band, with his gear and for no refund."""
    step.remove_member(man, gettext_noop("%(name)s is discharged."))
