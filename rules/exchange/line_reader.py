"""Reads a line, once one of the `line_rules` has said what it is."""

import re
from bisect import bisect
from dataclasses import replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.exchange import cells
from rules.exchange.check import Total
from rules.exchange.clauses import drafts_of
from rules.exchange.drafts import Draft, Good
from rules.exchange.grouping import Grouping
from rules.exchange.outline import Cell, Line, LineExplanation
from rules.exchange.syntax import EMPTY_SLOT, items, last_group, tidy
from rules.exchange.talk import (
    GREETING,
    hedge_in,
    is_prose,
    is_set_as_a_name,
    limit_in,
    name_in,
    without_hedges,
    without_prose,
)
from rules.exchange.teams import Team, names_a_team, split_label, without_multiplier
from rules.exchange.titles import ROUND_BUDGET, is_doubtful, title_parts
from rules.exchange.tokens import FEW, Token, exact_terms, is_good, is_kind
from rules.exchange.vocabulary import Meaning
from rules.exchange.words import labels

# More than anyone fields of one profile.
FEWEST_POINTS = 40
OUT_OF = re.compile(r"[0-9] ?(?:pts?|points?)? ?(?:/|of|sur|out of) ?([0-9]{2,5})")


def figures_in(tokens: list[Token]) -> list[int]:
    return [token.value for token in tokens if token.type in ("price", "figure")]


def budgets_in(tokens: list[Token]) -> list[int]:
    return [token.value for token in tokens if token.value and token.value % ROUND_BUDGET == 0]


def is_unknown(token: Token) -> bool:
    return token.type == "word" and (not token.sense or bool(labels("particles").find(token.text)))


def unknown_head(tokens: list[Token]) -> int:
    """Return where the unknown words end that open a line with gear and no profile, or else 0."""
    start = int(bool(tokens) and tokens[0].type in ("count", "role"))
    end = next((index for index in range(start, len(tokens)) if not is_unknown(tokens[index])), 0)
    return end if end > start and any(map(is_good, tokens)) and not any(map(is_kind, tokens)) else 0


class LineReader(Grouping):
    @cached_property
    def lines(self) -> list[Line]:
        return sorted([*self.outline.lines, *self.outline.other_lines], key=lambda line: line.number)

    @cached_property
    def lines_of_men(self) -> int:
        """How many lines open with a count of men."""
        return sum(token.type == "men" for line in self.lines for token in line.tokens[:1])

    @cached_property
    def labelled_totals(self) -> list[int]:
        """The lines that open with a word such as "Total"."""
        return [line.number for line in self.lines for token in line.tokens[:1] if token.sense == "total"]

    def line_below(self, line: Line) -> Line | None:
        place = bisect(self.lines, line.number, key=lambda other: other.number)
        return self.lines[place] if place < len(self.lines) else None

    def is_repeated(self, label: str) -> bool:
        return sum(line.text.startswith(label) for line in self.lines) > 1

    def is_under_a_member(self, line: Line) -> bool:
        above = self.open
        return above is not None and (line.depth > above.line.depth or (above.line.announces and not above.draft.goods))

    def is_under_a_plural(self, line: Line) -> bool:
        head = self.open.draft if self.open and self.is_under_a_member(line) else None
        return head is not None and (head.men > 1 or self.dialect.is_plural(head.kind))

    def has_one_entry_above(self) -> bool:
        return self.open is not None and all(draft.line != self.open.line.number for draft in self.drafts)

    def is_heading(self, line: Line) -> bool:
        words = [token for token in line.tokens if token.type == "word" and token.sense not in ("noise", "and")]
        if line.announces or all(token.sense in ("heading", "men", "rest") for token in words):
            return True
        # In an army, "Groupe antichar" is likelier an option that Muster does not know.
        is_named = self.dialect.NAMED and any(token.sense == "heading" for token in words)
        is_titled = line.text.isupper() or line.leads or is_named
        is_under = self.open is not None and line.depth > self.open.line.depth
        return is_titled and not is_under and not figures_in(line.tokens) and line.tokens[0].type != "count"

    def reads_as_a_tile(self, line: Line) -> bool:
        """Tell whether a line's first piece is a tile. One word may name both a tile and an option."""
        first = next((token for token in line.tokens if token.type == "term"), None)
        if first is None or not is_kind(first) or not is_good(first) or self.open is None:
            return first is not None and is_kind(first)
        dialect, prices = self.dialect, set(figures_in(line.tokens)[:1])
        tiles = {dialect.price(found) for tier in dialect.kinds.find_all(first.text) for found in tier}
        options = {dialect.price_of("", found, 1) for tier in dialect.goods.find_all(first.text) for found in tier}
        if prices & (tiles ^ options):
            return not prices & options
        is_the_one_above = dialect.kinds.one(first.text) == (dialect.kinds.one(self.open.draft.kind) or "")
        return line.depth <= self.open.line.depth and not (is_the_one_above and "(" in first.text)

    def say(self, label: str, line: Line, value: str) -> None:
        """Record something about the whole list."""
        self.outline.say(label, line.number, value)
        self.outline.gloss(line.number, _("About the list"))

    def pass_over(self, line: Line) -> None:
        self.outline.pass_over(line.number)

    def pass_over_field(self, line: Line) -> None:
        self.outline.glosses[line.number] = LineExplanation(_("Passed over"), passed_over=True)

    def leave_out_field(self, line: Line) -> None:
        self.pass_over(line)
        self.outline.misplaced(line.number, line.text)

    def read_title(self, line: Line) -> None:
        if not line.is_title:
            self.outline.say("subtitle", line.number, tidy(line.text))

    def read_name(self, line: Line) -> None:
        """Read a name, which is a member's where it stands with him, or else the list's."""
        name, below = line.text.partition(":")[2].strip(), self.line_below(line)
        if below and labels("columns").one(below.text.partition(":")[0]) == "profile":
            self.name_to_come = name
            self.outline.gloss(line.number, _("Name"))
        elif self.open and not self.open.draft.names:
            self.open.draft.names = [name]
            self.outline.gloss(line.number, _("Name"))
        else:
            self.say("name", line, name)

    def read_facts(self, line: Line) -> None:
        self.say("facts", line, line.text.partition(":")[2].strip())

    def read_budget(self, tokens: list[Token], line: Line) -> None:
        self.pass_over_field(line)
        for budget in budgets_in(tokens)[-1:]:
            self.say("budget", line, str(budget))

    def read_subject(self, line: Line) -> None:
        self.read_budget(line.tokens, line)
        if title_parts(line.text.partition(":")[2].strip(), self.dialect.factions):
            self.outline.say("subtitle", line.number, line.text)

    def read_event(self, line: Line) -> None:
        """Read an event's points and rules. Its name says nothing of the list."""
        self.read_budget([token for token in line.tokens if token.type == "price"], line)
        for term in items(last_group(line.text, "(")[1][1:-1]):
            if self.dialect.options.one(term):
                self.say("facts", line, term)

    def read_role(self, line: Line) -> None:
        leads = labels("answers").one(line.text.partition(":")[2]) == "yes"
        self.extend(Draft(line.number, roles=[labels("roles").name("leader")] * leads), line)
        line.tokens = []

    def read_profile(self, line: Line) -> None:
        """Give the member above another profile. His first may only have been his rank."""
        assert self.open
        draft, line.tokens = self.open.draft, line.tokens[1:]
        draft.kind, draft.other_kinds = next(filter(is_kind, line.tokens)).text, [draft.kind]
        self.extend(Draft(line.number), line)

    def read_leader(self, line: Line) -> None:
        self.say("leader", line, line.text.partition(":")[2].strip())

    def read_count(self, line: Line) -> None:
        assert self.open
        self.open.draft.count = next((token.value for token in line.tokens if token.value), 0)
        self.extend(Draft(line.number), line)
        line.tokens = [token for token in line.tokens if token.value]

    def read_head_count(self, line: Line) -> None:
        self.totals.append(Total(line.number, line.tokens[-1].value, whole=True, counts=True))
        self.outline.gloss(line.number, _("Total"))

    def read_leader_heading(self, line: Line) -> None:
        self.roles_to_come = [labels("roles").name("leader")]
        self.read_heading(line)

    def read_heading(self, line: Line) -> None:
        self.end_team()
        tokens = line.tokens
        if self.begun:
            self.note_hedge(tokens, line)
        elif tokens and labels("wholes").find(tokens[0].text) and (budget := limit_in(line.text)):
            self.outline.say("budget", line.number, str(budget))
            tokens = [token for token in tokens if token.value != budget]
        if self.dialect.NAMED:
            self.team = Team.of(tokens, line, len(self.drafts))
            tokens = without_multiplier(tokens)
        self.outline.gloss(line.number, _("Heading"))
        prices = (token.value for token in tokens if token.type == "price" or token.value > 12)
        self.totals.append(Total(line.number, next(prices, None), heads=True))
        men = (token.value for token in tokens if token.type in ("times", "count"))
        self.totals += [Total(line.number, count, heads=True, counts=True) for count in men]

    def read_preamble(self, line: Line) -> None:
        tokens, said = line.listed, self.outline.said
        is_named = bool(said("name")) or not all(is_doubtful(text) for _line, text in said("subtitle"))
        is_below_title = is_named or any(number < line.number for number, _title in said("list"))
        talks = is_prose(tokens, line) and (is_named or not is_set_as_a_name(tokens, line))
        if talks or GREETING.search(line.text) or (tokens[0].type == "count" and budgets_in(tokens)):
            self.read_budget(tokens, line)
            self.read_naming(line)
        elif line.text.endswith(":") or (is_below_title and self.is_heading(line)):
            self.read_heading(line)
        elif is_named and not budgets_in(tokens):
            self.leave_out(line)
        else:
            self.outline.say("banner" if is_prose(tokens, line) else "subtitle", line.number, line.text)

    def read_naming(self, line: Line) -> None:
        if not self.outline.said("name") and (name := name_in(line.text, self.dialect.factions)):
            self.outline.say("name", line.number, name)
            self.outline.gloss(line.number, _("Name"))

    def read_total(self, line: Line) -> None:
        tokens = line.listed
        figures = figures_in(tokens)
        if tokens[0].type == "count" and tokens[0].value > FEWEST_POINTS:
            figures = [tokens[0].value]
        senses = [token.sense for token in tokens if token.sense in ("total", "left")]
        self.add_total([] if senses[:1] == ["left"] else figures, line, labelled=True)

    def read_within_entry(self, line: Line) -> None:
        """Read a cost or a bare label of the member above, who stays open for his gear."""
        assert self.open
        for figure in figures_in(line.listed)[-1:] if "=" in line.text else figures_in(line.listed)[:1]:
            self.open.draft.price_below = figure
            self.totals.append(Total(line.number, figure))
        self.outline.gloss(line.number, _("Goes with line %(line)s") % {"line": self.open.line.number})

    def read_bare_figure(self, line: Line) -> None:
        self.add_total(figures_in(line.tokens), line, labelled=False)

    def add_total(self, figures: list[int], line: Line, *, labelled: bool) -> None:
        if out_of := OUT_OF.search(line.text):
            self.outline.say("budget", line.number, out_of[1])
        figures = figures[-1:] if "=" in line.text and not out_of else figures[:1]
        if self.open and figures:
            self.open.draft.price_below = figures[0]
        (self.end_team if labelled else self.close)()
        # A bare figure is the list's where it is set apart, and no entry has one like it.
        is_alone = line.stands_apart and len(self.drafts) > 1 and all(one.value is None for one in self.totals)
        self.totals += [Total(line.number, figure) for figure in figures]
        self.totals += [Total(line.number, token.value, counts=True) for token in line.tokens if token.type == "men"]
        self.outline.gloss(line.number, _("Total"))
        if labelled or is_alone:
            self.closing = self.closing or []
            self.below_total |= bool(figures and self.drafts) and line.number >= max(self.labelled_totals, default=0)

    def read_talk(self, line: Line) -> None:
        """Pass a sentence over. It may still name the list, or give its total, as in "I make that 193"."""
        self.pass_over(line)
        self.read_naming(line)
        self.closing = self.closing or []
        sums = [token.value for token in line.tokens if 2 * FEWEST_POINTS < token.value < 1000]
        # A round figure is likelier a budget.
        sums = [figure for figure in sums if figure % ROUND_BUDGET]
        if not self.begun:
            for budget in budgets_in(line.tokens)[:1]:
                self.outline.say("budget", line.number, str(budget))
        elif sums and not self.below_total:
            self.add_total(sums[:1], line, labelled=True)

    def read_signature(self, line: Line) -> None:
        assert self.closing is not None
        self.closing.append(line)

    def read_ditto(self, line: Line) -> None:
        is_team = any(map(names_a_team, line.tokens)) or not self.open
        if self.open and not is_team and self.has_one_entry_above():
            self.begin(self.open.draft.again(line.number), line)
        else:
            self.repeat(line, team=is_team)
            line.tokens = [token for token in line.tokens if token.value > FEW]

    def read_cells(self, line: Line) -> None:
        draft, dialect = cells.draft_of(line, self.dialect), self.dialect
        line.tokens = cells.tokens_of(line, dialect)
        for title in cells.unread_titles(line, draft.kind, dialect):
            self.outline.left_out(self.outline.said("header")[0][0], title, labels("columns"))
        if self.open and dialect.goods.find(draft.kind) and not dialect.kinds.find(draft.kind):
            # A row for each weapon, in the profiles' column.
            draft = replace(draft, kind="", count=None, goods=[Good(draft.kind, line.number, draft.count)])
        if not draft.kind and draft.names:
            # The Name column may hold the profile.
            named = cells.head_of(replace(line, cells=[Cell("profile", draft.names[0])]), dialect)
            if dialect.kinds.find(named.kind):
                draft.kind, draft.names, draft.count = named.kind, named.names, draft.count or named.count
        if not draft.kind and self.open and (draft.names or draft.count):
            # As under a merged cell.
            draft.kind = self.open.draft.kind
        if self.open and not draft.kind:
            self.extend(draft, line)
        else:
            self.begin(replace(draft, kind=draft.kind or "?"), line)

    def read_unknown(self, line: Line) -> None:
        tokens = line.tokens
        is_set_as_a_member = tokens[0].type == "count" or ":" in line.text
        is_set_as_a_member |= any(token.type in ("price", "times") or token.bracket for token in tokens)
        if self.is_under_a_member(line):
            self.read_as_gear(line)
        elif is_set_as_a_member and not self.below_total:
            self.add_entries([*tokens, Token("mark", ":", len(line.text), len(line.text))], line)
        else:
            self.leave_out(line)

    def read_as_gear(self, line: Line) -> None:
        tokens = cells.tokens_of(line, self.dialect) if line.cells else line.tokens
        if exact_terms(tokens):
            tokens = without_prose(tokens) if is_prose(tokens, line) else without_hedges(tokens)
        self.reopen()
        self.add_gear(drafts_of(tokens, line.text, line.number, self.dialect, goods_only=True)[0], line)

    def read_as_entry(self, line: Line) -> None:
        """Read a line that the player says is a member or a tile. With no profile, it is like the one above."""
        if line.cells:
            self.close()
            self.read_cells(line)
            return
        if exact_terms(line.tokens) and is_prose(line.listed, line):
            line.tokens = line.listed = without_prose(line.tokens)
        tokens, kinds = without_hedges(line.listed), self.dialect.kinds
        if kinds.own and (end := unknown_head(tokens)):
            tokens.insert(end, Token("mark", ":", tokens[end].start, tokens[end].start))
        above = self.open.draft.kind if self.open else "".join(draft.kind for draft in self.drafts[-1:])
        for draft in drafts_of(tokens, line.text, line.number, self.dialect):
            if not draft.kind and kinds.own:
                draft.kind, *draft.other_kinds = filter(None, [above, *kinds.usual, *kinds.own])
                # The word after a count, as in "6 conscrits", stood for the profile and is nobody's name.
                draft.names = draft.names if draft.count is None else []
            elif not draft.kind:
                draft = replace(draft, kind=line.text, names=[], goods=[])
            self.begin(draft, line)

    def read_unknown_profile(self, line: Line) -> None:
        """Read "capo fusil" as a man. The note on his profile offers the faction's own."""
        tokens, end = line.tokens, unknown_head(line.tokens)
        colon = Token("mark", ":", tokens[end].start, tokens[end].start)
        self.add_entries([*tokens[:end], colon, *tokens[end:]], line)

    def read_gear_for_all(self, line: Line) -> None:
        draft = drafts_of(without_prose(line.tokens), line.text, line.number, self.dialect, goods_only=True)[0]
        self.for_all.append(replace(draft, goods=[replace(good, each=True) for good in draft.goods]))
        line.tokens = without_prose(line.tokens)
        self.outline.gloss(line.number, _("Gear for everyone"))

    def note_hedge(self, tokens: list[Token], line: Line) -> bool:
        if hedge := hedge_in(tokens, line.text if tokens == line.tokens else ""):
            message = _("“%(word)s” leaves this open, so check what Muster counted.")
            self.outline.note(line.number, message % {"word": hedge})
        return bool(hedge)

    def read_entries(self, line: Line) -> None:
        """Read the members or tiles that a line names, or its gear for those above."""
        start = line.listed[0].start if line.listed else 0
        for budget in [] if self.begun else budgets_in([one for one in line.tokens if one.start < start])[-1:]:
            self.outline.say("budget", line.number, str(budget))
        if line.listed != line.tokens:
            self.outline.chatty.add(line.number)
        is_hedged = self.note_hedge(line.listed, line)
        tokens = without_hedges(line.listed)
        label, tokens = split_label(tokens) if self.dialect.NAMED else ([], tokens)
        if label:
            self.end_team()
            self.team = Team.of(label, line, len(self.drafts))
        self.add_entries(tokens, line)
        if is_hedged and self.open:
            self.open.draft.is_hedged = True
        if label and not line.leads and self.team and (self.team.goods or self.team.number):
            self.end_team()
        # Talk before the first member may hold the budget, which is no price.
        line.tokens = [token for token in line.tokens if token.start >= start]

    def add_entries(self, tokens: list[Token], line: Line) -> None:
        kinds = list(filter(is_kind, tokens))
        is_option = bool(kinds) and all(map(is_good, kinds)) and bool(self.open) and not self.reads_as_a_tile(line)
        is_beside = self.open is None or line.depth <= self.open.line.depth
        has_label = bool(tokens) and tokens[0].sense == "heading" and not any(map(is_kind, tokens))
        if has_label and not self.dialect.NAMED:
            # As in "Vehicle: Panzer III".
            tokens = tokens[1:]
            is_option = True
        elif has_label and is_beside:
            # "Soldier, rifle" is a man with an unknown profile, and no gear of the one above.
            tokens = [replace(tokens[0], type="term", meaning=Meaning(kind=True)), *tokens[1:]]
        if self.is_under_a_plural(line) and len(tokens) > 2 and tokens[0].cased and tokens[0].type == "word":
            # "Smith, Garand" under "PFCs" is one of them.
            tokens = [replace(one, text=":") if one is tokens[1] and one.is_mark(",") else one for one in tokens]
        drafts = drafts_of(tokens, line.text, line.number, self.dialect, goods_only=is_option)
        if line.text == EMPTY_SLOT:
            drafts[0].goods = [Good(EMPTY_SLOT, line.number)]
        opener = next((token.sense for token in tokens if token.sense != "noise"), "")
        if len(drafts) == 1 and opener == "each" and drafts[0].count is None and self.give_to_all(drafts[0], line):
            return
        if len(drafts) == 1 and self.give_to_named(drafts[0]):
            return
        if self.open and not drafts[0].goods and any(token.sense == "ditto" for token in tokens):
            drafts[0].goods = [replace(good, figure=None) for good in self.open.draft.goods]
        for draft in drafts:
            self.add_draft(draft, line, is_alone=len(drafts) == 1)

    def add_draft(self, draft: Draft, line: Line, *, is_alone: bool) -> None:
        is_for_some = bool(draft.parts) and not draft.names and self.open is not None and self.open.draft.men > 1
        if self.open and is_alone and self.is_member_of(self.open, draft, line):
            self.open.admit(draft, line)
        elif draft.kind:
            self.begin(draft, line)
        elif (draft.names or draft.count is not None) and not is_for_some:
            self.begin(replace(draft, kind=" ".join(draft.names) or "?", names=[]), line)
        else:
            self.add_gear(draft, line)

    def add_gear(self, draft: Draft, line: Line) -> None:
        if self.open:
            self.extend(draft, line)
        else:
            self.pass_over(line)
            message = _("“%(word)s” has no member or tile above it. It is left out.")
            self.outline.note(line.number, message % {"word": line.text[:80]})

    def finish(self) -> None:
        self.end_team()
        self.arm_everyone()
        for line in self.closing or ():
            self.pass_over(line)
        # A total below all the entries is the whole list's, unless others like it show that it is a section's.
        *others, last = [Total(0, None), *(total for total in self.totals if not total.heads and not total.counts)]
        is_alone = all(total.line not in self.labelled_totals for total in others)
        is_named = last.line in self.labelled_totals or len(others) == 1
        if self.below_total and is_alone and is_named and all(draft.line < last.line for draft in self.drafts):
            self.totals = [total._replace(whole=total.whole or total is last) for total in self.totals]
