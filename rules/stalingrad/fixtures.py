"""Turns the readable files in fixtures/stalingrad/ into the catalogue's flat rows."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rules import fixtures
from rules.fixtures import PLACE, BadFixtures, Fixtures, Reference, Rows, describe_fault
from rules.stalingrad.catalogue import ArmyCatalogue

# What rulings may be about, besides checks.
TOPICS = ("pieces", "battles", "scenarios", "odds")


def extract_nested_rows(table: str, piece: dict[str, Any]) -> Rows:
    """Take a piece's slots, units and copies out of its row, and return them as rows of their own tables."""
    name = fixtures.require_field(table, piece, "id")
    place = {PLACE: piece[PLACE]}
    slots = piece.pop("slots", [])
    units = piece.pop("units", {})
    if not isinstance(slots, list) or not all(isinstance(slot, dict) for slot in slots):
        raise BadFixtures(describe_fault(table, piece, "slots: this must be a list of rows."))
    if not isinstance(units, dict):
        raise BadFixtures(
            describe_fault(table, piece, "units: this must map each counter's name to how many there are.")
        )
    return {
        "slots": [place | slot | {"tile": name} for slot in slots],
        "units": [place | {"piece": name, "name": unit, "count": count} for unit, count in units.items()],
        "copies": [place | {"option": name, "count": piece.pop("copies", 1)}] if table == "tile_options" else [],
    }


def read_box_file(path: Path) -> Rows:
    """Read one box's file into flat rows, and mark its tiles and copies with the box's id."""
    file = fixtures.read(path)
    box = {"box": fixtures.require_heading_rows(file, "boxes", path)[0]["id"]}
    nested = [extract_nested_rows(table, piece) for table in ("tiles", "tile_options") for piece in file.get(table, [])]
    rows = fixtures.merge([*nested, file])
    return rows | {table: [row | box for row in rows.get(table, [])] for table in ("tiles", "copies")}


def extract_attacks(counter: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Take a counter's attacks out of its row, where each is written `weapon: [infantry, light, heavy]`."""
    for field in ("attacks", "inferred"):
        attacks = counter.pop(field, {})
        if not isinstance(attacks, dict) or not all(
            isinstance(one, list) and len(one) == 3 for one in attacks.values()
        ):
            raise BadFixtures(
                describe_fault("counters", counter, f"{field}: this must map each weapon to three combat values.")
            )
        for weapon, values in attacks.items():
            named = dict(zip(("vs_infantry", "vs_light", "vs_heavy"), values, strict=True))
            yield {"weapon": weapon, "inferred": field == "inferred", **named}


@cache
def read_rows() -> Rows:
    """Read all the Stalingrad fixtures into flat rows, once per process."""
    common = map(fixtures.read, fixtures.list_files("stalingrad"))
    rows = fixtures.merge([*common, *map(read_box_file, fixtures.list_files("stalingrad/boxes"))])
    for counter in rows.get("counters", ()):
        counter["attacks"] = list(extract_attacks(counter))
    return rows


def list_references(catalogue: ArmyCatalogue) -> Iterator[Reference]:
    """List the ids that rulings, counters and starters name, each with those that it may be."""
    tiles = {tile.id for tile in catalogue.tiles}
    options = {option.id for option in catalogue.tile_options}
    for n, ruling in enumerate(catalogue.rulings):
        yield Reference("rulings", n, "about", ruling.about, {*TOPICS, *catalogue.check_by_code})
    factions = {piece.id: piece.faction for piece in (*catalogue.tiles, *catalogue.tile_options)}
    abilities = {ability.id for ability in catalogue.abilities}
    for n, counter in enumerate(catalogue.counters):
        units = {unit.name for unit in catalogue.units if factions.get(unit.piece) == counter.faction}
        yield Reference("counters", n, "name", [counter.name], units)
        yield Reference("counters", n, "abilities", [one.ability for one in counter.abilities], abilities)
    for n, starter in enumerate(catalogue.starters):
        for placed in starter.document.get("tiles", ()):
            yield Reference("starters", n, "tile", [placed["tile"]], tiles)
            yield Reference("starters", n, "slots", set(placed.get("slots", ())), options)


FIXTURES = Fixtures(read_rows, list_references)
