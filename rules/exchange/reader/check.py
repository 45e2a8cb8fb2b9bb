"""Holds what was read against the text. It knows the text's words and numbers, and nothing of how they were read."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Remark
from rules.exchange.reader.lines import MOST_MEN, Line
from rules.exchange.reader.tokens import AMOUNTS, PIECES, WORDS, Is, Token
from rules.exchange.words import key

DOUBLED = re.compile(r"\b([^\W\d]{1,30}) \1\b", re.IGNORECASE)


class Entry(NamedTuple):
    """Members or tiles of one kind that were read together."""

    # Its own line, then the others that describe it.
    lines: tuple[int, ...]
    kind: str
    # For each man, an id for each copy that he carries.
    kits: list[tuple[str, ...]]
    costs: list[int]
    # What was kept as it was written: names, roles, notes and unknown words.
    words: str = ""


class Total(NamedTuple):
    """A figure for several entries. A heading with no figure only ends the section above it."""

    line: int
    value: int | None
    # Whether it is of the entries below it, and whether of them all.
    heads: bool = False
    whole: bool = False
    # Whether it counts men, and not points.
    counts: bool = False


class Number(NamedTuple):
    """A number on an entry's line, with what its place says of it."""

    token: Token
    # The ids that the word beside it may stand for.
    beside: set[str]
    # Whether it stands where an entry's price may, and whether it can only be the price of all that its line names.
    closes: bool
    covers: bool


@dataclass
class Report:
    # Figures that disagree.
    faults: list[Remark] = field(default_factory=list)
    # What is odd, and to be said unless figures confirm its line.
    doubts: list[Remark] = field(default_factory=list)
    confirmed: set[int] = field(default_factory=set)
    # The lines that a total confirms, whatever their own prices say.
    totalled: set[int] = field(default_factory=set)


def ids_of(token: Token, dialect: AnyDialect) -> set[str]:
    word = token.word
    return {found for tier in (*dialect.kinds.find_all(word), *dialect.goods.find_all(word)) for found in tier}


def each_and_all(amounts: list[int]) -> set[int]:
    """Return what a player may write for several men: the sum, or one man's share if they are alike."""
    return {sum(amounts), *amounts} if len(set(amounts)) == 1 else {sum(amounts)}


def wrong_figure(line: int, stated: int, right: Iterable[int], *, counts: bool = False, name: str = "") -> Remark:
    values = {"stated": stated, "count": min(right, key=lambda ours: abs(ours - stated)), "name": name}
    if counts:
        return Remark(line, _("This counts %(stated)s, but Muster finds %(count)s.") % values)
    if name:
        return Remark(line, _("This prices %(name)s at %(stated)s, but Muster counts %(count)s.") % values)
    return Remark(line, _("This says %(stated)s points, but Muster counts %(count)s.") % values)


class LineCheck:
    """Holds one line's numbers and words against the entries that it describes."""

    def __init__(self, line: Line, dialect: AnyDialect) -> None:
        self.line, self.dialect = line, dialect
        self.terms = [(index, token) for index, token in enumerate(line.tokens) if token.type in PIECES]
        self.ids = {index: ids_of(token, dialect) for index, token in self.terms}
        self.named = set[str]().union(*self.ids.values())
        self.prices = sum(token.type in AMOUNTS for token in line.tokens)
        self.numbers = [self.place(index, token) for index, token in enumerate(line.tokens) if token.value]

    def place(self, index: int, token: Token) -> Number:
        before = [place for place, _term in self.terms if place < index]
        after = [place for place, _term in self.terms if place > index]
        nearest = [*after[:1], *before[-1:]] if token.type == Is.COUNT else before[-1:] or after[:1]
        if self.line.cells and not token.in_brackets:
            # A table's column may price or count anything on its row.
            return Number(token, self.named, closes=True, covers=not after and self.prices == 1 < len(before))
        tokens = self.line.tokens
        closes = not before or not after or Is.PROFILE in (tokens[before[-1]].type, tokens[after[0]].type)
        beside_one = tokens[before[-1]].type == Is.GEAR and (token.in_brackets or len(before) == 2) if before else True
        covers = self.prices == 1 and not after and len(before) > 1 and not beside_one
        return Number(token, self.ids[nearest[0]] if nearest else set(), closes, covers)

    def counts_of(self, number: Number, entries: list[Entry]) -> set[int]:
        """Return all that a number could rightly count: men, some of them, or copies of the gear beside it."""
        right = {1, sum(len(entry.kits) for entry in entries), *(len(entry.kits) for entry in entries)}
        for entry in entries:
            for good in number.beside.intersection(set().union(*entry.kits)):
                copies = [kit.count(good) for kit in entry.kits if good in kit]
                right |= {*copies, sum(copies), len(copies), self.dialect.markers(good)}
        return right

    def prices_of(self, ids: set[str], entries: list[Entry]) -> set[int]:
        """Return all that a player could write beside a piece: for one copy, for one man, or for all."""
        right, price_of = set(), self.dialect.price_of
        for entry in entries:
            if entry.kind in ids:
                men = sum(len(other.kits) for other in entries if other.kind == entry.kind)
                right |= {self.dialect.price(entry.kind) * count for count in (1, len(entry.kits), men)}
            for good in ids.intersection(set().union(*entry.kits)):
                paid = [price_of(entry.kind, good, kit.count(good)) for kit in entry.kits if good in kit]
                right |= {*paid, sum(paid), price_of("", good, 1), price_of(entry.kind, good, 1)}
        return right

    def cost_of_named(self, entries: list[Entry], *, with_kind: bool) -> set[int]:
        """Return the cost of what this line names, without the gear that other lines add."""
        costs = []
        for entry in entries:
            for kit in entry.kits:
                goods = self.named.intersection(kit)
                paid = sum(self.dialect.price_of(entry.kind, good, kit.count(good)) for good in goods)
                if goods or entry.kind in self.named:
                    costs.append(paid + with_kind * self.dialect.price(entry.kind))
        return each_and_all(costs)

    def whole_costs(self, number: Number, entries: list[Entry]) -> set[int]:
        """Return the figures that would price whole entries. A line's only price is for all of them."""
        together = each_and_all([cost for entry in entries for cost in entry.costs])
        if number.covers:
            return together if len(entries) == 1 else {max(together)}
        return together.union(*(each_and_all(entry.costs) for entry in entries)) if number.closes else set()

    def lesser_costs(self, number: Number, entries: list[Entry]) -> set[int]:
        """Return the figures that would price a part of the entries."""
        right = set() if number.covers else self.prices_of(number.beside, entries)
        if number.covers and self.line.cells:
            right |= self.prices_of({entry.kind for entry in entries}, entries)
        if number.closes and len(entries) == 1:
            right |= self.cost_of_named(entries, with_kind=True)
            if self.prices > 1 or entries[0].kind not in self.named:
                right |= self.cost_of_named(entries, with_kind=False)
        return right

    def check_numbers(self, entries: list[Entry], report: Report) -> None:
        for number in self.numbers:
            token, counts = number.token, self.counts_of(number, entries)
            if token.type not in AMOUNTS:
                self.check_count(number, counts, entries, report)
            elif token.value in self.whole_costs(number, entries):
                self.confirm(number, entries, report)
            elif token.type == Is.PRICE or not (token.value in counts or self.numbers_a_man(number, entries)):
                self.check_price(number, entries, report)

    def confirm(self, number: Number, entries: list[Entry], report: Report) -> None:
        """Confirm the entries that a number prices, unless it may as well price only the piece beside it."""
        value = number.token.value
        is_bare = all(set(entry.costs) == {self.dialect.price(entry.kind)} for entry in entries)
        if not (is_bare or number.covers or self.line.cells) and value in self.prices_of(number.beside, entries):
            return
        priced = [entry for entry in entries if value in each_and_all(entry.costs) and not number.covers]
        report.confirmed.update(line for entry in priced or entries for line in entry.lines)
        if priced and not all(map(self.has_its_price, entries)):
            report.confirmed.discard(self.line.number)

    def has_its_price(self, entry: Entry) -> bool:
        return any(number.token.value in each_and_all(entry.costs) for number in self.numbers if number.closes)

    def numbers_a_man(self, number: Number, entries: list[Entry]) -> bool:
        """Tell whether it may be as in "Schütze 2"."""
        tokens = self.line.tokens
        follows_a_profile = any(one.type == Is.PROFILE and after is number.token for one, after in pairwise(tokens))
        return follows_a_profile and number.token.value <= MOST_MEN and all(len(one.kits) == 1 for one in entries)

    def check_count(self, number: Number, counts: set[int], entries: list[Entry], report: Report) -> None:
        value, men = number.token.value, sum(len(entry.kits) for entry in entries)
        # Two counts may multiply, as in "2 teams of 3". One may be of some of the men, as in "2 have rifles".
        of_some = value < men and sum(one.token.type != Is.PRICE for one in self.numbers) > 1
        if value not in counts and not of_some and value not in self.prices_of(number.beside, entries):
            report.doubts.append(wrong_figure(self.line.number, value, [men], counts=True))

    def check_price(self, number: Number, entries: list[Entry], report: Report) -> None:
        value, own = number.token.value, self.prices_of(number.beside, entries)
        if value in self.lesser_costs(number, entries) or not (own or number.closes):
            return
        if number.closes and not all(self.dialect.price(entry.kind) for entry in entries):
            # It may be the price of a man whose profile is unknown.
            return
        whole = self.whole_costs(number, entries)
        nearest = min(own | whole, key=lambda ours: abs(ours - value))
        if number.covers or nearest in whole or (whole and self.prices == 1 and entries[0].kind in number.beside):
            report.faults.append(wrong_figure(self.line.number, value, whole))
        else:
            bought = (found for entry in entries for found in (entry.kind, *entry.kits[0]) if found in number.beside)
            name = self.dialect.terms.name(next(bought, min(number.beside)))
            report.faults.append(wrong_figure(self.line.number, value, own, name=name))

    def unused_words(self, entries: list[Entry]) -> Iterator[Token]:
        """Yield the pieces and the unknown words that are nowhere in the entries."""
        bought = {found for entry in entries for kit in entry.kits for found in (entry.kind, *kit)}
        kept = " ".join(entry.words for entry in entries)
        brought = set[str]().union(*(self.dialect.contents(entry.kind) for entry in entries))
        refused = False
        for index, token in enumerate(self.line.tokens):
            is_unknown = token.type in WORDS and entries and not self.line.cells
            is_unbought = token.type in PIECES and not token.corrected and self.ids[index].isdisjoint(bought)
            is_kept = refused or token.text in kept or key(token.text) in brought
            if (is_unknown or is_unbought) and not is_kept and not self.is_brought(index, brought):
                yield token
            refused = token.type == Is.WITHOUT or (refused and token.type == Is.NOISE)

    def is_brought(self, index: int, brought: set[str]) -> bool:
        return any(key(self.dialect.terms.name(found)) in brought for found in self.ids.get(index, ()))

    def check_words(self, entries: list[Entry], report: Report) -> None:
        if unused := next(self.unused_words(entries), None):
            message = _("“%(word)s” has no place in the list. It is left out.") % {"word": unused.text[:80]}
            report.doubts.append(Remark(self.line.number, message))
            # A price can show that "Sgt" was only a rank, but not that a medic or a grenade was never meant.
            if unused.type in PIECES and not any(map(self.dialect.needs_goods, ids_of(unused, self.dialect))):
                report.confirmed.discard(self.line.number)
        if twice := DOUBLED.search(self.line.text):
            report.doubts.append(Remark(self.line.number, _("“%(word)s” is there twice.") % {"word": twice[1][:80]}))
        for index, token in self.terms:
            men = sum(len(entry.kits) for entry in entries if entry.kind in self.ids[index])
            if men == 1 and self.dialect.is_plural(token.text):
                message = _("“%(word)s” has no count, so it is one man.") % {"word": token.text[:80]}
                report.doubts.append(Remark(self.line.number, message))


def check_sense(line: int, entries: list[Entry], dialect: AnyDialect) -> Iterator[Remark]:
    """Yield a doubt for an overfull tile, two guns on one man, and a crowd or two specialists from one line."""
    for kind, kit in dict.fromkeys((entry.kind, kit) for entry in entries for kit in entry.kits):
        # Another army's option has a note of its own.
        for misfit in (good for good in dialect.misfits(kind, kit) if dialect.own_instead(kind, good) is None):
            yield Remark(line, _("This tile has no opening left for %(name)s.") % {"name": dialect.goods.name(misfit)})
    for kit in dict.fromkeys(kit for entry in entries for kit in entry.kits):
        guns = [good for good in kit if dialect.excludes(good, good)][:MOST_MEN]
        if pair := next((pair for pair in combinations(guns, 2) if dialect.excludes(*pair)), None):
            values = {"one": dialect.goods.name(pair[0]), "other": dialect.goods.name(pair[1])}
            yield Remark(line, _("One man has both %(one)s and %(other)s.") % values)
    bought = Counter(found for entry in entries for kit in entry.kits for found in (entry.kind, *kit))
    for found, copies in bought.items():
        is_a_crowd = copies > MOST_MEN and found in dialect.kinds.names
        if is_a_crowd or (copies > 1 and dialect.is_special(found)):
            values = {"count": str(copies), "name": dialect.terms.name(found)}
            yield Remark(line, _("This line makes %(count)s × %(name)s.") % values)


def check_weapons(entries: list[Entry], dialect: AnyDialect) -> Iterator[Remark]:
    """Yield a doubt for each man who has nothing among armed ones. He may be a heading, or his gear another's."""
    if sum(bool(kit) for entry in entries for kit in entry.kits) > 2:
        for entry in entries:
            if dialect.needs_goods(entry.kind) and not all(entry.kits):
                yield Remark(entry.lines[0], _("%(name)s has no weapon.") % {"name": dialect.kinds.name(entry.kind)})


def check_numbering(lines: list[Line], entries: list[Entry]) -> Iterator[Remark]:
    """Yield a doubt where the numbers before the lines do not fit the men, since they may be counts."""
    # By indent, the numbers that may come next: lines may be numbered, or men.
    following, last = dict[int, set[int]](), set[int]()
    for line in (line for line in lines if line.places):
        costs = [cost for entry in entries if entry.lines[0] == line.number for cost in entry.costs]
        first = line.places.start
        if costs and len(line.places) not in (1, len(costs)):
            yield wrong_figure(line.number, len(line.places), [len(costs)], counts=True)
        elif costs and first not in {1, *last, *following.get(line.depth, ()), *each_and_all(costs)}:
            message = _("The numbering jumps to %(number)s here, so check what Muster counted.")
            yield Remark(line.number, message % {"number": first})
        last = following[line.depth] = {line.places.stop, first + max(len(costs), 1)}


def sections_of(total: Total, place: int, marks: list[int]) -> list[tuple[int, int]]:
    """Return each run of entries that a total could be for, the likeliest first. `place` entries stand above it."""
    everything = (0, marks[-1])
    if total.whole:
        return [everything]
    if total.heads:
        return [*((place, mark) for mark in marks if mark > place), (place, place), everything]
    starts = [*(mark for mark in reversed(marks) if mark < place), max(place - 1, 0)]
    return [*((start, place) for start in starts), everything]


def check_totals(totals: list[Total], entries: list[Entry], report: Report) -> bool:
    """Hold each total against its section. Return whether one of them confirms the whole list."""
    men = [0, *accumulate(len(entry.kits) for entry in entries)]
    costs = [0, *accumulate(sum(entry.costs) for entry in entries)]
    lines = sorted(entry.lines[0] for entry in entries)
    marks = sorted({0, len(entries), *(bisect(lines, total.line) for total in totals)})
    confirms_all = False
    for total in totals:
        if total.value is None:
            continue
        place, running = bisect(lines, total.line), men if total.counts else costs
        sections = sections_of(total, place, marks)
        sums = [running[end] - running[start] for start, end in sections]
        # A figure under one entry may be the price of each of its men.
        may_be_each = place and not (total.whole or total.heads or total.counts)
        if total.value in sums and not total.counts:
            start, end = sections[sums.index(total.value)]
            report.totalled.update(line for entry in entries[start:end] for line in entry.lines)
            confirms_all |= end - start == len(entries) and (total.whole or end > 1)
        elif may_be_each and {total.value} == set(entries[place - 1].costs):
            report.confirmed.update(entries[place - 1].lines)
        elif total.value not in sums:
            report.faults.append(wrong_figure(total.line, total.value, sums[:1], counts=total.counts))
    return confirms_all


def check_list(
    lines: list[Line], checks: dict[int, LineCheck], entries: list[Entry], totals: list[Total], dialect: AnyDialect
) -> Report:
    """Hold a whole list against its text. `checks` has each line that bought something."""
    report, by_line = Report(), defaultdict(list)
    for entry in entries:
        for line in dict.fromkeys(entry.lines):
            by_line[line].append(entry)
    for line, check in checks.items():
        if own := by_line.get(line, []):
            check.check_numbers(own, report)
            report.doubts += check_sense(line, [entry for entry in own if entry.lines[0] == line], dialect)
        check.check_words(own, report)
    report.doubts += check_weapons(entries, dialect)
    for doubt in check_numbering(lines, entries):
        # A line's own price cannot show that no man is missing. Only a total can.
        report.doubts.append(doubt)
        report.confirmed.discard(doubt.line)
    if check_totals(totals, entries, report):
        report.confirmed.update(line.number for line in lines)
    report.confirmed |= report.totalled
    return report
