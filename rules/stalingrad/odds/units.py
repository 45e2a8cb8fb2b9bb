"""The counters that an army fields, each with the markers that it may spend."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.stalingrad.catalogue import MarkerUse
from rules.stalingrad.counters import CounterView, view_counter
from rules.stalingrad.force import FieldedTile, Force
from rules.stalingrad.odds.rolls import TargetClass
from rules.stalingrad.piece_views import view_tile


class Unit(NamedTuple):
    # The entry and the tile are empty for a counter that a scenario gives.
    entry: str
    tile: str
    counter: CounterView
    markers: tuple[MarkerUse, ...]


def find_target_class(counter: CounterView) -> TargetClass | None:
    """Return the class of target that a counter is, or None if that is unknown."""
    if counter.row.kind in ("vehicle", "aircraft", None):
        return counter.row.vehicle_class or None
    return "infantry"


def list_usable_markers(counter: CounterView, tiles: Iterable[FieldedTile], force: Force) -> tuple[MarkerUse, ...]:
    """List the markers from these tiles that a counter may spend. Vehicles and aircraft may only re-roll."""
    effects = {option.effect for fielded in tiles for option in fielded.contents.options.values()}
    on_foot = counter.row.kind not in ("vehicle", "aircraft")
    uses = (use for use in force.catalogue.marker_uses if use.effect in effects and (on_foot or use.gives == "reroll"))
    # Two options may bring the same marker.
    distinct: dict[object, MarkerUse] = {}
    for use in uses:
        distinct.setdefault((use.name, use.gives, use.amount), use)
    return tuple(distinct.values())


def list_units(force: Force) -> Iterator[Unit]:
    """List each tile's surviving kinds of counter, with their markers.

    A command tile's serve its player's whole army.
    """
    commands = [one for one in force.tiles if one.contents.tile.kind == "command" or one.contents.high_command]
    for fielded in force.tiles:
        own, openings = view_tile(force.piece_index, fielded.placed)
        pieces = [own, *(opening.option for opening in openings if opening.option)]
        above = [one for one in commands if one.contents.high_command or one.placed.player == fielded.placed.player]
        for counter in dict.fromkeys(unit.counter for piece in pieces for unit in piece.units if unit.alive):
            yield Unit(fielded.placed.id, own.name, counter, list_usable_markers(counter, [fielded, *above], force))
    for extra in force.extras:
        counter = view_counter(force.piece_index, force.document.faction, extra.unit)
        yield Unit("", "", counter, list_usable_markers(counter, commands, force))
