"""An army's rules: one small validator for each. They read the force, and run no query."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from rules.common.text import unnamed
from rules.findings import ChoiceEffect, Finding, Result, breach, overspending, say
from rules.rulebook import Id, Rulebook
from rules.stalingrad.assist import remedies
from rules.stalingrad.badges import group_by_badges
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.force import FieldedTile, Force
from rules.stalingrad.pack import HOUSE_BOX
from rules.stalingrad.piece_index import Misfit
from rules.stalingrad.subjects import InSlot, OfPlayer

RULEBOOK = Rulebook[Force](default_remedies=remedies.propose_removal)
RULEBOOK.add_common_rules(savings=remedies.mend_overspending)
rule = RULEBOOK.rule


def blame_tile(
    fielded: FieldedTile, message: str, *, bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN, **values: object
) -> Finding[None]:
    """Build a finding against one tile. The message may name it as `tile`."""
    return breach(say(message, tile=fielded.contents.tile.name, **values), member=fielded.placed.id, bearing=bearing)


def blame_slot(
    fielded: FieldedTile, index: int, wording: Callable[[], str], bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN
) -> Finding[InSlot]:
    """Build a finding against the option in one of a tile's slots."""
    placed = fielded.placed
    return breach(wording, InSlot(placed.id, index, placed.slots[index]), member=placed.id, bearing=bearing)


@rule("no-tile", remedies=remedies.mend_no_tile)
def check_has_a_tile(force: Force) -> Iterator[Finding[None]]:
    """Report an army that has no tile."""
    if not force.document.tiles:
        yield breach(say(gettext_noop("An army needs at least one tile.")), bearing=ChoiceEffect.PASSING)


@rule("unknown-id")
def check_tiles_are_known(force: Force) -> Iterator[Finding[None]]:
    """Report each tile that the catalogue lacks."""
    for placed in force.document.tiles:
        if placed.tile not in force.piece_index.tiles:
            yield breach(
                say(gettext_noop("The tile “%(id)s” is not in the catalogue."), id=unnamed(placed.tile)),
                member=placed.id,
            )


@rule("unknown-id", remedies=remedies.mend_wrong_option)
def check_options_are_known(force: Force) -> Iterator[Finding[InSlot]]:
    """Report each option on a tile that the catalogue lacks."""
    for fielded in force.tiles:
        for index, name in fielded.contents.unknown.items():
            message = gettext_noop("%(tile)s holds “%(id)s”, which is not in the catalogue.")
            yield blame_slot(fielded, index, say(message, tile=fielded.contents.tile.name, id=unnamed(name)))


@rule("wrong-faction", remedies=remedies.mend_stray_tile)
def check_tiles_are_own(force: Force) -> Iterator[Finding[None]]:
    """Report each tile that is from another army than its player's."""
    for fielded in force.tiles:
        if fielded.contents.tile.faction != force.faction_for(fielded):
            yield blame_tile(fielded, gettext_noop("%(piece)s is from another army."), piece=fielded.contents.tile.name)


@rule("wrong-faction", remedies=remedies.mend_wrong_option)
def check_options_are_own(force: Force) -> Iterator[Finding[InSlot]]:
    """Report each option that is from another army than its player's."""
    for fielded in force.tiles:
        faction = force.faction_for(fielded)
        for index, option in fielded.contents.options.items():
            if option.faction != faction:
                yield blame_slot(
                    fielded, index, say(gettext_noop("%(piece)s is from another army."), piece=option.name)
                )


def word_misfit(force: Force, fielded: FieldedTile, index: int) -> str:
    """Say why the option in this slot does not fit it, or may not."""
    contents, piece_index = fielded.contents, force.piece_index
    option = contents.options[index]
    slot = piece_index.slot(contents.tile.id, index)
    code = contents.misfits[index]
    values = {
        "option": option.name,
        "tile": contents.tile.name,
        "number": index + 1,
        "band": piece_index.band_name(option.band),
    }
    if slot is None:
        return _("%(tile)s has no opening %(number)s to hold %(option)s.") % values
    if code == "slot-size" and option.size == "large":
        return _("Wrong size: %(option)s is too large for opening %(number)s of %(tile)s.") % values
    if code == "slot-size":
        return _("Wrong size: %(option)s is too small for opening %(number)s of %(tile)s.") % values
    if code == "slot-band":
        return _("Wrong band: opening %(number)s of %(tile)s does not take the %(band)s band of %(option)s.") % values
    return _("Check your tile: opening %(number)s of %(tile)s may not take %(option)s.") % values


@rule(*get_args(Misfit), remedies=remedies.mend_misfit)
def check_options_fit(force: Force) -> Iterator[Finding[InSlot]]:
    """Report each option whose size or band does not match its slot, or that has no slot."""
    for fielded in force.tiles:
        for index, code in fielded.contents.misfits.items():
            bearing = ChoiceEffect.COUNT if code == "unconfirmed-fit" else ChoiceEffect.FORBIDDEN
            finding = blame_slot(fielded, index, partial(word_misfit, force, fielded, index), bearing)
            finding.code = code
            yield finding


@rule("too-many-players", remedies=remedies.mend_too_many_players)
def check_player_count(force: Force) -> Iterator[Finding[None]]:
    """Report an alliance that has too many players."""
    if not force.allies:
        return
    count = len(force.allies)
    most = max(hand.players for hand in force.catalogue.hands)
    if count > most:
        message = gettext_noop("That makes %(count)s players, and an alliance has at most %(most)s.")
        reason = say(gettext_noop("An alliance has at most %(most)s players."), most=most)
        wording = say(message, count=count, most=most)
        yield breach(wording, excess=count - most, bearing=ChoiceEffect.COUNT, reason=reason)


@rule("unknown-id", remedies=remedies.mend_unknown_faction)
def check_player_factions(force: Force) -> Iterator[Finding[OfPlayer]]:
    """Report each ally whose faction the catalogue lacks."""
    for name, ally in force.allies.items():
        if ally.player.faction not in force.catalogue.faction_ids:
            message = gettext_noop("The faction “%(id)s” is not in the catalogue.")
            yield breach(say(message, id=unnamed(ally.player.faction)), OfPlayer(name))


@rule("player-over-budget", remedies=remedies.mend_overspent_share)
def check_player_budgets(force: Force) -> Iterator[Finding[OfPlayer]]:
    """Report each ally who spends more than his share of the budget."""
    for name, ally in force.allies.items():
        if ally.budget is not None and (excess := ally.cost - ally.budget) > 0:
            message = gettext_noop("%(name)s spends %(cost)s points: %(excess)s over a share of %(budget)s.")
            wording = say(message, name=ally, cost=ally.cost, excess=excess, budget=ally.budget)
            yield overspending(wording, excess, OfPlayer(name))


@rule("shares-over-budget")
def check_shares_fit_budget(force: Force) -> Iterator[Finding[None]]:
    """Report allies whose agreed shares add up to more than the budget."""
    if force.budget is not None and (excess := force.agreed_shares - force.budget) > 0:
        message = gettext_noop("The players’ points add up to %(total)s, but the alliance has only %(budget)s.")
        yield breach(
            say(message, total=force.agreed_shares, budget=force.budget), excess=excess, bearing=ChoiceEffect.COUNT
        )


@rule("enemies-allied")
def check_allies_are_not_enemies(force: Force) -> Iterator[Finding[None]]:
    """Report an alliance of two of the boxes' armies, which are enemies. A house army may be on either side."""
    if len(force.factions) < 2:
        return
    boxed = {tile.faction for tile in force.catalogue.tiles if tile.box != HOUSE_BOX}
    foes = [row.name for row in force.catalogue.factions if row.id in boxed and row.id in force.factions]
    if len(foes) > 1:
        message = gettext_noop("This alliance joins enemies: %(one)s and %(other)s.")
        yield breach(say(message, one=foes[0], other=foes[1]), bearing=ChoiceEffect.COUNT)


@rule("player-without-unit", remedies=remedies.mend_idle_player)
def check_players_have_units(force: Force) -> Iterator[Finding[OfPlayer]]:
    """Report each ally who has no tile that brings a unit."""
    for name, ally in force.allies.items():
        if not ally.tiles:
            wording = say(gettext_noop("%(name)s needs a tile that brings a unit."), name=ally)
            yield breach(wording, OfPlayer(name), bearing=ChoiceEffect.PASSING)


@rule("tile-without-player", remedies=remedies.mend_stray_tile)
def check_tiles_have_players(force: Force) -> Iterator[Finding[None]]:
    """Report each tile of an alliance that belongs to none of its players."""
    if not force.allies:
        return
    for fielded in force.tiles:
        if not fielded.contents.high_command and fielded.placed.player not in force.allies:
            yield blame_tile(fielded, gettext_noop("%(tile)s belongs to none of the players."))


@rule("high-command-limit")
def check_one_high_command(force: Force) -> Iterator[Finding[None]]:
    """Report each high command of an alliance after the first."""
    for fielded in force.high_commands[1:]:
        message = gettext_noop("%(tile)s is a second high command, and an alliance has only one.")
        yield blame_tile(fielded, message, bearing=ChoiceEffect.COUNT)


@rule("high-command-shares", remedies=remedies.mend_shares)
def check_high_command_shares(force: Force) -> Iterator[Finding[None]]:
    """Report a high command whose players' shares do not add up to its cost."""
    for fielded in force.high_commands:
        paid = sum(share for name, share in (fielded.placed.shares or {}).items() if name in force.allies)
        if paid != (cost := fielded.contents.cost):
            message = gettext_noop("The shares of %(tile)s add up to %(paid)s, but it costs %(cost)s.")
            yield blame_tile(fielded, message, bearing=ChoiceEffect.PASSING, paid=paid, cost=cost)


def word_shortage(name: str, owned: int) -> str:
    """Say that the player's boxes hold too few copies of a piece."""
    if not owned:
        return _("None left: %(piece)s is in none of the list’s boxes.") % {"piece": name}
    message = ngettext(
        "None left: the list’s boxes hold %(count)s copy of %(piece)s.",
        "None left: the list’s boxes hold %(count)s copies of %(piece)s.",
        owned,
    )
    return message % {"piece": name, "count": owned}


@rule("not-enough-copies")
def check_copies_owned(force: Force) -> Iterator[Finding[Id]]:
    """Report each piece of which the army uses more copies than the player's boxes hold."""
    for piece, used in force.used.items():
        if used > (owned := force.piece_index.owned(piece, force.document)):
            last = next(fielded for fielded in reversed(force.tiles) if piece in fielded.contents.pieces)
            wording = partial(word_shortage, force.piece_index.pieces[piece].name, owned)
            yield breach(wording, Id(piece), member=last.placed.id, excess=used - owned, bearing=ChoiceEffect.COUNT)


@rule("unpaid-extra")
def check_scenario_units(force: Force) -> Iterator[Finding[Id]]:
    """Report each unit that a scenario gives, since the budget does not count it."""
    if force.budget is None:
        return
    for unit in dict.fromkeys(extra.unit for extra in force.extras):
        message = gettext_noop("%(unit)s comes from a scenario, and is not counted in the budget.")
        yield breach(say(message, unit=unit), Id(unit), bearing=ChoiceEffect.COUNT)


@rule("too-many-orders", remedies=remedies.mend_too_many_orders)
def check_tournament_orders(force: Force) -> Iterator[Finding[None]]:
    """Report an army that has more orders than its tournament allows."""
    count = force.counted_orders
    most = force.most_orders
    if most is not None and count > most:
        message = gettext_noop("That makes %(count)s orders, and a tournament allows %(most)s.")
        reason = say(gettext_noop("A tournament allows %(most)s orders."), most=most)
        wording = say(message, count=count, most=most)
        yield breach(wording, excess=count - most, bearing=ChoiceEffect.COUNT, reason=reason)


@rule("orders-capped")
def check_order_caps(force: Force) -> Iterator[Finding[Id]]:
    """Report each kind of order of which the army has bought more than it can use."""
    for kind in force.catalogue.order_kinds:
        if (bought := force.bought_orders[kind.id]) > kind.cap:
            message = gettext_noop("%(kind)s: that makes %(count)s, and only %(most)s can be used.")
            wording = say(message, kind=kind.name, count=bought, most=kind.cap)
            reason = say(gettext_noop("%(kind)s: only %(most)s can be used."), kind=kind.name, most=kind.cap)
            yield breach(wording, Id(kind.id), excess=bought - kind.cap, bearing=ChoiceEffect.COUNT, reason=reason)


@rule("badge-chain", remedies=remedies.mend_badge_chain)
def check_badge_chain(force: Force) -> Iterator[Finding[OfPlayer]]:
    """Under the badge rule, report each player whose tiles are not all linked by badges."""
    if not force.badge_rule:
        return
    tiles_by_owner = {name: ally.tiles for name, ally in force.allies.items()} or {"": force.tiles}
    for owner, tiles in tiles_by_owner.items():
        groups = group_by_badges((fielded.contents.tile for fielded in tiles), force.piece_index)
        if len(groups) > 1:
            stray = next(fielded for fielded in tiles if fielded.contents.tile is groups[-1][0])
            message = gettext_noop("No badge links %(tile)s to %(other)s.")
            wording = say(message, tile=stray.contents.tile.name, other=groups[0][0].name)
            yield breach(
                wording, OfPlayer(owner), member=stray.placed.id, excess=len(groups) - 1, bearing=ChoiceEffect.COUNT
            )


@rule("badges-unknown")
def check_badges_are_known(force: Force) -> Iterator[Finding[None]]:
    """Under the badge rule, report each tile whose badges we do not know."""
    if not force.badge_rule:
        return
    for fielded in force.tiles:
        if fielded.contents.tile.badges is None:
            message = gettext_noop("Check your tile: the badges of %(tile)s are unknown.")
            yield blame_tile(fielded, message, bearing=ChoiceEffect.COUNT)


def check_force(force: Force) -> Result:
    """Run every rule on an army that is already joined to its catalogue."""
    return Result(
        force.cost, RULEBOOK.run_validators(force), {"orders": force.orders}, force.document.pack_names, force
    )


def check(document: Army, catalogue: ArmyCatalogue, like: Force | None = None) -> Result:
    """Check an army: its cost, and the rules that it breaks. `like` is the force before an edit, for speed."""
    return check_force(Force(document, catalogue, like))
