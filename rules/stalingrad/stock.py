"""The catalogue's rows, gathered piece by piece."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal

from rules.common.caches import sized_cache
from rules.common.text import unnamed
from rules.stalingrad.catalogue import ArmyCatalogue, Counter, Piece, Slot, TileOption
from rules.stalingrad.document import Army

Misfit = Literal["no-such-slot", "slot-size", "slot-band", "unconfirmed-fit"]


def misfit(slot: Slot | None, option: TileOption) -> Misfit | None:
    if slot is None:
        return "no-such-slot"
    if slot.size != option.size:
        return "slot-size"
    if option.band in slot.bands:
        return None
    return "unconfirmed-fit" if option.band in slot.unconfirmed_bands else "slot-band"


def fits(slot: Slot | None, option: TileOption) -> bool:
    return misfit(slot, option) in (None, "unconfirmed-fit")


class Stock:
    def __init__(self, catalogue: ArmyCatalogue) -> None:
        self.catalogue = catalogue
        self.tiles = {tile.id: tile for tile in catalogue.tiles}
        self.options = {option.id: option for option in catalogue.tile_options}
        self.pieces: dict[str, Piece] = {**self.tiles, **self.options}
        self.bands = {band.id: band for band in catalogue.bands}
        self.badges = {badge.id: badge for badge in catalogue.badges}
        self.boxes = {box.id: box for box in catalogue.boxes}
        self.effects = {effect.id: effect for effect in catalogue.effects}
        self.counters = {(row.faction, row.name, row.band): row for row in catalogue.counters}
        self.slots: dict[str, list[Slot]] = {tile: [] for tile in self.tiles}
        self.units: dict[str, dict[str, int]] = {piece: {} for piece in self.pieces}
        self.copies: dict[str, dict[str, int]] = defaultdict(dict, {tile.id: {tile.box: 1} for tile in catalogue.tiles})
        for slot in catalogue.slots:
            self.slots[slot.tile].append(slot)
        for unit in catalogue.units:
            self.units[unit.piece][unit.name] = unit.count
        for row in catalogue.copies:
            self.copies[row.option][row.box] = row.count

    def slot(self, tile: str, index: int) -> Slot | None:
        slots = self.slots.get(tile, [])
        return slots[index] if index < len(slots) else None

    def counter(self, faction: str, name: str, bands: Iterable[str] = ()) -> Counter:
        """One that the catalogue lacks has no figures, and an id under which a pack can give it some."""
        for band in (*bands, None):
            if found := self.counters.get((faction, name, band)):
                return found
        digest = blake2b(f"{faction} {name}".encode(), digest_size=6).hexdigest()
        return Counter(id=f"counter-{digest}", name=name, faction=faction)

    def bands_of(self, piece: Piece) -> tuple[str, ...]:
        """Two platoons may each have their own counter of one name, which the band tells apart."""
        if isinstance(piece, TileOption):
            return (piece.band,)
        return tuple(band for slot in self.slots[piece.id] for band in slot.bands)

    def colour(self, faction: str) -> str:
        return next((row.colour for row in self.catalogue.factions if row.id == faction), "olive")

    def is_high_command(self, tile: str) -> bool:
        return tile in self.tiles and not self.units[tile]

    def owned(self, piece: str, army: Army) -> int:
        return sum([count * army.owned(box) for box, count in self.copies[piece].items()])

    def band_name(self, band: str) -> str:
        return str(self.bands[band].name) if band in self.bands else str(unnamed(band))


@sized_cache(2_000_000, lambda _stock, catalogue: catalogue.size)
def stock_of(catalogue: ArmyCatalogue) -> Stock:
    return Stock(catalogue)
