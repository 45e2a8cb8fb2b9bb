"""What can be done to one tile: its notes, its player, its losses and its place."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.assist.choices import Choice
from rules.edits import Move, Remove
from rules.stalingrad import edits
from rules.stalingrad.document import Placed
from rules.stalingrad.force import Force
from rules.stalingrad.sheet import Card
from rules.ui.looks import Looks, build_looks
from rules.ui.settings import Switch


class TilePanel(NamedTuple):
    key: str
    card: Card
    looks: Looks
    reinforcement: Switch | None
    notes_field: str
    players: tuple[Choice, ...]
    shares: tuple[tuple[str, str, int], ...]
    share_evenly: str
    takes_losses: bool
    # Only the panel that is open lists these.
    losses: tuple[tuple[str, tuple[Choice, ...]], ...]
    up: str
    down: str
    remove: str
    stays_paid: bool


def list_loss_choices(card: Card) -> Iterator[tuple[str, tuple[Choice, ...]]]:
    """List for each piece of a tile one button for each of its counters, to mark it destroyed."""
    for number, piece in enumerate(card.pieces):
        choices: list[Choice] = []
        for unit in piece.units:
            copies = (other for view in card.pieces if view.id == piece.id for other in view.units)
            lost = sum(other.lost for other in copies if other.name == unit.name)
            for copy in range(unit.count):
                gone = copy < unit.lost
                key = f"loss-{number}-{len(choices)}"
                edit = edits.SetLosses(card.id, piece.id, unit.name, lost - 1 if gone else lost + 1)
                choices.append(Choice(key, unit.name, str(edit), taken=gone, picture=unit.counter.picture))
        if choices:
            yield piece.name, tuple(choices)


def build_reinforcement_switch(placed: Placed, force: Force) -> Switch | None:
    """Build the switch that marks a tile as a reinforcement, in an army that has or may have any."""
    army, on = force.document, placed.reinforcement
    turn = next((row.reinforcement_turn for row in force.catalogue.scenarios if row.id == army.scenario), None)
    if turn is None and not any(tile.reinforcement for tile in army.tiles):
        return None
    text = _("It arrives on turn %(turn)s, with its options.") % {"turn": turn} if turn else ""
    edit, opposite = (str(edits.SetReinforcement(placed.id, value)) for value in (not on, on))
    return Switch(_("Reinforcement"), text, on, edit, opposite)


def build_tile_panel(placed: Placed, card: Card, force: Force, *, is_open: bool) -> TilePanel:
    """Build a tile's panel. Its losses are listed only if it is open."""
    shared = edits.is_shared(placed, force.document, force.piece_index)
    allies = force.allies
    is_for_one_game = any(row.id == force.document.scenario and not row.budgets for row in force.catalogue.scenarios)
    players = (
        Choice(f"player-{ally.number}", str(ally), str(edits.GiveTile(placed.id, name)), taken=name == placed.player)
        for name, ally in allies.items()
    )
    shares = (
        (str(ally), edits.SetShare(placed.id, name, None).field, (placed.shares or {}).get(name, 0))
        for name, ally in allies.items()
    )
    return TilePanel(
        key=placed.id,
        card=card,
        looks=build_looks(placed, [placed.id], card.picture),
        reinforcement=build_reinforcement_switch(placed, force),
        notes_field=edits.SetTileNotes(placed.id, "").field,
        players=() if shared else tuple(players),
        shares=tuple(shares) if shared else (),
        share_evenly=str(edits.ShareEvenly(placed.id)),
        takes_losses=bool(placed.lost) or not is_for_one_game,
        losses=tuple(list_loss_choices(card)) if is_open else (),
        up=str(Move(placed.id, -1)),
        down=str(Move(placed.id, 1)),
        remove=str(Remove(placed.id)),
        stays_paid=force.stays_paid(placed.id),
    )
