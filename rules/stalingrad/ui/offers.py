"""What the editor offers: tiles for the army, options for an opening, and the options left in the box."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from rules.assist.choices import Choice, ChoiceVerdict, is_dear
from rules.common.caches import cache_per_owner
from rules.sheet import Gauge
from rules.stalingrad import edits, rounds
from rules.stalingrad.catalogue import TileOption
from rules.stalingrad.document import Placed
from rules.stalingrad.force import Ally, Force
from rules.stalingrad.piece_index import PieceIndex, find_misfit, fits
from rules.stalingrad.piece_views import Opening, PieceView, apply_losses, view_piece, view_tile
from rules.stalingrad.sheet import Card
from rules.stalingrad.ui.slots import ArmyJudge, move_key, slot_key

TILE_KINDS = {"platoon": _("Platoons"), "command": _("Command"), "hero": _("Heroes")}


class PieceOffer(NamedTuple):
    """A piece on offer, with the button that takes it."""

    view: PieceView
    choice: Choice
    openings: tuple[Opening, ...] = ()


class OfferGroup(NamedTuple):
    title: str
    offers: tuple[PieceOffer, ...]


class TilePicker(NamedTuple):
    # In an alliance, this names the player who buys.
    buyer: str
    groups: tuple[OfferGroup, ...]
    aside: tuple[Choice, ...]


class SlotPanel(NamedTuple):
    key: str
    entry: str
    tile: str
    buyer: str
    opening: Opening
    sure: tuple[PieceOffer, ...]
    unconfirmed: tuple[PieceOffer, ...]
    # What does not fit is judged only for the panel that is open.
    aside: tuple[Choice, ...]
    # What is open after a choice.
    then: str
    empty: str
    move: str
    stays_paid: bool


class Spare(NamedTuple):
    """An option that is still in the box, with how many are left and whether any tile takes it."""

    view: PieceView
    left: int
    has_home: bool


def describe_buyer(ally: Ally | None) -> str:
    """Name an ally with what he has spent of his share, as in "Ada · 160/200". A lone player gets ""."""
    return f"{ally} · {Gauge('', ally.cost, ally.budget).text}" if ally else ""


def view_next_copy(piece: str, force: Force) -> PieceView:
    """Return the view of the copy that adding this piece would bring. One that is set aside has its losses."""
    whole = view_piece(force.piece_index, piece)
    return apply_losses(whole, dict(rounds.take_copy(force.document, piece)[1].lost)) if force.set_aside else whole


def build_choice(piece: PieceView, edit: str, force: Force, refund: int = 0) -> Choice:
    """Build the button that adds a piece, with its price less any refund for the piece that it replaces."""
    price = force.price(force.piece_index.pieces[piece.id])
    return Choice(piece.id, piece.name, edit, price=price, list_price=piece.cost, cost=price - refund)


def apply_verdict(choice: Choice, verdict: ChoiceVerdict, force: Force) -> Choice:
    """Mark a choice with what the check says of it. It is dear if it overspends the army's budget or a share."""
    dear = is_dear(verdict.cost_change, force.points_left()) or "player-over-budget" in verdict.codes
    return choice._replace(state=verdict.state, reason=verdict.reason, dear=dear, outcome=verdict.outcome)


def is_out_of_reach(verdict: ChoiceVerdict) -> bool:
    """Tell whether a piece is forbidden here, or the player has no copy left."""
    return verdict.state == "aside" or "not-enough-copies" in verdict.codes


@cache_per_owner(lru_cache(512))
def bare_openings(piece_index: PieceIndex, tile: str, language: str) -> tuple[Opening, ...]:
    """Return a tile's empty openings. The result is cached for each language."""
    return tuple(view_tile(piece_index, Placed(tile=tile))[1])


def build_tile_picker(ally: Ally | None, force: Force, judge: ArmyJudge) -> TilePicker:
    """Offer one player his faction's tiles by kind, and set aside those that he cannot take."""
    faction, player = (ally.player.faction, ally.player.id) if ally else (force.document.faction, None)
    groups: dict[str, list[PieceOffer]] = {kind: [] for kind in TILE_KINDS}
    aside = []
    for tile in (tile for tile in force.piece_index.tiles.values() if tile.faction == faction):
        verdict = judge(edits.AddTile(tile.id, player))
        piece = view_next_copy(tile.id, force)
        choice = apply_verdict(build_choice(piece, verdict.edit, force), verdict, force)
        if is_out_of_reach(verdict):
            aside.append(choice)
            if not force.used[tile.id]:
                continue
            # It keeps its place, so that the next one does not slide under the finger.
            choice = Choice(tile.id, tile.name, taken=True)
        groups[tile.kind].append(PieceOffer(piece, choice, bare_openings(force.piece_index, tile.id, get_language())))
    filled = (OfferGroup(str(TILE_KINDS[kind]), tuple(offers)) for kind, offers in groups.items() if offers)
    return TilePicker(describe_buyer(ally), tuple(filled), tuple(aside))


def build_tile_pickers(force: Force, judge: ArmyJudge) -> tuple[TilePicker, ...]:
    """Build a tile picker for each ally, or one for a lone player."""
    buyers: list[Ally | None] = [*force.allies.values()] or [None]
    most = max(hand.players for hand in force.catalogue.hands)
    return tuple(build_tile_picker(buyer, force, judge) for buyer in buyers[:most])


@cache_per_owner(lru_cache(512))
def list_fitting_options(piece_index: PieceIndex, tile: str, index: int, faction: str | None) -> tuple[TileOption, ...]:
    """List a faction's options that fit one slot of a tile. The result is cached."""
    slot = piece_index.slot(tile, index)
    return tuple(option for option in piece_index.options.values() if option.faction == faction and fits(slot, option))


def find_required_faction(placed: Placed, force: Force) -> str | None:
    """Return the faction that a tile's options must be from, or None if the tile is unknown."""
    return next((force.faction_for(fielded) for fielded in force.tiles if fielded.placed is placed), None)


def find_next_empty_slot(placed: Placed, card: Card, opening: Opening, force: Force) -> str:
    """Return the key of the panel to open after filling an empty slot: the tile's next that can be filled, or ""."""
    faction = find_required_faction(placed, force)
    for later in card.openings if opening.option is None else ():
        options = list_fitting_options(force.piece_index, placed.tile, later.index, faction)
        if (
            later.index > opening.index
            and later.option is None
            and any(force.count_spare(row.id) > 0 for row in options)
        ):
            return slot_key(placed.id, later.index)
    return ""


def build_slot_panel(placed: Placed, card: Card, opening: Opening, force: Force, judge: ArmyJudge | None) -> SlotPanel:
    """Offer the options for one slot. With no judge, it goes by the fit and the boxes alone, which is quick."""
    piece_index = force.piece_index
    index = opening.index
    faction = find_required_faction(placed, force)
    stays_paid = force.stays_paid(placed.id, index)
    slot = piece_index.slot(placed.tile, index)
    refund = opening.option.cost if opening.option and not stays_paid else 0
    if judge:
        options = [row for row in piece_index.options.values() if row.faction == faction]
    else:
        options = [
            row
            for row in list_fitting_options(piece_index, placed.tile, index, faction)
            if force.count_spare(row.id) > 0
        ]
    sure = list[PieceOffer]()
    unconfirmed = list[PieceOffer]()
    aside = list[Choice]()
    for option in (row for row in options if row.id != placed.option_at(index)):
        edit = edits.SetSlot(placed.id, index, option.id)
        piece = view_next_copy(option.id, force)
        choice = build_choice(piece, str(edit), force, refund)
        if judge:
            choice = apply_verdict(choice, verdict := judge(edit), force)
            if is_out_of_reach(verdict):
                aside.append(choice)
                continue
        if find_misfit(slot, option) == "unconfirmed-fit":
            # The heading over these says it once.
            only_doubt = judge is not None and verdict.codes == {"unconfirmed-fit"}
            unconfirmed.append(PieceOffer(piece, choice._replace(state="offered", reason="") if only_doubt else choice))
        else:
            sure.append(PieceOffer(piece, choice))
    return SlotPanel(
        key=slot_key(placed.id, index),
        entry=placed.id,
        tile=card.tile.name,
        buyer=describe_buyer(force.find_buyer(placed)),
        opening=opening,
        sure=tuple(sure),
        unconfirmed=tuple(unconfirmed),
        aside=tuple(aside),
        then=find_next_empty_slot(placed, card, opening, force),
        empty=str(edits.SetSlot(placed.id, index)),
        move=move_key(placed.id, index),
        stays_paid=stays_paid,
    )


def list_spares(force: Force) -> Iterator[Spare]:
    """List the options of the army's factions that are still in the boxes."""
    piece_index, factions = force.piece_index, force.factions
    housed = {
        option.id
        for fielded in force.tiles
        for index in range(len(piece_index.slots[fielded.contents.tile.id]))
        for option in list_fitting_options(piece_index, fielded.contents.tile.id, index, force.faction_for(fielded))
    }
    for name, option in piece_index.options.items():
        if option.faction in factions and (left := force.count_spare(name)) > 0:
            yield Spare(view_piece(piece_index, name), left, name in housed)
