"""Reads the lines that frame the entries: the preamble, headings, totals, and a form's fields."""

import re
from dataclasses import replace
from itertools import islice

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.exchange.clauses import is_good, is_kind
from rules.exchange.drafts import Draft, Figure, Tally
from rules.exchange.grouping import Grouping
from rules.exchange.outline import Line
from rules.exchange.syntax import is_quoted, items, last_group
from rules.exchange.talk import GREETING, TIME, field_of, is_prose, limit_in, name_in
from rules.exchange.teams import Team, without_multiplier
from rules.exchange.titles import ROUND_BUDGET, is_doubtful, title_parts
from rules.exchange.tokens import Token, scan
from rules.exchange.words import labels

# More than anyone fields of one profile.
FEWEST_POINTS = 40


def figures_in(tokens: list[Token], line: Line) -> list[Figure]:
    return [Figure(token.value, line.number) for token in tokens if token.type in ("price", "figure")]


def budgets_in(tokens: list[Token]) -> list[int]:
    numbers = (token.value for token in tokens if token.type in ("price", "count", "figure"))
    return [number for number in numbers if number and number % ROUND_BUDGET == 0]


def is_set_as_a_name(tokens: list[Token], line: Line) -> bool:
    """In a banner, in quotation marks or with capitals or before a bracketed budget, however many its words."""
    words = [token for token in tokens if token.type == "word" and token.bracket is None]
    if is_quoted(line.text):
        return True
    chatty = line.text.endswith(tuple(":.!?,")) or any(word.sense == "chatter" for word in words)
    # A figure within it would be lost as a budget.
    *inner, last = (token for token in tokens if token.type != "mark")
    if chatty or any(token.value for token in inner) or TIME.search(line.text):
        return False
    budgeted = last.type == "price" and last.bracket is not None and line.text[0].isupper()
    capitals = all(word.cased or word.sense == "noise" for word in words)
    return line.announces or ("," not in line.text and (capitals or budgeted))


def has_unknown_label(tokens: list[Token], line: Line) -> bool:
    if not tokens or any(token.sense in ("total", "left", "ditto") for token in tokens):
        return False
    return tokens[0].type == "word" and not tokens[0].sense and not is_prose(tokens, line)


class Framing(Grouping):
    def read_label(self, line: Line, following: list[Line]) -> bool:
        """Takes "Name: Klein" and the like, which are a member's where they stand with him, or else the list's."""
        label, _colon, value = (part.strip() for part in line.text.partition(":"))
        found = labels("lines").one(label) if value else None
        if found == "name":
            ahead = following and labels("columns").one(following[0].text.partition(":")[0]) == "profile"
            if self.open and not self.open.draft.names and not ahead:
                self.open.draft.names = [value]
                self.open.draft.more_lines.append(line.number)
                return True
            if ahead:
                self.name_to_come = value
                self.outline.gloss(line.number, _("Name"))
                return True
        elif (
            found != "facts"
            or any(map(is_good, scan(value, self.dialect.vocabulary)))
            or (self.open and self.prices_each_entry(label))
        ):
            return False
        self.outline.say(found, line.number, value)
        self.outline.gloss(line.number, _("About the list"))
        return True

    def prices_each_entry(self, label: str) -> bool:
        return sum(line.text.startswith(label) for line in self.outline.lines) > 1

    def read_field(self, tokens: list[Token], line: Line) -> bool:
        """Takes a form's "label: value", and one below the total that names nobody."""
        label, _colon, value = (part.strip() for part in line.text.partition(":"))
        terms = [token for token in tokens if token.type == "term"]
        field, leads = field_of(line.text), value and labels("roles").one(label) == "leader"
        answer = None if value.isdigit() else labels("answers").one(value)
        if field == "subject" and not self.begun:
            self.read_budget(tokens, line)
            if title_parts(value, self.dialect.factions):
                self.outline.say("subtitle", line.number, line.text)
        elif field == "event":
            self.read_event(tokens, line)
        elif (
            field == "aside"
            or self.is_declined(tokens)
            or (field == "header" and not self.begun)
            or (not terms and (field == "figure" or (answer and self.below_total)))
        ):
            self.outline.pass_over(line.number)
        elif self.below_total and labels("senses").one(label) == "men" and re.fullmatch("[0-9]{1,3}", value):
            self.read_total([replace(tokens[-1], type="men")], line, labelled=True)
        elif leads and answer and self.open:
            self.extend(Draft(line.number, roles=[label] if answer == "yes" else []), line)
        elif leads and self.points_to_a_member(tokens, line):
            self.outline.say("leader", line.number, value)
            self.outline.gloss(line.number, _("About the list"))
        elif value and self.below_total and not any(map(is_kind, terms)) and has_unknown_label(tokens, line):
            self.outline.pass_over(line.number)
            self.outline.misplaced(line.number, line.text)
        else:
            return False
        return True

    def read_event(self, tokens: list[Token], line: Line) -> None:
        """Its name says nothing of the list, but its points and its rules do."""
        self.read_budget([token for token in tokens if token.type == "price"], line)
        for term in items(last_group(line.text, "(")[1][1:-1]):
            if self.dialect.options.one(term):
                self.outline.say("facts", line.number, term)
                self.outline.gloss(line.number, _("About the list"))

    def is_declined(self, tokens: list[Token]) -> bool:
        """As in "Grenades: none"."""
        if len(tokens) < 3 or not is_good(tokens[0]) or is_kind(tokens[0]) or not tokens[1].is_mark(":"):
            return False
        says_no = tokens[2].sense == "nothing" or labels("answers").one(tokens[2].text) == "no"
        return says_no and not any(token.type == "term" or token.value for token in tokens[3:])

    def points_to_a_member(self, tokens: list[Token], line: Line) -> bool:
        """Whether "Leader: Adler" speaks of a man who has a line of his own."""
        after = [token for token in tokens[1:] if token.type != "mark"]
        if any(token.value for token in after):
            return False
        if not any(token.type == "term" and not token.corrected for token in after):
            return True
        if len(after) == 1:
            # A name may be a gun's, as Thompson is.
            return self.below_total if is_kind(after[0]) else after[0].cased
        if not is_kind(after[0]) or not after[-1].cased or any(map(is_good, after)):
            return False
        others = (other.text for other in self.outline.lines if other is not line and after[-1].text in other.text)
        kinds = (token for text in islice(others, 2) for token in scan(text[:100], self.dialect.vocabulary))
        return any(self.dialect.kinds.find(token.text) == self.dialect.kinds.find(after[0].text) for token in kinds)

    def read_budget(self, tokens: list[Token], line: Line) -> None:
        if budgets := budgets_in(tokens):
            self.outline.say("budget", line.number, str(budgets[-1]))
            self.outline.gloss(line.number, _("About the list"))
        else:
            self.outline.pass_over(line.number)

    def is_preamble(self, tokens: list[Token], line: Line) -> bool:
        """Above the title, "Commando Kieffer" is the list's name and not a man."""
        if self.begun or not tokens or (tokens[0].type == "count" and tokens[0].value <= FEWEST_POINTS):
            return False
        terms = [token for token in tokens if token.type == "term" and not token.corrected]
        above_title = any(0 < number - line.number < 3 for number, _title in self.outline.said("list")[:1])
        if (
            above_title
            and line is self.outline.lines[0]
            and line is not self.outline.lines[-1]
            and not any(map(is_good, terms))
        ):
            return any(token.type == "word" and token.sense in ("", "chatter") for token in tokens)
        return not any(token.type == "term" for token in tokens) and any(
            token.type == "word" and token.sense in ("", "chatter") for token in tokens
        )

    def read_preamble(self, tokens: list[Token], line: Line) -> None:
        titles = self.outline.said("list")
        subtitles = (text for _line, text in self.outline.said("subtitle"))
        named = bool(self.outline.said("name")) or not all(map(is_doubtful, subtitles))
        below_title = named or (titles and titles[0][0] < line.number)
        talks = is_prose(tokens, line) and (named or not is_set_as_a_name(tokens, line))
        if talks or GREETING.search(line.text) or (tokens[0].type == "count" and budgets_in(tokens)):
            self.read_budget(tokens, line)
            self.read_naming(line)
        elif line.text.endswith(":") or (below_title and self.is_heading(tokens, line)):
            self.read_heading(tokens, line)
        elif named and not budgets_in(tokens):
            self.leave_out(line)
        else:
            self.outline.say("banner" if is_prose(tokens, line) else "subtitle", line.number, line.text)

    def read_naming(self, line: Line) -> None:
        if not self.outline.said("name") and (name := name_in(line.text, self.dialect.factions)):
            self.outline.say("name", line.number, name)
            self.outline.gloss(line.number, _("Name"))

    def is_heading(self, tokens: list[Token], line: Line) -> bool:
        words = [token for token in tokens if token.type == "word" and token.sense not in ("noise", "and")]
        if all(token.sense in ("heading", "men", "rest") for token in words):
            return True
        unpriced = not figures_in(tokens, line) and tokens[0].type != "count"
        titled = line.text.isupper() or any(token.sense == "heading" for token in words)
        under = self.open is not None and line.depth > self.open.line.depth
        return line.announces or ((titled or line.leads) and unpriced and not under)

    def read_heading(self, tokens: list[Token], line: Line) -> None:
        self.end_team()
        if not self.begun and tokens and labels("wholes").find(tokens[0].text) and (budget := limit_in(line.text)):
            self.outline.say("budget", line.number, str(budget))
            tokens = [token for token in tokens if token.value != budget]
        if self.dialect.NAMED:
            self.team = Team.of(tokens, line, len(self.drafts))
            tokens = without_multiplier(tokens)
        self.outline.gloss(line.number, _("Heading"))
        prices = [
            Figure(token.value, line.number)
            for token in tokens
            if token.type == "price" or (token.type == "figure" and token.value > 12)
        ]
        self.tallies += [
            Tally(figure, len(self.drafts), heads=True) for figure in prices[:1] or [Figure(-1, line.number)]
        ]
        men = (Figure(token.value, line.number) for token in tokens if token.type in ("times", "count"))
        self.tallies += [Tally(figure, len(self.drafts), heads=True, counts=True) for figure in men]

    def read_total(self, tokens: list[Token], line: Line, *, labelled: bool) -> None:
        figures = figures_in(tokens, line)
        left = next((token for token in tokens if token.sense == "left"), None)
        if left and not any(token.sense == "total" and token.start < left.start for token in tokens):
            figures = []
        if out_of := re.search(r"[0-9] ?(?:pts?|points?)? ?(?:/|of|sur|out of) ?([0-9]{2,5})", line.text):
            self.outline.say("budget", line.number, out_of[1])
        elif "=" in line.text:
            figures = figures[-1:]
        if self.open and figures and not self.open.members and (not labelled or self.prices_each_entry(line.text[:4])):
            self.open.draft.hints.append(figures[0])
        (self.end_team if labelled else self.close)()
        self.tallies += [Tally(figure, len(self.drafts), labelled=labelled) for figure in figures[:1]]
        men = (Figure(token.value, line.number) for token in tokens if token.type == "men")
        self.tallies += [Tally(figure, len(self.drafts), counts=True, labelled=True) for figure in men]
        self.outline.gloss(line.number, _("Total"))
        # A bare figure is the list's where it is set apart, and no entry has one like it.
        ends_list = labelled or (line.stands_apart and len(self.drafts) > 1 and len(self.tallies) == 1)
        if ends_list:
            self.closing = self.closing or []
        if ends_list and figures and self.drafts and line.number >= self.last_total:
            self.below_total = True

    @cached_property
    def last_total(self) -> int:
        """The last line that opens with a word such as "Total"."""
        openers = ((line.number, re.split("[ :]", line.text[:40])[0]) for line in self.outline.lines)
        return max((number for number, word in openers if labels("senses").one(word) == "total"), default=0)
