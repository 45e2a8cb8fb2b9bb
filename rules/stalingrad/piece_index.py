"""Arranges the catalogue's rows for look-up, piece by piece."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal

from rules.common.caches import sized_cache
from rules.common.text import unnamed
from rules.stalingrad.catalogue import ArmyCatalogue, Counter, Piece, Slot, TileOption
from rules.stalingrad.document import Army

Misfit = Literal["no-such-slot", "slot-size", "slot-band", "unconfirmed-fit"]


def find_misfit(slot: Slot | None, option: TileOption) -> Misfit | None:
    """Return the code of the reason why an option does not fit a slot, or may not. Return None if it surely fits."""
    if slot is None:
        return "no-such-slot"
    if slot.size != option.size:
        return "slot-size"
    if option.band in slot.bands:
        return None
    return "unconfirmed-fit" if option.band in slot.unconfirmed_bands else "slot-band"


def fits(slot: Slot | None, option: TileOption) -> bool:
    """Tell whether an option fits a slot, surely or by an unconfirmed band."""
    return find_misfit(slot, option) in (None, "unconfirmed-fit")


class PieceIndex:
    """The catalogue's pieces by id, each with its slots, its units and its copies."""

    def __init__(self, catalogue: ArmyCatalogue) -> None:
        self.catalogue = catalogue
        self.tiles = {tile.id: tile for tile in catalogue.tiles}
        self.options = {option.id: option for option in catalogue.tile_options}
        self.pieces: dict[str, Piece] = {**self.tiles, **self.options}
        self.bands = {band.id: band for band in catalogue.bands}
        self.badges = {badge.id: badge for badge in catalogue.badges}
        self.boxes = {box.id: box for box in catalogue.boxes}
        self.effects = {effect.id: effect for effect in catalogue.effects}
        self.abilities = {ability.id: ability for ability in catalogue.abilities}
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
        """Return one of a tile's slots, or None if it has no such slot."""
        slots = self.slots.get(tile, [])
        return slots[index] if index < len(slots) else None

    def counter(self, faction: str, name: str, bands: Iterable[str] = ()) -> Counter:
        """Find a counter by name and band. An unknown one comes with no figures, and an id that a pack can use."""
        for band in (*bands, None):
            if found := self.counters.get((faction, name, band)):
                return found
        digest = blake2b(f"{faction} {name}".encode(), digest_size=6).hexdigest()
        return Counter(id=f"counter-{digest}", name=name, faction=faction)

    def bands_of(self, piece: Piece) -> tuple[str, ...]:
        """List a piece's bands, which tell its counters from another platoon's of the same name."""
        if isinstance(piece, TileOption):
            return (piece.band,)
        return tuple(band for slot in self.slots[piece.id] for band in slot.bands)

    def colour(self, faction: str) -> str:
        """Return the name of a faction's colour."""
        return next((row.colour for row in self.catalogue.factions if row.id == faction), "olive")

    def is_high_command(self, tile: str) -> bool:
        """Tell whether a tile is a high command, which is one that brings no unit."""
        return tile in self.tiles and not self.units[tile]

    def owned(self, piece: str, army: Army) -> int:
        """Count the copies of a piece in the boxes that the army's player owns."""
        return sum([count * army.owned(box) for box, count in self.copies[piece].items()])

    def band_name(self, band: str) -> str:
        """Return a band's name in the active language, even if the catalogue lacks it."""
        return str(self.bands[band].name) if band in self.bands else str(unnamed(band))


@sized_cache(2_000_000, lambda _index, catalogue: catalogue.size)
def index_pieces(catalogue: ArmyCatalogue) -> PieceIndex:
    """Return the catalogue's cached index of pieces."""
    return PieceIndex(catalogue)
