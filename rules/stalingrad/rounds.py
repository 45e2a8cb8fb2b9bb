"""Scenario 8: what was spent in an earlier round stays spent, and what was destroyed stays destroyed.

Going on to a round records in `Army.paid` how many copies of each piece the army has, and what they have lost. No edit
takes it below either figure. A copy that leaves its tile is set aside if it is one of those, or has losses of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.stalingrad.document import Army, Paid, Placed, SetAside
from rules.stalingrad.piece_index import PieceIndex

# This stands for the tile itself, in place of a slot's index.
TILE = -1


class Copy(NamedTuple):
    """One piece of cardboard."""

    piece: str
    lost: Counter[str]


def list_tile_copies(placed: Placed, piece_index: PieceIndex) -> dict[int, Copy]:
    """Return a tile and its known options by slot, each with its losses. Copies share losses from the left."""
    if placed.tile not in piece_index.tiles:
        return {}
    pieces = {TILE: placed.tile} | {
        index: name for index, name in enumerate(placed.slots) if name in piece_index.options
    }
    left = {piece: Counter(units) for piece, units in (placed.lost or {}).items()}
    copies = {}
    for index, piece in pieces.items():
        copies[index] = Copy(piece, left[piece] & Counter(piece_index.units[piece]) if piece in left else Counter())
        if piece in left:
            left[piece] -= copies[index].lost
    return copies


def list_all_copies(army: Army, piece_index: PieceIndex) -> Iterator[Copy]:
    """List every piece that the army has: those set aside, then those on the tiles in their order."""
    yield from (Copy(row.piece, Counter(row.lost)) for row in army.set_aside if row.piece in piece_index.pieces)
    for placed in army.tiles:
        yield from list_tile_copies(placed, piece_index).values()


def count_copies(copies: Iterable[Copy]) -> dict[str, Paid]:
    """Count the copies of each piece, with their total losses."""
    counts = Counter[str]()
    losses: dict[str, Counter[str]] = {}
    for copy in copies:
        counts[copy.piece] += 1
        losses.setdefault(copy.piece, Counter()).update(copy.lost)
    return {
        piece: Paid(count=count, lost=losses[piece]) if losses[piece] else Paid(count=count)
        for piece, count in counts.items()
    }


def find_paid(army: Army, piece_index: PieceIndex) -> dict[str, Paid]:
    """Return what earlier rounds bought, by piece.

    Where a later round's list does not say, it is all that has losses, and the rest as far as the budget goes: so a
    list that is over its budget can still be mended.
    """
    if army.paid is not None or army.round == 1:
        return army.paid or {}
    earlier, spent = [], 0
    for copy in sorted(list_all_copies(army, piece_index), key=lambda copy: not copy.lost):
        spent += piece_index.pieces[copy.piece].cost
        if copy.lost or army.budget is None or spent <= army.budget:
            earlier.append(copy)
    return count_copies(earlier)


def record_paid(army: Army, piece_index: PieceIndex) -> Army:
    """Return the army with `paid` written out, as it must be before its pieces, its losses or its budget change."""
    return army.but(paid=find_paid(army, piece_index)) if army.paid is None and army.round > 1 else army


def find_kept_places(army: Army, piece_index: PieceIndex) -> set[tuple[str, int]]:
    """Find the tiles and slots whose pieces refund nothing. Of a piece's unhurt copies, the last are the new ones."""
    paid = Counter({piece: row.count for piece, row in find_paid(army, piece_index).items()})
    paid.subtract(row.piece for row in army.set_aside)
    fought = (placed for placed in army.tiles if paid or placed.lost)
    copies = [
        (placed.id, index, copy) for placed in fought for index, copy in list_tile_copies(placed, piece_index).items()
    ]
    kept = set()
    for entry, index, copy in sorted(copies, key=lambda found: not found[2].lost):
        if copy.lost or paid[copy.piece] > 0:
            kept.add((entry, index))
            paid[copy.piece] -= 1
    return kept


def may_revive(army: Army, piece: str, unit: str, count: int, piece_index: PieceIndex) -> bool:
    """Tell whether so many of a unit's losses date from this round, and so can be taken back."""
    earlier = find_paid(army, piece_index).get(piece)
    if earlier is None or unit not in earlier.lost:
        return True
    return (
        sum(copy.lost[unit] for copy in list_all_copies(army, piece_index) if copy.piece == piece) - count
        >= earlier.lost[unit]
    )


def with_losses(placed: Placed, piece: str, units: dict[str, int]) -> Placed:
    """Return the tile with these losses recorded for one of its pieces."""
    lost = {**(placed.lost or {}), piece: {unit: count for unit, count in units.items() if count}}
    kept = {name: losses for name, losses in lost.items() if losses} or None
    return placed if kept == placed.lost else placed.but(lost=kept)


def put_in_slot(placed: Placed, index: int, copy: Copy | None, piece_index: PieceIndex) -> Placed:
    """Return the tile with this copy in a slot, and without the losses of the option that was there."""
    after = placed.holding(index, copy.piece if copy else None)
    if not placed.lost and not (copy and copy.lost):
        return after
    staying = [other for place, other in list_tile_copies(placed, piece_index).items() if place != index] + (
        [copy] if copy else []
    )
    for piece in filter(None, [placed.option_at(index), after.option_at(index)]):
        after = with_losses(after, piece, sum((one.lost for one in staying if one.piece == piece), Counter()))
    return after


def set_aside_veterans(army: Army, gone: Iterable[Copy], player: str | None, piece_index: PieceIndex) -> Army:
    """Set aside those of the removed copies that have fought. The army's `paid` must be written out already."""
    paid = army.paid or {}
    for copy in sorted(gone, key=lambda copy: not copy.lost):
        owed = paid[copy.piece].count if copy.piece in paid else 0
        if copy.lost or (
            owed and owed > sum(other.piece == copy.piece for other in list_all_copies(army, piece_index))
        ):
            given = {name: value for name, value in (("lost", copy.lost), ("player", player)) if value}
            army = army.but(set_aside=(*army.set_aside, SetAside.read({"piece": copy.piece, **given})))
    return army


def take_copy(army: Army, piece: str) -> tuple[Army, Copy]:
    """Take a copy of a piece to field: the least hurt of those set aside, or else a new one. Return the army too."""
    rows = [row for row in army.set_aside if row.piece == piece]
    if not rows:
        return army, Copy(piece, Counter())
    fittest = min(rows, key=lambda row: sum(row.lost.values()))
    rest = list(army.set_aside)
    rest.remove(fittest)
    return army.but(set_aside=tuple(rest)), Copy(piece, Counter(fittest.lost))
