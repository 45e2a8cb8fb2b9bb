"""Says what each line is: an entry, its gear, a heading, a total or talk."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange import cells
from rules.exchange.clauses import drafts_of, is_good, is_kind
from rules.exchange.drafts import Draft, Figure, Good, Tally
from rules.exchange.grouping import Grouping
from rules.exchange.outline import Cell, Line, on_line
from rules.exchange.syntax import EMPTY_SLOT
from rules.exchange.talk import GREETING, hedge_in, in_a_sentence, is_prose, without_hedges, without_talk
from rules.exchange.teams import Team, is_gear_heading, names_a_team, split_label, without_multiplier
from rules.exchange.tokens import FEW, Token, scan
from rules.exchange.vocabulary import Meaning
from rules.exchange.words import labels

# Of text that is read word by word, which is slow. Muster's own exports are not.
MAX_SCANNED = 40_000
# More than anyone fields of one profile.
FEWEST_POINTS = 40


def figures_in(tokens: list[Token], line: Line) -> list[Figure]:
    return [Figure(token.value, line.number) for token in tokens if token.type in ("price", "figure")]


def line_total(drafts: list[Draft]) -> Figure | None:
    """Takes the price off the end of a line of several entries, if it is the only one: it may be all of theirs."""
    last = drafts[-1]
    figures = [figure for draft in drafts for figure in draft.figures]
    if len(drafts) < 2 or len(figures) != 1 or not figures[0].is_price or figures[0].bracketed:
        return None
    if last.totals:
        last.hints.append(last.totals.pop())
    elif last.goods and last.goods[-1].figure and figures[0].value > FEWEST_POINTS:
        last.hints.append(figures[0])
        last.goods[-1].figure = None
    elif last.figure and not last.goods:
        last.hints.append(last.figure)
        last.figure = None
    else:
        return None
    return figures[0]


class Gathering(Grouping):
    def run(self) -> None:
        scanned = 0
        for index, line in enumerate(self.outline.lines):
            if self.outline.exported and not line.cells:
                line.cells = cells.exported_cells(line.text, self.dialect)
            if not self.outline.exported or not line.cells:
                scanned += len(line.text) + sum(len(cell.text) for cell in line.cells)
            if scanned > MAX_SCANNED:
                raise NotAList(on_line(line.number, _("This has too many words to be a list.")))
            if line.cells:
                self.read_cells(line)
            elif not self.read_label(line, self.outline.lines[index + 1 : index + 2]):
                self.read_text(line)
        self.end_team()
        for line in self.closing or ():
            self.outline.pass_over(line.number)

    def read_text(self, line: Line) -> None:
        scanned = scan(line.text, self.dialect.vocabulary)
        if len(tokens := without_talk(scanned)) < len(scanned):
            self.outline.chatty.add(line.number)
        buys = any(token.type == "term" for token in tokens) and not is_prose(tokens, line)
        heads = self.begun and (line.announces or line.leads or all(token.sense == "maybe" for token in tokens))
        if (buys or heads) and (hedge := hedge_in(tokens, line.text if tokens == scanned else "")):
            message = _("“%(word)s” leaves this open. Muster counts all of it.")
            self.outline.note(line.number, message % {"word": hedge})
            tokens = without_hedges(tokens)
            if not buys:
                self.read_heading([], line)
                return
        label, tokens = split_label(tokens) if self.dialect.NAMED else ([], tokens)
        if label:
            self.end_team()
            self.team = Team.of(label, line, len(self.drafts))
        self.read_words(tokens, line)
        if label and not line.leads and self.team and (self.team.goods or self.team.number):
            self.end_team()

    def read_cells(self, line: Line) -> None:
        draft = cells.draft_of(line, self.dialect, exported=self.outline.exported)
        for title in cells.unread_titles(line, self.dialect):
            self.outline.left_out(self.outline.said("header")[0][0], title, labels("columns"))
        if (
            not draft.kind
            and draft.names
            and (named := cells.head_of(replace(line, cells=[Cell("profile", draft.names[0])]), self.dialect))
            and self.dialect.kinds.find(named.kind)
        ):
            # The Name column holds the profile.
            draft.kind, draft.names, draft.count = named.kind, named.names, draft.count or named.count
        if not draft.kind and self.open and (draft.names or draft.count):
            # As under a merged cell.
            draft.kind = self.open.draft.kind
        if draft.kind or not self.open:
            self.begin(draft if draft.kind else replace(draft, kind="?"), line)
        else:
            self.extend(draft, line)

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

    def read_words(self, tokens: list[Token], line: Line) -> None:
        exact = [token for token in tokens if token.type == "term" and not token.corrected]
        senses = {token.sense for token in tokens}
        if line.struck and exact:
            self.outline.pass_over(line.number)
            self.outline.note(line.number, _("This line is struck out, so it is left out."))
        elif [token.sense for token in tokens if token.type != "mark"] == ["leader"] and (
            line.text.endswith(":") or not self.open
        ):
            self.roles_to_come = [labels("roles").name("leader")]
            self.read_heading(tokens, line)
        elif self.dialect.NAMED and is_gear_heading(tokens, line) and not is_prose(tokens, line):
            self.read_heading(tokens, line)
        elif self.is_preamble(tokens, line):
            self.read_preamble(tokens, line)
        elif not exact and senses & {"total", "left"} and any(token.value for token in tokens):
            self.read_total(tokens, line, labelled=True)
        elif not exact and tokens and tokens[0].type == "count" and tokens[0].value > FEWEST_POINTS:
            # As in "250 exactly!"
            self.read_total([replace(tokens[0], type="price")], line, labelled=True)
        elif is_prose(tokens, line):
            self.read_prose(tokens, exact, line)
        elif "ditto" in senses and not exact and self.begun:
            self.read_ditto(tokens, line)
        elif (
            any(token.type in ("term", "role") or token.sense == "nothing" for token in tokens)
            or line.text == EMPTY_SLOT
        ):
            self.read_entries(tokens, line)
        elif not any(
            token.type == "word" and token.sense not in ("noise", "each", "and", "points") for token in tokens
        ):
            self.read_total(tokens, line, labelled=False)
        elif self.is_heading(tokens, line):
            self.read_heading(tokens, line)
        else:
            self.read_unknown(tokens, line)

    def read_ditto(self, tokens: list[Token], line: Line) -> None:
        totals, team = figures_in(tokens, line), any(map(names_a_team, tokens)) or not self.open
        if self.open and not team and all(draft.line != self.open.line.number for draft in self.drafts):
            self.begin(replace(self.open.draft.again(line.number), totals=totals), line)
            return
        self.repeat(line, team=team)
        prices = (figure for figure in totals if figure.value > FEW)
        self.tallies += [Tally(figure, len(self.drafts)) for figure in prices]

    def read_prose(self, tokens: list[Token], exact: list[Token], line: Line) -> None:
        """A sentence is talk about the list, unless it names several members and their gear."""
        is_talk = "?" in line.text or any(tally.labelled for tally in self.tallies)
        if not is_talk and sum(map(is_kind, exact)) > 1 and any(map(is_good, exact)):
            self.read_entries(in_a_sentence(tokens), line)
            self.outline.note(line.number, _("This is a sentence. Check that Muster found all that it lists."))
            return
        self.outline.pass_over(line.number)
        self.closing = self.closing or []
        sums = [
            token
            for token in tokens
            if token.type != "term" and 2 * FEWEST_POINTS < token.value < 1000 and token.value % 50
        ]
        if sums and self.begun:
            # As in "I make that 193".
            self.read_total([replace(sums[0], type="price")], line, labelled=True)
        if exact and not is_talk and (self.begun or any(map(is_good, exact))):
            message = _("This reads as a sentence, so it is passed over, though it mentions “%(word)s”.")
            self.outline.note(line.number, message % {"word": exact[0].text[:80]})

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
        named = self.outline.said("name") or self.outline.said("subtitle")
        budgets = [
            token.value for token in tokens if token.type in ("price", "count", "figure") and token.value % 50 == 0
        ]
        if budgets and (is_prose(tokens, line) or tokens[0].type == "count"):
            self.outline.say("budget", line.number, str(budgets[-1]))
            self.outline.gloss(line.number, _("About the list"))
        elif is_prose(tokens, line) or GREETING.search(line.text):
            self.outline.pass_over(line.number)
        elif line.text.endswith(":"):
            self.read_heading(tokens, line)
        elif named or (titles and titles[0][0] < line.number and self.is_heading(tokens, line)):
            (self.read_heading if self.is_heading(tokens, line) else self.read_unknown)(tokens, line)
        else:
            self.outline.say("subtitle", line.number, line.text)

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
        if labelled:
            self.closing = self.closing or []

    def read_unknown(self, tokens: list[Token], line: Line) -> None:
        under = self.open is not None and line.depth > self.open.line.depth
        if under or (self.open and self.open.line.announces and not self.open.draft.goods):
            self.extend(drafts_of(tokens, line.text, line.number, self.dialect, goods_only=True)[0], line)
        elif (
            tokens[0].type == "count"
            or any(token.type == "price" or token.bracket for token in tokens)
            or ":" in line.text
        ):
            self.read_entries([*tokens, Token("mark", ":", len(line.text), len(line.text))], line)
        elif self.closing is not None:
            self.closing.append(line)
        else:
            self.leave_out(line)

    def read_entries(self, tokens: list[Token], line: Line) -> None:
        first = next((token for token in tokens if token.type == "term"), None)
        goods_only = bool(first and is_kind(first) and is_good(first) and self.is_an_option(first, tokens, line))
        if self.opens_with_no_profile(tokens, line):
            tokens = [replace(tokens[0], type="term", meaning=Meaning(kind=True)), *tokens[1:]]
        drafts = drafts_of(tokens, line.text, line.number, self.dialect, goods_only=goods_only)
        if line.text == EMPTY_SLOT:
            drafts[0].goods = [Good(EMPTY_SLOT, line.number)]
        opener = next((token for token in tokens if token.sense != "noise"), None)
        to_all = opener is not None and opener.sense == "each" and len(drafts) == 1 and drafts[0].count is None
        if to_all and self.give_to_all(drafts[0], line):
            return
        if self.open and not drafts[0].goods and any(token.sense == "ditto" for token in tokens):
            drafts[0].goods = [replace(good, figure=None) for good in self.open.draft.goods]
        total = line_total(drafts)
        for draft in drafts:
            if self.open and len(drafts) == 1 and self.is_member_of(self.open, draft, line):
                self.open.admit(draft, line)
            elif draft.kind:
                self.begin(draft, line)
                if total and draft is drafts[0]:
                    self.tallies.append(Tally(Figure(-1, line.number), len(self.drafts)))
            elif draft.parts and not draft.names and self.open and self.open.draft.men > 1:
                self.extend(draft, line)
            elif draft.names or draft.count is not None:
                self.begin(replace(draft, kind=" ".join(draft.names) or "?", names=[]), line)
            elif self.open:
                self.extend(draft, line)
            else:
                self.outline.pass_over(line.number)
                message = _("“%(word)s” has no member or tile above it. It is left out.")
                self.outline.note(line.number, message % {"word": line.text[:80]})
        if total and self.open:
            self.tallies.append(Tally(total, len(self.drafts) + 1))

    def opens_with_no_profile(self, tokens: list[Token], line: Line) -> bool:
        """A line such as "Soldier, rifle" is a man with an unknown profile, and no gear of the one above."""
        beside = self.open is None or line.depth <= self.open.line.depth
        return self.dialect.NAMED and beside and tokens[0].sense == "heading" and not any(map(is_kind, tokens))

    def is_an_option(self, token: Token, tokens: list[Token], line: Line) -> bool:
        """Of a word that names both a tile and an option."""
        if self.open is None:
            return False
        dialect, prices = self.dialect, {figure.value for figure in figures_in(tokens, line)[:1]}
        tiles = {dialect.price(found) for tier in dialect.kinds.find_all(token.text) for found in tier}
        options = {dialect.price_of("", found, 1) for tier in dialect.goods.find_all(token.text) for found in tier}
        if prices & (tiles ^ options):
            return bool(prices & options)
        is_the_one_above = dialect.kinds.one(token.text) == (dialect.kinds.one(self.open.draft.kind) or "")
        return line.depth > self.open.line.depth or (is_the_one_above and "(" in token.text)
