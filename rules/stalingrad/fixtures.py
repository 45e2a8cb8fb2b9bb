"""Turns the readable files in fixtures/stalingrad/ into the catalogue's flat rows."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rules import fixtures
from rules.fixtures import PLACE, BadFixtures, Fixtures, Reference, Rows, fault
from rules.stalingrad.catalogue import ArmyCatalogue

# What rulings may be about, besides checks.
TOPICS = ("pieces", "battles", "scenarios")


def nested_rows(table: str, piece: dict[str, Any]) -> Rows:
    """Takes a piece's slots, units and copies out of its row."""
    name, place = fixtures.required(table, piece, "id"), {PLACE: piece[PLACE]}
    slots, units = piece.pop("slots", []), piece.pop("units", {})
    if not isinstance(slots, list) or not all(isinstance(slot, dict) for slot in slots):
        raise BadFixtures(fault(table, piece, "slots: this must be a list of rows."))
    if not isinstance(units, dict):
        raise BadFixtures(fault(table, piece, "units: this must map each counter's name to how many there are."))
    return {
        "slots": [place | slot | {"tile": name} for slot in slots],
        "units": [place | {"piece": name, "name": unit, "count": count} for unit, count in units.items()],
        "copies": [place | {"option": name, "count": piece.pop("copies", 1)}] if table == "tile_options" else [],
    }


def box_rows(path: Path) -> Rows:
    file = fixtures.read(path)
    box = {"box": fixtures.heading_rows(file, "boxes", path)[0]["id"]}
    nested = [nested_rows(table, piece) for table in ("tiles", "tile_options") for piece in file.get(table, [])]
    rows = fixtures.merge([*nested, file])
    return rows | {table: [row | box for row in rows.get(table, [])] for table in ("tiles", "copies")}


@cache
def read_rows() -> Rows:
    common = map(fixtures.read, fixtures.files("stalingrad"))
    return fixtures.merge([*common, *map(box_rows, fixtures.files("stalingrad/boxes"))])


@cache
def read_fixtures() -> ArmyCatalogue:
    return fixtures.catalogue_from(read_rows(), ArmyCatalogue)


def references(catalogue: ArmyCatalogue) -> Iterator[Reference]:
    tiles, options = {tile.id for tile in catalogue.tiles}, {option.id for option in catalogue.tile_options}
    for n, ruling in enumerate(catalogue.rulings):
        yield Reference("rulings", n, "about", ruling.about, {*TOPICS, *catalogue.check_by_code})
    for n, starter in enumerate(catalogue.starters):
        for placed in starter.document.get("tiles", ()):
            yield Reference("starters", n, "tile", [placed["tile"]], tiles)
            yield Reference("starters", n, "slots", set(placed.get("slots", ())), options)


FIXTURES = Fixtures(read_rows, references)
