"""Between games: founding the campaign, the delivery of what was bought, and upkeep."""

from collections import Counter
from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.campaigns import LogLine
from rules.warband.campaign.battle import replace_radios
from rules.warband.campaign.edits import less_one, relieved
from rules.warband.campaign.turn import Turn, purchases
from rules.warband.catalogue import Item
from rules.warband.checks import check_force
from rules.warband.document import Stored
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
    turn.stand(phase="camp", had=dict(purchases(force)))
    for man in force.troopers:
        if man.member.leader and leader_experience is not None:
            turn.record(man, experience=leader_experience)
    turn.write("coin", gettext_noop("Founding budget"), amount=force.cost if force.budget is None else force.budget)
    turn.write("coin", gettext_noop("The founding band"), amount=-force.cost)
    turn.notes.append(LogLine(kind="tally", rating=turn.force.rating, treasury=unspent(force)))


def ordered(force: Force) -> list[Item]:
    """Each copy bought since the last delivery."""
    had = Counter(force.document.standing.had if force.document.standing else {})
    return [force.index.items[name] for name in (purchases(force) - had).elements() if name in force.index.items]


def by_airdrop(force: Force) -> list[Item]:
    local = force.index.faction.local_weapons
    return [item for item in ordered(force) if local and "weapon" in item.all_tags and item.id not in local]


def is_rare(item: Item, force: Force) -> bool:
    """Whether it must be rolled for. A scoped rifle need not be, for those who may always buy one."""
    owners = [man for man in force.troopers if man.kit.bought(item.id)]
    return item.rarity is not None and not (owners and all(item.id in man.kit.post.open_to for man in owners))


def rare_orders(force: Force) -> list[Item]:
    return [item for item in ordered(force) if is_rare(item, force)]


def withdraw(turn: Turn, item: Item) -> Stored:
    """Takes back one bought copy, from the stash or else from its latest buyer."""
    force = turn.force
    if stored := next((one for one in turn.document.stash if one.item == item.id and one.paid), None):
        turn.document = turn.document.but(stash=less_one(turn.document.stash, stored))
        return stored
    owners = [man for man in force.troopers if man.kit.bought(item.id)]
    member = min(reversed(owners), key=lambda man: man.member.record.streak).member
    bare, stored = relieved(member.but(found=()), item.id, force.index)
    turn.document = turn.document.replacing(bare.but(found=member.found) if member.found else bare.lacking("found"))
    return stored


def pay_upkeep(turn: Turn) -> None:
    force = turn.force
    if force.upkeep:
        number = turn.standing.battles + 1
        turn.write("coin", gettext_noop("Upkeep before battle %(number)s"), amount=-force.upkeep, number=number)
    ammunition = turn.standing.ammunition
    turn.stand(phase="result", ammunition=ammunition - 1 if force.free_ammunition else ammunition)


def firearms(items: list[Item]) -> list[Item]:
    return list({item.id: item for item in items if item.kind in ("individual", "handgun", "heavy")}.values())


def take_delivery(turn: Turn, *, not_found: Collection[Item] = (), airdrop: int | None = None) -> None:
    """With nothing rare and nothing to drop, the band goes straight to battle."""
    awaited = rare_orders(turn.force) or by_airdrop(turn.force)
    for item in not_found:
        turn.write("coin", gettext_noop("Not found: %(item)s"), amount=withdraw(turn, item).paid, item=item.name)
    container_to_open = False
    if dropped := by_airdrop(turn.force):
        roll, result = turn.roll("airdrop", airdrop, gettext_lazy("Airdrop"))
        if result.effect == "late":
            turn.stand(container=(*turn.standing.container, *[withdraw(turn, item) for item in dropped]))
        elif result.effect == "extra" or (result.effect == "damaged" and firearms(dropped)):
            container_to_open = True
            turn.stand(phase="container", rolled=roll)
    replace_radios(turn)
    if not container_to_open:
        turn.stand(phase="ready", had=dict(purchases(turn.force)))
    if not awaited:
        pay_upkeep(turn)


def holds_an_extra(force: Force) -> bool:
    """Whether the container holds an extra weapon. If not, it is damaged."""
    rolled = force.document.standing.rolled if force.document.standing else 0
    return force.catalogue.result_of("airdrop", min(max(rolled, 1), 6)).effect == "extra"


def container_choices(force: Force) -> list[Item]:
    if holds_an_extra(force):
        return [item for item in force.index.items.values() if item.kind == "individual"]
    return firearms(by_airdrop(force))


def open_container(turn: Turn, item: Item | None) -> None:
    if item and holds_an_extra(turn.force):
        turn.store(Stored(item=item.id))
        turn.write("event", gettext_noop("Extra in the container: %(item)s."), item=item.name)
    elif item:
        withdraw(turn, item)
        turn.write("event", gettext_noop("Unusable: %(item)s."), item=item.name)
    turn.stand(phase="ready", rolled=0, had=dict(purchases(turn.force)))


def adjust(turn: Turn, *, amount: int, reason: str) -> None:
    turn.write("coin", "%(reason)s", amount=amount, reason=reason)


def discharge(turn: Turn, man: Trooper) -> None:
    turn.lose(man, gettext_noop("%(name)s (%(profile)s) is discharged."))
