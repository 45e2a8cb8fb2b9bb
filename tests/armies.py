"""Armies for tests, written briefly."""

from rules.stalingrad.catalogue import Slot, Tile, Unit
from rules.stalingrad.game import STALINGRAD
from tests.lists import cases

CATALOGUE = STALINGRAD.read_fixtures()


def tile(text, **fields):
    """`"ru-volga ru-hmg-group - ru-grenade"`: a tile, then its slots, with a dash for an empty one."""
    name, *slots = text.split()
    return {"tile": name, "slots": [None if slot == "-" else slot for slot in slots], **fields}


def army(faction, *tiles, **fields):
    entries = [{"id": f"t{n}", **(tile(t) if isinstance(t, str) else t)} for n, t in enumerate(tiles, 1)]
    return {"format": 1, "game": STALINGRAD.id, "faction": faction, "tiles": entries, **fields}


def alliance(*tiles, factions=("ussr", "ussr"), **fields):
    players = [{"id": f"p{n}", "faction": faction} for n, faction in enumerate(factions, 1)]
    return army(factions[0], *tiles, **{"players": players, **fields})


def official(cost):
    return next(case["list"] for case in cases("stalingrad") if case["expect"]["cost"] == cost)


def with_made_up_pieces():
    """No real piece is known to be neutral, or a high command."""
    plain = {"faction": "ussr", "box": "core", "cost": 20}
    tiles = (
        Tile(id="stavka", name="Stavka", kind="command", orders=1, **plain),
        Tile(id="partisans", name="Partisans", kind="platoon", badges=("neutral",), **plain),
        Tile(id="liaison", name="Liaison", kind="hero", badges=("neutral", "10th-nkvd-division"), **plain),
        Tile(id="bridge", name="Bridge", kind="hero", badges=("138th-rifle-division", "10th-nkvd-division"), **plain),
    )
    return CATALOGUE.with_rows(
        tiles=CATALOGUE.tiles + tiles,
        units=[*CATALOGUE.units, *(Unit(piece=row.id, name=row.name, count=1) for row in tiles[1:])],
        slots=[*CATALOGUE.slots, *(Slot(tile="stavka", size=size, bands=("command",)) for size in ("large", "small"))],
    )


MADE_UP = with_made_up_pieces()
