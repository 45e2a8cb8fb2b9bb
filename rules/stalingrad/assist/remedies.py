"""What might mend each of an army's errors, the gentlest first. `rules.assist.fixes` keeps what really does."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, WordedEdit, change_faction, remedy, worded
from rules.assist.savings import Cut, as_remedy, fewest, newcomers, ways_to_save
from rules.common.text import unnamed
from rules.edits import Remove
from rules.findings import Finding
from rules.stalingrad import edits
from rules.stalingrad.badges import closed_circles
from rules.stalingrad.catalogue import Tile, TileOption
from rules.stalingrad.document import Placed
from rules.stalingrad.force import Ally, Fielded, Force
from rules.stalingrad.stock import fits, misfit
from rules.stalingrad.subjects import InSlot, OfPlayer

Remedies = Iterator[Remedy]
FEW = 2


def name_of(piece: str | None, force: Force) -> object:
    return force.stock.pieces[piece].name if piece in force.stock.pieces else unnamed(str(piece))


def take_out(placed: Placed, index: int, force: Force) -> WordedEdit:
    edit = edits.SetSlot(placed.id, index)
    name = name_of(placed.option_at(index), force)
    if force.stays_paid(placed.id, index):
        return worded(edit, gettext_noop("Set %(name)s aside"), name=name)
    return worded(edit, gettext_noop("Take out %(option)s"), option=name)


def swap(fielded: Fielded, index: int, other: TileOption, force: Force) -> WordedEdit:
    """Namesakes are told apart by their army, their band or their cost."""
    edit = edits.SetSlot(fielded.placed.id, index, other.id)
    old = fielded.load.options[index]
    if old.name != other.name:
        return worded(edit, gettext_noop("Swap %(option)s for %(other)s"), option=old.name, other=other.name)
    if old.faction != other.faction:
        return worded(edit, gettext_noop("Swap %(option)s for this army’s own"), option=old.name)
    if old.band != other.band and other.band in force.stock.bands:
        message = gettext_noop("Swap %(option)s for the one with the %(band)s band")
        return worded(edit, message, option=old.name, band=force.stock.bands[other.band].name)
    message = gettext_noop("Swap %(option)s for the one that costs %(cost)s")
    return worded(edit, message, option=old.name, cost=other.cost)


def remove(placed: Placed, force: Force) -> WordedEdit:
    message = gettext_noop("Set %(name)s aside") if force.stays_paid(placed.id) else gettext_noop("Remove %(name)s")
    return worded(Remove(placed.id), message, name=name_of(placed.tile, force))._replace(removes=placed.tile)


def add(tile: Tile, ally: Ally | None, force: Force) -> WordedEdit:
    message = gettext_noop("Bring back %(tile)s") if force.is_set_aside(tile.id) else gettext_noop("Add %(tile)s")
    edit = edits.AddTile(tile.id, ally.player.id if ally else None)
    return worded(edit, message, tile=tile.name)._replace(adds=tile.id)


def give(fielded: Fielded, ally: Ally) -> WordedEdit:
    edit = edits.GiveTile(fielded.placed.id, ally.player.id)
    return worded(edit, gettext_noop("Give %(tile)s to %(name)s"), tile=fielded.load.tile.name, name=ally)


def refundable(fielded: Fielded, force: Force) -> dict[int, TileOption]:
    options = fielded.load.options.items()
    return {index: option for index, option in options if not force.stays_paid(fielded.placed.id, index)}


def stand_ins(fielded: Fielded, index: int, force: Force) -> list[TileOption]:
    """What is left in the boxes and surely fits, its namesake and then the nearest in cost first."""
    slot = force.stock.slot(fielded.placed.tile, index)
    faction = force.faction_for(fielded)
    old = fielded.load.options.get(index)
    name, cost = (old.name, old.cost) if old else ("", 0)
    rows = (row for row in force.stock.options.values() if row.faction == faction and not misfit(slot, row))
    spare = (row for row in rows if force.can_buy(row.id))
    return sorted(spare, key=lambda row: (row.name != name, abs(row.cost - cost)))


def moves(fielded: Fielded, index: int, force: Force) -> Remedies:
    """To an empty opening of its own tile, then of another, then in exchange."""
    option = fielded.load.options[index]
    message = gettext_noop("Move %(option)s to opening %(number)s of %(tile)s")
    homes = [
        (other, place)
        for other in force.tiles
        for place, slot in enumerate(force.stock.slots[other.placed.tile])
        if fits(slot, option) and (other is not fielded or place != index)
    ]
    homes.sort(key=lambda home: (home[0].placed.option_at(home[1]) is not None, home[0] is not fielded))
    for other, place in homes[: FEW * 2]:
        edit = edits.MoveOption(fielded.placed.id, index, other.placed.id, place)
        yield remedy(
            Harm.REARRANGE, worded(edit, message, option=option.name, number=place + 1, tile=other.load.tile.name)
        )


def removal(finding: Finding, force: Force) -> Remedies:
    """Of the tile at fault. It is the only remedy of a rule that declares none."""
    for placed in force.document.tiles:
        if placed.id == finding.member:
            yield remedy(Harm.DISMISS, remove(placed, force))


def for_wrong_option(finding: Finding[InSlot], force: Force) -> Remedies:
    fielded, index = force.fielded(finding.member), finding.subject.slot
    if index in refundable(fielded, force):
        for other in stand_ins(fielded, index, force)[:1]:
            yield remedy(Harm.SWAP, swap(fielded, index, other, force))
    yield remedy(Harm.DROP, take_out(fielded.placed, index, force))


def for_misfit(finding: Finding[InSlot], force: Force) -> Remedies:
    yield from moves(force.fielded(finding.member), finding.subject.slot, force)
    yield from for_wrong_option(finding, force)


def tiles_for(ally: Ally | None, force: Force) -> list[Tile]:
    """The tiles that he could add, those that he owns and can afford first."""
    faction = ally.player.faction if ally else force.document.faction
    budget, cost = (ally.budget, ally.cost) if ally else (force.budget, force.cost)
    tiles = [tile for tile in force.stock.tiles.values() if tile.faction == faction and force.stock.units[tile.id]]

    def rank(tile: Tile) -> tuple[bool, bool, int, int]:
        dear = budget is not None and cost + force.price(tile) > budget
        return dear, force.left(tile.id) < 1, 0 if dear else -len(force.stock.slots[tile.id]), tile.cost

    return sorted(tiles, key=rank)


def for_orders(finding: Finding[None], force: Force) -> Remedies:
    for fielded in reversed(force.tiles):
        for index, option in fielded.load.options.items():
            slot = force.stock.slot(fielded.placed.tile, index)
            if option.special_orders or (slot and slot.order_while_filled):
                yield from moves(fielded, index, force)
                yield remedy(Harm.DROP, take_out(fielded.placed, index, force))
    ordering = [fielded for fielded in force.tiles if fielded.load.orders["numbered"] or fielded.load.orders["special"]]
    ordering.sort(key=lambda fielded: fielded.load.cost)
    for fielded in ordering[:3]:
        yield remedy(Harm.DISMISS, remove(fielded.placed, force))
    # Past a cap, one tile fewer changes nothing.
    yield Remedy(Harm.DISMISS, tuple(remove(fielded.placed, force) for fielded in ordering[:-1]), last_resort=True)


def for_badges(finding: Finding[OfPlayer], force: Force) -> Remedies:
    ally = force.allies.get(finding.subject.player)
    own = ally.tiles if ally else force.tiles
    circles = closed_circles((fielded.load.tile for fielded in own), force.stock)
    for tile in tiles_for(ally, force):
        if len(closed_circles([*(fielded.load.tile for fielded in own), tile], force.stock)) < len(circles):
            yield remedy(Harm.ADD, add(tile, ally, force))
    for circle in reversed(circles):
        yield remedy(Harm.DISMISS, *(remove(fielded.placed, force) for fielded in own if fielded.load.tile in circle))


def option_cuts(fielded: Fielded, force: Force) -> Iterator[Cut]:
    for index, option in refundable(fielded, force).items():
        name = (fielded.placed.id, index)
        yield Cut(name, option.cost, Harm.DROP, take_out(fielded.placed, index, force))
        for other in stand_ins(fielded, index, force):
            if other.cost < option.cost and bool(force.stock.units[other.id]) == bool(force.stock.units[option.id]):
                yield Cut(name, option.cost - other.cost, Harm.SWAP, swap(fielded, index, other, force))


def savings(excess: int, ally: Ally | None, force: Force) -> Remedies:
    """Remedies that save so many points, cutting options before tiles, unless those have only just come."""
    own = list(reversed(ally.tiles if ally else force.tiles))
    for other in force.allies.values() if ally else ():
        for fielded in own if len(own) > 1 else ():
            if other.budget is None or excess <= fielded.load.cost <= other.budget - other.cost:
                yield remedy(Harm.REARRANGE, give(fielded, other))
    cuts = {fielded.placed.id: list(option_cuts(fielded, force)) for fielded in own}
    new = [fielded for fielded in own if not force.stays_paid(fielded.placed.id)]
    whole = [Cut(f.placed.id, force.refund(f), Harm.DISMISS, remove(f.placed, force)) for f in new]
    smaller = [cut for some in cuts.values() for cut in some]
    yield from newcomers(whole, smaller, excess)
    yield from ways_to_save(smaller, excess, 2)

    short = excess - sum(option.cost for fielded in own for option in refundable(fielded, force).values())
    bare = [Cut(f.placed.id, f.load.tile.cost, Harm.DISMISS, remove(f.placed, force)) for f in new]
    if short > 0 and (gone := fewest(bare, short)) and len(gone) < len(own):
        names = {cut.of for cut in gone}
        left = excess - sum(cut.saving for cut in whole if cut.of in names)
        options = fewest([cut for name, some in cuts.items() if name not in names for cut in some], left)
        yield as_remedy(gone + (options or []))
    yield from ways_to_save(whole, excess, 2)
    yield from fresh_start(ally, force)


def fresh_start(ally: Ally | None, force: Force) -> Remedies:
    """The cheapest army that there is, for one ally or for all. What has fought stays, since it refunds nothing."""
    own = [*ally.tiles, *force.high_commands] if ally else force.tiles
    staying = {fielded.placed.id for fielded in own if force.stays_paid(fielded.placed.id)}
    fought, bought = set(staying), []
    buyers: list[Ally | None] = [ally] if ally else [*force.allies.values()] or [None]
    for buyer in buyers:
        his = buyer.tiles if buyer else own
        if any(fielded.placed.id in fought for fielded in his):
            continue
        for tile in sorted(tiles_for(buyer, force), key=lambda tile: (force.price(tile), tile.orders))[:1]:
            spare = (f for f in (*his, *own) if f.load.tile is tile and f.placed.id not in staying)
            if (held := next(spare, None)) is None:
                bought.append(add(tile, buyer, force))
                continue
            staying.add(held.placed.id)
            if buyer and held.placed.player != buyer.player.id:
                bought.append(give(held, buyer))

    def cleared(kept: set[str]) -> Iterator[WordedEdit]:
        for fielded in own:
            if fielded.placed.id in kept:
                yield from (take_out(fielded.placed, index, force) for index in refundable(fielded, force))
            else:
                yield remove(fielded.placed, force)

    yield Remedy(Harm.DISMISS, (*cleared(staying), *bought), last_resort=True)
    yield Remedy(Harm.DISMISS, tuple(cleared(fought)), last_resort=True)


def for_overspending(finding: Finding[None], force: Force) -> Remedies:
    return savings(finding.excess, None, force)


def for_overspent_share(finding: Finding[OfPlayer], force: Force) -> Remedies:
    return savings(finding.excess, force.allies[finding.subject.player], force)


def for_stray_tile(finding: Finding[None], force: Force) -> Remedies:
    fielded = force.fielded(finding.member)
    if not fielded.load.high_command:
        for ally in list(force.allies.values())[:3]:
            yield remedy(Harm.REARRANGE, give(fielded, ally))
        if not force.allies:
            yield remedy(Harm.REARRANGE, change_faction(fielded.load.tile.faction, force.catalogue))
    yield from removal(finding, force)


def for_uneven_shares(finding: Finding[None], force: Force) -> Remedies:
    entry = force.fielded(finding.member).placed.id
    yield remedy(Harm.REARRANGE, worded(edits.ShareEvenly(entry), gettext_noop("Split evenly")))
    yield from removal(finding, force)


def for_unknown_faction(finding: Finding[OfPlayer], force: Force) -> Remedies:
    for faction in force.catalogue.factions:
        edit = edits.SetAllyFaction(finding.subject.player, faction.id)
        yield remedy(
            Harm.RETRAIN, worded(edit, gettext_noop("Change the faction to %(faction)s"), faction=faction.name)
        )


def dismiss(ally: Ally) -> WordedEdit:
    return worded(edits.RemoveAlly(ally.player.id), gettext_noop("Remove %(name)s"), name=ally)


def for_no_tile(finding: Finding[None], force: Force) -> Remedies:
    buyer = next(iter(force.allies.values()), None)
    return (remedy(Harm.ADD, add(tile, buyer, force)) for tile in tiles_for(buyer, force))


def for_idle_player(finding: Finding[OfPlayer], force: Force) -> Remedies:
    ally = force.allies[finding.subject.player]
    spare = (fielded for other in force.allies.values() for fielded in other.tiles[:0:-1])
    yield from (remedy(Harm.REARRANGE, give(fielded, ally)) for fielded in spare)
    yield from (remedy(Harm.ADD, add(tile, ally, force)) for tile in tiles_for(ally, force))
    yield Remedy(Harm.DISMISS, (dismiss(ally),), last_resort=True)


def for_too_many_players(finding: Finding[None], force: Force) -> Remedies:
    idle_first = sorted(force.allies.values(), key=lambda ally: (ally.cost, -ally.number))
    return (remedy(Harm.DISMISS, dismiss(ally)) for ally in idle_first)
