"""Chooses each line's reading: the player's, else one that passes the check, else the plainest."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _

from rules.common.text import times
from rules.document import MAX_ENTRIES
from rules.exchange.check import Entry, LineCheck, Report, each_and_all
from rules.exchange.dialect import AnyDialect
from rules.exchange.drafts import Draft, Good
from rules.exchange.outline import Choice, OtherReading, Outline, Remark, too_many_entries, too_many_goods
from rules.exchange.readings import FORCED, LIKELY, PLAIN, Reading, ReadingFinder, combined

# Men times goods times readings, over a whole list. Past it, lines are read the plain way and merely checked.
MOST_WORK = 40_000
MOST_READINGS, MOST_OFFERED, MOST_OWN = 48, 3, 6


@dataclass
class LineReading:
    """One way to read all that a line buys."""

    readings: tuple[Reading, ...]
    odd: int = PLAIN
    # How many figures disagree with it, and whether one is its whole price.
    faults: int = 0
    confirmed: bool = False

    @property
    def entries(self) -> list[Entry]:
        return [reading.entry for reading in self.readings]

    @property
    def cost(self) -> int:
        return sum(sum(entry.costs) for entry in self.entries)

    @property
    def oddities(self) -> list[int]:
        return [self.odd, *(odd for reading in self.readings for odd in reading.oddities)]

    @property
    def is_far_fetched(self) -> bool:
        return FORCED in self.oddities

    @property
    def is_worth_offering(self) -> bool:
        """Whether a player could mean it. Nobody means "4 men with rifles" as one rifle among four."""
        return self.confirmed or not (self.is_far_fetched and any(one.arms_only_some for one in self.readings))

    @property
    def standing(self) -> tuple[int, bool, int]:
        """How well the text bears it out. The least is best."""
        return self.faults, not self.confirmed, sum(reading.misfits for reading in self.readings)

    @property
    def key(self) -> str:
        """A short id of what it buys, which is the same in every language."""
        bought = sorted((entry.kind, sorted(kit)) for entry in self.entries for kit in entry.kits)
        return f"{zlib.crc32(ascii(bought).encode()):08x}"

    def describe(self, dialect: AnyDialect) -> str:
        men = []
        for reading in self.readings:
            for kit in reading.entry.kits:
                who = dialect.kinds.name(reading.kind or reading.draft.kind)
                gear = ", ".join(times(copies, dialect.goods.name(good)) for good, copies in Counter(kit).items())
                men.append(_("%(who)s with %(gear)s") % {"who": who, "gear": gear} if gear else who)
        return " · ".join(times(len(list(alike)), text) for text, alike in groupby(men))


@dataclass
class Decision:
    """A line's readings, and the one that is taken."""

    line: int
    taken: LineReading
    candidates: list[LineReading]

    @property
    def equals(self) -> list[LineReading]:
        """Those that the text bears out as well as the one taken."""
        return [one for one in self.candidates if one.standing == self.taken.standing]

    @property
    def rivals(self) -> list[LineReading]:
        taken = self.taken.key
        likely = {one.key: one for one in self.equals if max(one.oddities) <= LIKELY}
        return [one for key, one in likely.items() if key != taken]

    @property
    def is_plain(self) -> bool:
        """Whether its words can hardly mean anything else."""
        even = all(reading.is_even for reading in self.taken.readings)
        return even and max(self.taken.oddities) == PLAIN and not self.rivals

    @property
    def needs_two_figures(self) -> bool:
        """Whether nothing in its words leads to the reading taken, so that one price may fit it by a slip."""
        return self.taken.is_far_fetched and not all(one.is_far_fetched for one in self.candidates)

    def offer_others(self, dialect: AnyDialect) -> tuple[OtherReading, ...]:
        """Return the likeliest other readings, no two of which read alike."""
        sensible = (one for one in self.candidates if one.key != self.taken.key and one.is_worth_offering)
        others = {one.key: one for one in reversed(list(sensible))}
        most = MOST_OFFERED + max(len(reading.draft.other_kinds) for reading in self.taken.readings)
        likeliest = sorted(others.values(), key=lambda one: (sum(one.oddities), one.standing))[:most]
        offers = {(self.taken.describe(dialect), self.taken.cost): self.taken.key}
        for one in likeliest:
            offers.setdefault((one.describe(dialect), one.cost), one.key)
        return tuple(OtherReading(key, meaning, cost) for (meaning, cost), key in offers.items())[1:]


def join_roles(drafts: list[Draft], dialect: AnyDialect) -> tuple[list[Draft], int] | None:
    """Return the drafts with "Sgt Pike, sniper" as one man, and how odd that is, if there is such a pair."""
    for index, role in enumerate(drafts[1:], 1):
        if role.may_be_a_role:
            rank = drafts[index - 1]
            man = replace(role, count=rank.count, figure=rank.figure, other_kinds=[rank.kind])
            man.names = [" ".join(rank.names + role.names)] if rank.men == 1 else rank.names
            man.goods, man.roles = rank.goods + role.goods, rank.roles + role.roles
            man.remarks, man.notes = rank.remarks + role.remarks, rank.notes + role.notes
            is_a_rank = rank.names and dialect.needs_goods(dialect.kinds.one(rank.kind) or "")
            odd = FORCED if rank.goods and role.goods else PLAIN if is_a_rank and not rank.goods else LIKELY
            return [*drafts[: index - 1], man, *drafts[index + 1 :]], odd
    return None


def share_gear(drafts: list[Draft], dialect: AnyDialect) -> tuple[list[Draft], int] | None:
    """Return the drafts of "Hans and Fritz, rifles" with that gear for both, and how odd that is, if one has none."""
    last = drafts[-1]
    bare = [one for one in drafts if not one.goods and dialect.needs_goods(dialect.kinds.one(one.kind) or "")]
    if not bare or not last.goods:
        return None
    goods = [replace(good, figure=None) for good in last.goods]
    are_alike = all(dialect.kinds.find(one.kind) == dialect.kinds.find(last.kind) for one in bare)
    odd = PLAIN if are_alike or all(good.each for good in goods) else LIKELY
    return [replace(one, goods=goods) if one in bare else one for one in drafts], odd


def of_another_army(line: int, word: str, name: str, own: list[str]) -> Remark:
    return Remark(line, _("%(name)s belongs to another army.") % {"name": name}, word, tuple(own[:MOST_OWN]))


class Chooser:
    def __init__(
        self, outline: Outline, drafts: list[Draft], checks: dict[int, LineCheck], dialect: AnyDialect
    ) -> None:
        self.outline, self.checks, self.dialect = outline, checks, dialect
        self.finder, self.work = ReadingFinder(drafts, dialect), 0
        self.decisions: list[Decision] = []
        for line, own in groupby(drafts, lambda draft: draft.line):
            if counted := self.count_men(list(own), outline.choices.get(line, Choice())):
                self.decisions.append(self.decide(line, counted))

    def count_men(self, drafts: list[Draft], choice: Choice) -> list[Draft]:
        """Apply the player's count, and drop the drafts that have no men."""
        if choice.count is not None:
            if choice.count > MAX_ENTRIES:
                raise too_many_entries(drafts[0].line)
            drafts = [replace(drafts[0], count=choice.count, names=drafts[0].names[: choice.count]), *drafts[1:]]
        elif any(draft.men < 1 for draft in drafts):
            self.outline.note(drafts[0].line, _("The quantity is 0, so this line is left out."))
        return [draft for draft in drafts if draft.men > 0]

    def list_readings(self, drafts: list[Draft], odd: int) -> list[LineReading]:
        size = sum(draft.men * (1 + len(draft.goods)) for draft in drafts)
        size += sum(len(self.checks[line].numbers) for line in self.lines_of(drafts))
        most = max(min(MOST_READINGS, (MOST_WORK - self.work) // size // 16), 1)
        found = combined([self.finder.readings(draft, most) for draft in drafts], most)
        self.work += size * len(found)
        return [self.judge(LineReading(readings, odd), drafts) for readings in found]

    def lines_of(self, drafts: list[Draft]) -> set[int]:
        return {line for draft in drafts for line in (draft.line, *draft.more_lines) if line in self.checks}

    def judge(self, candidate: LineReading, drafts: list[Draft]) -> LineReading:
        """Ask the check what the figures say of a reading."""
        report, line = Report(), drafts[0].line
        for number in self.lines_of(drafts):
            # A heading is shared with other lines, so it is checked only with the whole list.
            if number >= line and (own := [entry for entry in candidate.entries if number in entry.lines]):
                self.checks[number].check_numbers(own, report)
        below = drafts[-1].price_below in (candidate.cost, *each_and_all(candidate.entries[-1].costs))
        return replace(candidate, faults=len(report.faults), confirmed=below or line in report.confirmed)

    def decide(self, line: int, drafts: list[Draft]) -> Decision:
        others = list(filter(None, (join_roles(drafts, self.dialect), share_gear(drafts, self.dialect))))
        as_written = FORCED if any(odd == PLAIN for _drafts, odd in others) else PLAIN
        candidates = [one for other in (*others, (drafts, as_written)) for one in self.list_readings(*other)]
        # An odd reading is taken only if it passes the check, and not because it is less wrong.
        plainest = min(candidates, key=lambda one: sum(one.oddities))
        for one in candidates:
            if one.faults and one.is_far_fetched:
                one.faults = max(one.faults, plainest.faults)
        candidates.sort(key=lambda one: (one.standing, sum(one.oddities)))
        wanted = self.outline.choices.get(line, Choice()).reading
        taken = next((one for one in candidates if wanted and one.key == wanted), candidates[0])
        return Decision(line, taken, candidates)

    def follow_the_total(self, total: int) -> bool:
        """Take the only way to read the doubtful lines that comes to the stated total. Tell whether there is one."""
        routes: dict[int, list[tuple[LineReading, ...]]] = {0: [()]}
        for decision in self.decisions:
            rivals = [] if self.outline.choices.get(decision.line, Choice()).reading else decision.rivals[:3]
            onward: dict[int, list[tuple[LineReading, ...]]] = {}
            for reading in (decision.taken, *rivals):
                own = reading.cost
                for cost, paths in routes.items():
                    if cost + own <= total:
                        onward[cost + own] = [*onward.get(cost + own, ()), *((*path, reading) for path in paths)][:2]
            routes = dict(list(onward.items())[:200])
        if len(paths := routes.get(total, [])) != 1:
            return False
        for decision, reading in zip(self.decisions, paths[0], strict=True):
            decision.taken = reading
        return True

    def write_rows(self) -> None:
        """Put the readings that were taken in the outline, with their remarks."""
        for decision in self.decisions:
            is_chosen = self.outline.choices.get(decision.line, Choice()).reading == decision.taken.key
            equals = [one for same in decision.equals for one in same.readings if not is_chosen]
            for reading in decision.taken.readings:
                self.write_row(reading, [one for one in equals if one.draft is reading.draft])

    def write_row(self, reading: Reading, equals: list[Reading]) -> None:
        draft, kinds, rows = reading.draft, self.dialect.kinds, self.outline.rows
        pairs = zip(draft.goods, reading.ways, strict=True)
        of_goods = (self.remark_on(good, way.found, reading.kind) for good, way in pairs if way.copies)
        for remark in filter(None, (*draft.remarks, self.remark_on_kind(reading), *of_goods)):
            self.outline.remark(remark)
        is_settled = reading.kind in kinds.names and all(one.kind == reading.kind for one in equals)
        words = [self.settled_word(reading, equals, index) for index in range(len(draft.goods))]
        rows += reading.rows(kinds.spelling(reading.kind) if is_settled else draft.kind, words)
        if any(len(kit) > MAX_ENTRIES for kit in reading.entry.kits):
            raise too_many_goods(draft.line)
        if sum(row.count for row in rows) > MAX_ENTRIES:
            raise too_many_entries(draft.line)

    def remark_on_kind(self, reading: Reading) -> Remark | None:
        """Doubt another army's tile, unless the list has allies."""
        kinds, draft = self.dialect.kinds, reading.draft
        if reading.kind not in kinds.foreign or self.outline.said("player")[1:] or draft.roles:
            return None
        own = [name for name in kinds.nearest(draft.kind) if self.dialect.is_own(name)]
        return of_another_army(draft.line, draft.kind, kinds.name(reading.kind), own)

    def remark_on(self, good: Good, found: str | None, kind: str) -> Remark | None:
        """Doubt another army's option, whatever the figures say."""
        if found is None or (own := self.dialect.own_instead(kind, found)) is None:
            return good.remark
        word = good.remark.word if good.remark else good.word
        return of_another_army(good.line, word, self.dialect.goods.name(found), own)

    def settled_word(self, reading: Reading, equals: list[Reading], index: int) -> str:
        """Return a good's word. An ambiguous one is replaced once prices or fit have settled it."""
        good, found = reading.draft.goods[index], reading.ways[index].found
        lexicon = self.dialect.goods_for(reading.kind)
        is_settled = all(one.ways[index].found in (found, None) for one in equals)
        if found and is_settled and lexicon.find(good.word) != [found]:
            return lexicon.spelling(found, brackets=True)
        if good.line != reading.draft.line:
            self.outline.moved[reading.draft.line, good.word] = good.line
        return good.word
