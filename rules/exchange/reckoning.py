"""Turns drafts into rows, then holds every stated price and total against the finished list."""

from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

from django.utils.translation import gettext as _

from rules.common.text import times
from rules.differences.changes import described
from rules.document import MAX_ENTRIES
from rules.exchange.dialect import Dialect
from rules.exchange.drafts import Draft, Tally
from rules.exchange.outline import Outline, too_many_entries, too_many_goods
from rules.exchange.readings import FORCED, LIKELY, MOST_READINGS, Reading, Settler
from rules.sheet import Listing

# Men times goods times readings, over a whole list. Past it, drafts are read the plain way and merely checked.
MOST_WORK = 60_000


@dataclass
class Choice:
    """A draft's reading, and those that agree with its prices as well."""

    taken: Reading
    equals: list[Reading]
    by_the_total: bool = False

    @property
    def rivals(self) -> list[Reading]:
        own = self.taken
        return [one for one in self.equals if one.oddest <= LIKELY and one.kits != own.kits]

    @property
    def is_sure(self) -> bool:
        odd, backed = self.taken.oddest, self.by_the_total or self.taken.confirmed
        return (
            (self.by_the_total or not self.rivals)
            and odd < FORCED
            and (backed or (odd < LIKELY and self.taken.is_even))
        )


def follow_the_total(choices: list[Choice], total: int) -> None:
    """Where just one way to read the doubtful entries comes to the stated total, takes it."""
    routes: dict[int, list[tuple[Reading, ...]]] = {0: [()]}
    for choice in choices:
        onward: dict[int, list[tuple[Reading, ...]]] = {}
        for reading in (choice.taken, *choice.rivals[:3]):
            for cost, paths in routes.items():
                if (reached := cost + sum(reading.costs)) <= total:
                    onward[reached] = [*onward.get(reached, ()), *((*path, reading) for path in paths)][:2]
        routes = dict(list(onward.items())[:200])
    if len(paths := routes.get(total, [])) == 1:
        for choice, reading in zip(choices, paths[0], strict=True):
            choice.taken, choice.by_the_total = reading, True


class Reckoning:
    def __init__(self, outline: Outline, drafts: list[Draft], tallies: list[Tally], dialect: Dialect[Any, Any]) -> None:
        self.outline, self.tallies, self.dialect = outline, tallies, dialect
        self.choices: list[Choice | None] = []
        settler, work = Settler(drafts, dialect, exported=outline.exported), 0
        for draft in drafts:
            if draft.men < 1:
                outline.note(draft.line, _("The quantity is 0, so this line is left out."))
                self.choices.append(None)
                continue
            size = draft.men * (1 + len(draft.goods))
            most = 1 if outline.exported else max(min(MOST_READINGS, (MOST_WORK - work) // size // 8), 1)
            best, *others = readings = settler.readings(draft, most)
            work += size * len(readings)
            self.choices.append(Choice(best, [best, *(one for one in others if one.faults == best.faults)]))
        totals = [one.figure.value for one in tallies if one.labelled and not one.counts and one.above == len(drafts)]
        if totals:
            follow_the_total(list(filter(None, self.choices)), totals[-1])

    def write_rows(self) -> None:
        for choice in filter(None, self.choices):
            reading, draft = choice.taken, choice.taken.draft
            for remark in (
                *draft.remarks,
                *(g.remark for g, way in zip(draft.goods, reading.ways, strict=True) if way.copies),
            ):
                if remark:
                    self.outline.remark(remark)
            kinds = {one.kind for one in choice.equals}
            kind = (
                self.dialect.kinds.spelling(reading.kind)
                if len(kinds) == 1 and reading.kind in self.dialect.kinds.names
                else draft.kind
            )
            self.outline.rows += reading.rows(kind, [self.word(choice, index) for index in range(len(draft.goods))])
            if any(len(row.goods) > MAX_ENTRIES for row in self.outline.rows[-reading.men :]):
                raise too_many_goods(draft.line)
            if sum(row.count for row in self.outline.rows) > MAX_ENTRIES:
                raise too_many_entries(draft.line)

    def word(self, choice: Choice, index: int) -> str:
        """An ambiguous word is replaced once prices or fit have settled it, and an unknown one is reported here."""
        reading, good = choice.taken, choice.taken.draft.goods[index]
        lexicon, found = self.dialect.goods_for(reading.kind), reading.ways[index].found
        settled = {one.ways[index].found for one in choice.equals} - {None} == {found}
        if found and settled and lexicon.find(good.word) != [found]:
            return lexicon.spelling(found, brackets=True)
        if good.line != reading.draft.line and not settled and reading.ways[index].copies and good.word[0].isalnum():
            self.outline.moved[reading.draft.line, good.word] = good.line
        return good.word

    def check(self, listings: list[Listing], total: int) -> None:
        outline, costs, men, start = self.outline, [], [], 0
        for choice in self.choices:
            own = listings[start : start + (choice.taken.men if choice else 0)]
            start += len(own)
            costs.append(sum(listing.cost for listing in own))
            men.append(len(own))
            if choice and own:
                self.check_entry(choice, own)
        for tally in self.tallies:
            if tally.figure.value >= 0:
                right, ours = self.sums(tally, [0, *accumulate(men if tally.counts else costs)])
                if tally.figure.value in (*right, *tally.also_right, *(() if tally.counts else (total,))):
                    continue
                values = {"stated": tally.figure.value, "count": ours}
                message = (
                    _("This counts %(stated)s, but Muster finds %(count)s.")
                    if tally.counts
                    else _("This says %(stated)s points, but Muster counts %(count)s.")
                )
                outline.note(tally.figure.line, message % values)

    def sums(self, tally: Tally, running: list[int]) -> tuple[set[int], int]:
        """All that a total could rightly be, and the likeliest."""
        marks = sorted({0, len(self.choices), *(other.above for other in self.tallies)})
        at, value = tally.above, tally.figure.value
        if tally.heads:
            right = [running[mark] - running[at] for mark in marks if mark > at]
            headings = [other.above for other in self.tallies if other.heads and other.above > at]
            return set(right), running[min(headings, default=len(self.choices))] - running[at]
        starts = {*(mark for mark in marks if mark < at), max(at - 1, 0)}
        right = [running[at] - running[start] for start in starts]
        last = self.choices[at - 1] if at else None
        right += [running[-1], *(last.taken.costs[:1] if last and not tally.counts else ())]
        ends_list = (
            tally.labelled
            and at in (0, len(self.choices))
            and sum(t.labelled and not t.counts for t in self.tallies) <= 1
        )
        return set(right), running[-1] if ends_list else min(right, key=lambda cost: abs(cost - value))

    def check_entry(self, choice: Choice, own: list[Listing]) -> None:
        draft, cost, outline = choice.taken.draft, sum(listing.cost for listing in own), self.outline
        meaning = " · ".join(times(len(list(alike)), text) for text, alike in groupby(map(described, own)))
        if earlier := outline.glosses.get(draft.line):
            meaning, cost = f"{earlier.meaning} · {meaning}", cost + (earlier.cost or 0)
        outline.gloss(draft.line, meaning, cost)
        for line in draft.more_lines:
            outline.gloss(line, _("Goes with line %(line)s") % {"line": draft.line})
        if not choice.is_sure and not outline.exported:
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            outline.note(draft.line, message % {"reading": meaning[:300]})
        for wrong in choice.taken.mismatches([listing.cost for listing in own]):
            values = {"stated": wrong.figure.value, "count": wrong.ours, "name": wrong.name}
            if wrong.name:
                outline.note(
                    wrong.figure.line, _("This prices %(name)s at %(stated)s, but Muster counts %(count)s.") % values
                )
            else:
                outline.note(wrong.figure.line, _("This says %(stated)s points, but Muster counts %(count)s.") % values)
