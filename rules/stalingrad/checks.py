"""An army's rules: one small validator for each. They read the force, and run no query."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from rules.common.text import unnamed
from rules.findings import Bearing, Finding, Result, breach, overspending, say
from rules.rulebook import Id, Rulebook
from rules.stalingrad.assist import remedies
from rules.stalingrad.badges import closed_circles
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.force import Fielded, Force
from rules.stalingrad.pack import HOUSE_BOX
from rules.stalingrad.stock import Misfit
from rules.stalingrad.subjects import InSlot, OfPlayer

RULEBOOK = Rulebook[Force](default_remedies=remedies.removal)
RULEBOOK.add_common_rules(savings=remedies.for_overspending)
rule = RULEBOOK.rule


def on_tile(fielded: Fielded, message: str, *, bearing: Bearing = Bearing.FORBIDDEN, **values: object) -> Finding[None]:
    """The message may name it as `tile`."""
    return breach(say(message, tile=fielded.load.tile.name, **values), member=fielded.placed.id, bearing=bearing)


def in_slot(
    fielded: Fielded, index: int, wording: Callable[[], str], bearing: Bearing = Bearing.FORBIDDEN
) -> Finding[InSlot]:
    placed = fielded.placed
    return breach(wording, InSlot(placed.id, index, placed.slots[index]), member=placed.id, bearing=bearing)


@rule("no-tile", remedies=remedies.for_no_tile)
def some_tile(force: Force) -> Iterator[Finding[None]]:
    if not force.document.tiles:
        yield breach(say(gettext_noop("An army needs at least one tile.")), bearing=Bearing.PASSING)


@rule("unknown-id")
def unknown_tiles(force: Force) -> Iterator[Finding[None]]:
    for placed in force.document.tiles:
        if placed.tile not in force.stock.tiles:
            yield breach(
                say(gettext_noop("The tile “%(id)s” is not in the catalogue."), id=unnamed(placed.tile)),
                member=placed.id,
            )


@rule("unknown-id", remedies=remedies.for_wrong_option)
def unknown_options(force: Force) -> Iterator[Finding[InSlot]]:
    for fielded in force.tiles:
        for index, name in fielded.load.unknown.items():
            message = gettext_noop("%(tile)s holds “%(id)s”, which is not in the catalogue.")
            yield in_slot(fielded, index, say(message, tile=fielded.load.tile.name, id=unnamed(name)))


@rule("wrong-faction", remedies=remedies.for_stray_tile)
def foreign_tiles(force: Force) -> Iterator[Finding[None]]:
    for fielded in force.tiles:
        if fielded.load.tile.faction != force.faction_for(fielded):
            yield on_tile(fielded, gettext_noop("%(piece)s is from another army."), piece=fielded.load.tile.name)


@rule("wrong-faction", remedies=remedies.for_wrong_option)
def foreign_options(force: Force) -> Iterator[Finding[InSlot]]:
    for fielded in force.tiles:
        faction = force.faction_for(fielded)
        for index, option in fielded.load.options.items():
            if option.faction != faction:
                yield in_slot(fielded, index, say(gettext_noop("%(piece)s is from another army."), piece=option.name))


def misfit_wording(force: Force, fielded: Fielded, index: int) -> str:
    load, stock = fielded.load, force.stock
    option = load.options[index]
    slot = stock.slot(load.tile.id, index)
    code = load.misfits[index]
    values = {"option": option.name, "tile": load.tile.name, "number": index + 1, "band": stock.band_name(option.band)}
    if slot is None:
        return _("%(tile)s has no opening %(number)s to hold %(option)s.") % values
    if code == "slot-size" and option.size == "large":
        return _("Wrong size: %(option)s is too large for opening %(number)s of %(tile)s.") % values
    if code == "slot-size":
        return _("Wrong size: %(option)s is too small for opening %(number)s of %(tile)s.") % values
    if code == "slot-band":
        return _("Wrong band: opening %(number)s of %(tile)s does not take the %(band)s band of %(option)s.") % values
    return _("Check your cardboard: opening %(number)s of %(tile)s may not take %(option)s.") % values


@rule(*get_args(Misfit), remedies=remedies.for_misfit)
def misfits(force: Force) -> Iterator[Finding[InSlot]]:
    for fielded in force.tiles:
        for index, code in fielded.load.misfits.items():
            bearing = Bearing.COUNT if code == "unconfirmed-fit" else Bearing.FORBIDDEN
            finding = in_slot(fielded, index, partial(misfit_wording, force, fielded, index), bearing)
            finding.code = code
            yield finding


@rule("too-many-players", remedies=remedies.for_too_many_players)
def players(force: Force) -> Iterator[Finding[None]]:
    if not force.allies:
        return
    count = len(force.allies)
    most = max(hand.players for hand in force.catalogue.hands)
    if count > most:
        message = gettext_noop("That makes %(count)s players, and an alliance has at most %(most)s.")
        yield breach(say(message, count=count, most=most), excess=count - most, bearing=Bearing.COUNT)


@rule("unknown-id", remedies=remedies.for_unknown_faction)
def unknown_factions(force: Force) -> Iterator[Finding[OfPlayer]]:
    for name, ally in force.allies.items():
        if ally.player.faction not in force.catalogue.faction_ids:
            message = gettext_noop("The faction “%(id)s” is not in the catalogue.")
            yield breach(say(message, id=unnamed(ally.player.faction)), OfPlayer(name))


@rule("player-over-budget", remedies=remedies.for_overspent_share)
def shares_of_the_budget(force: Force) -> Iterator[Finding[OfPlayer]]:
    for name, ally in force.allies.items():
        if ally.budget is not None and (excess := ally.cost - ally.budget) > 0:
            message = gettext_noop("%(name)s spends %(cost)s points: %(excess)s over a share of %(budget)s.")
            wording = say(message, name=ally, cost=ally.cost, excess=excess, budget=ally.budget)
            yield overspending(wording, excess, OfPlayer(name))


@rule("shares-over-budget")
def agreed_shares(force: Force) -> Iterator[Finding[None]]:
    if force.budget is not None and (excess := force.agreed_shares - force.budget) > 0:
        message = gettext_noop("The players’ points add up to %(total)s, but the alliance has only %(budget)s.")
        yield breach(say(message, total=force.agreed_shares, budget=force.budget), excess=excess, bearing=Bearing.COUNT)


@rule("enemies-allied")
def enemies(force: Force) -> Iterator[Finding[None]]:
    """The boxes' armies fight each other. Nothing says which side a house army is on."""
    if len(force.factions) < 2:
        return
    boxed = {tile.faction for tile in force.catalogue.tiles if tile.box != HOUSE_BOX}
    foes = [row.name for row in force.catalogue.factions if row.id in boxed and row.id in force.factions]
    if len(foes) > 1:
        message = gettext_noop("This alliance joins enemies: %(one)s and %(other)s.")
        yield breach(say(message, one=foes[0], other=foes[1]), bearing=Bearing.COUNT)


@rule("player-without-unit", remedies=remedies.for_idle_player)
def idle_players(force: Force) -> Iterator[Finding[OfPlayer]]:
    for name, ally in force.allies.items():
        if not ally.tiles:
            wording = say(gettext_noop("%(name)s needs a tile that brings a unit."), name=ally)
            yield breach(wording, OfPlayer(name), bearing=Bearing.PASSING)


@rule("tile-without-player", remedies=remedies.for_stray_tile)
def ownerless_tiles(force: Force) -> Iterator[Finding[None]]:
    if not force.allies:
        return
    for fielded in force.tiles:
        if not fielded.load.high_command and fielded.placed.player not in force.allies:
            yield on_tile(fielded, gettext_noop("%(tile)s belongs to none of the players."))


@rule("high-command-limit")
def one_high_command(force: Force) -> Iterator[Finding[None]]:
    for fielded in force.high_commands[1:]:
        message = gettext_noop("%(tile)s is a second high command, and an alliance has only one.")
        yield on_tile(fielded, message, bearing=Bearing.COUNT)


@rule("high-command-shares", remedies=remedies.for_uneven_shares)
def high_command_shares(force: Force) -> Iterator[Finding[None]]:
    for fielded in force.high_commands:
        paid = sum(share for name, share in (fielded.placed.shares or {}).items() if name in force.allies)
        if paid != (cost := fielded.load.cost):
            message = gettext_noop("The shares of %(tile)s add up to %(paid)s, but it costs %(cost)s.")
            yield on_tile(fielded, message, bearing=Bearing.PASSING, paid=paid, cost=cost)


def shortage_wording(name: str, owned: int) -> str:
    if not owned:
        return _("None left: %(piece)s is in none of the list’s boxes.") % {"piece": name}
    message = ngettext(
        "None left: the list’s boxes hold %(count)s copy of %(piece)s.",
        "None left: the list’s boxes hold %(count)s copies of %(piece)s.",
        owned,
    )
    return message % {"piece": name, "count": owned}


@rule("not-enough-copies")
def copies(force: Force) -> Iterator[Finding[Id]]:
    for piece, used in force.used.items():
        if used > (owned := force.stock.owned(piece, force.document)):
            last = next(fielded for fielded in reversed(force.tiles) if piece in fielded.load.pieces)
            wording = partial(shortage_wording, force.stock.pieces[piece].name, owned)
            yield breach(wording, Id(piece), member=last.placed.id, excess=used - owned, bearing=Bearing.COUNT)


@rule("unpaid-extra")
def extras(force: Force) -> Iterator[Finding[Id]]:
    if force.budget is None:
        return
    for unit in dict.fromkeys(extra.unit for extra in force.extras):
        message = gettext_noop("%(unit)s comes from a scenario, and is not counted in the budget.")
        yield breach(say(message, unit=unit), Id(unit), bearing=Bearing.COUNT)


@rule("too-many-orders", remedies=remedies.for_orders)
def tournament_orders(force: Force) -> Iterator[Finding[None]]:
    count = force.orders["numbered"] + force.orders["special"]
    most = force.most_orders
    if most is not None and count > most:
        message = gettext_noop("That makes %(count)s orders, and a tournament allows %(most)s.")
        yield breach(say(message, count=count, most=most), excess=count - most, bearing=Bearing.COUNT)


@rule("orders-capped")
def order_tokens(force: Force) -> Iterator[Finding[Id]]:
    for kind in force.catalogue.order_kinds:
        if (bought := force.bought_orders[kind.id]) > kind.cap:
            message = gettext_noop("%(kind)s: that makes %(count)s, and only %(most)s can be used.")
            wording = say(message, kind=kind.name, count=bought, most=kind.cap)
            yield breach(wording, Id(kind.id), excess=bought - kind.cap, bearing=Bearing.COUNT)


@rule("badge-chain", remedies=remedies.for_badges)
def badge_chain(force: Force) -> Iterator[Finding[OfPlayer]]:
    if not force.badge_rule:
        return
    tiles_by_owner = {name: ally.tiles for name, ally in force.allies.items()} or {"": force.tiles}
    for owner, tiles in tiles_by_owner.items():
        circles = closed_circles((fielded.load.tile for fielded in tiles), force.stock)
        if len(circles) > 1:
            stray = next(fielded for fielded in tiles if fielded.load.tile is circles[-1][0])
            message = gettext_noop("No badge links %(tile)s to %(other)s.")
            wording = say(message, tile=stray.load.tile.name, other=circles[0][0].name)
            yield breach(
                wording, OfPlayer(owner), member=stray.placed.id, excess=len(circles) - 1, bearing=Bearing.COUNT
            )


@rule("badges-unknown")
def unknown_badges(force: Force) -> Iterator[Finding[None]]:
    if not force.badge_rule:
        return
    for fielded in force.tiles:
        if fielded.load.tile.badges is None:
            message = gettext_noop("Check your cardboard: we do not know the badges of %(tile)s.")
            yield on_tile(fielded, message, bearing=Bearing.COUNT)


def check_force(force: Force) -> Result:
    return Result(force.cost, RULEBOOK.findings(force), {"orders": force.orders}, force.document.pack_names, force)


def check(document: Army, catalogue: ArmyCatalogue, like: Force | None = None) -> Result:
    return check_force(Force(document, catalogue, like))
