"""What the editor offers: tiles for the army, options for an opening, and the options left in the box."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from rules.assist.choices import Choice, Verdict, is_dear
from rules.common.caches import cache_per_owner
from rules.stalingrad import edits, rounds
from rules.stalingrad.catalogue import TileOption
from rules.stalingrad.document import Placed
from rules.stalingrad.faces import Face, Opening, depleted, drawn, face
from rules.stalingrad.force import Force
from rules.stalingrad.sheet import Card
from rules.stalingrad.stock import Stock, fits, misfit
from rules.stalingrad.ui.wells import ArmyJudge, move_key, slot_key

TILE_KINDS = {"platoon": _("Platoons"), "command": _("Command"), "hero": _("Heroes")}


class Ware(NamedTuple):
    face: Face
    choice: Choice
    openings: tuple[Opening, ...] = ()


class Shelf(NamedTuple):
    title: str
    wares: tuple[Ware, ...]


class TilePicker(NamedTuple):
    # In an alliance, the player who buys.
    buyer: str
    shelves: tuple[Shelf, ...]
    aside: tuple[Choice, ...]


class SlotPanel(NamedTuple):
    key: str
    entry: str
    tile: str
    opening: Opening
    sure: tuple[Ware, ...]
    unconfirmed: tuple[Ware, ...]
    # What does not fit is judged only for the panel that is open.
    aside: tuple[Choice, ...]
    # What is open after a choice.
    then: str
    empty: str
    move: str
    stays_paid: bool


class Spare(NamedTuple):
    face: Face
    left: int
    has_home: bool


def points_left(force: Force) -> int | None:
    return None if force.budget is None else force.budget - force.cost


def as_it_comes(piece: str, force: Force) -> Face:
    """One that is set aside comes back with its losses."""
    whole = face(force.stock, piece)
    return depleted(whole, dict(rounds.taken(force.document, piece)[1].lost)) if force.set_aside else whole


def priced(piece: Face, edit: str, force: Force, refund: int = 0) -> Choice:
    price = force.price(force.stock.pieces[piece.id])
    return Choice(piece.id, piece.name, edit, price=price, list_price=piece.cost, cost=price - refund)


def settled(choice: Choice, verdict: Verdict, force: Force) -> Choice:
    return choice._replace(
        state=verdict.state, reason=verdict.reason, dear=is_dear(verdict.cost_change, points_left(force))
    )


def is_out_of_reach(verdict: Verdict) -> bool:
    return verdict.state == "aside" or "not-enough-copies" in verdict.codes


@cache_per_owner(lru_cache(512))
def bare_openings(stock: Stock, tile: str, language: str) -> tuple[Opening, ...]:
    return tuple(drawn(stock, Placed(tile=tile))[1])


def tile_picker(buyer: str, faction: str, player: str | None, force: Force, judge: ArmyJudge) -> TilePicker:
    shelves: dict[str, list[Ware]] = {kind: [] for kind in TILE_KINDS}
    aside = []
    for tile in (tile for tile in force.stock.tiles.values() if tile.faction == faction):
        verdict = judge(edits.AddTile(tile.id, player))
        piece = as_it_comes(tile.id, force)
        choice = settled(priced(piece, verdict.edit, force), verdict, force)
        if is_out_of_reach(verdict):
            aside.append(choice)
            if not force.used[tile.id]:
                continue
            # It keeps its place, so that the next one does not slide under the finger.
            choice = Choice(tile.id, tile.name, taken=True)
        shelves[tile.kind].append(Ware(piece, choice, bare_openings(force.stock, tile.id, get_language())))
    filled = (Shelf(str(TILE_KINDS[kind]), tuple(wares)) for kind, wares in shelves.items() if wares)
    return TilePicker(buyer, tuple(filled), tuple(aside))


def tile_pickers(force: Force, judge: ArmyJudge) -> tuple[TilePicker, ...]:
    buyers: list[tuple[str, str, str | None]] = [(str(a), a.player.faction, name) for name, a in force.allies.items()]
    most = max(hand.players for hand in force.catalogue.hands)
    return tuple(tile_picker(*buyer, force, judge) for buyer in buyers[:most] or [("", force.document.faction, None)])


@cache_per_owner(lru_cache(512))
def fitting(stock: Stock, tile: str, index: int, faction: str | None) -> tuple[TileOption, ...]:
    slot = stock.slot(tile, index)
    return tuple(option for option in stock.options.values() if option.faction == faction and fits(slot, option))


def faction_of(placed: Placed, force: Force) -> str | None:
    return next((force.faction_for(fielded) for fielded in force.tiles if fielded.placed is placed), None)


def next_to_fill(placed: Placed, card: Card, opening: Opening, force: Force) -> str:
    """Filling an empty opening goes on to the tile's next one, for as long as there is something to put there."""
    faction = faction_of(placed, force)
    for later in card.openings if opening.option is None else ():
        options = fitting(force.stock, placed.tile, later.index, faction)
        if later.index > opening.index and later.option is None and any(force.left(row.id) > 0 for row in options):
            return slot_key(placed.id, later.index)
    return ""


def slot_panel(placed: Placed, card: Card, opening: Opening, force: Force, judge: ArmyJudge | None) -> SlotPanel:
    """With no judge it is a first look, to show at once, from the fit and the boxes alone."""
    stock = force.stock
    index = opening.index
    faction = faction_of(placed, force)
    stays_paid = force.stays_paid(placed.id, index)
    slot = stock.slot(placed.tile, index)
    refund = opening.option.cost if opening.option and not stays_paid else 0
    if judge:
        options = [row for row in stock.options.values() if row.faction == faction]
    else:
        options = [row for row in fitting(stock, placed.tile, index, faction) if force.left(row.id) > 0]
    sure = list[Ware]()
    unconfirmed = list[Ware]()
    aside = list[Choice]()
    for option in (row for row in options if row.id != placed.option_at(index)):
        edit = edits.SetSlot(placed.id, index, option.id)
        piece = as_it_comes(option.id, force)
        choice = priced(piece, str(edit), force, refund)
        if judge:
            choice = settled(choice, verdict := judge(edit), force)
            if is_out_of_reach(verdict):
                aside.append(choice)
                continue
        if misfit(slot, option) == "unconfirmed-fit":
            # The heading over these says it once.
            only_doubt = judge is not None and verdict.codes == {"unconfirmed-fit"}
            unconfirmed.append(Ware(piece, choice._replace(state="offered", reason="") if only_doubt else choice))
        else:
            sure.append(Ware(piece, choice))
    return SlotPanel(
        key=slot_key(placed.id, index),
        entry=placed.id,
        tile=card.face.name,
        opening=opening,
        sure=tuple(sure),
        unconfirmed=tuple(unconfirmed),
        aside=tuple(aside),
        then=next_to_fill(placed, card, opening, force),
        empty=str(edits.SetSlot(placed.id, index)),
        move=move_key(placed.id, index),
        stays_paid=stays_paid,
    )


def spares(force: Force) -> Iterator[Spare]:
    stock, factions = force.stock, force.factions
    housed = {
        option.id
        for fielded in force.tiles
        for index in range(len(stock.slots[fielded.load.tile.id]))
        for option in fitting(stock, fielded.load.tile.id, index, force.faction_for(fielded))
    }
    for name, option in stock.options.items():
        if option.faction in factions and (left := force.left(name)) > 0:
            yield Spare(face(stock, name), left, name in housed)
