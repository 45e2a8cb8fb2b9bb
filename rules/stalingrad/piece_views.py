"""Turns tiles and options into what pages and prints show."""

from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner
from rules.common.text import unnamed
from rules.stalingrad.catalogue import Slot, Tile, TileOption
from rules.stalingrad.counters import DOUBTS, CounterView, view_counter
from rules.stalingrad.document import Placed
from rules.stalingrad.piece_index import PieceIndex


@dataclass(frozen=True, slots=True)
class Stripe:
    """A band. Its style is a list of CSS classes."""

    name: str
    style: str
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class CounterStack:
    """All the counters of one kind that a piece brings, with how many are lost."""

    counter: CounterView
    count: int
    lost: int = 0

    @property
    def name(self) -> str:
        return self.counter.name

    @property
    def alive(self) -> int:
        """The number that are not destroyed."""
        return self.count - self.lost


@dataclass(frozen=True, slots=True)
class PieceView:
    """A tile or an option as it is shown, with its units and their losses."""

    id: str
    name: str
    cost: int = 0
    subtitle: str = ""
    size: str = ""
    stripe: Stripe | None = None
    units: tuple[CounterStack, ...] = ()
    orders: int = 0
    markers: int = 0
    break_point: int = 0
    victory_points: int = 0
    estimated: bool = True
    effect: str = ""
    # How sure the effect is, where it is less than sure.
    doubt: str = ""
    picture: str = ""
    colour: str = "olive"

    @property
    def losses(self) -> int:
        """The number of its units that are destroyed."""
        return sum(unit.lost for unit in self.units)

    @property
    def broken(self) -> bool:
        """Whether its losses have reached its break point."""
        return 0 < self.break_point <= self.losses

    @property
    def stars(self) -> str:
        """A star for each order that it brings."""
        return "★" * self.orders

    @property
    def squares(self) -> str:
        """A square for each step to its break point, filled for each loss."""
        return ("■" * self.losses + "□" * self.break_point)[: self.break_point]

    @property
    def explained(self) -> str:
        """Its effect, followed by how sure that is if there is any doubt."""
        return f"{self.effect} ({self.doubt})" if self.doubt else self.effect

    @property
    def worth(self) -> str:
        """The victory points that breaking it gives, in words."""
        # "About" is spelled out, since a tilde in small print reads as a minus.
        text = _("about %(points)s VP") if self.estimated else _("%(points)s VP")
        return text % {"points": self.victory_points}


@dataclass(frozen=True, slots=True)
class Opening:
    """One of a tile's slots as it is shown, with the option in it."""

    index: int
    size: str
    # This is None for a place past the tile's last slot.
    stripes: tuple[Stripe, ...] | None
    brings_order: bool
    option: PieceView | None = None
    at_fault: bool = False

    @property
    def number(self) -> int:
        """Its number for players, counted from 1."""
        return self.index + 1

    @property
    def bands(self) -> str:
        """The names of the bands that it takes. A question mark follows an unconfirmed one."""
        names = (
            stripe.name if stripe.confirmed else _("%(band)s?") % {"band": stripe.name} for stripe in self.stripes or ()
        )
        return ", ".join(names) or _("No such opening")


def build_stripe(piece_index: PieceIndex, band_id: str, *, confirmed: bool = True) -> Stripe:
    """Build the name and the CSS classes with which a band is drawn."""
    band = piece_index.bands.get(band_id)
    colours = (f"c{place}-{colour}" for place, colour in enumerate(band.colours if band else (), 1))
    return Stripe(piece_index.band_name(band_id), " ".join([band.pattern if band else "solid", *colours]), confirmed)


@cache_per_owner(lru_cache(512))
def cached_piece_view(piece_index: PieceIndex, piece_id: str, language: str) -> PieceView:
    """Build the view of a piece at full strength. The result is cached for each language."""
    piece = piece_index.pieces[piece_id]
    units = tuple(
        CounterStack(view_counter(piece_index, piece.faction, name, piece_index.bands_of(piece)), count)
        for name, count in piece_index.units[piece.id].items()
    )
    plain = PieceView(
        piece.id,
        piece.name,
        piece.cost,
        units=units,
        colour=piece_index.colour(piece.faction),
        break_point=piece.break_point,
        victory_points=piece.cost // 10 if piece.victory_points is None else piece.victory_points,
        estimated=piece.victory_points is None,
    )
    if isinstance(piece, Tile):
        return replace(plain, subtitle=piece.subtitle, orders=piece.orders)
    assert isinstance(piece, TileOption)
    plain = replace(plain, size=piece.size, stripe=build_stripe(piece_index, piece.band), markers=piece.markers)
    if not piece.effect:
        return plain
    effect = piece_index.effects[piece.effect]
    doubt = str(DOUBTS.get(effect.sure, ""))
    return replace(plain, effect=str(effect.text), doubt=doubt, picture=effect.picture or "knapsack")


def view_piece(piece_index: PieceIndex, piece_id: str) -> PieceView:
    """Return the view of a tile or an option at full strength, in the active language."""
    return cached_piece_view(piece_index, piece_id, get_language())


@cache_per_owner(lru_cache(16))
def cached_counter_views(piece_index: PieceIndex, factions: tuple[str, ...], language: str) -> tuple[CounterView, ...]:
    """List every kind of counter that these factions' pieces bring. The result is cached for each language."""
    pieces = (view_piece(piece_index, name) for name, piece in piece_index.pieces.items() if piece.faction in factions)
    return tuple(dict.fromkeys(unit.counter for piece in pieces for unit in piece.units))


def list_counters(piece_index: PieceIndex, factions: tuple[str, ...]) -> tuple[CounterView, ...]:
    """List every kind of counter that these factions' pieces bring."""
    return cached_counter_views(piece_index, factions, get_language())


def apply_losses(whole: PieceView, losses: dict[str, int]) -> PieceView:
    """Return a piece's view with its losses.

    It takes what it can from `losses`, and leaves the rest for another copy.
    """
    if not losses:
        return whole
    units = tuple(replace(unit, lost=min(unit.count, losses.get(unit.name, 0))) for unit in whole.units)
    for unit in units:
        losses[unit.name] = losses.get(unit.name, 0) - unit.lost
    return replace(whole, units=units)


def build_opening(piece_index: PieceIndex, slot: Slot, index: int) -> Opening:
    """Build the view of an empty slot."""
    stripes = [build_stripe(piece_index, band) for band in slot.bands]
    stripes += [build_stripe(piece_index, band, confirmed=False) for band in slot.unconfirmed_bands]
    return Opening(index, slot.size, tuple(stripes), slot.order_while_filled)


def view_unknown_piece(piece_id: str) -> PieceView:
    """Build a blank view for a piece that the catalogue lacks."""
    return PieceView(piece_id, str(unnamed(piece_id)))


def view_unpriced_option(piece_index: PieceIndex, option_id: str) -> PieceView:
    """Show an option that is unknown or lies on an unknown tile. It costs nothing, but keeps its name if it has one."""
    option = piece_index.options.get(option_id)
    unknown = view_unknown_piece(option_id)
    return replace(unknown, name=option.name) if option else unknown


def view_tile(piece_index: PieceIndex, placed: Placed) -> tuple[PieceView, list[Opening]]:
    """Return the view of one of an army's tiles and its openings, with their options and losses."""
    lost = {piece: dict(units) for piece, units in (placed.lost or {}).items()}
    known = placed.tile in piece_index.tiles
    openings = {
        index: build_opening(piece_index, slot, index)
        for index, slot in enumerate(piece_index.slots.get(placed.tile, []))
    }
    for index, name in enumerate(placed.slots):
        if name is not None:
            priced = known and name in piece_index.options
            held = (
                apply_losses(view_piece(piece_index, name), lost.get(name, {}))
                if priced
                else view_unpriced_option(piece_index, name)
            )
            real = openings.get(index)
            openings[index] = replace(real, option=held) if real else Opening(index, "small", None, False, held)
    own = (
        apply_losses(view_piece(piece_index, placed.tile), lost.get(placed.tile, {}))
        if known
        else view_unknown_piece(placed.tile)
    )
    return own, list(openings.values())
