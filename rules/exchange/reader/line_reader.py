"""Reads a line, once one of the `line_rules` has said what it is."""

import re
from collections import Counter
from dataclasses import replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Outline
from rules.exchange.reader.blocks import MOST_TEAMS, Blocks, Team
from rules.exchange.reader.check import Total
from rules.exchange.reader.lines import MOST_MEN, Line
from rules.exchange.reader.talk import is_prose, limit_in, name_in, without_prose
from rules.exchange.reader.titles import FEWEST_POINTS, ROUND_BUDGET, faction_in
from rules.exchange.reader.tokens import AMOUNTS, JOINTS, NUMBERS, PIECES, WORDS, Is, Token, exact_pieces, find, of_type
from rules.exchange.syntax import is_quoted, items, last_group
from rules.exchange.words import labels

OUT_OF = re.compile(r"[0-9] ?(?:pts?|points?)? ?(?:/|of|sur|out of) ?([0-9]{2,5})")
# What "ditto" repeats: all but names, roles and prices.
REPEATED = (*PIECES, *JOINTS, Is.COUNT, Is.TIMES, Is.WITH, Is.WITHOUT, Is.EACH, Is.REST, Is.NEW_LINE)


class LineReader(Blocks):
    def __init__(self, lines: list[Line], outline: Outline, dialect: AnyDialect) -> None:
        super().__init__(outline, dialect)
        self.lines = lines
        self.totals: list[Total] = []
        self.for_all: list[Token] = []
        self.openings = Counter(line.label or line.shape[:1] for line in lines)
        self.labelled_totals = [line.number for line in lines if line.opens_with(Is.TOTAL)]

    @cached_property
    def last_listed(self) -> int:
        """The last line that may be a member or a tile."""
        listed = (line for line in self.lines if line.spells(Is.PROFILE) and not is_prose(line))
        return max((line.number for line in listed if line.label != "aside"), default=0)

    @cached_property
    def marks_are_bullets(self) -> bool:
        """Whether half of the lines after a ">" only list gear. Otherwise they are notes."""
        marked = [line for line in self.lines if line.marked]
        gear = sum(line.has(*PIECES) and not line.has(Is.UNKNOWN, Is.CHATTER, Is.WITHOUT, Is.MAYBE) for line in marked)
        return 2 * gear >= len(marked)

    def repeats(self, line: Line) -> bool:
        """Tell whether other lines have this one's label, or open as it does."""
        return self.openings[line.label or line.shape[:1]] > 1

    def is_above_the_title(self, line: Line) -> bool:
        return any(0 < number - line.number < 3 for number, _words in self.outline.said("faction"))

    def say(self, label: str, line: Line, value: str) -> None:
        """Record something about the whole list."""
        self.outline.say(label, line.number, value)
        self.outline.gloss(line.number, _("About the list"))

    def pass_over(self, line: Line) -> None:
        self.outline.pass_over(line.number)

    def leave_out(self, line: Line) -> None:
        self.pass_over(line)
        self.outline.left_out(line.number, line.text, self.dialect.terms)

    def leave_out_field(self, line: Line) -> None:
        self.pass_over(line)
        self.outline.misplaced(line.number, line.text)

    def read_note(self, line: Line) -> None:
        if self.outline.role_chosen(line.number - 1) == "nothing":
            self.pass_over(line)
            return
        self.blocks[-1].line.notes.append(line.marked)
        self.outline.gloss(line.number, _("A note on the one above"))

    def read_title(self, line: Line) -> None:
        self.say("title", line, line.text)

    def read_name(self, line: Line) -> None:
        """Read a name, which is a member's where it stands with him, or else the list's."""
        name = Token(Is.GIVEN_NAME, line.value, line=line.number)
        self.outline.gloss(line.number, _("Name"))
        if line.below and labels("columns").one(line.below.text.partition(":")[0]) == "profile":
            self.to_come.append(name)
        elif self.open and not of_type(self.open.tokens, Is.NAME, Is.GIVEN_NAME):
            self.open.tokens.append(name)
        else:
            self.say("name", line, line.value)

    def read_facts(self, line: Line) -> None:
        self.say("facts", line, line.value)

    def read_leader(self, line: Line) -> None:
        self.say("leader", line, line.value)

    def read_budget(self, line: Line, tokens: list[Token]) -> None:
        """Pass a line over, but for a round figure."""
        self.pass_over(line)
        for budget in [token.value for token in tokens if token.value and token.value % ROUND_BUDGET == 0][-1:]:
            self.say("budget", line, str(budget))

    def read_subject(self, line: Line) -> None:
        self.read_budget(line, line.tokens)
        if faction_in(line.value, self.dialect.factions):
            self.read_title(line)

    def read_event(self, line: Line) -> None:
        """Read an event's points and rules. Its name says nothing of the list."""
        self.read_budget(line, of_type(line.tokens, Is.PRICE))
        for term in filter(self.dialect.options.one, items(last_group(line.text, "(")[1][1:-1])):
            self.say("facts", line, term)

    def read_talk(self, line: Line) -> None:
        """Pass a sentence over. It may still name the list, or give its budget or total, as in "I make that 193"."""
        self.read_budget(line, [] if self.blocks else line.tokens)
        if not self.outline.said("name") and (name := name_in(line, self.dialect.factions)):
            self.say("name", line, name)
        self.is_closing = bool(self.blocks)
        # A round figure is likelier a budget.
        sums = [one.value for one in line.tokens if 2 * FEWEST_POINTS < one.value < 1000 and one.value % ROUND_BUDGET]
        if sums and self.blocks and not self.is_below_total:
            self.add_total(line, sums[0], is_labelled=True)

    def read_total(self, line: Line) -> None:
        figures = [token.value for token in line.tokens if token.type in AMOUNTS or token.value > FEWEST_POINTS]
        men = [token.value for token in of_type(line.tokens, Is.HEAD_COUNT, *([] if figures else [Is.TIMES]))]
        if line.label == "count":
            men, figures = men + figures, []
        self.totals += [Total(line.number, count, counts=True) for count in men]
        out_of = OUT_OF.search(line.text)
        if budget := int(out_of[1]) if out_of else limit_in(line.text):
            self.outline.say("budget", line.number, str(budget))
        self.outline.gloss(line.number, _("Total"))
        if figures and not line.is_shaped("[^total]* left .*"):
            # In "Total | 11 | 191", the small figure counts the men.
            figures = figures[-1:] if line.has(Is.BAR) and figures[0] <= MOST_MEN else figures
            figure = figures[-1] if "=" in line.text and not out_of else figures[0]
            self.add_total(line, figure, is_labelled=line.has(Is.TOTAL, Is.COUNT))

    def add_total(self, line: Line, figure: int, *, is_labelled: bool) -> None:
        """Record a total. It ends the member above, unless his gear follows it."""
        # A bare figure is the list's if the members above have none like it.
        is_first = all(total.value is None or total.counts for total in self.totals)
        is_final = is_labelled or (is_first and len(self.blocks) > 1)
        self.totals.append(Total(line.number, figure))
        self.outline.gloss(line.number, _("Total"))
        if self.open and self.open.price_below is None:
            self.open.price_below = figure
        below = line.below if line.below and not line.below.stands_apart else line
        has_gear_below = below.label == "gear" or (self.repeats(line) and below.has(Is.GEAR))
        if is_final and self.blocks and not has_gear_below:
            self.end_team()
            self.is_closing = True
            self.is_below_total = line.number >= max(self.labelled_totals, default=0)

    def read_leader_heading(self, line: Line) -> None:
        self.read_heading(line)
        self.to_come.append(Token(Is.ROLE, line.text.strip(" :"), line=line.number))

    def read_heading(self, line: Line) -> None:
        self.end_team()
        self.team = Team(line, line.tokens)
        self.outline.gloss(line.number, _("Heading"))
        budget = None if self.blocks else limit_in(line.text)
        if budget:
            self.outline.say("budget", line.number, str(budget))
        numbers = [token for token in line.tokens if token.value not in (0, budget) and token is not self.team.number]
        prices = (token.value for token in numbers if token.type == Is.PRICE or token.value > MOST_MEN)
        self.totals.append(Total(line.number, next(prices, None), heads=True))
        for count in of_type(numbers, Is.COUNT, Is.TIMES, Is.HEAD_COUNT):
            self.totals.append(Total(line.number, count.value, heads=True, counts=True))
        if self.blocks:
            self.note_hedge(line)

    def note_hedge(self, line: Line) -> None:
        hedges = [token.text for token in of_type(line.tokens, Is.MAYBE)] + ["?"] * ("?" in line.text)
        if hedges and line.number not in self.outline.choices:
            message = _("“%(word)s” leaves this open, so check what Muster counted.")
            self.outline.note(line.number, message % {"word": hedges[0]})

    def read_entry(self, line: Line) -> None:
        """Read a member or a tile. "3-5) Schütze" is three men, unless the line counts them itself."""
        is_counted = len(line.places) < 2 or find(line.tokens, "^[^profile]* count | ^[^gear]* times")
        self.begin(line, line.tokens if is_counted else [Token(Is.COUNT, value=len(line.places)), *line.tokens])
        self.note_hedge(line)

    def read_unknown_profile(self, line: Line) -> None:
        """Read "capo fusil" as a man. The note on his profile offers the faction's own."""
        unknown = next(iter(of_type(line.tokens, *WORDS, Is.HEADING, Is.MEN, Is.GEAR)), None)
        place = line.tokens.index(unknown) if unknown else 0
        words = unknown.text if unknown else line.text
        # In "Captain Winters", the second word is his name.
        has_a_name = self.dialect.NAMED and unknown and unknown.type == Is.NAME and not line.has(Is.COUNT)
        profile, _space, name = words.partition(" ") if has_a_name and not is_quoted(words) else (words, "", "")
        written = [Token(Is.PROFILE, profile, line=line.number), Token(Is.NAME, name, line=line.number)]
        line.tokens[place : place + 1] = [token for token in written if token.text]
        self.read_entry(line)

    def read_without_profile(self, line: Line) -> None:
        """Read "5 soldiers" or "Petrov: rifle". Each of the faction's profiles is then a reading of the line."""
        who = of_type(line.tokens, Is.NAME, Is.HEADING, Is.MEN)[0]
        line.tokens.insert(line.tokens.index(who), Token(Is.PROFILE, line=line.number))
        self.read_entry(line)

    def profile_above(self, line: Line) -> Token:
        """Return a profile that the line does not write, and that is first taken to be the one above."""
        above = [token.word for block in self.blocks[-1:] for token in of_type(block.tokens, Is.PROFILE)]
        return Token(Is.PROFILE, corrected="".join(above[-1:]), line=line.number)

    def read_as_entry(self, line: Line) -> None:
        """Read a line that the player says is a member or a tile."""
        if line.spells() and is_prose(line):
            line.tokens = without_prose(line.tokens)
        if line.has(Is.PROFILE):
            self.read_entry(line)
        elif not self.dialect.NAMED:
            self.read_unknown_profile(line)
        else:
            # The word after a count, as in "6 conscrits", stood for the profile and is nobody's name.
            count = of_type(line.tokens[:1], Is.COUNT)
            start = 2 if find(line.tokens, "^count [word]") else len(count)
            self.begin(line, [*count, self.profile_above(line), *line.tokens[start:]])

    def read_row(self, line: Line) -> None:
        """Read a table's row. With only gear it goes on with the row above, and with a name it has that profile."""
        # Under a row with no gear, a count is of the gear beside it.
        is_counted = self.open and self.open.line.has(Is.GEAR) and find(line.tokens, "^count colon")
        if line.has(Is.DITTO) and self.blocks:
            self.read_ditto(line)
        elif line.has(Is.PROFILE) and (self.opens_an_entry(line) or line.has(Is.GEAR)):
            self.begin(line, line.tokens)
        elif is_counted or (self.open and find(line.tokens, "^count? given_name")):
            above = self.profile_above(line)
            self.begin(line, [*line.tokens[:1], replace(above, text=above.word), *line.tokens[1:]])
        elif self.open or not line.has(Is.GIVEN_NAME):
            self.read_as_gear(line)
        else:
            self.begin(line, line.tokens)

    def read_more_of_a_row(self, line: Line) -> None:
        line.tokens = [token for token in line.tokens if token.type != Is.PROFILE]
        self.read_as_gear(line)

    def read_as_gear(self, line: Line) -> None:
        """Read a line as gear for the last member, though a heading or a total stands between them."""
        if line.spells() and is_prose(line):
            line.tokens = without_prose(line.tokens)
        line.tokens = [token for token in line.tokens if token.type != Is.GIVEN_NAME]
        self.open = self.blocks[-1] if self.blocks else None
        self.read_gear(line)

    def read_gear(self, line: Line) -> None:
        for token in of_type(line.tokens, Is.PROFILE):
            token.type = Is.GEAR
        if self.open:
            self.open.extend(line, line.tokens)
            self.note_hedge(line)
        else:
            self.pass_over(line)
            message = _("“%(word)s” has no member or tile above it. It is left out.")
            self.outline.note(line.number, message % {"word": (line.text or line.cells[0].text)[:80]})

    def read_some_of_a_group(self, line: Line) -> None:
        self.blocks[-1].extend(line, line.tokens)

    def read_role(self, line: Line) -> None:
        leads = labels("answers").one(line.value) == "yes"
        line.tokens = [Token(Is.ROLE, labels("roles").name("leader"), line=line.number)] * leads
        self.blocks[-1].extend(line, line.tokens)

    def read_profile(self, line: Line) -> None:
        line.tokens = of_type(line.tokens, Is.PROFILE)
        self.blocks[-1].extend(line, line.tokens)

    def read_count(self, line: Line) -> None:
        line.tokens = of_type(line.tokens, *NUMBERS)
        line.tokens[0].type = Is.HEAD_COUNT
        self.blocks[-1].extend(line, line.tokens)

    def read_gear_for_all(self, line: Line) -> None:
        self.for_all += exact_pieces(line.tokens)
        self.outline.gloss(line.number, _("Gear for everyone"))

    def read_later_gear(self, line: Line) -> None:
        for block in self.blocks_named_in(line):
            block.extend(line, [token for token in line.tokens if token.type not in (Is.PROFILE, Is.NAME)])

    def read_ditto(self, line: Line) -> None:
        """Read the last team again, or the member above. With a profile of its own, the line takes only his gear."""
        if line.has(Is.TEAM) or not self.open:
            self.end_team()
        tokens = line.tokens if line.has(Is.PROFILE) else of_type(line.tokens, Is.GIVEN_NAME)
        for block in self.last_team if self.last_team and not self.open else self.blocks[-1:]:
            gear = find(block.tokens, "count? (without noise*)? gear .* | $")
            copied = block.tokens[gear.start() :] if gear and line.has(Is.PROFILE) else block.tokens
            copied = [
                one for one in copied if one.type in REPEATED or (one.type == Is.FIGURE and one.value <= MOST_MEN)
            ]
            tokens = [*tokens, *(replace(token, line=line.number) for token in copied), Token(Is.PLUS)]
        # The check is not to look for "Squad 2" among the men.
        line.tokens = [token for token in line.tokens if token.type not in WORDS and not 0 < token.value <= MOST_TEAMS]
        self.begin(line, tokens)

    def finish(self) -> None:
        self.end_team()
        for block in self.blocks:
            block.lent += self.for_all
        # A total below all the entries is the whole list's, unless others like it show that it is a section's.
        *others, last = [Total(0, None), *(total for total in self.totals if not total.heads and not total.counts)]
        is_alone = all(total.line not in self.labelled_totals for total in others)
        is_named = last.line in self.labelled_totals or len(others) == 1
        if self.is_below_total and is_alone and is_named:
            self.totals = [total._replace(whole=total is last) for total in self.totals]
