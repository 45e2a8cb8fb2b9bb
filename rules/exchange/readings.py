"""Lists the ways to read a draft's numbers and words, the plainest first. The check then chooses among them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress, groupby, islice, product
from operator import not_
from typing import NamedTuple, TypeVar

from django.utils.functional import cached_property

from rules.document import MAX_ENTRIES
from rules.exchange.check import MOST_MEN, Entry
from rules.exchange.dialect import AnyDialect
from rules.exchange.drafts import Draft, Good, Part
from rules.exchange.outline import Row, too_many_goods

# How odd a way is: the plain one; one that a player may well mean; one to take only if the prices demand it.
PLAIN, LIKELY, FORCED = 0, 1, 2
# A bare number beside a good is not taken for more copies than this to a man.
MOST_EACH = 3
# More than any faction has profiles.
MOST_KINDS = 20
T = TypeVar("T")


class Way(NamedTuple):
    """One way to read a good."""

    found: str | None
    copies: int
    # Among the men, as opposed to for each.
    shared: bool = False
    odd: int = PLAIN


@dataclass(frozen=True)
class Reading:
    """One way to read a draft."""

    draft: Draft
    dialect: AnyDialect
    kind: str
    men: int
    odd: int
    ways: tuple[Way, ...]

    @cached_property
    def kits(self) -> list[tuple[int, ...]]:
        """Each man's copies of each good. What is shared goes round, so that two guns go to two men."""
        holders, turn = self.draft.holders(self.men), 0
        pairs = list(zip(self.draft.goods, self.ways, strict=True))
        kits = [
            [way.copies * (not way.shared and man in holders[good.part]) for good, way in pairs]
            for man in range(self.men)
        ]
        for index, man in self.replaced_guns(holders):
            kits[man][index] = 0
        for index, way in enumerate(self.ways):
            for copy in range(way.copies if way.shared else 0):
                kits[(turn + copy) % self.men][index] += 1
            turn += way.copies if way.shared and way.found and self.dialect.is_main(way.found) else 0
        return [tuple(kit) for kit in kits]

    def replaced_guns(self, holders: dict[Part | None, set[int]]) -> Iterator[tuple[int, int]]:
        """In "four with rifles, one with an SMG", he has no rifle. Yield the good and the man."""
        found = [(good.part, way.found or "") for good, way in zip(self.draft.goods, self.ways, strict=True)]
        for part, own in found:
            for index, (whose, common) in enumerate(found if part else ()):
                if whose is None and self.dialect.excludes(own, common):
                    yield from ((index, man) for man in holders[part])

    @cached_property
    def entry(self) -> Entry:
        """What it buys, for the check."""
        draft, dialect = self.draft, self.dialect
        ids = [way.found or good.word for good, way in zip(draft.goods, self.ways, strict=True)]
        kits = [tuple(repeated(ids, kit)) for kit in self.kits]
        paid = {kit: sum(dialect.price_of(self.kind, good, kit.count(good)) for good in set(kit)) for kit in set(kits)}
        costs = [dialect.price(self.kind) + paid[kit] for kit in kits]
        unknown = [found for found, way in zip(ids, self.ways, strict=True) if way.found is None]
        words = [*self.names, *draft.roles, *draft.notes, *unknown, "" if self.kind else draft.kind]
        return Entry((draft.line, *draft.more_lines), self.kind, kits, costs, " ".join(words))

    @property
    def misfits(self) -> int:
        """How many of its options fit no slot of the tile."""
        return sum(not self.dialect.suits(self.kind, way.found) for way in self.ways if way.found)

    @property
    def is_even(self) -> bool:
        """Whether the men are alike but for their guns, of which each has one, or else differ just as it says."""
        if sizes := [part.size or 1 for part in self.draft.parts]:
            return sum(sizes) <= self.men
        main = [bool(way.found and self.dialect.is_main(way.found)) for way in self.ways]
        guns = {sum(compress(kit, main)) for kit in self.kits}
        return len(guns) == len({tuple(compress(kit, map(not_, main))) for kit in self.kits}) == 1

    @property
    def arms_only_some(self) -> bool:
        """Whether some of the men have a gun and others none."""
        return len({any(map(self.dialect.is_main, kit)) for kit in self.entry.kits}) > 1

    @property
    def oddities(self) -> list[int]:
        return [self.odd, *(way.odd for way in self.ways)]

    @property
    def names(self) -> list[str]:
        pairs = zip(self.draft.goods, self.ways, strict=True)
        more = [good.or_name for good, way in pairs if good.or_name and not way.copies]
        return [" ".join([*self.draft.names[:1], *more]), *self.draft.names[1:]] if more else self.draft.names

    def rows(self, kind: str, words: list[str]) -> Iterator[Row]:
        draft, names = self.draft, self.names
        padded = names * self.men if len(names) == 1 else [*names, *[""] * (self.men - len(names))]
        for (name, kit), alike in groupby(zip(padded, self.kits, strict=True)):
            goods = repeated(words, kit)
            yield Row(kind, name, len(list(alike)), draft.roles, goods, draft.notes, draft.data, draft.line)


def repeated(words: list[str], kit: tuple[int, ...]) -> list[str]:
    return [word for word, copies in zip(words, kit, strict=True) for _copy in range(copies)]


class ReadingFinder:
    def __init__(self, drafts: list[Draft], dialect: AnyDialect) -> None:
        self.dialect = dialect
        # Where goods are priced, "grenade (2)" is one grenade.
        self.prices_goods = any(self.is_surely_priced(good) for draft in drafts for good in draft.goods)
        figures = (draft.figure for draft in drafts if draft.figure)
        self.prices_heads = any(not figure.is_price and figure.value > MOST_MEN for figure in figures)

    def is_surely_priced(self, good: Good) -> bool:
        found = self.dialect.goods.one(good.word)
        if found is None or good.figure is None or (self.dialect.stacks(found) and good.figure.value <= MOST_EACH):
            return False
        return good.figure.value == self.dialect.price_of("", found, 1)

    def head_counts(self, draft: Draft, kind: str) -> Iterator[tuple[int, int]]:
        """Yield how many men it could be, and how odd that is. The figure beside its profile may count them."""
        figure = draft.figure
        if not figure or figure.is_price or draft.count is not None or not 0 < figure.value <= MOST_MEN:
            yield draft.men, PLAIN
            return
        is_price = figure.value == self.dialect.price(kind)
        if self.prices_heads or (is_price and self.prices_goods):
            yield from ((draft.men, PLAIN), (figure.value, FORCED))
        elif not is_price and (figure.is_set_off or self.dialect.is_plural(draft.kind)):
            yield (figure.value if len(draft.names) in (0, figure.value) else draft.men), PLAIN
        else:
            # "Schütze 2" may be the second of them.
            yield from ((draft.men, PLAIN), (figure.value, LIKELY if figure.is_set_off or not is_price else FORCED))

    def copies(self, good: Good, found: str | None, men: int) -> list[tuple[int | None, int]]:
        """Return how many copies a good's numbers could mean, and how odd that is."""
        if found is None:
            return [(None, PLAIN)]
        figure, stacks, unit = good.figure, self.dialect.stacks(found), self.dialect.price_of("", found, 1)
        counts = [(good.count, PLAIN)]
        if figure and good.count is None:
            if not figure.is_price and 0 < figure.value <= (MOST_EACH * men if stacks else men):
                priced = self.prices_goods or (not stacks and figure.value == unit)
                counts = [(None, PLAIN if priced else LIKELY), (figure.value, FORCED if priced else PLAIN)]
            if stacks and unit and figure.value == 2 * unit:
                counts.append((2, LIKELY))
        if markers := [count for count, _odd in counts if count and 1 < count == self.dialect.markers(found)]:
            # "Grenades x3" is one option, which brings three markers.
            return [(None, PLAIN), (markers[0], FORCED if figure else LIKELY)]
        return counts

    def amounts(self, good: Good, found: str | None, men: int, *, pooled: bool) -> Iterator[Way]:
        """Yield a good's copies as each man's, and as shared among the men."""
        for count, odd in self.copies(good, found, men):
            if men == 1 or good.each or good.part:
                yield Way(found, 1 if count is None else count, False, odd)
            elif count is None:
                yield from (Way(found, 1, False, odd), Way(found, 1, True, FORCED))
            elif pooled or (count > 1 and found and not self.dialect.stacks(found)):
                yield from (Way(found, count, True, odd), Way(found, count, False, FORCED))
            else:
                yield Way(found, count, False, odd)
                yield Way(found, count, True, max(odd, LIKELY) if count and (count % men == 0) else FORCED)

    def is_pooled(self, good: Good, found: str, men: int) -> bool:
        """Nobody has three rifles, so beside them "3 grenades" are the group's too."""
        figure, count = good.figure, good.count or 0
        if figure and not figure.is_price and figure.value <= men and not self.is_surely_priced(good):
            count = figure.value
        return count > 1 and not good.each and not self.dialect.stacks(found)

    def is_one_gun_each(self, good: Good, known: list[tuple[Good, str]], men: int) -> bool:
        """Tell whether it is a gun of "3 Schützen: rifle, rifle, SMG", since no man may have two of them."""
        plain = [(one, found) for one, found in known if not (one.count or one.each or one.part or one.or_name)]
        if not 1 < men <= MOST_MEN or len(plain) > 2 * MOST_MEN:
            return False
        guns = [one for one, found in plain if sum(self.dialect.excludes(found, other) for _one, other in plain) > 1]
        return len(guns) == men and good in guns

    def ways(self, good: Good, known: list[tuple[Good, str]], kind: str, men: int) -> list[Way]:
        meanings: list[str | None] = [*self.dialect.meanings(kind, good.word, good.figure and good.figure.value)]
        guns = [other.count or 0 for other, found in known if self.dialect.excludes(found, found)]
        pooled = any(self.is_pooled(other, found, men) for other, found in known) or guns.count(1) > 1
        ways = [way for found in meanings or [None] for way in self.amounts(good, found, men, pooled=pooled)]
        if self.is_one_gun_each(good, known, men):
            ways = [way._replace(odd=PLAIN if way.shared else FORCED) for way in ways]
        if good.or_name and meanings and meanings[0]:
            # Sergeant Colt has a rifle, Private Garand only a bayonet, and nobody two guns of one kind.
            rest = [found for other, found in known if other is not good]
            odd = LIKELY if any(map(self.dialect.is_main, rest)) else PLAIN
            odd = FORCED if any(self.dialect.excludes(one, meanings[0]) for one in rest) else odd
            ways = [*(way._replace(odd=max(way.odd, odd)) for way in ways), Way(None, 0, odd=PLAIN if odd else FORCED)]
        return sorted(ways, key=lambda way: way.odd)

    def variants(self, draft: Draft) -> Iterator[tuple[Draft, int]]:
        """Yield the draft, and the others that its words could make, each with how odd it is."""
        if men := men_by_guns(draft, self.dialect):
            yield from ((one, max(odd, LIKELY)) for one, odd in self.variants(replace(draft, count=men)))
            yield draft, FORCED
            return
        split = split_by_guns(draft, self.dialect)
        if split:
            yield split, PLAIN
        # A line for each part leaves little doubt, if the parts add up to the group.
        lines = {part.at[0] for part in split.parts} - {draft.line} if split else set()
        adds_up = split and len(lines) == len(split.parts) and sum(one.size or 0 for one in split.parts) == draft.men
        yield draft, FORCED if adds_up else LIKELY if split else PLAIN
        yield from ((replace(draft, kind=kind), LIKELY) for kind in draft.other_kinds[:MOST_KINDS])
        if draft.is_hedged:
            yield from ((one, LIKELY) for one in with_one_gun(draft, self.dialect))
        last = draft.goods[-1] if draft.goods else None
        is_uncounted = draft.count is None and last is not None and last.line == draft.line
        if last and is_uncounted and last.count_follows and draft.men < (last.count or 0) <= MOST_MEN:
            # The "x2" that ends the line may count its men.
            yield replace(draft, count=last.count, goods=[*draft.goods[:-1], replace(last, count=None)]), FORCED
        figure = last.figure if last and is_uncounted and not self.prices_goods else None
        is_soldier = self.dialect.kinds.one(draft.kind) in self.dialect.kinds.usual
        if last and figure and is_soldier and not figure.is_price and draft.men < figure.value <= MOST_MEN:
            # So may the 4 of "Schütze, rifle (4)", which is not a rifle's price.
            yield replace(draft, count=figure.value, goods=[*draft.goods[:-1], replace(last, figure=None)]), FORCED

    def readings(self, written: Draft, most: int) -> list[Reading]:
        if any((good.count or 0) > MAX_ENTRIES * 2 for good in written.goods) or len(written.goods) > MAX_ENTRIES:
            raise too_many_goods(written.line)
        found = []
        for draft, odd in self.variants(written):
            known = [(good, one) for good in draft.goods if (one := self.dialect.goods.one(good.word))]
            for kind in self.dialect.kinds.find(draft.kind) or [""]:
                for men, odd_count in self.head_counts(draft, kind):
                    ways = combined([self.ways(good, known, kind, men) for good in draft.goods], most)
                    found += [Reading(draft, self.dialect, kind, men, max(odd, odd_count), one) for one in ways]
        return sorted(found, key=lambda reading: (reading.misfits, sum(reading.oddities)))


def men_by_guns(draft: Draft, dialect: AnyDialect) -> int:
    """Return how many men "Schützen: 3 rifles, 2 SMGs" must be, or 0 if its guns do not tell."""
    guns = [good.count or 0 for good in draft.goods if dialect.is_main(dialect.goods.one(good.word) or "")]
    is_uncounted = draft.count is None and draft.men == 1 and not draft.parts
    return sum(guns) if is_uncounted and guns and min(guns) > 0 and 1 < max(guns) <= sum(guns) <= MOST_MEN else 0


def with_one_gun(draft: Draft, dialect: AnyDialect) -> Iterator[Draft]:
    """Yield "2 commandos, SMG or rifle" with each of its guns alone."""
    guns = [good for good in draft.goods if dialect.is_main(dialect.goods.one(good.word) or "")]
    for gun in guns if 1 < len(guns) <= MOST_EACH else ():
        yield replace(draft, goods=[good for good in draft.goods if good is gun or good not in guns])


def split_by_guns(draft: Draft, dialect: AnyDialect) -> Draft | None:
    """Return "3 rifles and grenades, 2 SMGs" with the grenades for the three only, or None if it is no such group."""
    goods: list[Good] = []
    part: Part | None = None
    differs = has_common_gun = False
    for index, good in enumerate(draft.goods):
        is_gun = dialect.is_main(dialect.goods.one(good.word) or "") and not (good.each or good.part)
        if is_gun and 0 < (good.count or 0) < draft.men:
            part = Part(good.count, (good.line, index))
            differs |= has_common_gun
        elif part and part.at[0] == good.line and not good.part:
            differs = True
        else:
            part = None
            has_common_gun |= is_gun and good.count is None
        count = None if part and good.count == part.size else good.count
        goods.append(replace(good, count=count, part=part) if part else good)
    return replace(draft, goods=goods) if differs else None


def combined(options: list[list[T]], most: int) -> list[tuple[T, ...]]:
    """Return the first of each list together, then each choice that differs in one, then others while there is room."""
    plain = tuple(0 for _own in options)
    single = ((*plain[:at], other, *plain[at + 1 :]) for at, own in enumerate(options) for other in range(1, len(own)))
    every = product(*(range(len(own)) for own in options))
    chosen = dict.fromkeys([plain, *islice(single, most - 1), *islice(every, most - 1)])
    return [tuple(own[place] for own, place in zip(options, places, strict=True)) for places in chosen]
