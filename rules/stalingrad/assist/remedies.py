"""What might mend each of an army's errors, the gentlest first. `rules.fixes` keeps what really does."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, WordedEdit, change_faction, remedy, setting_remedies, worded
from rules.assist.savings import Cut, as_remedy, fewest, ways_to_save
from rules.edits import Remove
from rules.findings import Finding
from rules.stalingrad import edits
from rules.stalingrad.badges import closed_circles
from rules.stalingrad.catalogue import ArmyCatalogue, Tile, TileOption
from rules.stalingrad.document import Army, Placed
from rules.stalingrad.force import Ally, Fielded, Force
from rules.stalingrad.stock import fits, misfit

Remedies = Iterator[Remedy]
FEW = 2


def name_of(piece: str | None, force: Force) -> str:
    return force.stock.pieces[piece].name if piece in force.stock.pieces else str(piece)


def take_out(placed: Placed, index: int, force: Force) -> WordedEdit:
    message = gettext_noop("Take out %(option)s")
    return worded(edits.SetSlot(placed.id, index), message, option=name_of(placed.option_at(index), force))


def swap(placed: Placed, index: int, other: TileOption, force: Force) -> WordedEdit:
    message, option = gettext_noop("Swap %(option)s for %(other)s"), name_of(placed.option_at(index), force)
    return worded(edits.SetSlot(placed.id, index, other.id), message, option=option, other=other.name)


def remove(placed: Placed, force: Force) -> WordedEdit:
    return worded(Remove(placed.id), gettext_noop("Remove %(name)s"), name=name_of(placed.tile, force))


def add(tile: Tile, ally: Ally | None) -> WordedEdit:
    return worded(
        edits.AddTile(tile.id, ally.player.id if ally else None), gettext_noop("Add %(tile)s"), tile=tile.name
    )


def give(fielded: Fielded, ally: Ally) -> WordedEdit:
    edit = edits.GiveTile(fielded.placed.id, ally.player.id)
    return worded(edit, gettext_noop("Give %(tile)s to %(name)s"), tile=fielded.load.tile.name, name=ally)


def stand_ins(fielded: Fielded, index: int, force: Force) -> list[TileOption]:
    """What is left in the boxes and surely fits, its namesake and then the nearest in cost first."""
    slot, faction = force.stock.slot(fielded.placed.tile, index), force.faction_for(fielded)
    old = fielded.load.options.get(index)
    name, cost = (old.name, old.cost) if old else ("", 0)
    rows = (row for row in force.stock.options.values() if row.faction == faction and not misfit(slot, row))
    return sorted((row for row in rows if force.left(row.id) > 0), key=lambda r: (r.name != name, abs(r.cost - cost)))


def moves(fielded: Fielded, index: int, force: Force) -> Remedies:
    """To an empty opening of its own tile, then of another, then in exchange."""
    option, message = fielded.load.options[index], gettext_noop("Move %(option)s to opening %(number)s of %(tile)s")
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


def for_slot(finding: Finding, fielded: Fielded, index: int, force: Force) -> Remedies:
    if index in fielded.load.options and finding.code != "wrong-faction":
        yield from moves(fielded, index, force)
    if index in fielded.load.options:
        for other in stand_ins(fielded, index, force)[:1]:
            yield remedy(Harm.SWAP, swap(fielded.placed, index, other, force))
    yield remedy(Harm.DROP, take_out(fielded.placed, index, force))


def tiles_for(ally: Ally | None, force: Force) -> list[Tile]:
    """Those that he has left and can afford come first, and among them those with orders."""
    faction = ally.player.faction if ally else force.document.faction
    budget, cost = (ally.budget, ally.cost) if ally else (force.budget, force.cost)
    tiles = [tile for tile in force.stock.tiles.values() if tile.faction == faction and force.stock.units[tile.id]]

    def rank(tile: Tile) -> tuple[bool, bool, int, int]:
        dear = budget is not None and cost + tile.cost > budget
        return dear, force.left(tile.id) < 1, 0 if dear else -len(force.stock.slots[tile.id]), tile.cost

    return sorted(tiles, key=rank)


def for_orders(force: Force) -> Remedies:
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


def for_badges(ally: Ally | None, force: Force) -> Remedies:
    own = ally.tiles if ally else force.tiles
    circles = closed_circles((fielded.load.tile for fielded in own), force.stock)
    for tile in tiles_for(ally, force):
        if len(closed_circles([*(fielded.load.tile for fielded in own), tile], force.stock)) < len(circles):
            yield remedy(Harm.ADD, add(tile, ally))
    for circle in reversed(circles):
        yield remedy(Harm.DISMISS, *(remove(fielded.placed, force) for fielded in own if fielded.load.tile in circle))


def option_cuts(fielded: Fielded, force: Force) -> Iterator[Cut]:
    for index, option in fielded.load.options.items():
        name = (fielded.placed.id, index)
        yield Cut(name, option.cost, Harm.DROP, take_out(fielded.placed, index, force))
        for other in stand_ins(fielded, index, force):
            if other.cost < option.cost and bool(force.stock.units[other.id]) == bool(force.stock.units[option.id]):
                yield Cut(name, option.cost - other.cost, Harm.SWAP, swap(fielded.placed, index, other, force))


def savings(excess: int, ally: Ally | None, force: Force) -> Remedies:
    """Options go before tiles do."""
    own = list(reversed(ally.tiles if ally else force.tiles))
    for other in force.allies.values() if ally else ():
        for fielded in own if len(own) > 1 else ():
            if other.budget is None or excess <= fielded.load.cost <= other.budget - other.cost:
                yield remedy(Harm.REARRANGE, give(fielded, other))
    cuts = {fielded.placed.id: list(option_cuts(fielded, force)) for fielded in own}
    yield from ways_to_save([cut for some in cuts.values() for cut in some], excess, 2)

    short = excess - sum(fielded.load.cost - fielded.load.tile.cost for fielded in own)
    bare = [Cut(f.placed.id, f.load.tile.cost, Harm.DISMISS, remove(f.placed, force)) for f in own]
    if short > 0 and (gone := fewest(bare, short)) and len(gone) < len(own):
        names = {cut.of for cut in gone}
        left = excess - sum(fielded.load.cost for fielded in own if fielded.placed.id in names)
        options = fewest([cut for name, some in cuts.items() if name not in names for cut in some], left)
        yield as_remedy(gone + (options or []))
    whole = [Cut(f.placed.id, f.load.cost, Harm.DISMISS, remove(f.placed, force)) for f in own]
    yield from ways_to_save(whole, excess, 2)
    yield from fresh_start(ally, force)


def fresh_start(ally: Ally | None, force: Force) -> Remedies:
    """The cheapest army that there is, for one ally or for all."""
    going = [*ally.tiles, *force.high_commands] if ally else force.tiles
    cleared = tuple(remove(fielded.placed, force) for fielded in going)
    buyers: list[Ally | None] = [ally] if ally else [*force.allies.values()] or [None]
    cheapest = (
        add(tile, buyer)
        for buyer in buyers
        for tile in sorted(tiles_for(buyer, force), key=lambda tile: (tile.cost, tile.orders))[:1]
    )
    yield Remedy(Harm.DISMISS, (*cleared, *cheapest), last_resort=True)
    yield Remedy(Harm.DISMISS, cleared, last_resort=True)


def for_tile(finding: Finding, placed: Placed, force: Force) -> Remedies:
    fielded = next((fielded for fielded in force.tiles if fielded.placed is placed), None)
    if fielded and len(finding.subject) == 3 and isinstance(index := finding.subject[1], int):
        yield from for_slot(finding, fielded, index, force)
        return
    if finding.code == "high-command-shares":
        yield remedy(Harm.REARRANGE, worded(edits.ShareEvenly(placed.id), gettext_noop("Split evenly")))
    elif fielded and not fielded.load.high_command:
        for ally in list(force.allies.values())[:3]:
            yield remedy(Harm.REARRANGE, give(fielded, ally))
        if not force.allies:
            yield remedy(Harm.REARRANGE, change_faction(fielded.load.tile.faction, force.catalogue))
    yield remedy(Harm.DISMISS, remove(placed, force))


def for_ally(ally: Ally, force: Force) -> Remedies:
    """His faction is unknown."""
    for faction in force.catalogue.factions:
        message, edit = (
            gettext_noop("Change the faction to %(faction)s"),
            edits.SetAllyFaction(ally.player.id, faction.id),
        )
        yield remedy(Harm.RETRAIN, worded(edit, message, faction=faction.name))


def dismissal(ally: Ally) -> WordedEdit:
    return worded(edits.RemoveAlly(ally.player.id), gettext_noop("Remove %(name)s"), name=ally)


def for_army(finding: Finding, force: Force) -> Remedies:
    ally = force.allies.get(str(finding.subject[-1])) if finding.subject else None
    match finding.code:
        case "over-budget" | "player-over-budget":
            yield from savings(finding.excess, ally, force)
        case "no-tile" | "player-without-unit":
            buyer = ally or next(iter(force.allies.values()), None)
            yield from (remedy(Harm.ADD, add(tile, buyer)) for tile in tiles_for(buyer, force))
            if ally:
                yield Remedy(Harm.DISMISS, (dismissal(ally),), last_resort=True)
        case "too-many-orders":
            yield from for_orders(force)
        case "badge-chain":
            yield from for_badges(ally, force)
        case "too-many-players":
            idle_first = sorted(force.allies.values(), key=lambda other: (other.cost, -other.number))
            yield from (remedy(Harm.DISMISS, dismissal(other)) for other in idle_first)
        case _ if ally and finding.subject[1] == "player":
            yield from for_ally(ally, force)
        case _:
            yield from setting_remedies(finding, force.document, force.catalogue)


def remedies(finding: Finding, document: Army, catalogue: ArmyCatalogue) -> Remedies:
    force = Force(document, catalogue)
    if finding.subject and finding.subject[0] is not None:
        return for_tile(finding, next(placed for placed in document.tiles if placed.id == finding.member), force)
    return for_army(finding, force)
