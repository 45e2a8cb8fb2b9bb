"""What might mend each of an army's errors, the gentlest first. `rules.assist.fixes` keeps what really does."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from rules.assist.choices import is_dear
from rules.assist.fixes import Harm, Remedy, WordedEdit, change_faction, make_remedy, word_edit
from rules.assist.savings import Cut, choose_fewest_cuts, combine_cuts, propose_cuts, propose_removing_newest
from rules.common.text import unnamed
from rules.edits import Remove
from rules.findings import Finding
from rules.stalingrad import edits
from rules.stalingrad.badges import group_by_badges
from rules.stalingrad.catalogue import Tile, TileOption
from rules.stalingrad.document import Placed
from rules.stalingrad.force import Ally, FieldedTile, Force
from rules.stalingrad.piece_index import find_misfit, fits
from rules.stalingrad.subjects import InSlot, OfPlayer

Remedies = Iterator[Remedy]
FEW = 2


def name_piece(piece: str | None, force: Force) -> object:
    """Return a piece's name, even if the catalogue lacks it."""
    return force.piece_index.pieces[piece].name if piece in force.piece_index.pieces else unnamed(str(piece))


def take_out(placed: Placed, index: int, force: Force) -> WordedEdit:
    """Build the edit that empties a slot."""
    edit = edits.SetSlot(placed.id, index)
    name = name_piece(placed.option_at(index), force)
    if force.stays_paid(placed.id, index):
        return word_edit(edit, gettext_noop("Set %(name)s aside"), name=name)
    return word_edit(edit, gettext_noop("Take out %(option)s"), option=name)


def swap(fielded: FieldedTile, index: int, other: TileOption, force: Force) -> WordedEdit:
    """Build the edit that swaps an option for another. Its words tell namesakes apart by army, band or cost."""
    edit = edits.SetSlot(fielded.placed.id, index, other.id)
    old = fielded.contents.options[index]
    if old.name != other.name:
        return word_edit(edit, gettext_noop("Swap %(option)s for %(other)s"), option=old.name, other=other.name)
    if old.faction != other.faction:
        return word_edit(edit, gettext_noop("Swap %(option)s for this army’s own"), option=old.name)
    if old.band != other.band and other.band in force.piece_index.bands:
        message = gettext_noop("Swap %(option)s for the one with the %(band)s band")
        return word_edit(edit, message, option=old.name, band=force.piece_index.bands[other.band].name)
    message = gettext_noop("Swap %(option)s for the one that costs %(cost)s")
    return word_edit(edit, message, option=old.name, cost=other.cost)


def remove(placed: Placed, force: Force) -> WordedEdit:
    """Build the edit that removes a tile."""
    message = gettext_noop("Set %(name)s aside") if force.stays_paid(placed.id) else gettext_noop("Remove %(name)s")
    return word_edit(Remove(placed.id), message, name=name_piece(placed.tile, force))._replace(removes=placed.tile)


def add(tile: Tile, ally: Ally | None, force: Force) -> WordedEdit:
    """Build the edit that adds a tile, for an ally if one is given."""
    message = gettext_noop("Bring back %(tile)s") if force.is_set_aside(tile.id) else gettext_noop("Add %(tile)s")
    edit = edits.AddTile(tile.id, ally.player.id if ally else None)
    return word_edit(edit, message, tile=tile.name)._replace(adds=tile.id)


def give(fielded: FieldedTile, ally: Ally) -> WordedEdit:
    """Build the edit that gives a tile to an ally."""
    edit = edits.GiveTile(fielded.placed.id, ally.player.id)
    return word_edit(edit, gettext_noop("Give %(tile)s to %(name)s"), tile=fielded.contents.tile.name, name=ally)


def find_refundable(fielded: FieldedTile, force: Force) -> dict[int, TileOption]:
    """Return a tile's options that have not fought, by slot. Taking one out gives its points back."""
    options = fielded.contents.options.items()
    return {index: option for index, option in options if not force.stays_paid(fielded.placed.id, index)}


def list_substitutes(fielded: FieldedTile, index: int, force: Force) -> list[TileOption]:
    """List the spare options that surely fit a slot.

    Its option's namesake comes first, then those that the tile's player can afford, the nearest in cost first.
    """
    slot = force.piece_index.slot(fielded.placed.tile, index)
    faction = force.faction_for(fielded)
    old = fielded.contents.options.get(index)
    name, cost = (old.name, old.cost) if old else ("", 0)
    rows = (row for row in force.piece_index.options.values() if row.faction == faction and not find_misfit(slot, row))
    spare = (row for row in rows if force.can_buy(row.id))
    left = force.points_left(force.find_buyer(fielded.placed))
    return sorted(spare, key=lambda row: (row.name != name, is_dear(row.cost - cost, left), abs(row.cost - cost)))


def propose_moves(fielded: FieldedTile, index: int, force: Force) -> Remedies:
    """Propose to move an option to an empty slot of its own tile, then of another, then in exchange."""
    option = fielded.contents.options[index]
    message = gettext_noop("Move %(option)s to opening %(number)s of %(tile)s")
    homes = [
        (other, place)
        for other in force.tiles
        for place, slot in enumerate(force.piece_index.slots[other.placed.tile])
        if fits(slot, option) and (other is not fielded or place != index)
    ]
    homes.sort(key=lambda home: (home[0].placed.option_at(home[1]) is not None, home[0] is not fielded))
    for other, place in homes[: FEW * 2]:
        edit = edits.MoveOption(fielded.placed.id, index, other.placed.id, place)
        yield make_remedy(
            Harm.REARRANGE,
            word_edit(edit, message, option=option.name, number=place + 1, tile=other.contents.tile.name),
        )


def propose_removal(finding: Finding, force: Force) -> Remedies:
    """Propose to remove the tile at fault. This also serves rules that declare no remedy."""
    for placed in force.document.tiles:
        if placed.id == finding.member:
            yield make_remedy(Harm.DISMISS, remove(placed, force))


def mend_wrong_option(finding: Finding[InSlot], force: Force) -> Remedies:
    """Propose to swap the option at fault for one that fits, or to take it out."""
    fielded, index = force.find_tile(finding.member), finding.subject.slot
    if index in find_refundable(fielded, force):
        for other in list_substitutes(fielded, index, force)[:1]:
            yield make_remedy(Harm.SWAP, swap(fielded, index, other, force))
    yield make_remedy(Harm.DROP, take_out(fielded.placed, index, force))


def mend_misfit(finding: Finding[InSlot], force: Force) -> Remedies:
    """Propose to move an option that does not fit, to swap it, or to take it out."""
    yield from propose_moves(force.find_tile(finding.member), finding.subject.slot, force)
    yield from mend_wrong_option(finding, force)


def list_addable_tiles(ally: Ally | None, force: Force) -> list[Tile]:
    """List the tiles with units that a player could add, those that he can afford and owns first."""
    faction = ally.player.faction if ally else force.document.faction
    left = force.points_left(ally)
    tiles = [
        tile
        for tile in force.piece_index.tiles.values()
        if tile.faction == faction and force.piece_index.units[tile.id]
    ]

    def rank(tile: Tile) -> tuple[bool, bool, int, int]:
        """Give a tile its sort key: affordable, then owned, then with the most slots, then the cheapest."""
        dear = is_dear(force.price(tile), left)
        return dear, force.count_spare(tile.id) < 1, 0 if dear else -len(force.piece_index.slots[tile.id]), tile.cost

    return sorted(tiles, key=rank)


def mend_too_many_orders(finding: Finding[None], force: Force) -> Remedies:
    """Propose to move or take out options that bring orders, then to remove tiles that do."""
    for fielded in reversed(force.tiles):
        for index, option in fielded.contents.options.items():
            slot = force.piece_index.slot(fielded.placed.tile, index)
            if option.special_orders or (slot and slot.order_while_filled):
                yield from propose_moves(fielded, index, force)
                yield make_remedy(Harm.DROP, take_out(fielded.placed, index, force))
    ordering = [
        fielded for fielded in force.tiles if fielded.contents.orders["numbered"] or fielded.contents.orders["special"]
    ]
    ordering.sort(key=lambda fielded: fielded.contents.cost)
    for fielded in ordering[:3]:
        yield make_remedy(Harm.DISMISS, remove(fielded.placed, force))
    # Past a cap, one tile fewer changes nothing.
    yield Remedy(Harm.DISMISS, tuple(remove(fielded.placed, force) for fielded in ordering[:-1]), last_resort=True)


def mend_badge_chain(finding: Finding[OfPlayer], force: Force) -> Remedies:
    """Propose to add a tile that links two groups of badges, or to remove one group."""
    ally = force.allies.get(finding.subject.player)
    own = ally.tiles if ally else force.tiles
    groups = group_by_badges((fielded.contents.tile for fielded in own), force.piece_index)
    for tile in list_addable_tiles(ally, force):
        if len(group_by_badges([*(fielded.contents.tile for fielded in own), tile], force.piece_index)) < len(groups):
            yield make_remedy(Harm.ADD, add(tile, ally, force))
    for group in reversed(groups):
        yield make_remedy(
            Harm.DISMISS, *(remove(fielded.placed, force) for fielded in own if fielded.contents.tile in group)
        )


def list_option_cuts(fielded: FieldedTile, force: Force) -> Iterator[Cut]:
    """List the ways to spend less on a tile's options: take one out, or swap it for a cheaper one."""
    for index, option in find_refundable(fielded, force).items():
        name = (fielded.placed.id, index)
        yield Cut(name, option.cost, Harm.DROP, take_out(fielded.placed, index, force))
        for other in list_substitutes(fielded, index, force):
            if other.cost < option.cost and bool(force.piece_index.units[other.id]) == bool(
                force.piece_index.units[option.id]
            ):
                yield Cut(name, option.cost - other.cost, Harm.SWAP, swap(fielded, index, other, force))


def propose_savings(excess: int, ally: Ally | None, force: Force) -> Remedies:
    """Propose ways to save `excess` points, cutting options before tiles unless the tiles have only just come."""
    own = list(reversed(ally.tiles if ally else force.tiles))
    for other in force.allies.values() if ally else ():
        for fielded in own if len(own) > 1 else ():
            if other.budget is None or excess <= fielded.contents.cost <= other.budget - other.cost:
                yield make_remedy(Harm.REARRANGE, give(fielded, other))
    cuts = {fielded.placed.id: list(list_option_cuts(fielded, force)) for fielded in own}
    new = [fielded for fielded in own if not force.stays_paid(fielded.placed.id)]
    whole = [Cut(f.placed.id, force.refund(f), Harm.DISMISS, remove(f.placed, force)) for f in new]
    smaller = [cut for some in cuts.values() for cut in some]
    yield from propose_removing_newest(whole, smaller, excess)
    yield from propose_cuts(smaller, excess, 2)

    short = excess - sum(option.cost for fielded in own for option in find_refundable(fielded, force).values())
    bare = [Cut(f.placed.id, f.contents.tile.cost, Harm.DISMISS, remove(f.placed, force)) for f in new]
    if short > 0 and (gone := choose_fewest_cuts(bare, short)) and len(gone) < len(own):
        names = {cut.of for cut in gone}
        left = excess - sum(cut.saving for cut in whole if cut.of in names)
        options = choose_fewest_cuts([cut for name, some in cuts.items() if name not in names for cut in some], left)
        yield combine_cuts(gone + (options or []))
    yield from propose_cuts(whole, excess, 2)
    yield from propose_smallest_army(ally, force)


def propose_smallest_army(ally: Ally | None, force: Force) -> Remedies:
    """Propose the cheapest army that there is, for one ally or for all.

    What has fought stays, as it refunds nothing.
    """
    own = [*ally.tiles, *force.high_commands] if ally else force.tiles
    staying = {fielded.placed.id for fielded in own if force.stays_paid(fielded.placed.id)}
    fought, bought = set(staying), []
    buyers: list[Ally | None] = [ally] if ally else [*force.allies.values()] or [None]
    for buyer in buyers:
        his = buyer.tiles if buyer else own
        if any(fielded.placed.id in fought for fielded in his):
            continue
        for tile in sorted(list_addable_tiles(buyer, force), key=lambda tile: (force.price(tile), tile.orders))[:1]:
            spare = (f for f in (*his, *own) if f.contents.tile is tile and f.placed.id not in staying)
            if (held := next(spare, None)) is None:
                bought.append(add(tile, buyer, force))
                continue
            staying.add(held.placed.id)
            if buyer and held.placed.player != buyer.player.id:
                bought.append(give(held, buyer))

    def cleared(kept: set[str]) -> Iterator[WordedEdit]:
        """Yield the edits that empty the `kept` tiles and remove all the others."""
        for fielded in own:
            if fielded.placed.id in kept:
                yield from (take_out(fielded.placed, index, force) for index in find_refundable(fielded, force))
            else:
                yield remove(fielded.placed, force)

    yield Remedy(Harm.DISMISS, (*cleared(staying), *bought), last_resort=True)
    yield Remedy(Harm.DISMISS, tuple(cleared(fought)), last_resort=True)


def mend_overspending(finding: Finding[None], force: Force) -> Remedies:
    """Propose cuts that bring the whole army under its budget. They fall on the allies who are over their share."""
    overspenders = [ally for ally in force.allies.values() if ally.budget is not None and ally.cost > ally.budget]
    for ally in overspenders:
        yield from propose_savings(min(finding.excess, ally.cost - (ally.budget or 0)), ally, force)
    for remedy in propose_savings(finding.excess, None, force):
        yield remedy._replace(last_resort=True) if overspenders else remedy


def mend_overspent_share(finding: Finding[OfPlayer], force: Force) -> Remedies:
    """Propose cuts that bring one ally under his share."""
    return propose_savings(finding.excess, force.allies[finding.subject.player], force)


def mend_stray_tile(finding: Finding[None], force: Force) -> Remedies:
    """Propose to give a tile to an ally, to change to its faction, or to remove it."""
    fielded = force.find_tile(finding.member)
    if not fielded.contents.high_command:
        for ally in list(force.allies.values())[:3]:
            yield make_remedy(Harm.REARRANGE, give(fielded, ally))
        if not force.allies:
            yield make_remedy(Harm.REARRANGE, change_faction(fielded.contents.tile.faction, force.catalogue))
    yield from propose_removal(finding, force)


def mend_shares(finding: Finding[None], force: Force) -> Remedies:
    """Propose to split a high command's cost evenly, or to remove it."""
    entry = force.find_tile(finding.member).placed.id
    yield make_remedy(Harm.REARRANGE, word_edit(edits.ShareEvenly(entry), gettext_noop("Split evenly")))
    yield from propose_removal(finding, force)


def mend_unknown_faction(finding: Finding[OfPlayer], force: Force) -> Remedies:
    """Propose each known faction for an ally whose own is unknown."""
    for faction in force.catalogue.factions:
        edit = edits.SetAllyFaction(finding.subject.player, faction.id)
        yield make_remedy(
            Harm.RETRAIN, word_edit(edit, gettext_noop("Change the faction to %(faction)s"), faction=faction.name)
        )


def dismiss(ally: Ally) -> WordedEdit:
    """Build the edit that removes an ally."""
    return word_edit(edits.RemoveAlly(ally.player.id), gettext_noop("Remove %(name)s"), name=ally)


def mend_no_tile(finding: Finding[None], force: Force) -> Remedies:
    """Propose tiles for an army that has none."""
    buyer = next(iter(force.allies.values()), None)
    return (make_remedy(Harm.ADD, add(tile, buyer, force)) for tile in list_addable_tiles(buyer, force))


def mend_idle_player(finding: Finding[OfPlayer], force: Force) -> Remedies:
    """Propose to give an ally with no tile another's or a new one, or else to remove him."""
    ally = force.allies[finding.subject.player]
    spare = (fielded for other in force.allies.values() for fielded in other.tiles[:0:-1])
    yield from (make_remedy(Harm.REARRANGE, give(fielded, ally)) for fielded in spare)
    yield from (make_remedy(Harm.ADD, add(tile, ally, force)) for tile in list_addable_tiles(ally, force))
    yield Remedy(Harm.DISMISS, (dismiss(ally),), last_resort=True)


def mend_too_many_players(finding: Finding[None], force: Force) -> Remedies:
    """Propose to remove each ally, starting with the one who has spent least."""
    idle_first = sorted(force.allies.values(), key=lambda ally: (ally.cost, -ally.number))
    return (make_remedy(Harm.DISMISS, dismiss(ally)) for ally in idle_first)
