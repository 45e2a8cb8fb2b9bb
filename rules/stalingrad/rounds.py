"""Scenario 8: what was spent in an earlier round stays spent, and what was destroyed stays destroyed.

Going on to a round records in `Army.paid` how many copies of each piece the army has, and what they have lost. No edit
takes it below either figure. A copy that leaves its tile is set aside if it is one of those, or has losses of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.stalingrad.document import Army, Paid, Placed, SetAside
from rules.stalingrad.stock import Stock

# In place of an opening's index: the tile itself.
TILE = -1


class Copy(NamedTuple):
    """One piece of cardboard."""

    piece: str
    lost: Counter[str]


def copies_on(placed: Placed, stock: Stock) -> dict[int, Copy]:
    """The pieces that are priced, by opening. Copies of one option share its losses, from the left."""
    if placed.tile not in stock.tiles:
        return {}
    pieces = {TILE: placed.tile} | {index: name for index, name in enumerate(placed.slots) if name in stock.options}
    left = {piece: Counter(units) for piece, units in (placed.lost or {}).items()}
    copies = {}
    for index, piece in pieces.items():
        copies[index] = Copy(piece, left[piece] & Counter(stock.units[piece]) if piece in left else Counter())
        if piece in left:
            left[piece] -= copies[index].lost
    return copies


def all_copies(army: Army, stock: Stock) -> Iterator[Copy]:
    """Those set aside, then those on the tiles in their order."""
    yield from (Copy(row.piece, Counter(row.lost)) for row in army.set_aside if row.piece in stock.pieces)
    for placed in army.tiles:
        yield from copies_on(placed, stock).values()


def tallied(copies: Iterable[Copy]) -> dict[str, Paid]:
    counts = Counter[str]()
    losses: dict[str, Counter[str]] = {}
    for copy in copies:
        counts[copy.piece] += 1
        losses.setdefault(copy.piece, Counter()).update(copy.lost)
    return {
        piece: Paid(count=count, lost=losses[piece]) if losses[piece] else Paid(count=count)
        for piece, count in counts.items()
    }


def paid_in(army: Army, stock: Stock) -> dict[str, Paid]:
    """What earlier rounds bought.

    Where a later round's list does not say, it is all that has losses, and the rest as far as the budget goes: so a
    list that is over its budget can still be mended.
    """
    if army.paid is not None or army.round == 1:
        return army.paid or {}
    earlier, spent = [], 0
    for copy in sorted(all_copies(army, stock), key=lambda copy: not copy.lost):
        spent += stock.pieces[copy.piece].cost
        if copy.lost or army.budget is None or spent <= army.budget:
            earlier.append(copy)
    return tallied(earlier)


def on_record(army: Army, stock: Stock) -> Army:
    """The army with `paid` written out, as it must be before its pieces, its losses or its budget change."""
    return army.but(paid=paid_in(army, stock)) if army.paid is None and army.round > 1 else army


def kept_places(army: Army, stock: Stock) -> set[tuple[str, int]]:
    """The tiles and openings whose pieces refund nothing. Of a piece's whole copies, the last are the new ones."""
    paid = Counter({piece: row.count for piece, row in paid_in(army, stock).items()})
    paid.subtract(row.piece for row in army.set_aside)
    fought = (placed for placed in army.tiles if paid or placed.lost)
    copies = [(placed.id, index, copy) for placed in fought for index, copy in copies_on(placed, stock).items()]
    kept = set()
    for entry, index, copy in sorted(copies, key=lambda found: not found[2].lost):
        if copy.lost or paid[copy.piece] > 0:
            kept.add((entry, index))
            paid[copy.piece] -= 1
    return kept


def may_revive(army: Army, piece: str, unit: str, count: int, stock: Stock) -> bool:
    """Whether so many of these losses were struck off in this round, and so could be a slip."""
    earlier = paid_in(army, stock).get(piece)
    if earlier is None or unit not in earlier.lost:
        return True
    return sum(copy.lost[unit] for copy in all_copies(army, stock) if copy.piece == piece) - count >= earlier.lost[unit]


def with_losses(placed: Placed, piece: str, units: dict[str, int]) -> Placed:
    lost = {**(placed.lost or {}), piece: {unit: count for unit, count in units.items() if count}}
    kept = {name: losses for name, losses in lost.items() if losses} or None
    return placed if kept == placed.lost else placed.but(lost=kept)


def seated(placed: Placed, index: int, copy: Copy | None, stock: Stock) -> Placed:
    """The tile with this copy in an opening, and without the losses of the one that was there."""
    after = placed.holding(index, copy.piece if copy else None)
    if not placed.lost and not (copy and copy.lost):
        return after
    staying = [other for place, other in copies_on(placed, stock).items() if place != index] + ([copy] if copy else [])
    for piece in filter(None, [placed.option_at(index), after.option_at(index)]):
        after = with_losses(after, piece, sum((one.lost for one in staying if one.piece == piece), Counter()))
    return after


def setting_aside(army: Army, gone: Iterable[Copy], player: str | None, stock: Stock) -> Army:
    """`army` is on record, and has just lost these copies. Those that have fought stay with it."""
    paid = army.paid or {}
    for copy in sorted(gone, key=lambda copy: not copy.lost):
        owed = paid[copy.piece].count if copy.piece in paid else 0
        if copy.lost or (owed and owed > sum(other.piece == copy.piece for other in all_copies(army, stock))):
            given = {name: value for name, value in (("lost", copy.lost), ("player", player)) if value}
            army = army.but(set_aside=(*army.set_aside, SetAside.read({"piece": copy.piece, **given})))
    return army


def taken(army: Army, piece: str) -> tuple[Army, Copy]:
    """A copy to field: the fittest of those set aside, or else a new one."""
    rows = [row for row in army.set_aside if row.piece == piece]
    if not rows:
        return army, Copy(piece, Counter())
    fittest = min(rows, key=lambda row: sum(row.lost.values()))
    rest = list(army.set_aside)
    rest.remove(fittest)
    return army.but(set_aside=tuple(rest)), Copy(piece, Counter(fittest.lost))
