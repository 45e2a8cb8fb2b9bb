"""A round's tables, as the organiser changes them by hand."""

from collections.abc import Collection, Mapping, Sequence

from rules.events.pairing import Pair

# The players at each table, by its number.
Seating = Mapping[int, Pair]


def table_of(seating: Seating, player: int | None) -> int | None:
    return next((table for table, pair in seating.items() if player is not None and player in pair), None)


def swap(seating: Seating, one: int, other: int) -> Seating:
    """Make two players change places. If one of them had no table, the other now has none."""
    moved = {one: other, other: one}
    return {
        table: (moved.get(first, first), None if second is None else moved.get(second, second))
        for table, (first, second) in seating.items()
    }


def reseat(pairs: Sequence[Pair], playing: Collection[int], latecomers: Sequence[int] = ()) -> list[Pair]:
    """Return a round's tables without those who have stopped `playing`, and with the latecomers.

    Those who have no opponent meet each other. One who is left over meets whoever had the bye, or else has it himself.
    """
    games = [pair for pair in pairs if pair[1] is not None]
    kept = [pair for pair in games if all(player in playing for player in pair)]
    alone = [player for pair in games if pair not in kept for player in pair if player and player in playing]
    alone += latecomers
    byes = [first for first, second in pairs if second is None and first in playing]
    if len(alone) % 2:
        if byes:
            alone.append(byes.pop(0))
        else:
            byes.append(alone.pop())
    return [*kept, *zip(alone[::2], alone[1::2], strict=True), *((player, None) for player in byes)]


def pair_by_hand(seating: Seating, one: int, other: int | None, playing: Collection[int]) -> Seating:
    """Seat two players together or, with no `other`, give one the bye.

    The opponents that they leave meet each other, if they are still `playing`. One who is left alone meets whoever had
    the bye, or else has it himself. No other table changes.
    """
    if any({*pair} == {one, other} for pair in seating.values()):
        return seating
    opened = [table for player in (one, other) if (table := table_of(seating, player)) is not None]
    opened = list(dict.fromkeys(opened))
    left = [player for table in opened for player in seating[table] if player not in (one, other)]
    alone = [player for player in left if player is not None and player in playing]
    byes = [table for table, (first, second) in seating.items() if second is None and first in playing]
    if len(alone) == 1 and (bye := next((table for table in byes if table not in opened), None)):
        opened.append(bye)
        alone.append(seating[bye][0])
    pairs: list[Pair] = [(one, other)]
    if alone:
        pairs.append((alone[0], alone[1] if len(alone) == 2 else None))
    # A game keeps a table that was in use for one, and a bye comes last.
    pairs.sort(key=lambda pair: pair[1] is None)
    last = max(seating, default=0)
    numbers = [*sorted(opened), last + 1, last + 2]
    kept = {table: pair for table, pair in seating.items() if table not in opened}
    return dict(sorted((kept | dict(zip(numbers, pairs, strict=False))).items()))
