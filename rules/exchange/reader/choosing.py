"""Chooses each block's reading: the player's, else one that passes the check, else the plainest."""

import zlib
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.common.text import times
from rules.document import MAX_ENTRIES
from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Choice, Choices, OtherReading, Remark, too_many_entries
from rules.exchange.reader.blocks import Block
from rules.exchange.reader.check import Entry, LineCheck, Report, each_and_all
from rules.exchange.reader.clauses import MOST_EACH, ClauseReader
from rules.exchange.reader.forks import FORCED, LIKELY, PLAIN, Forks
from rules.exchange.reader.kits import Dealer, Man
from rules.exchange.reader.lines import MOST_MEN
from rules.exchange.reader.tokens import Is, Token

# Tokens and pieces times readings, over a whole list. Past it, blocks are read the plain way and merely checked.
MOST_WORK = 40_000
MOST_READINGS, MOST_OFFERED = 32, 3


@dataclass
class Reading:
    """One way to read a block."""

    men: list[Man]
    entries: list[Entry]
    remarks: list[Remark]
    oddities: list[int]
    # How many figures disagree with it, and whether one is its whole price.
    faults: int = 0
    confirmed: bool = False
    # How many of its options fit no slot of their tile.
    misfits: int = 0

    @property
    def cost(self) -> int:
        return sum(sum(entry.costs) for entry in self.entries)

    @property
    def odd(self) -> int:
        return max(self.oddities, default=PLAIN)

    @property
    def standing(self) -> tuple[int, bool, int]:
        """How well the figures bear it out. The least is best."""
        return self.faults, not self.confirmed, self.misfits

    @property
    def unknowns(self) -> set[Token]:
        return {piece.token for man in self.men for piece in (man.profile, *man.kit) if piece.id is None}

    @cached_property
    def key(self) -> str:
        """A short id of what it buys, which is the same in every language."""
        bought = sorted((entry.kind, sorted(kit)) for entry in self.entries for kit in entry.kits)
        return f"{zlib.crc32(ascii(bought).encode()):08x}"

    def describe(self, dialect: AnyDialect) -> str:
        men = []
        for man in self.men:
            who = dialect.kinds.name(man.profile.id or man.profile.token.text)
            kit = Counter(dialect.goods.name(piece.id or piece.token.text) for piece in man.kit)
            gear = ", ".join(times(copies, name) for name, copies in kit.items())
            men.append(_("%(who)s with %(gear)s") % {"who": who, "gear": gear} if gear else who)
        return " · ".join(times(len(list(alike)), text) for text, alike in groupby(men))

    def arms_only_some(self, dialect: AnyDialect) -> bool:
        return any(len({any(map(dialect.is_main, kit)) for kit in entry.kits}) > 1 for entry in self.entries)


@dataclass
class Decision:
    """A block's readings, the best first, and the one that is taken."""

    line: int
    taken: Reading
    readings: list[Reading]

    @property
    def rivals(self) -> list[Reading]:
        """The other readings that a player may well mean, and that the figures bear out as well."""
        others = (one for one in self.readings if one.key != self.taken.key and one.odd <= LIKELY)
        return [one for one in others if one.standing == self.taken.standing]

    def offer_others(self, dialect: AnyDialect) -> tuple[OtherReading, ...]:
        """Return the likeliest other readings. Nobody means "4 men with rifles" as one rifle among four."""
        others = (one for one in self.readings if one.confirmed or one.odd < FORCED or not one.arms_only_some(dialect))
        # An ambiguous word that is left as it stands is no reading.
        others = (one for one in others if one.unknowns <= self.taken.unknowns)
        offers = {(self.taken.describe(dialect), self.taken.cost): self.taken.key}
        for one in sorted(others, key=lambda one: (sum(one.oddities), one.standing)):
            # A man with no profile is offered each of the faction's.
            has_no_profile = any(not man.profile.token.text for man in one.men)
            if len(offers) <= MOST_OFFERED or (has_no_profile and sum(one.oddities) <= LIKELY):
                offers.setdefault((one.describe(dialect), one.cost), one.key)
        return tuple(OtherReading(key, meaning, cost) for (meaning, cost), key in offers.items())[1:]


def entries_of(men: list[Man], block: Block, dialect: AnyDialect) -> Iterator[Entry]:
    """Yield what the men cost and which lines speak of them, for the check."""
    of_parts = {group.line for man in men for group in man.groups[1:]} - {block.line.number}
    common = [line.number for line in block.lines if line.number not in of_parts]

    def lines_of(man: Man) -> tuple[int, ...]:
        return tuple(dict.fromkeys([*common, *(group.line for group in man.groups)]))

    for (_team, _group, lines), alike in groupby(men, lambda man: (man.team, man.groups[0], lines_of(man))):
        some = list(alike)
        kind = some[0].profile.id or ""
        kits = [tuple(piece.id or piece.token.text for piece in man.kit) for man in some]
        gear = {kit: sum(dialect.price_of(kind, good, kit.count(good)) for good in set(kit)) for kit in set(kits)}
        words = [word for man in some for group in man.groups for word in (*group.names, *group.roles, *group.notes)]
        words += [piece.token.text for man in some for piece in (man.profile, *man.kit) if piece.id is None]
        yield Entry(lines, kind, kits, [dialect.price(kind) + gear[kit] for kit in kits], " ".join(words))


def has_bare_prices(blocks: list[Block], dialect: AnyDialect) -> bool:
    """Tell whether the list puts prices straight after its pieces, in which case "grenade (2)" is one grenade."""
    tokens = (token for block in blocks for token in block.tokens if token.type != Is.OPEN)
    for token, after in pairwise(tokens):
        found = dialect.goods.one(token.word) if token.type == Is.GEAR else None
        if found and after.value == dialect.price_of("", found, 1) > MOST_EACH * dialect.stacks(found):
            return True
        if token.type == Is.PROFILE and after.type == Is.FIGURE and after.value > MOST_MEN:
            return True
    return False


class Chooser:
    def __init__(
        self, blocks: list[Block], checks: dict[int, LineCheck], dialect: AnyDialect, choices: Choices
    ) -> None:
        self.checks, self.dialect, self.choices = checks, dialect, choices
        self.has_prices, self.work = has_bare_prices(blocks, dialect), 0
        self.decisions, men = list[Decision](), 0
        for block in blocks:
            self.decisions.append(self.decide(block))
            if (men := men + len(self.decisions[-1].taken.men)) > MAX_ENTRIES:
                raise too_many_entries(block.line.number)

    def read(self, block: Block, forks: Forks) -> Reading:
        """Read a block once, and ask the check what its figures say of that."""
        clauses = ClauseReader(block.tokens, self.dialect, forks, has_prices=self.has_prices)
        groups = clauses.read()
        if (count := self.choices.get(block.line.number, Choice()).count) is not None:
            groups[0].count, groups[0].names = count, groups[0].names[:count]
        men = Dealer(self.dialect, forks).deal_all(groups, block.lent)
        men = [replace(man, team=team) for team in range(block.times) for man in men]
        reading, report = (
            Reading(men, [*entries_of(men, block, self.dialect)], clauses.remarks, forks.oddities),
            Report(),
        )
        for line in block.lines:
            if own := [entry for entry in reading.entries if line.number in entry.lines]:
                self.checks[line.number].check_numbers(own, report)
        costs = {reading.cost}.union(*(each_and_all(entry.costs) for entry in reading.entries[-1:]))
        reading.faults = len(report.faults)
        reading.confirmed = block.price_below in costs or block.line.number in report.confirmed
        kits = ((entry.kind, kit) for entry in reading.entries for kit in entry.kits)
        reading.misfits = sum(len(self.dialect.misfits(kind, kit)) for kind, kit in kits)
        self.work += len(block.tokens) + sum(len(man.kit) + 1 for man in men)
        return reading

    def list_readings(self, block: Block) -> Iterator[Reading]:
        """Yield the plain reading, then those that differ at one fork, then at two, while there is room."""
        waiting: deque[dict[Hashable, int]] = deque([{}])
        for _reading in range(MOST_READINGS):
            forks = Forks(waiting.popleft())
            yield self.read(block, forks)
            for fork, odds in reversed(forks.met.items()) if FORCED not in forks.oddities else ():
                if fork in forks.answers:
                    break
                waiting += (forks.answers | {fork: way} for way in range(1, len(odds)))
            if not waiting or self.work > MOST_WORK:
                return

    def decide(self, block: Block) -> Decision:
        readings = list(self.list_readings(block))
        plain = readings[0]
        # A far-fetched reading is taken only if it passes a check that the plain one fails.
        for one in (one for one in readings if one.odd == FORCED):
            one.faults = one.faults and max(one.faults, plain.faults)
            one.confirmed &= plain.faults > 0 or one.cost == block.price_below
        by_key: dict[str, Reading] = {}
        for one in sorted(readings, key=lambda one: (one.standing, sum(one.oddities))):
            by_key.setdefault(one.key, one)
        readings = list(by_key.values())
        wanted = self.choices.get(block.line.number, Choice()).reading
        return Decision(block.line.number, next((one for one in readings if one.key == wanted), readings[0]), readings)

    def follow_the_total(self, total: int) -> bool:
        """Take the only way to read the doubtful blocks that comes to the stated total. Tell whether there is one."""
        routes: dict[int, list[tuple[Reading, ...]]] = {0: [()]}
        for decision in self.decisions:
            rivals = [] if self.choices.get(decision.line, Choice()).reading else decision.rivals[:3]
            onward: dict[int, list[tuple[Reading, ...]]] = {}
            for reading in (decision.taken, *rivals):
                for cost, paths in routes.items():
                    if (so_far := cost + reading.cost) <= total:
                        onward[so_far] = [*onward.get(so_far, ()), *((*path, reading) for path in paths)][:2]
            routes = dict(list(onward.items())[:200])
        if len(paths := routes.get(total, [])) != 1:
            return False
        for decision, reading in zip(self.decisions, paths[0], strict=True):
            decision.taken = reading
        return True
