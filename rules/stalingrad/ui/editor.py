"""An army's editor: the tiles on the table, and a panel for each tile and each opening.

What is open is a tile's id, `<tile>/slot/<index>`, a held option (`<tile>/move/<index>` or `/option/<option>`),
or one of the panels named below.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.utils.functional import cached_property

from rules.assist.choices import ChoiceJudge
from rules.edits import SetOption
from rules.stalingrad import edits
from rules.stalingrad.catalogue import ArmyCatalogue, Scenario
from rules.stalingrad.checks import check
from rules.stalingrad.counters import CounterView
from rules.stalingrad.document import Army
from rules.stalingrad.odds.units import list_units
from rules.stalingrad.piece_views import list_counters
from rules.stalingrad.sheet import MOST_COUNTERS, ArmySheet, Card, ScenarioUnit
from rules.stalingrad.ui import offers
from rules.stalingrad.ui.settings import ArmySettings, build_army_settings
from rules.stalingrad.ui.slots import ArmyJudge, HeldOption, SlotView, build_slot_view, find_held_option, slot_key
from rules.stalingrad.ui.tile_panel import TilePanel, build_tile_panel
from rules.ui.settings import LAST, RECRUITING, SETTINGS, Switch

SPARES, BOXES = "/spares", "/boxes"
# The panels of any further tiles are fetched when they are opened.
MOST_TILES_HELD = 12
# Packs can bring thousands of options and counters. Past this many options, no panel is held.
MOST_OPTIONS_HELD, MOST_TILES_LINKED = 250, 20


class EditorTile(NamedTuple):
    """A tile in the editor, with its slots."""

    card: Card
    slots: tuple[SlotView, ...]
    is_open: bool


class PagedPanel(NamedTuple):
    """A panel, between the two that its arrows lead to."""

    panel: TilePanel | offers.SlotPanel
    template: str
    entry: str
    previous: str
    next: str


class BoxQuestion(NamedTuple):
    first_box: str
    only_the_first: str
    all: str


@dataclass(frozen=True)
class ArmyEditor:
    """What the editor shows of an army. Each part is worked out when the page asks for it."""

    opened: str
    sheet: ArmySheet
    judge: ArmyJudge
    held_option: HeldOption | None

    @cached_property
    def tiles(self) -> list[EditorTile]:
        """The army's tiles, each with its slots."""
        return [
            EditorTile(
                card,
                tuple(
                    build_slot_view(card.id, opening, self.opened, self.held_option, self.judge)
                    for opening in card.drawn_openings
                ),
                card.id == self.opened,
            )
            for card in self.sheet.cards
        ]

    @property
    def can_place(self) -> bool:
        """Whether any slot accepts the option that is held."""
        return any(one.place_edit and not one.refusal for place in self.tiles for one in place.slots)

    def build_panels(self, most_tiles: int) -> Iterator[PagedPanel]:
        """Build the open panel, and those of the first `most_tiles` tiles and their slots."""
        force, cards = self.sheet.force, self.sheet.cards
        tiles = [card.id for card in cards]
        slots = [one.key for place in self.tiles for one in place.slots]
        number = 0
        for place, (placed, card) in enumerate(zip(force.document.tiles, cards, strict=True)):
            if card.id == self.opened or place < most_tiles:
                panel = build_tile_panel(placed, card, force, is_open=card.id == self.opened)
                yield PagedPanel(panel, "stalingrad/editor/tile_panel.html", card.id, *find_neighbours(tiles, place))
            for opening in card.drawn_openings:
                if (is_open := slots[number] == self.opened) or place < most_tiles:
                    offered = offers.build_slot_panel(placed, card, opening, force, self.judge if is_open else None)
                    yield PagedPanel(
                        offered, "stalingrad/editor/slot_panel.html", card.id, *find_neighbours(slots, number)
                    )
                number += 1

    @property
    def panels(self) -> list[PagedPanel]:
        """The panels that the page holds ready."""
        return list(
            self.build_panels(MOST_TILES_HELD if len(self.sheet.force.piece_index.options) <= MOST_OPTIONS_HELD else 0)
        )

    @property
    def open_panel(self) -> PagedPanel | None:
        """The panel of the tile or slot that is open, if any."""
        return next(self.build_panels(0), None)

    @property
    def pickers(self) -> tuple[offers.TilePicker, ...]:
        """The tiles on offer to each player."""
        return offers.build_tile_pickers(self.sheet.force, self.judge)

    @property
    def spares(self) -> tuple[offers.Spare, ...]:
        """The options that are still in the boxes."""
        return tuple(offers.list_spares(self.sheet.force))

    @property
    def scenario(self) -> Scenario | None:
        """The scenario whose army the player is entering from his booklet."""
        force = self.sheet.force
        if any(starter.scenario == force.document.scenario for starter in force.catalogue.starters):
            return None
        return next((row for row in force.catalogue.scenarios if row.id == force.document.scenario), None)

    @property
    def scenario_units(self) -> tuple[tuple[ScenarioUnit, str], ...]:
        """The units that a scenario gives, each with the edit that removes it."""
        return tuple((gift, str(edits.RemoveExtra(gift.unit.name))) for gift in self.sheet.scenario_units)

    @property
    def counters(self) -> list[tuple[CounterView, tuple[tuple[str, str], ...]]]:
        """Every kind of counter that the page can show, with the id and the name of each tile that fields it."""
        force = self.sheet.force
        tiles: dict[CounterView, list[tuple[str, str]]] = {
            counter: []
            for counter in (
                *list_counters(force.piece_index, tuple(force.factions))[:MOST_COUNTERS],
                *self.sheet.counters,
            )
        }
        for unit in list_units(force):
            tiles.get(unit.counter, []).append((unit.entry, unit.tile))
        return [(counter, tuple(some[:MOST_TILES_LINKED])) for counter, some in tiles.items()]

    @cached_property
    def settings(self) -> ArmySettings:
        """What the settings panel shows."""
        return build_army_settings(self.sheet.force)

    @property
    def battle_settings(self) -> ArmySettings:
        """The settings of a battle's side. The battle sets its budget, so no option that sets another is offered."""
        return build_army_settings(self.sheet.force, for_battle=True)

    @property
    def formats(self) -> tuple[Switch, ...]:
        """The options that set the budget, which are best chosen before the first tile."""
        force = self.sheet.force
        return tuple(
            Switch(
                str(option.name), str(option.text), on, str(SetOption(option.id, not on)), str(SetOption(option.id, on))
            )
            for option in force.catalogue.options
            if option.budget is not None and not force.document.tiles
            for on in [option.id in force.document.options]
        )

    @property
    def box_question(self) -> BoxQuestion | None:
        """The question of which boxes the player owns, or None once he has answered it."""
        force = self.sheet.force
        if force.document.boxes is not None:
            return None
        first = force.catalogue.boxes[0]
        return BoxQuestion(str(first.name), str(edits.OwnBoxes(first.id)), str(edits.OwnBoxes()))


def find_neighbours(keys: list[str], place: int) -> tuple[str, str]:
    """Return the keys before and after this place. The last and the first are neighbours."""
    return keys[place - 1], keys[(place + 1) % len(keys)]


def resolve_open_key(opened: str, sheet: ArmySheet) -> str:
    """Return the key of the panel to open, or "" if what `opened` names is no longer in the army."""
    keys = {
        key for card in sheet.cards for key in (card.id, *(slot_key(card.id, one.index) for one in card.drawn_openings))
    }
    if opened in keys or opened in (RECRUITING, SETTINGS, SPARES, BOXES):
        return opened
    if opened == LAST and sheet.cards and sheet.cards[-1].openings:
        return slot_key(sheet.cards[-1].id, 0)
    return ""


def build_editor(document: Army, catalogue: ArmyCatalogue, sheet: ArmySheet, opened: str) -> ArmyEditor:
    """Build what the editor shows of an army, with the panel that `opened` names open."""
    judge = ChoiceJudge(document, catalogue, partial(check, like=sheet.force), sheet.result)
    held_option = find_held_option(opened, sheet.force)
    return ArmyEditor(opened if held_option else resolve_open_key(opened, sheet), sheet, judge, held_option)
