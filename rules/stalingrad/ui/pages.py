"""The rule pages: every piece, and the scenarios."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from rules.common.text import searchable, times
from rules.stalingrad.catalogue import Ability, ArmyCatalogue, Piece, Tile, TileOption
from rules.stalingrad.counters import DOUBTS, AbilityView, CounterView
from rules.stalingrad.document import Placed
from rules.stalingrad.fixtures import FIXTURES
from rules.stalingrad.piece_index import PieceIndex, find_misfit, fits, index_pieces
from rules.stalingrad.piece_views import PieceView, list_counters, view_piece, view_tile
from rules.stalingrad.sheet import Card
from rules.ui.pages import Entry, Page, Topic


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
    view: PieceView
    # Each tile that takes it, with the numbers of its openings; a question mark follows an unconfirmed one.
    homes: list[tuple[Tile, list[str]]]


@dataclass(frozen=True)
class ListedAbility:
    row: Ability
    doubt: str
    # The counters that are known to have it.
    holders: list[tuple[CounterView, AbilityView]]


def list_boxes(piece: Piece, piece_index: PieceIndex) -> tuple[list[str], bool]:
    """Name the boxes that hold a piece, and tell whether the figures of any of them are confirmed."""
    copies = piece_index.copies[piece.id]
    names = [
        f"{piece_index.boxes[box].name} × {count}" if count > 1 else str(piece_index.boxes[box].name)
        for box, count in copies.items()
    ]
    return names, any(piece_index.boxes[box].confirmed for box in copies)


def describe_tile(tile: Tile, piece_index: PieceIndex) -> ListedTile:
    """Gather what a rule page shows of a tile."""
    own, openings = view_tile(piece_index, Placed(tile=tile.id))
    badges = None if tile.badges is None else [str(piece_index.badges[badge].name) for badge in tile.badges]
    return ListedTile(*list_boxes(tile, piece_index), Card(tile.id, own, tuple(openings)), badges)


def describe_option(option: TileOption, tiles: list[Tile], piece_index: PieceIndex) -> ListedOption:
    """Gather what a rule page shows of an option, with the slots of these tiles that take it."""
    homes = []
    for tile in tiles:
        slots = enumerate(piece_index.slots[tile.id], 1)
        if numbers := [f"{n}{'?' if find_misfit(slot, option) else ''}" for n, slot in slots if fits(slot, option)]:
            homes.append((tile, numbers))
    return ListedOption(*list_boxes(option, piece_index), view_piece(piece_index, option.id), homes)


def build_faction_context(catalogue: ArmyCatalogue, faction: str) -> dict[str, Any]:
    """Build the template context of an army's page."""
    piece_index = index_pieces(catalogue)
    tiles = [tile for tile in catalogue.tiles if tile.faction == faction]
    return {
        "tiles": [describe_tile(tile, piece_index) for tile in tiles],
        "options": [
            describe_option(row, tiles, piece_index) for row in catalogue.tile_options if row.faction == faction
        ],
        "counters": list_counters(piece_index, (faction,)),
        "rulings": catalogue.rulings_about("pieces"),
    }


def build_scenarios_context(catalogue: ArmyCatalogue) -> dict[str, Any]:
    """Build the template context of the page of scenarios."""
    return {
        "scenarios": [
            (scenario, [starter for starter in catalogue.starters if starter.scenario == scenario.id])
            for scenario in catalogue.scenarios
        ],
        "set_ups": catalogue.set_ups,
        "rulings": catalogue.rulings_about("scenarios"),
    }


def build_counters_context(catalogue: ArmyCatalogue) -> dict[str, Any]:
    """Build the template context of the page of counters."""
    piece_index = index_pieces(catalogue)
    return {"armies": [(faction, list_counters(piece_index, (faction.id,))) for faction in catalogue.factions]}


def build_abilities_context(catalogue: ArmyCatalogue) -> dict[str, Any]:
    """Build the template context of the page of abilities, in the order of their names."""
    counters = list_counters(index_pieces(catalogue), tuple(faction.id for faction in catalogue.factions))
    abilities = []
    for row in sorted(catalogue.abilities, key=lambda row: searchable(str(row.name))):
        holders = [(counter, one) for counter in counters for one in counter.abilities if one.row.id == row.id]
        abilities.append(ListedAbility(row, str(DOUBTS.get(row.sure, _("several sources"))), holders))
    return {"abilities": abilities}


def ability_entries(catalogue: ArmyCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of abilities."""
    return (Entry.of(row, doubt=str(DOUBTS.get(row.sure, ""))) for row in catalogue.abilities)


def piece_entries(catalogue: ArmyCatalogue, faction: str) -> Iterator[Entry]:
    """List what the search can find on an army's page."""
    piece_index = index_pieces(catalogue)
    aliases = FIXTURES.aliases("tiles") | FIXTURES.aliases("tile_options")
    army = next(row for row in catalogue.factions if row.id == faction)
    yield Entry("", str(army.name), str(army.text), FIXTURES.aliases("factions").get(faction, ()))
    for piece in (piece for piece in piece_index.pieces.values() if piece.faction == faction):
        shown = view_piece(piece_index, piece.id)
        names = aliases.get(piece.id, [])
        if isinstance(piece, TileOption) and piece.effect:
            names = [*names, str(piece_index.effects[piece.effect].name)]
        facts = (
            _("Tile") if isinstance(piece, Tile) else _("Option"),
            _("%(cost)s pts") % {"cost": piece.cost},
            shown.stripe.name if shown.stripe else shown.subtitle,
            ", ".join(times(unit.count, unit.name) for unit in shown.units),
            shown.effect,
        )
        yield Entry(piece.id, piece.name, " · ".join(filter(None, facts)), names, shown.doubt)


def counter_entries(catalogue: ArmyCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of counters."""
    for faction, counters in build_counters_context(catalogue)["armies"]:
        for counter in counters:
            facts = [str(faction.name), counter.kind, *(f"{label} {value.lower()}" for label, value in counter.lines)]
            facts.append(f"{_('Firing')} {' / '.join(counter.values[2:])}")
            facts.append(counter.ability_labels)
            doubt = str(DOUBTS.get(counter.sure, ""))
            yield Entry(counter.row.id, counter.full_name, " · ".join(filter(None, facts)), doubt=doubt)


def scenario_entries(catalogue: ArmyCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of scenarios."""
    for row in catalogue.scenarios:
        name = _("Scenario %(number)s: %(name)s") % {"number": row.id, "name": row.name}
        yield Entry(f"scenario-{row.id}", name, f"{row.text} {row.victory} {row.reinforcements or ''}".strip())
    yield from (Entry(f"set-up-{row.id}", str(row.name), f"{row.text} {row.ending}") for row in catalogue.set_ups)


def list_pages(catalogue: ArmyCatalogue) -> list[Page]:
    """List the game's rule pages: each army's, then counters, abilities and scenarios."""
    return [
        *(
            Page(
                row.id,
                str(row.name),
                "stalingrad/rules/faction.html",
                partial(build_faction_context, catalogue, row.id),
                entries=partial(piece_entries, catalogue, row.id),
                topic=Topic.FACTIONS,
                picture=row.emblem,
                colour=row.colour,
            )
            for row in catalogue.factions
        ),
        Page(
            "counters",
            _("Counters"),
            "stalingrad/rules/counters.html",
            partial(build_counters_context, catalogue),
            entries=partial(counter_entries, catalogue),
            picture="tank",
        ),
        Page(
            "abilities",
            _("Abilities"),
            "stalingrad/rules/abilities.html",
            partial(build_abilities_context, catalogue),
            entries=partial(ability_entries, catalogue),
            picture="medal",
        ),
        Page(
            "scenarios",
            _("Scenarios"),
            "stalingrad/rules/scenarios.html",
            partial(build_scenarios_context, catalogue),
            entries=partial(scenario_entries, catalogue),
            picture="treasure-map",
        ),
    ]
