"""One small validator for each rule. They read the army and its catalogue, and run no query."""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from rules.findings import Bearing, Finding, Result, graded, over_budget, say, unknown_settings
from rules.stalingrad.badges import closed_circles
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.force import Fielded, Force

Findings = Iterator[Finding]


def on_tile(
    fielded: Fielded, code: str, message: str, *, bearing: Bearing = Bearing.FORBIDDEN, **values: object
) -> Finding:
    entry = fielded.placed.id
    return Finding(code, say(message, tile=fielded.load.tile.name, **values), entry, (entry,), bearing=bearing)


def in_slot(
    fielded: Fielded, index: int, code: str, wording: Callable[[], str], bearing: Bearing = Bearing.FORBIDDEN
) -> Finding:
    placed = fielded.placed
    return Finding(code, wording, placed.id, (placed.id, index, placed.slots[index]), bearing=bearing)


def some_tile(force: Force) -> Findings:
    if not force.document.tiles:
        yield Finding("no-tile", say(gettext_noop("An army needs at least one tile.")), bearing=Bearing.PASSING)


def unknown_pieces(force: Force) -> Findings:
    for placed in force.document.tiles:
        if placed.tile not in force.stock.tiles:
            wording = say(gettext_noop("The tile “%(id)s” is not in the catalogue."), id=placed.tile)
            yield Finding("unknown-id", wording, placed.id, (placed.id,))
    for fielded in force.tiles:
        for index, name in fielded.load.unknown.items():
            message = gettext_noop("%(tile)s holds “%(id)s”, which is not in the catalogue.")
            yield in_slot(fielded, index, "unknown-id", say(message, tile=fielded.load.tile.name, id=name))


def factions(force: Force) -> Findings:
    message = gettext_noop("%(piece)s is from another army.")
    for fielded in force.tiles:
        faction, load = force.faction_for(fielded), fielded.load
        if load.tile.faction != faction:
            yield on_tile(fielded, "wrong-faction", message, piece=load.tile.name)
        for index, option in load.options.items():
            if option.faction != faction:
                yield in_slot(fielded, index, "wrong-faction", say(message, piece=option.name))


def misfit_wording(force: Force, fielded: Fielded, index: int) -> str:
    load, stock = fielded.load, force.stock
    option, slot, code = load.options[index], stock.slot(load.tile.id, index), load.misfits[index]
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


def openings(force: Force) -> Findings:
    for fielded in force.tiles:
        for index, code in fielded.load.misfits.items():
            bearing = Bearing.COUNT if code == "unconfirmed-fit" else Bearing.FORBIDDEN
            yield in_slot(fielded, index, code, partial(misfit_wording, force, fielded, index), bearing)


def orders(force: Force) -> Findings:
    count, most = force.orders["numbered"] + force.orders["special"], force.most_orders
    if most is not None and count > most:
        message = gettext_noop("That makes %(count)s orders, and a tournament allows %(most)s.")
        yield Finding("too-many-orders", say(message, count=count, most=most), None, (), count - most, Bearing.COUNT)
    for kind in force.catalogue.order_kinds:
        if (bought := force.bought_orders[kind.id]) > kind.cap:
            message = gettext_noop("%(kind)s: that makes %(count)s, and only %(most)s can be used.")
            wording = say(message, kind=kind.name, count=bought, most=kind.cap)
            yield Finding("orders-capped", wording, None, (kind.id,), bought - kind.cap, Bearing.COUNT)


def badges(force: Force) -> Findings:
    if not force.badge_rule:
        return
    for owner, tiles in {name: ally.tiles for name, ally in force.allies.items()}.items() or [("", force.tiles)]:
        circles = closed_circles((fielded.load.tile for fielded in tiles), force.stock)
        if len(circles) > 1:
            stray = next(fielded for fielded in tiles if fielded.load.tile is circles[-1][0])
            message = gettext_noop("No badge links %(tile)s to %(other)s.")
            wording = say(message, tile=stray.load.tile.name, other=circles[0][0].name)
            yield Finding("badge-chain", wording, stray.placed.id, (None, owner), len(circles) - 1, Bearing.COUNT)
    for fielded in force.tiles:
        if fielded.load.tile.badges is None:
            message = gettext_noop("Check your cardboard: we do not know the badges of %(tile)s.")
            yield on_tile(fielded, "badges-unknown", message, bearing=Bearing.COUNT)


def shortage_wording(name: str, owned: int) -> str:
    if not owned:
        return _("None left: %(piece)s is in none of your boxes.") % {"piece": name}
    message = ngettext(
        "None left: your boxes hold %(count)s copy of %(piece)s.",
        "None left: your boxes hold %(count)s copies of %(piece)s.",
        owned,
    )
    return message % {"piece": name, "count": owned}


def copies(force: Force) -> Findings:
    for piece, used in force.used.items():
        if used > (owned := force.stock.owned(piece, force.document)):
            last = next(fielded for fielded in reversed(force.tiles) if piece in fielded.load.pieces)
            wording = partial(shortage_wording, force.stock.pieces[piece].name, owned)
            yield Finding("not-enough-copies", wording, last.placed.id, (None, piece), used - owned, Bearing.COUNT)


def players(force: Force) -> Findings:
    if not force.allies:
        return
    if (count := len(force.allies)) > (most := max(hand.players for hand in force.catalogue.hands)):
        message = gettext_noop("That makes %(count)s players, and an alliance has at most %(most)s.")
        yield Finding("too-many-players", say(message, count=count, most=most), None, (), count - most, Bearing.COUNT)
    for name, ally in force.allies.items():
        if all(faction.id != ally.player.faction for faction in force.catalogue.factions):
            wording = say(gettext_noop("The faction “%(id)s” is not in the catalogue."), id=ally.player.faction)
            yield Finding("unknown-id", wording, None, (None, "player", name))
        if ally.budget is not None and (excess := ally.cost - ally.budget) > 0:
            message = gettext_noop("%(name)s spends %(cost)s points: %(excess)s over a share of %(budget)s.")
            wording = say(message, name=ally, cost=ally.cost, excess=excess, budget=ally.budget)
            yield Finding("player-over-budget", wording, None, (None, name), excess, Bearing.PASSING, overspent=True)
        if not ally.tiles:
            wording = say(gettext_noop("%(name)s needs a tile that brings a unit."), name=ally)
            yield Finding("player-without-unit", wording, None, (None, name), bearing=Bearing.PASSING)
    for fielded in force.tiles:
        if not fielded.load.high_command and fielded.placed.player not in force.allies:
            yield on_tile(fielded, "tile-without-player", gettext_noop("%(tile)s belongs to none of the players."))


def high_command(force: Force) -> Findings:
    for position, fielded in enumerate(force.high_commands):
        if position:
            message = gettext_noop("%(tile)s is a second high command, and an alliance has only one.")
            yield on_tile(fielded, "high-command-limit", message, bearing=Bearing.COUNT)
        paid = sum(share for name, share in (fielded.placed.shares or {}).items() if name in force.allies)
        if paid != (cost := fielded.load.cost):
            message = gettext_noop("The shares of %(tile)s add up to %(paid)s, but it costs %(cost)s.")
            yield on_tile(fielded, "high-command-shares", message, bearing=Bearing.PASSING, paid=paid, cost=cost)


VALIDATORS: tuple[Callable[[Force], Findings], ...] = (
    some_tile,
    unknown_pieces,
    factions,
    openings,
    players,
    high_command,
    copies,
    orders,
    badges,
)


def check_force(force: Force) -> Result:
    document, catalogue = force.document, force.catalogue
    findings = [*over_budget(force.cost, force.budget), *unknown_settings(document, catalogue)]
    for validator in VALIDATORS:
        findings.extend(validator(force))
    return Result(force.cost, graded(findings, document, catalogue), {"orders": force.orders}, document.pack_names)


def check(document: Army, catalogue: ArmyCatalogue) -> Result:
    return check_force(Force(document, catalogue))
