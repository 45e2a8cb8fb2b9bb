"""Pieces as they are drawn."""

from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner
from rules.common.text import unnamed
from rules.stalingrad.catalogue import Slot, Tile, TileOption
from rules.stalingrad.counters import CounterFace, counter_face
from rules.stalingrad.document import Placed
from rules.stalingrad.stock import Stock


@dataclass(frozen=True, slots=True)
class Stripe:
    """A band. Its style is a list of CSS classes."""

    name: str
    style: str
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class Counters:
    face: CounterFace
    count: int
    lost: int = 0

    @property
    def name(self) -> str:
        return self.face.name

    @property
    def alive(self) -> int:
        return self.count - self.lost


@dataclass(frozen=True, slots=True)
class Face:
    id: str
    name: str
    cost: int = 0
    subtitle: str = ""
    size: str = ""
    stripe: Stripe | None = None
    units: tuple[Counters, ...] = ()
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
        return sum(unit.lost for unit in self.units)

    @property
    def broken(self) -> bool:
        return 0 < self.break_point <= self.losses

    @property
    def stars(self) -> str:
        return "★" * self.orders

    @property
    def squares(self) -> str:
        return ("■" * self.losses + "□" * self.break_point)[: self.break_point]

    @property
    def explained(self) -> str:
        return f"{self.effect} ({self.doubt})" if self.doubt else self.effect

    @property
    def worth(self) -> str:
        # In words, since a tilde in small print reads as a minus.
        text = _("about %(points)s VP") if self.estimated else _("%(points)s VP")
        return text % {"points": self.victory_points}


@dataclass(frozen=True, slots=True)
class Opening:
    index: int
    size: str
    # None, past the tile's last slot.
    stripes: tuple[Stripe, ...] | None
    brings_order: bool
    option: Face | None = None
    at_fault: bool = False

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def bands(self) -> str:
        names = (
            stripe.name if stripe.confirmed else _("%(band)s?") % {"band": stripe.name} for stripe in self.stripes or ()
        )
        return ", ".join(names) or _("No such opening")


def stripe(stock: Stock, band_id: str, *, confirmed: bool = True) -> Stripe:
    band = stock.bands.get(band_id)
    colours = (f"c{place}-{colour}" for place, colour in enumerate(band.colours if band else (), 1))
    return Stripe(stock.band_name(band_id), " ".join([band.pattern if band else "solid", *colours]), confirmed)


@cache_per_owner(lru_cache(512))
def face_in(stock: Stock, piece_id: str, language: str) -> Face:
    piece = stock.pieces[piece_id]
    units = tuple(
        Counters(counter_face(stock, piece.faction, name, stock.bands_of(piece)), count)
        for name, count in stock.units[piece.id].items()
    )
    plain = Face(
        piece.id,
        piece.name,
        piece.cost,
        units=units,
        colour=stock.colour(piece.faction),
        break_point=piece.break_point,
        victory_points=piece.cost // 10 if piece.victory_points is None else piece.victory_points,
        estimated=piece.victory_points is None,
    )
    if isinstance(piece, Tile):
        return replace(plain, subtitle=piece.subtitle, orders=piece.orders)
    assert isinstance(piece, TileOption)
    plain = replace(plain, size=piece.size, stripe=stripe(stock, piece.band), markers=piece.markers)
    if not piece.effect:
        return plain
    effect = stock.effects[piece.effect]
    doubt = {"one": _("one source"), "inferred": _("inferred")}.get(effect.sure, "")
    return replace(plain, effect=str(effect.text), doubt=doubt, picture=effect.picture or "knapsack")


def face(stock: Stock, piece_id: str) -> Face:
    return face_in(stock, piece_id, get_language())


@cache_per_owner(lru_cache(16))
def counters_in(stock: Stock, factions: tuple[str, ...], language: str) -> tuple[CounterFace, ...]:
    pieces = (face(stock, name) for name, piece in stock.pieces.items() if piece.faction in factions)
    return tuple(dict.fromkeys(unit.face for piece in pieces for unit in piece.units))


def counters_of(stock: Stock, factions: tuple[str, ...]) -> tuple[CounterFace, ...]:
    return counters_in(stock, factions, get_language())


def depleted(whole: Face, losses: dict[str, int]) -> Face:
    """Takes what it can from `losses`, leaving the rest for another copy of the piece."""
    if not losses:
        return whole
    units = tuple(replace(unit, lost=min(unit.count, losses.get(unit.name, 0))) for unit in whole.units)
    for unit in units:
        losses[unit.name] = losses.get(unit.name, 0) - unit.lost
    return replace(whole, units=units)


def opening(stock: Stock, slot: Slot, index: int) -> Opening:
    stripes = [stripe(stock, band) for band in slot.bands]
    stripes += [stripe(stock, band, confirmed=False) for band in slot.unconfirmed_bands]
    return Opening(index, slot.size, tuple(stripes), slot.order_while_filled)


def missing(piece_id: str) -> Face:
    return Face(piece_id, str(unnamed(piece_id)))


def drawn(stock: Stock, placed: Placed) -> tuple[Face, list[Opening]]:
    """A tile with its options and its losses."""
    lost = {piece: dict(units) for piece, units in (placed.lost or {}).items()}
    known = placed.tile in stock.tiles
    openings = {index: opening(stock, slot, index) for index, slot in enumerate(stock.slots.get(placed.tile, []))}
    for index, name in enumerate(placed.slots):
        if name is not None:
            priced = known and name in stock.options
            held = depleted(face(stock, name), lost.get(name, {})) if priced else missing(name)
            real = openings.get(index)
            openings[index] = replace(real, option=held) if real else Opening(index, "small", None, False, held)
    own = depleted(face(stock, placed.tile), lost.get(placed.tile, {})) if known else missing(placed.tile)
    return own, list(openings.values())
