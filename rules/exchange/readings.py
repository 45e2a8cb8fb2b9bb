"""Settles a draft's numbers: of the ways to read it, the one that agrees with the stated prices, else the plainest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress, groupby, islice, product
from operator import itemgetter, not_
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from rules.document import MAX_ENTRIES
from rules.exchange.dialect import Dialect
from rules.exchange.drafts import Draft, Figure, Good, Part
from rules.exchange.outline import Row, too_many_goods

# How odd a way is: the plain one; one that a player may well mean; one to take only if the prices demand it.
PLAIN, LIKELY, FORCED = 0, 1, 2
# A bare number beside a profile is not taken for more men than this.
MOST_MEN = 12
# Nor one beside a good for more copies than this to a man.
MOST_EACH = 3
MOST_READINGS = 96


class Way(NamedTuple):
    """One way to read a good."""

    found: str | None
    copies: int
    # Among the men, as opposed to for each.
    shared: bool = False
    odd: int = PLAIN
    figure_is_count: bool = False


class Mismatch(NamedTuple):
    figure: Figure
    ours: int
    # The good that it prices, if it is not the entry's.
    name: str = ""


@dataclass(frozen=True)
class Reading:
    draft: Draft
    dialect: Dialect[Any, Any]
    kind: str
    men: int
    # Whether the number beside the profile counts or numbers the men.
    figure_is_spent: bool
    odd: int
    ways: tuple[Way, ...]

    @cached_property
    def kits(self) -> list[tuple[int, ...]]:
        """For each man, his copies of each good. What is shared goes round, so that two guns go to two men."""
        holders, turn = self.draft.holders(self.men), 0
        pairs = list(zip(self.draft.goods, self.ways, strict=True))
        kits = [
            [way.copies * (not way.shared and man in holders[good.part]) for good, way in pairs]
            for man in range(self.men)
        ]
        for index, man in self.replaced(holders):
            kits[man][index] = 0
        for index, way in enumerate(self.ways):
            for copy in range(way.copies if way.shared else 0):
                kits[(turn + copy) % self.men][index] += 1
            turn += way.copies if way.shared and way.found and self.dialect.is_main(way.found) else 0
        return [tuple(kit) for kit in kits]

    def replaced(self, holders: dict[Part | None, set[int]]) -> Iterator[tuple[int, int]]:
        """In "four with rifles, one with an SMG", he has no rifle. Yields the good and the man."""
        found = [(good.part, way.found or "") for good, way in zip(self.draft.goods, self.ways, strict=True)]
        for part, own in filter(itemgetter(0), found):
            for index, (whose, common) in enumerate(found):
                if whose is None and self.dialect.excludes(own, common):
                    yield from ((index, man) for man in holders[part])

    def price_of(self, index: int, kit: tuple[int, ...]) -> int:
        found = self.ways[index].found
        return self.dialect.price_of(self.kind, found, kit[index]) if found else 0

    @cached_property
    def costs(self) -> list[int]:
        each = {kit: sum(self.price_of(index, kit) for index in range(len(kit))) for kit in set(self.kits)}
        return [self.dialect.price(self.kind) + each[kit] for kit in self.kits]

    def prices_of(self, index: int) -> set[int]:
        """All that a player could write beside a good: for one copy, for one man, or for all."""
        prices = [self.price_of(index, kit) for kit in self.kits]
        return {
            *filter(None, prices),
            sum(prices),
            self.dialect.price_of("", self.ways[index].found or "", 1),
            self.dialect.price_of(self.kind, self.ways[index].found or "", 1),
        }

    def mismatches(self, costs: list[int]) -> Iterator[Mismatch]:
        draft, base, whole = self.draft, self.dialect.price(self.kind), {sum(costs), *costs[:1]}

        def of_entry(figure: Figure) -> Mismatch:
            return Mismatch(figure, min(whole, key=lambda cost: abs(cost - figure.value)))

        if draft.figure and not self.figure_is_spent and draft.figure.value not in {base, base * self.men, *whole}:
            priced = any(good.figure for good in draft.goods)
            yield Mismatch(draft.figure, base, draft.kind) if priced else of_entry(draft.figure)
        for index, (good, way) in enumerate(zip(draft.goods, self.ways, strict=True)):
            if good.figure is None or way.figure_is_count or way.found is None:
                continue
            prices, value = self.prices_of(index), good.figure.value
            if value not in prices and not (good.ends_line and value in whole):
                ours = min(prices, key=lambda price: abs(price - value))
                entry = good.ends_line and (
                    value > base * self.men > 0 or abs(of_entry(good.figure).ours - value) < abs(ours - value)
                )
                yield (
                    of_entry(good.figure) if entry else Mismatch(good.figure, ours, self.dialect.goods.name(way.found))
                )
        yield from (of_entry(figure) for figure in draft.totals if figure.value not in whole)
        if draft.loose:
            parts = {0, base, base * self.men, costs[0] - base, sum(costs) - base * self.men, *whole}
            parts = parts.union(*map(self.prices_of, range(len(self.ways))))
            # The last price is the row's own, unless it is the only one and prices the bare man.
            *others, last = draft.loose
            yield from (of_entry(figure) for figure in others if figure.value not in parts)
            if last.value not in (parts if len(others) or draft.more_lines else {base, base * self.men, *whole}):
                yield of_entry(last)

    def could_price(self, index: int) -> bool:
        figure, unit = self.draft.goods[index].figure, self.dialect.price_of(self.kind, self.ways[index].found or "", 1)
        return figure is not None and figure.value in (unit, unit * self.men)

    @property
    def confirmed(self) -> bool:
        """Whether the player's own total for the entry is this reading's."""
        draft, base = self.draft, self.dialect.price(self.kind)
        says_more = draft.figure and not self.figure_is_spent and draft.figure.value not in (base, base * self.men)
        head = draft.figure if says_more else None
        ends = [good.figure for index, good in enumerate(draft.goods) if good.ends_line and not self.could_price(index)]
        figures = [
            head,
            *draft.totals,
            *draft.loose,
            *draft.hints,
            *ends,
        ]
        return any(figure and figure.value in (sum(self.costs), self.costs[0]) for figure in figures)

    @cached_property
    def faults(self) -> tuple[int, bool, int]:
        """Prices that disagree, the want of a total that agrees, and options that do not fit."""
        misfits = sum(not self.dialect.suits(self.kind, way.found) for way in self.ways if way.found)
        return len(list(self.mismatches(self.costs))), not self.confirmed, misfits

    @property
    def is_even(self) -> bool:
        """Whether the men are alike but for their guns, of which each has one, or else differ just as it says."""
        if sizes := [part.size or 1 for part in self.draft.parts]:
            return sum(sizes) <= self.men
        main = [bool(way.found and self.dialect.is_main(way.found)) for way in self.ways]
        guns = {sum(compress(kit, main)) for kit in self.kits}
        return len(guns) == len({tuple(compress(kit, map(not_, main))) for kit in self.kits}) == 1

    @property
    def oddest(self) -> int:
        return max([self.odd, *(way.odd for way in self.ways)])

    def rows(self, kind: str, words: list[str]) -> Iterator[Row]:
        draft = self.draft
        names = [
            good.or_name for good, way in zip(draft.goods, self.ways, strict=True) if good.or_name and not way.copies
        ]
        names = [" ".join([*draft.names[:1], *names]), *draft.names[1:]] if names else draft.names
        padded = names * self.men if len(names) == 1 else [*names, *[""] * (self.men - len(names))]
        for (name, kit), alike in groupby(zip(padded, self.kits, strict=True)):
            goods = [word for word, copies in zip(words, kit, strict=True) for _copy in range(copies)]
            yield Row(kind, name, len(list(alike)), draft.roles, goods, draft.notes, draft.data, draft.line)


class Settler:
    def __init__(self, drafts: list[Draft], dialect: Dialect[Any, Any], *, exported: bool) -> None:
        self.dialect, self.exported = dialect, exported
        goods = [good for draft in drafts for good in draft.goods]
        # Where goods are priced, "grenade (2)" is one grenade.
        self.prices_goods = any(self.is_surely_priced(good) for good in goods)
        self.prices_heads = any(
            one.figure and not one.figure.is_price and one.figure.value > MOST_MEN for one in drafts
        )

    def is_surely_priced(self, good: Good) -> bool:
        found = self.dialect.goods.one(good.word)
        if found is None or good.figure is None or (self.dialect.stacks(found) and good.figure.value <= MOST_EACH):
            return False
        return good.figure.value == self.dialect.price_of("", found, 1) or (
            not good.ends_line and good.figure.value > 5
        )

    def counts(self, draft: Draft, *, is_price: bool) -> Iterator[tuple[int, int]]:
        """How many men the figure beside the profile could mean, and how odd that is. `is_price` if it works as one."""
        figure = draft.figure
        if not figure or figure.is_price or draft.count is not None or not 0 < figure.value <= MOST_MEN:
            return
        odd = FORCED if self.prices_heads or (is_price and self.prices_goods) else LIKELY if is_price else PLAIN
        if figure.bracketed and len(draft.names) in (0, figure.value):
            yield figure.value, odd
        elif not is_price:
            # "Schütze 2" may be the second of them.
            yield 1, odd
            yield figure.value, max(odd, LIKELY)

    def amounts(self, good: Good, found: str | None, men: int, pooled: bool) -> Iterator[Way]:
        stacks = found is None or self.dialect.stacks(found)
        counts = [(good.count if found else None, PLAIN, False)]
        if (figure := good.figure) and found and good.count is None:
            unit = self.dialect.price_of("", found, 1)
            if not figure.is_price and 0 < figure.value <= (MOST_EACH * men if stacks else men):
                priced = self.prices_goods or (not stacks and figure.value == unit)
                counts = [(None, PLAIN if priced else LIKELY, False), (figure.value, FORCED if priced else PLAIN, True)]
            if stacks and unit and figure.value == 2 * unit:
                counts.append((2, LIKELY, False))
        for count, odd, spent in counts:
            if men == 1 or good.each or good.part:
                yield Way(found, 1 if count is None else count, False, odd, spent)
            elif count is None:
                yield Way(found, 1, False, odd)
                yield Way(found, 1, True, FORCED)
            elif (not stacks and count > 1) or pooled:
                yield Way(found, count, True, odd, spent)
                yield Way(found, count, False, FORCED, spent)
            else:
                yield Way(found, count, False, odd, spent)
                yield Way(found, count, True, max(odd, LIKELY) if count and count % men == 0 else FORCED, spent)

    def is_pooled(self, good: Good, found: str, men: int) -> bool:
        """Nobody has three rifles, so beside them "3 grenades" are the group's too."""
        figure = good.figure
        counts = figure and not figure.is_price and figure.value <= men and not self.is_surely_priced(good)
        return (
            not good.each
            and not self.dialect.stacks(found)
            and (figure.value if figure and counts else good.count or 0) > 1
        )

    def one_gun_each(self, draft: Draft, men: int) -> list[Good]:
        """The guns of "3 Schützen: rifle, rifle, SMG", since no man may have two of them."""
        plain = (good for good in draft.goods if not (good.count or good.each or good.part or good.or_name))
        goods = [(good, found) for good in plain if (found := self.dialect.goods.one(good.word))]
        guns = [good for good, found in goods if sum(self.dialect.excludes(found, other) for _good, other in goods) > 1]
        return guns if len(guns) == men and not self.exported else []

    def ways(self, good: Good, draft: Draft, kind: str, men: int) -> list[Way]:
        dialect = self.dialect
        meanings = dialect.goods_for(kind).find(good.word) if self.exported else dialect.meanings(kind, good.word)
        others = [(other, found) for other in draft.goods if (found := dialect.goods.one(other.word))]
        pooled = any(self.is_pooled(other, found, men) for other, found in others)
        candidates: list[str | None] = [*meanings] or [None]
        ways = [way for found in candidates for way in self.amounts(good, found, men, pooled)]
        if 1 < men <= MOST_MEN and len(draft.goods) <= 2 * MOST_MEN and good in self.one_gun_each(draft, men):
            ways = [way._replace(odd=PLAIN if way.shared else FORCED) for way in ways]
        if good.or_name and meanings:
            # Sergeant Colt has a rifle, Private Garand only a bayonet, and nobody two guns of one kind.
            rest = [found for other, found in others if other is not good]
            odd = (
                FORCED
                if any(dialect.excludes(one, meanings[0]) for one in rest)
                else LIKELY
                if any(map(dialect.is_main, rest))
                else PLAIN
            )
            ways = [*(way._replace(odd=max(way.odd, odd)) for way in ways), Way(None, 0, odd=PLAIN if odd else FORCED)]
        return sorted(ways, key=lambda way: way.odd)

    def readings(self, draft: Draft, most: int) -> list[Reading]:
        """The best first."""
        if any((good.count or 0) > MAX_ENTRIES * 2 for good in draft.goods) or len(draft.goods) > MAX_ENTRIES:
            raise too_many_goods(draft.line)

        def readings_of(kind: str, men: int, odd: int, *, spent: bool) -> list[Reading]:
            ways = [self.ways(good, draft, kind, men) for good in draft.goods]
            return [Reading(draft, self.dialect, kind, men, spent, odd, one) for one in choices(ways, most)]

        found = []
        for kind in self.dialect.kinds.find(draft.kind) or [""]:
            found += (priced := readings_of(kind, draft.men, PLAIN, spent=False))
            is_price = all(wrong.figure is not draft.figure for wrong in priced[0].mismatches(priced[0].costs))
            for men, odd in self.counts(draft, is_price=is_price):
                found += readings_of(kind, men, odd, spent=True)
        if (several := as_several(draft)) and not any(one.confirmed for one in found):
            found += [one for one in self.readings(several, most) if one.confirmed]
        return sorted(found, key=lambda one: (one.faults, one.odd + sum(way.odd for way in one.ways)))


def as_several(draft: Draft) -> Draft | None:
    """The draft with the "x2" that ends its line counting its men, which only its price can bear out."""
    last = draft.goods[-1] if draft.goods else None
    if last is None or not last.count_follows or last.line != draft.line or draft.count is not None:
        return None
    if not draft.men < (last.count or 0) <= MOST_MEN:
        return None
    return replace(draft, count=last.count, goods=[*draft.goods[:-1], replace(last, count=None)])


def choices(ways: list[list[Way]], most: int) -> list[tuple[Way, ...]]:
    """The plain reading, each that differs from it in one good, then others while there is room."""
    plain = tuple(options[0] for options in ways)
    single = ((*plain[:index], way, *plain[index + 1 :]) for index, options in enumerate(ways) for way in options[1:])
    return list(dict.fromkeys([plain, *islice(single, most - 1), *islice(product(*ways), most - 1)]))
