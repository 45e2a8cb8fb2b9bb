"""Says what each line is: an entry, its gear, a heading, a total or talk."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange import cells
from rules.exchange.clauses import drafts_of, is_good, is_kind
from rules.exchange.drafts import Draft, Figure, Good, Tally
from rules.exchange.framing import FEWEST_POINTS, Framing, budgets_in, figures_in
from rules.exchange.outline import Cell, Line, on_line
from rules.exchange.syntax import EMPTY_SLOT
from rules.exchange.talk import (
    hedge_in,
    idle_words,
    in_a_sentence,
    is_prose,
    sentences,
    without_hedges,
    without_questions,
    without_talk,
)
from rules.exchange.teams import Team, is_gear_heading, names_a_team, split_label
from rules.exchange.titles import ROUND_BUDGET
from rules.exchange.tokens import FEW, Token, scan
from rules.exchange.vocabulary import Meaning
from rules.exchange.words import labels

# Of text that is read word by word, which is slow. Muster's own exports are not.
MAX_SCANNED = 40_000


def sums_in(tokens: list[Token]) -> list[Token]:
    """As in "I make that 193". A round figure is likelier a budget, unless it is called a total."""
    return [
        replace(token, type="price")
        for before, token in zip([None, *tokens], tokens, strict=False)
        if token.type != "term" and 2 * FEWEST_POINTS < token.value < 1000
        if token.value % ROUND_BUDGET or (before and before.sense == "total")
    ]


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


class Gathering(Framing):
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
        if self.read_field(scanned, line):
            return
        if len(tokens := without_talk(without_questions(scanned, line.text))) < len(scanned):
            self.outline.chatty.add(line.number)
            prices = [token for token in scanned if token.type == "price" and token.start < tokens[0].start]
            if not self.begun and (budgets := budgets_in(prices)):
                self.outline.say("budget", line.number, str(budgets[-1]))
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
        for title in cells.unread_titles(line, draft.kind, self.dialect):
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
        totalled = any(tally.labelled for tally in self.tallies)
        if not totalled and self.read_paragraph(tokens, line):
            self.read_naming(line)
            return
        is_talk = totalled or "?" in line.text
        self.outline.pass_over(line.number)
        self.read_naming(line)
        self.closing = self.closing or []
        if (sums := sums_in(tokens)) and self.begun:
            self.read_total(sums[:1], line, labelled=True)
            is_talk = is_talk or not any(is_kind(token) or token.start < sums[0].start for token in exact)
        if exact and not is_talk and (self.begun or any(map(is_good, exact))):
            message = _("This reads as a sentence, so it is passed over, though it mentions “%(word)s”.")
            self.outline.note(line.number, message % {"word": exact[0].text[:80]})

    def read_paragraph(self, tokens: list[Token], line: Line) -> bool:
        """Takes the sentences that list members, from among greetings and questions."""
        parts = sentences(tokens, line.text)
        # With nothing else to read, even a question is the list.
        alone = not self.begun and line is self.outline.lines[-1]
        listing = [(own, asks) for own, asks in parts if any(one.type == "term" and not one.corrected for one in own)]
        told = [own for own, asks in listing if not asks] or [own for own, _asks in listing if alone]
        kept = [token for own in told for token in own]
        exact = [token for token in kept if token.type == "term" and not token.corrected]
        if sum(map(is_kind, exact)) < 2 or not (alone or any(map(is_good, exact))):
            return False
        before = [token for token in tokens if token.start < exact[0].start and token.value > FEWEST_POINTS]
        if budgets_in(before) and not self.begun:
            self.read_budget(before, line)
            del self.outline.glosses[line.number]
            kept = [token for token in kept if token.start > before[-1].start]
        self.read_entries(in_a_sentence(kept), line)
        self.outline.note(line.number, _("This is a sentence. Check that Muster found all that it lists."))
        if sums := sums_in([token for token in tokens if token.start > kept[-1].start]):
            self.close()
            self.tallies.append(Tally(Figure(sums[0].value, line.number), len(self.drafts)))
        return True

    def read_unknown(self, tokens: list[Token], line: Line) -> None:
        under = self.open is not None and line.depth > self.open.line.depth
        if under or (self.open and self.open.line.announces and not self.open.draft.goods):
            self.extend(drafts_of(tokens, line.text, line.number, self.dialect, goods_only=True)[0], line)
        elif (
            tokens[0].type == "count"
            or any(token.type == "price" or token.bracket for token in tokens)
            or ":" in line.text
        ):
            if self.below_total:
                self.leave_out(line)
            else:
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
        if (to_all and self.give_to_all(drafts[0], line)) or (len(drafts) == 1 and self.give_to_named(drafts[0])):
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
            elif self.below_total and self.closing is not None and idle_words(tokens) > 2:
                # As in "need to paint mortars".
                self.closing.append(line)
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
