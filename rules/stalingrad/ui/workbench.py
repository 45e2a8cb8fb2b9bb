"""The editor's panels: the tiles on the table, what fits the open opening, and where the option in hand can go.

What the player has open is a tile's id, `<tile>/slot/<index>`, `<tile>/move/<index>` or `/option/<option>`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Judge, Verdict, held, judged
from rules.caches import cache_per_owner
from rules.edits import AnyEdit, Move, Remove, escaped
from rules.stalingrad import edits
from rules.stalingrad.catalogue import ArmyCatalogue, Piece
from rules.stalingrad.checks import check
from rules.stalingrad.document import Army, Placed
from rules.stalingrad.faces import Face, Opening, face
from rules.stalingrad.force import Force
from rules.stalingrad.sheet import ArmySheet, Card
from rules.stalingrad.stock import Stock, fits
from rules.stalingrad.ui.settings import ArmySettings, army_settings

ArmyJudge = Judge[Army, ArmyCatalogue]
AT_SLOT = re.compile(r"(.*)/(slot|move)/([0-9]{1,3})", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Selection:
    """What can be taken, and the rest."""

    title: str
    choices: tuple[Choice, ...]
    aside: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Socket:
    """An opening, and what a tap or a drop does to it."""

    opening: Opening
    opens: str
    is_open: bool
    # The two halves of a drag's edit, and the options that light it up.
    drag: str
    drop: str
    takes: str
    # With an option in hand.
    landing: Verdict | None = None
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class SlotPanel:
    opening: Opening
    selection: Selection
    empty: str
    move: str


@dataclass(frozen=True, slots=True)
class TilePanel:
    players: tuple[Choice, ...]
    shares: tuple[tuple[str, str, int], ...]
    share_evenly: str
    losses: tuple[tuple[str, tuple[Choice, ...]], ...]
    up: str
    down: str
    remove: str


@dataclass(frozen=True, slots=True)
class Place:
    card: Card
    sockets: tuple[Socket, ...]
    panel: TilePanel | None
    slot: SlotPanel | None


@dataclass(frozen=True, slots=True)
class Spare:
    """An option in the box."""

    face: Face
    left: int
    # The first tile that takes it.
    home: str | None
    in_hand: bool


@dataclass(frozen=True)
class InHand:
    option: str
    name: str
    edit_for: Callable[[str, int], AnyEdit]
    origin: tuple[str, int] | None = None


@dataclass(frozen=True)
class Workbench:
    opened: str
    sheet: ArmySheet
    places: list[Place]
    tiles: tuple[Selection, ...]
    spares: tuple[Spare, ...]
    in_hand: InHand | None
    settings: ArmySettings

    @property
    def can_land(self) -> bool:
        return any(socket.landing and not socket.refusal for place in self.places for socket in place.sockets)


@cache_per_owner(lru_cache(512))
def offer(stock: Stock, piece_id: str, language: str) -> Choice:
    drawn = face(stock, piece_id)
    units = (f"{unit.count} × {unit.name}" if unit.count > 1 else unit.name for unit in drawn.units)
    contents = ", ".join(unit for unit in units if unit != drawn.name) or drawn.effect
    detail = f"{drawn.stars} {contents}".strip()
    return Choice(piece_id, drawn.name, price=drawn.cost, list_price=drawn.cost, detail=detail)


def selection(title: str, force: Force, verdicts: dict[Piece, Verdict], taken: tuple[Choice, ...] = ()) -> Selection:
    choices: list[Choice] = list(taken)
    aside: list[Choice] = []
    for piece, verdict in verdicts.items():
        away = verdict.state == "aside" or "not-enough-copies" in verdict.codes
        (aside if away else choices).append(judged(offer(force.stock, piece.id, get_language()), verdict))
    return Selection(title, tuple(choices), tuple(aside))


def tile_selections(force: Force, judge: ArmyJudge) -> Iterator[Selection]:
    buyers: list[tuple[str, str, str | None]] = [(str(a), a.player.faction, name) for name, a in force.allies.items()]
    most = max(hand.players for hand in force.catalogue.hands)
    for title, faction, player in buyers[:most] or [("", force.document.faction, None)]:
        tiles = (tile for tile in force.stock.tiles.values() if tile.faction == faction)
        yield selection(title, force, {tile: judge(edits.AddTile(tile.id, player)) for tile in tiles})


def faction_of(placed: Placed, force: Force) -> str | None:
    return next((force.faction_for(fielded) for fielded in force.tiles if fielded.placed is placed), None)


def slot_panel(placed: Placed, opening: Opening, force: Force, judge: ArmyJudge) -> SlotPanel:
    faction, index, current = faction_of(placed, force), opening.index, placed.option_at(opening.index)
    options = (row for row in force.stock.options.values() if row.faction == faction and row.id != current)
    verdicts: dict[Piece, Verdict] = {row: judge(edits.SetSlot(placed.id, index, row.id)) for row in options}
    empty = edits.SetSlot(placed.id, index)
    known = force.stock.options.get(current or "")
    taken = (held(offer(force.stock, known.id, get_language()), empty),) if known else ()
    return SlotPanel(opening, selection("", force, verdicts, taken), str(empty), f"{placed.id}/move/{index}")


def loss_choices(placed: Placed, card: Card) -> Iterator[tuple[str, tuple[Choice, ...]]]:
    """For each piece, one button for each of its counters, to mark it destroyed."""
    for number, piece in enumerate(card.faces):
        choices: list[Choice] = []
        for unit in piece.units:
            lost = sum(
                other.lost for f in card.faces if f.id == piece.id for other in f.units if other.name == unit.name
            )
            for copy in range(unit.count):
                gone = copy < unit.lost
                edit = edits.SetLosses(placed.id, piece.id, unit.name, lost - 1 if gone else lost + 1)
                choices.append(Choice(f"loss-{number}-{len(choices)}", unit.name, str(edit), taken=gone))
        if choices:
            yield piece.name, tuple(choices)


def tile_panel(placed: Placed, card: Card, force: Force) -> TilePanel:
    shared, allies = edits.is_shared(placed, force.document, force.stock), force.allies
    players = (
        Choice(f"player-{ally.number}", str(ally), str(edits.GiveTile(placed.id, name)), taken=name == placed.player)
        for name, ally in allies.items()
    )
    shares = (
        (str(ally), edits.SetShare(placed.id, name, None).field, (placed.shares or {}).get(name, 0))
        for name, ally in allies.items()
    )
    return TilePanel(
        players=() if shared else tuple(players),
        shares=tuple(shares) if shared else (),
        share_evenly=str(edits.ShareEvenly(placed.id)),
        losses=tuple(loss_choices(placed, card)),
        up=str(Move(placed.id, -1)),
        down=str(Move(placed.id, 1)),
        remove=str(Remove(placed.id)),
    )


@cache_per_owner(lru_cache(512))
def takers(stock: Stock, tile: str, index: int, faction: str | None) -> tuple[str, ...]:
    slot = stock.slot(tile, index)
    return tuple(option.id for option in stock.options.values() if option.faction == faction and fits(slot, option))


def in_hand(opened: str, force: Force) -> InHand | None:
    if option := force.stock.options.get(opened.removeprefix("/option/") if opened.startswith("/option/") else ""):
        return InHand(option.id, option.name, partial(edits.SetSlot, option=option.id))
    if (at := AT_SLOT.fullmatch(opened)) and at[2] == "move":
        entry, index = at[1], int(at[3])
        for placed in force.document.tiles:
            if placed.id == entry and (name := placed.option_at(index)):
                label = force.stock.options[name].name if name in force.stock.options else name
                return InHand(name, label, partial(edits.MoveOption, entry, index), (entry, index))
    return None


def under_hand(socket: Socket, entry: str, hand: InHand, judge: ArmyJudge) -> Socket:
    verdict = judge(hand.edit_for(entry, socket.opening.index))
    if verdict.state != "aside":
        return replace(socket, landing=verdict)
    if hand.option in socket.takes.split():
        return replace(socket, landing=verdict, refusal=_("No swap"))
    reasons = {"slot-size": _("Wrong size"), "slot-band": _("Wrong band")}
    return replace(socket, landing=verdict, refusal=next((reasons[c] for c in reasons if c in verdict.codes), _("No")))


def place(placed: Placed, card: Card, force: Force, judge: ArmyJudge, opened: str, hand: InHand | None) -> Place:
    sockets, slot, faction, entry = [], None, faction_of(placed, force), escaped(placed.id)
    for opening in card.openings:
        index, own = opening.index, f"{placed.id}/slot/{opening.index}"
        lifted = hand is not None and hand.origin == (placed.id, index)
        socket = Socket(
            opening,
            opens="" if own == opened or lifted else own,
            is_open=own == opened or lifted,
            drag=f"{edits.MoveOption.name}?source={entry}&source_slot={index}",
            drop=f"entry={entry}&slot={index}",
            takes=" ".join(takers(force.stock, placed.tile, index, faction)),
        )
        sockets.append(under_hand(socket, placed.id, hand, judge) if hand and not lifted else socket)
        if own == opened:
            slot = slot_panel(placed, opening, force, judge)
    return Place(card, tuple(sockets), tile_panel(placed, card, force) if opened == placed.id else None, slot)


def spares(force: Force, places: list[Place], opened: str) -> Iterator[Spare]:
    # An empty opening is the likelier home.
    sockets = [(socket, place.card.id) for place in places for socket in place.sockets]
    sockets.sort(key=lambda pair: pair[0].opening.option is None)
    homes = {option: entry for socket, entry in sockets for option in socket.takes.split()}
    factions = force.factions
    for name, option in force.stock.options.items():
        if option.faction in factions and force.stock.owned(name, force.document):
            yield Spare(face(force.stock, name), max(force.left(name), 0), homes.get(name), opened == f"/option/{name}")


def workbench(document: Army, catalogue: ArmyCatalogue, sheet: ArmySheet, opened: str) -> Workbench:
    force, judge = sheet.force, Judge(document, catalogue, partial(check, like=sheet.force), sheet.result)
    hand = in_hand(opened, force)
    places = [
        place(placed, card, force, judge, opened, hand)
        for placed, card in zip(document.tiles, sheet.cards, strict=True)
    ]
    return Workbench(
        opened,
        sheet,
        places,
        tuple(tile_selections(force, judge)),
        tuple(spares(force, places, opened)),
        hand,
        army_settings(force),
    )
