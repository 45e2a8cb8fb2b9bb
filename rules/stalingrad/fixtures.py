"""Turns the readable files in fixtures/stalingrad/ into the catalogue's flat rows."""

from functools import cache

from rules import fixtures
from rules.fixtures import Rows
from rules.stalingrad.catalogue import ArmyCatalogue


def box_rows(file: Rows) -> Rows:
    """In a box's file, a piece holds its own slots, units and number of copies."""
    box = file["boxes"][0]["id"]
    tiles, options = [tile | {"box": box} for tile in file["tiles"]], [dict(row) for row in file["tile_options"]]
    copies = [{"option": option["id"], "count": option.pop("copies", 1)} for option in options]
    return file | {
        "tiles": tiles,
        "tile_options": options,
        "slots": [slot | {"tile": tile["id"]} for tile in tiles for slot in tile.pop("slots", [])],
        "units": [
            {"piece": piece["id"], "name": name, "count": count}
            for piece in [*tiles, *options]
            for name, count in piece.pop("units", {}).items()
        ],
        "copies": [row | {"box": box} for row in [*copies, *file.get("copies", [])]],
    }


@cache
def read_fixtures() -> ArmyCatalogue:
    common = [fixtures.read(path) for path in fixtures.files("stalingrad")]
    boxes = [box_rows(fixtures.read(path)) for path in fixtures.files("stalingrad/boxes")]
    return ArmyCatalogue.model_validate(fixtures.merge([*common, *boxes]))
