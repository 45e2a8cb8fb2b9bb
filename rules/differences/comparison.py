"""Two lists of one game, side by side. They need not share a past, so their entries are paired by likeness."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from rules.common.text import signed, times
from rules.sheet import Listing, Measure, Sheet


@dataclass(frozen=True, slots=True)
class MeasurePair:
    """One measure, with its value in each of the two lists."""

    label: str
    picture: str
    left: int | None
    right: int | None

    @property
    def gap(self) -> str:
        """The right value less the left, with its sign. It is empty if they are equal or one is missing."""
        if self.left is None or self.right is None or self.left == self.right:
            return ""
        return signed(self.right - self.left)


@dataclass(frozen=True, slots=True)
class Side:
    """An entry, as it stands beside its match."""

    title: str
    cost: int
    # These are his goods and roles, each with whether his match differs in it.
    details: tuple[tuple[str, bool], ...]


@dataclass(frozen=True, slots=True)
class Pair:
    """`count` entries that are alike, and their matches. A side is None where its list has no match."""

    left: Side | None
    right: Side | None
    count: int


@dataclass(frozen=True, slots=True)
class Comparison:
    cost: MeasurePair
    tables: dict[str, list[MeasurePair]]
    differing: list[Pair]
    shared: list[Pair]


def count_details(listing: Listing) -> Counter[str]:
    """Count an entry's goods and roles, by name."""
    return Counter(listing.goods + listing.roles)


def score_match(one: Listing, other: Listing, shared: int) -> tuple[int, ...] | None:
    """Score how well two entries match: higher is better, and None means nothing in common. Ids only settle ties."""
    namesakes = bool(one.name) and one.name == other.name
    same_kind = one.kind == other.kind
    if not (namesakes or same_kind or shared):
        return None
    unshared = len(one.goods + one.roles + other.goods + other.roles) - 2 * shared
    same_role = bool(one.roles) and one.roles == other.roles
    return namesakes, same_kind, same_role, not unshared, shared, -unshared, one.name == other.name, one.id == other.id


def match_entries(left: list[Listing], right: list[Listing]) -> list[tuple[Listing | None, Listing | None]]:
    """Pair the two lists' entries, the best matches first, and return the pairs in the left list's order."""
    # Use sets, with each copy numbered: two lists may make 40,000 pairs, and counters are slow to intersect.
    ours, theirs = (
        [{(name, copy) for name, count in count_details(entry).items() for copy in range(count)} for entry in entries]
        for entries in (left, right)
    )
    scores = {
        (i, j): score
        for i, j in product(range(len(left)), range(len(right)))
        if (score := score_match(left[i], right[j], len(ours[i] & theirs[j])))
    }
    matches: dict[int, Listing] = {}
    free = dict(enumerate(right))
    for i, j in sorted(scores, key=scores.__getitem__, reverse=True):
        if i not in matches and j in free:
            matches[i] = free.pop(j)
    return [*((entry, matches.get(i)) for i, entry in enumerate(left)), *((None, entry) for entry in free.values())]


def build_side(listing: Listing | None, match: Listing | None) -> Side | None:
    """Describe an entry beside its match, marking the goods and roles in which they differ."""
    if listing is None:
        return None
    theirs = count_details(match or listing)
    marked = tuple((times(count, name), count != theirs[name]) for name, count in count_details(listing).items())
    return Side(listing.title, listing.cost, marked)


def are_identical(one: Side | None, other: Side | None) -> bool:
    """Tell whether two matched entries have the same title, cost, goods and roles."""
    if one is None or other is None:
        return False
    return (one.title, one.cost, set(one.details)) == (other.title, other.cost, set(other.details))


def pair_measures(left: list[Measure], right: list[Measure]) -> list[MeasurePair]:
    """Pair the two lists' measures by label, and drop those that neither list has."""
    ours, theirs = ({measure.label: measure.value for measure in measures} for measures in (left, right))
    pictures = {measure.label: measure.picture for measure in left + right}
    both = (
        MeasurePair(label, picture, ours.get(label, 0), theirs.get(label, 0)) for label, picture in pictures.items()
    )
    return [row for row in both if row.left or row.right]


def compared(left: Sheet, right: Sheet) -> Comparison:
    """Compare two lists: their costs, their measures, and their entries side by side."""
    ours = left.measures()
    theirs = right.measures()
    tables = {title: pair_measures(ours.get(title, []), theirs.get(title, [])) for title in ours | theirs}
    sides = Counter(
        (build_side(one, other), build_side(other, one))
        for one, other in match_entries(left.listings(), right.listings())
    )
    pairs = [Pair(one, other, count) for (one, other), count in sides.items()]
    return Comparison(
        cost=MeasurePair("", "", left.heading.cost, right.heading.cost),
        tables={title: table for title, table in tables.items() if table},
        differing=[pair for pair in pairs if not are_identical(pair.left, pair.right)],
        shared=[pair for pair in pairs if are_identical(pair.left, pair.right)],
    )
