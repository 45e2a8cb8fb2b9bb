"""The rule pages: every piece, and the scenarios."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from rules.common.text import times
from rules.stalingrad.catalogue import ArmyCatalogue, Piece, Tile, TileOption
from rules.stalingrad.document import Placed
from rules.stalingrad.faces import Face, counters_of, drawn, face
from rules.stalingrad.fixtures import FIXTURES
from rules.stalingrad.sheet import Card
from rules.stalingrad.stock import Stock, fits, misfit, stock_of
from rules.ui.pages import Entry, Page


@dataclass(frozen=True)
class Listed:
    boxes: list[str]
    confirmed: bool


@dataclass(frozen=True)
class ListedTile(Listed):
    card: Card
    badges: list[str] | None


@dataclass(frozen=True)
class ListedOption(Listed):
    face: Face
    # Each tile that takes it, with the numbers of its openings; a question mark follows an unconfirmed one.
    homes: list[tuple[Tile, list[str]]]


def provenance(piece: Piece, stock: Stock) -> tuple[list[str], bool]:
    copies = stock.copies[piece.id]
    names = [
        f"{stock.boxes[box].name} × {count}" if count > 1 else str(stock.boxes[box].name)
        for box, count in copies.items()
    ]
    return names, any(stock.boxes[box].confirmed for box in copies)


def listed_tile(tile: Tile, stock: Stock) -> ListedTile:
    own, openings = drawn(stock, Placed(tile=tile.id))
    badges = None if tile.badges is None else [str(stock.badges[badge].name) for badge in tile.badges]
    return ListedTile(*provenance(tile, stock), Card(tile.id, own, tuple(openings)), badges)


def listed_option(option: TileOption, tiles: list[Tile], stock: Stock) -> ListedOption:
    homes = []
    for tile in tiles:
        slots = enumerate(stock.slots[tile.id], 1)
        if numbers := [f"{n}{'?' if misfit(slot, option) else ''}" for n, slot in slots if fits(slot, option)]:
            homes.append((tile, numbers))
    return ListedOption(*provenance(option, stock), face(stock, option.id), homes)


def faction_page(catalogue: ArmyCatalogue, faction: str) -> dict[str, Any]:
    stock = stock_of(catalogue)
    tiles = [tile for tile in catalogue.tiles if tile.faction == faction]
    return {
        "tiles": [listed_tile(tile, stock) for tile in tiles],
        "options": [listed_option(row, tiles, stock) for row in catalogue.tile_options if row.faction == faction],
        "counters": counters_of(stock, (faction,)),
        "rulings": catalogue.rulings_about("pieces"),
    }


def scenarios_page(catalogue: ArmyCatalogue) -> dict[str, Any]:
    return {
        "scenarios": [
            (scenario, [starter for starter in catalogue.starters if starter.scenario == scenario.id])
            for scenario in catalogue.scenarios
        ],
        "factions": catalogue.factions,
        "set_ups": catalogue.set_ups,
        "rulings": catalogue.rulings_about("scenarios"),
    }


def counters_page(catalogue: ArmyCatalogue) -> dict[str, Any]:
    stock = stock_of(catalogue)
    return {"armies": [(faction, counters_of(stock, (faction.id,))) for faction in catalogue.factions]}


def piece_entries(catalogue: ArmyCatalogue, faction: str) -> Iterator[Entry]:
    stock = stock_of(catalogue)
    aliases = FIXTURES.aliases("tiles") | FIXTURES.aliases("tile_options")
    army = next(row for row in catalogue.factions if row.id == faction)
    yield Entry("", str(army.name), str(army.text), FIXTURES.aliases("factions").get(faction, ()))
    for piece in (piece for piece in stock.pieces.values() if piece.faction == faction):
        shown = face(stock, piece.id)
        names = aliases.get(piece.id, [])
        if isinstance(piece, TileOption) and piece.effect:
            names = [*names, str(stock.effects[piece.effect].name)]
        facts = (
            _("Tile") if isinstance(piece, Tile) else _("Option"),
            _("%(cost)s pts") % {"cost": piece.cost},
            shown.stripe.name if shown.stripe else shown.subtitle,
            ", ".join(times(unit.count, unit.name) for unit in shown.units),
            shown.effect,
        )
        yield Entry(piece.id, piece.name, " · ".join(filter(None, facts)), names, shown.doubt)


def counter_entries(catalogue: ArmyCatalogue) -> Iterator[Entry]:
    for faction, counters in counters_page(catalogue)["armies"]:
        for counter in counters:
            facts = [str(faction.name), counter.kind, *(f"{label} {value.lower()}" for label, value in counter.lines)]
            facts.append(f"{_('Firing')} {' / '.join(counter.values[2:])}")
            doubt = {"one": _("one source"), "inferred": _("inferred")}.get(counter.sure, "")
            yield Entry(counter.row.id, counter.full_name, " · ".join(filter(None, facts)), doubt=doubt)


def scenario_entries(catalogue: ArmyCatalogue) -> Iterator[Entry]:
    for row in catalogue.scenarios:
        name = _("Scenario %(number)s: %(name)s") % {"number": row.id, "name": row.name}
        yield Entry(f"scenario-{row.id}", name, f"{row.text} {row.victory} {row.reinforcements or ''}".strip())
    yield from (Entry(f"set-up-{row.id}", str(row.name), f"{row.text} {row.ending}") for row in catalogue.set_ups)


def pages(catalogue: ArmyCatalogue) -> list[Page]:
    return [
        *(
            Page(
                row.id,
                str(row.name),
                "stalingrad/rules/faction.html",
                partial(faction_page, catalogue, row.id),
                entries=partial(piece_entries, catalogue, row.id),
            )
            for row in catalogue.factions
        ),
        Page(
            "counters",
            _("Counters"),
            "stalingrad/rules/counters.html",
            partial(counters_page, catalogue),
            entries=partial(counter_entries, catalogue),
        ),
        Page(
            "scenarios",
            _("Scenarios"),
            "stalingrad/rules/scenarios.html",
            partial(scenarios_page, catalogue),
            featured=True,
            entries=partial(scenario_entries, catalogue),
        ),
    ]
