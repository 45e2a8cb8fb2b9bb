"""An army's editor: the tiles on the table, and a panel for each tile and each opening.

What is open is a tile's id, `<tile>/slot/<index>`, an option in hand (`<tile>/move/<index>` or `/option/<option>`),
or one of the panels named below.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.utils.functional import cached_property

from rules.assist.choices import Judge
from rules.edits import SetOption
from rules.stalingrad import edits
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.checks import check
from rules.stalingrad.counters import CounterFace
from rules.stalingrad.document import Army
from rules.stalingrad.faces import counters_of
from rules.stalingrad.odds.units import units_of
from rules.stalingrad.sheet import MOST_COUNTERS, ArmySheet, Card, Gift
from rules.stalingrad.ui import wares
from rules.stalingrad.ui.settings import ArmySettings, army_settings
from rules.stalingrad.ui.tile_panel import TilePanel, tile_panel
from rules.stalingrad.ui.wells import ArmyJudge, Hand, Well, in_hand, slot_key, well
from rules.ui.settings import LAST, RECRUITING, SETTINGS, Switch

SPARES, BOXES = "/spares", "/boxes"
# The panels of any further tiles are fetched when they are opened.
MOST_TILES_HELD = 12
# Packs can bring thousands of options and counters. Past this many options, no panel is held.
MOST_OPTIONS_HELD, MOST_TILES_LINKED = 250, 20


class Place(NamedTuple):
    card: Card
    wells: tuple[Well, ...]
    is_open: bool


class Turn(NamedTuple):
    """A panel, between the two that its arrows lead to."""

    panel: TilePanel | wares.SlotPanel
    template: str
    entry: str
    previous: str
    next: str


class BoxQuestion(NamedTuple):
    first_box: str
    only_the_first: str
    all: str


@dataclass(frozen=True)
class Workbench:
    opened: str
    sheet: ArmySheet
    judge: ArmyJudge
    hand: Hand | None

    @cached_property
    def places(self) -> list[Place]:
        return [
            Place(
                card,
                tuple(well(card.id, opening, self.opened, self.hand, self.judge) for opening in card.drawn_openings),
                card.id == self.opened,
            )
            for card in self.sheet.cards
        ]

    @property
    def can_land(self) -> bool:
        return any(one.landing and not one.refusal for place in self.places for one in place.wells)

    def turns(self, most_tiles: int) -> Iterator[Turn]:
        """The open panel, and those of the first tiles."""
        force, cards = self.sheet.force, self.sheet.cards
        tiles = [card.id for card in cards]
        slots = [one.key for place in self.places for one in place.wells]
        number = 0
        for place, (placed, card) in enumerate(zip(force.document.tiles, cards, strict=True)):
            if card.id == self.opened or place < most_tiles:
                panel = tile_panel(placed, card, force, is_open=card.id == self.opened)
                yield Turn(panel, "stalingrad/editor/tile_panel.html", card.id, *neighbours(tiles, place))
            for opening in card.drawn_openings:
                if (is_open := slots[number] == self.opened) or place < most_tiles:
                    offered = wares.slot_panel(placed, card, opening, force, self.judge if is_open else None)
                    yield Turn(offered, "stalingrad/editor/slot_panel.html", card.id, *neighbours(slots, number))
                number += 1

    @property
    def panels(self) -> list[Turn]:
        return list(self.turns(MOST_TILES_HELD if len(self.sheet.force.stock.options) <= MOST_OPTIONS_HELD else 0))

    @property
    def open_panel(self) -> Turn | None:
        return next(self.turns(0), None)

    @property
    def pickers(self) -> tuple[wares.TilePicker, ...]:
        return wares.tile_pickers(self.sheet.force, self.judge)

    @property
    def spares(self) -> tuple[wares.Spare, ...]:
        return tuple(wares.spares(self.sheet.force))

    @property
    def gifts(self) -> tuple[tuple[Gift, str], ...]:
        return tuple((gift, str(edits.RemoveExtra(gift.unit.name))) for gift in self.sheet.gifts)

    @property
    def counters(self) -> list[tuple[CounterFace, tuple[tuple[str, str], ...]]]:
        """Every kind that the page can show, with the id and the name of each tile that fields it."""
        force = self.sheet.force
        tiles: dict[CounterFace, list[tuple[str, str]]] = {
            face: []
            for face in (*counters_of(force.stock, tuple(force.factions))[:MOST_COUNTERS], *self.sheet.counters)
        }
        for unit in units_of(force):
            tiles.get(unit.face, []).append((unit.entry, unit.tile))
        return [(face, tuple(some[:MOST_TILES_LINKED])) for face, some in tiles.items()]

    @cached_property
    def settings(self) -> ArmySettings:
        return army_settings(self.sheet.force)

    @property
    def formats(self) -> tuple[Switch, ...]:
        """The options that set the budget, which are best chosen before the first tile."""
        force = self.sheet.force
        return tuple(
            Switch(str(option.name), str(option.text), on, str(SetOption(option.id, not on)))
            for option in force.catalogue.options
            if option.budget is not None and not force.document.tiles
            for on in [option.id in force.document.options]
        )

    @property
    def box_question(self) -> BoxQuestion | None:
        force = self.sheet.force
        if force.document.boxes is not None:
            return None
        first = force.catalogue.boxes[0]
        return BoxQuestion(str(first.name), str(edits.OwnBoxes(first.id)), str(edits.OwnBoxes()))


def neighbours(keys: list[str], place: int) -> tuple[str, str]:
    return keys[place - 1], keys[(place + 1) % len(keys)]


def resolved(opened: str, sheet: ArmySheet) -> str:
    """What is no longer there is not open."""
    keys = {
        key for card in sheet.cards for key in (card.id, *(slot_key(card.id, one.index) for one in card.drawn_openings))
    }
    if opened in keys or opened in (RECRUITING, SETTINGS, SPARES, BOXES):
        return opened
    if opened == LAST and sheet.cards and sheet.cards[-1].openings:
        return slot_key(sheet.cards[-1].id, 0)
    return ""


def workbench(document: Army, catalogue: ArmyCatalogue, sheet: ArmySheet, opened: str) -> Workbench:
    judge = Judge(document, catalogue, partial(check, like=sheet.force), sheet.result)
    hand = in_hand(opened, sheet.force)
    return Workbench(opened if hand else resolved(opened, sheet), sheet, judge, hand)
