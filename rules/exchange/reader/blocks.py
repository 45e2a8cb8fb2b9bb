"""Keeps together the lines that belong together: gear under its man, and men under their heading."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.document import MAX_ENTRIES
from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Outline, too_many_entries, too_many_goods
from rules.exchange.reader.lines import Line
from rules.exchange.reader.tokens import AMOUNTS, PIECES, Is, Token, exact_pieces, find, of_type

# "Squad (x5)" counts its men.
MOST_TEAMS = 4
# A whole list on one line has far fewer.
MOST_TOKENS = 600


@dataclass(eq=False)
class Block:
    """The line of a member or a tile, with the lines that go on describing it."""

    lines: list[Line]
    tokens: list[Token]
    # The gear that a heading gives to its men, and how many such teams there are.
    lent: list[Token] = field(default_factory=list)
    times: int = 1
    price_below: int | None = None

    @property
    def line(self) -> Line:
        return self.lines[0]

    def __post_init__(self) -> None:
        self.check_size()

    def check_size(self) -> None:
        if len(self.tokens) > MOST_TOKENS:
            raise too_many_goods(self.lines[-1].number)

    def extend(self, line: Line, tokens: list[Token]) -> None:
        self.lines.append(line)
        self.tokens += [Token(Is.NEW_LINE, value=line.depth, line=line.number), *tokens]
        self.check_size()


@dataclass
class Team:
    """What a heading or a label says of the men after it: "Rifles:", "Bazooka team:", "2 squads:"."""

    line: Line
    label: list[Token]
    blocks: list[Block] = field(default_factory=list)

    @property
    def number(self) -> Token | None:
        numbers = (token for token in of_type(self.label, Is.COUNT, Is.TIMES) if 1 < token.value <= MOST_TEAMS)
        return next(numbers, None) if of_type(self.label, Is.TEAM) else None

    def ends_before(self, line: Line) -> bool:
        has_indents = bool(self.blocks) and self.blocks[0].line.depth > self.line.depth
        return bool(self.blocks) and (line.depth <= self.line.depth if has_indents else line.stands_apart)


class Blocks:
    def __init__(self, outline: Outline, dialect: AnyDialect) -> None:
        self.outline, self.dialect = outline, dialect
        self.blocks: list[Block] = []
        # The block that more gear would go to, the team that new blocks join, and the last team that had any.
        self.open: Block | None = None
        self.team: Team | None = None
        self.last_team: list[Block] = []
        # A name or a role for the next member.
        self.to_come: list[Token] = []
        # Whether a total or some talk has followed the last member, and whether that was the last total.
        self.is_closing = self.is_below_total = False

    def gear_ids(self, tokens: list[Token]) -> set[str]:
        return {self.dialect.goods.one(token.word) or "" for token in of_type(tokens, Is.GEAR)}

    def is_under_a_member(self, line: Line) -> bool:
        head = self.open.line if self.open else None
        return head is not None and (line.depth > head.depth or (head.announces and not head.has(Is.GEAR)))

    def opens_an_entry(self, line: Line) -> bool:
        """Tell whether a line has a profile or a tile. One word may name both a tile and an option."""
        dialect, first = self.dialect, next(iter(of_type(line.tokens, Is.PROFILE)), None)
        if self.open and line.label == "facts" and not dialect.NAMED:
            # After "Options:", even a tile's name is an option.
            return False
        if first is None or self.open is None or not dialect.goods.find(first.word):
            return first is not None
        prices = {token.value for token in of_type(line.tokens, *AMOUNTS)[:1]}
        tiles = {dialect.price(found) for tier in dialect.kinds.find_all(first.word) for found in tier}
        options = {dialect.price_of("", found, 1) for tier in dialect.goods.find_all(first.word) for found in tier}
        if prices & (tiles ^ options):
            return not prices & options
        above = [dialect.kinds.find(token.word) for token in of_type(self.open.tokens, Is.PROFILE)]
        is_its_own = "(" in first.text and dialect.kinds.find(first.word) in above
        is_option = is_its_own or of_type(line.tokens, *PIECES)[0] is not first
        return line.depth <= self.open.line.depth and not is_option

    def blocks_named_in(self, line: Line) -> list[Block]:
        """Return the blocks above that have one of the profiles or names that a line gives."""
        ids_of = self.dialect.kinds.find
        profiles = [ids_of(token.word) for token in of_type(line.tokens, Is.PROFILE)]
        names = [token.text for token in of_type(line.tokens, Is.NAME)]

        def is_wanted(token: Token) -> bool:
            return (
                ids_of(token.word) in profiles if token.type == Is.PROFILE else any(one in token.text for one in names)
            )

        return [block for block in self.blocks if any(map(is_wanted, of_type(block.tokens, Is.PROFILE, Is.NAME)))]

    def begin(self, line: Line, tokens: list[Token]) -> None:
        """Open a block. A label before its profile, such as "Rifle team:", is for that line alone."""
        label = find(tokens, "^[^profile role colon]* [heading team gear] [^profile role colon]* colon (?=.* profile)")
        if label or (self.team and self.team.ends_before(line)):
            self.end_team()
        if label:
            self.team = team = Team(line, tokens[: label.end()])
            numbers = of_type(team.label, Is.COUNT, Is.TIMES, Is.PRICE)
            tokens = [token for token in numbers if token is not team.number] + tokens[label.end() :]
        self.blocks.append(block := Block([line], self.to_come + tokens))
        if len(self.blocks) > MAX_ENTRIES:
            raise too_many_entries(line.number)
        if self.team:
            self.team.blocks.append(block)
        if label:
            self.end_team()
        self.open, self.to_come, self.is_closing, self.is_below_total = block, [], False, False

    def end_team(self) -> None:
        """Close the open block, and give its team's men what their heading says."""
        team, self.team, self.open = self.team, None, None
        if team and self.dialect.NAMED:
            self.last_team = team.blocks or self.last_team
            for token in exact_pieces(team.label, Is.GEAR):
                self.lend(team, token)
            if team.number and team.blocks:
                self.repeat_team(team, team.number.value)

    def lend(self, team: Team, token: Token) -> None:
        """Lend a heading's gear. A team's heavy weapon is for its first man, unless one of them has it already."""
        found, blocks = self.dialect.goods.one(token.word), team.blocks
        if not blocks:
            self.outline.misplaced(team.line.number, token.text)
        if found and of_type(team.label, Is.TEAM) and self.dialect.is_special(found):
            blocks = [] if any(found in self.gear_ids(block.tokens) for block in blocks) else blocks[:1]
        for block in blocks if found else ():
            block.lent.append(token)

    def repeat_team(self, team: Team, count: int) -> None:
        # "Squad x2" may count its men, and "2 squads:" the lines that follow. "2 squads of:" can do neither.
        counts_its_men = count == len(team.blocks) and not any(one.line.has(Is.COUNT, Is.TIMES) for one in team.blocks)
        if counts_its_men and not re.search(r"\b(?:of|de)\b", team.line.text) and not team.line.has(Is.EACH):
            message = _("This is counted once, though it could mean %(count)s such teams.")
        else:
            message = _("This team is counted %(count)s times.")
            for block in team.blocks:
                block.times = count
        self.outline.note(team.line.number, message % {"count": count})
