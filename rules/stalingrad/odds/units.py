"""The counters that an army fields, each with the markers that it may spend."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.stalingrad.catalogue import MarkerUse
from rules.stalingrad.counters import CounterFace, counter_face
from rules.stalingrad.faces import drawn
from rules.stalingrad.force import Fielded, Force
from rules.stalingrad.odds.rolls import TargetClass


class Unit(NamedTuple):
    # Both empty for a counter that a scenario gives.
    entry: str
    tile: str
    face: CounterFace
    markers: tuple[MarkerUse, ...]


def class_of(face: CounterFace) -> TargetClass | None:
    if face.row.kind in ("vehicle", "aircraft", None):
        return face.row.vehicle_class or None
    return "infantry"


def markers_for(face: CounterFace, tiles: Iterable[Fielded], force: Force) -> tuple[MarkerUse, ...]:
    effects = {option.effect for fielded in tiles for option in fielded.load.options.values()}
    on_foot = face.row.kind not in ("vehicle", "aircraft")
    uses = (use for use in force.catalogue.marker_uses if use.effect in effects and (on_foot or use.gives == "reroll"))
    # Two options may bring the same marker.
    distinct: dict[object, MarkerUse] = {}
    for use in uses:
        distinct.setdefault((use.name, use.gives, use.amount), use)
    return tuple(distinct.values())


def units_of(force: Force) -> Iterator[Unit]:
    """Destroyed ones are left out. A command tile's markers serve all of its player's army."""
    commands = [one for one in force.tiles if one.load.tile.kind == "command" or one.load.high_command]
    for fielded in force.tiles:
        own, openings = drawn(force.stock, fielded.placed)
        pieces = [own, *(opening.option for opening in openings if opening.option)]
        above = [one for one in commands if one.load.high_command or one.placed.player == fielded.placed.player]
        for face in dict.fromkeys(unit.face for piece in pieces for unit in piece.units if unit.alive):
            yield Unit(fielded.placed.id, own.name, face, markers_for(face, [fielded, *above], force))
    for extra in force.extras:
        face = counter_face(force.stock, force.document.faction, extra.unit)
        yield Unit("", "", face, markers_for(face, commands, force))
