"""Two lists of one game, side by side. They need not share a past, so their entries are paired by likeness."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from rules.common.text import signed, times
from rules.sheet import Listing, Measure, Sheet


@dataclass(frozen=True, slots=True)
class Row:
    """One measure, of both lists."""

    label: str
    picture: str
    left: int | None
    right: int | None

    @property
    def gap(self) -> str:
        if self.left is None or self.right is None or self.left == self.right:
            return ""
        return signed(self.right - self.left)


@dataclass(frozen=True, slots=True)
class Side:
    """An entry, as it stands beside its match."""

    title: str
    cost: int
    # His goods and roles, each with whether his match differs in it.
    details: tuple[tuple[str, bool], ...]


@dataclass(frozen=True, slots=True)
class Pair:
    """`count` entries that are alike, and their matches. A side is None where its list has no match."""

    left: Side | None
    right: Side | None
    count: int


@dataclass(frozen=True, slots=True)
class Comparison:
    cost: Row
    tables: dict[str, list[Row]]
    differing: list[Pair]
    shared: list[Pair]


def details(listing: Listing) -> Counter[str]:
    return Counter(listing.goods + listing.roles)


def likeness(one: Listing, other: Listing, shared: int) -> tuple[int, ...] | None:
    """Greater for a better match, and None for entries with nothing in common. Ids only settle ties."""
    namesakes = bool(one.name) and one.name == other.name
    same_kind = one.kind == other.kind
    if not (namesakes or same_kind or shared):
        return None
    unshared = len(one.goods + one.roles + other.goods + other.roles) - 2 * shared
    same_role = bool(one.roles) and one.roles == other.roles
    return namesakes, same_kind, same_role, not unshared, shared, -unshared, one.name == other.name, one.id == other.id


def matched(left: list[Listing], right: list[Listing]) -> list[tuple[Listing | None, Listing | None]]:
    """Every entry once, in the left list's order. The best matches are made first."""
    # As sets, with each copy numbered: two lists may make 40,000 pairs, and counters are slow to intersect.
    ours, theirs = (
        [{(name, copy) for name, count in details(entry).items() for copy in range(count)} for entry in entries]
        for entries in (left, right)
    )
    scores = {
        (i, j): score
        for i, j in product(range(len(left)), range(len(right)))
        if (score := likeness(left[i], right[j], len(ours[i] & theirs[j])))
    }
    matches: dict[int, Listing] = {}
    free = dict(enumerate(right))
    for i, j in sorted(scores, key=scores.__getitem__, reverse=True):
        if i not in matches and j in free:
            matches[i] = free.pop(j)
    return [*((entry, matches.get(i)) for i, entry in enumerate(left)), *((None, entry) for entry in free.values())]


def side(listing: Listing | None, match: Listing | None) -> Side | None:
    if listing is None:
        return None
    theirs = details(match or listing)
    marked = tuple((times(count, name), count != theirs[name]) for name, count in details(listing).items())
    return Side(listing.title, listing.cost, marked)


def alike(one: Side | None, other: Side | None) -> bool:
    if one is None or other is None:
        return False
    return (one.title, one.cost, set(one.details)) == (other.title, other.cost, set(other.details))


def rows(left: list[Measure], right: list[Measure]) -> list[Row]:
    """Those that either list has."""
    ours, theirs = ({measure.label: measure.value for measure in measures} for measures in (left, right))
    pictures = {measure.label: measure.picture for measure in left + right}
    both = (Row(label, picture, ours.get(label, 0), theirs.get(label, 0)) for label, picture in pictures.items())
    return [row for row in both if row.left or row.right]


def compared(left: Sheet, right: Sheet) -> Comparison:
    ours = left.measures()
    theirs = right.measures()
    tables = {title: rows(ours.get(title, []), theirs.get(title, [])) for title in ours | theirs}
    sides = Counter((side(one, other), side(other, one)) for one, other in matched(left.listings(), right.listings()))
    pairs = [Pair(one, other, count) for (one, other), count in sides.items()]
    return Comparison(
        cost=Row("", "", left.heading.cost, right.heading.cost),
        tables={title: table for title, table in tables.items() if table},
        differing=[pair for pair in pairs if not alike(pair.left, pair.right)],
        shared=[pair for pair in pairs if alike(pair.left, pair.right)],
    )
