"""What a list's titles say: its name, faction, budget and options."""

import re
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from rules.common.text import Text
from rules.document import MAX_NAME, Document
from rules.exchange.dialect import AnyDialect, role_of
from rules.exchange.outline import LineExplanation, Outline
from rules.exchange.reader.check import Total
from rules.exchange.syntax import is_quoted, items, masked, unquoted
from rules.exchange.words import Lexicon, key, label_rows, labels
from rules.game import AnyGame
from rules.games import GAMES, typed

POINTS = r"(?: ?(?:pts?|points?)\b\.?)"
BUDGET = re.compile(
    rf"(?:(?:budget|format|limite?) )?(?:(0|[0-9]{{2,9}}){POINTS}? ?(?:/|of|out of|sur) ?)?"
    rf"([0-9]{{1,2}}[ ,.]?[0-9]{{3}}|[0-9]{{1,9}}){POINTS}?(?: (?:limit|budget|max|maxi|maximum))?",
    re.IGNORECASE,
)
YEARS = re.compile(r"19[34][0-9](?:[-–/](?:19)?([34][0-9])\b(?! ?p))?")
# A figure is a part of its own if it is in points, or if no word follows it. "Round 2" and a date have none.
FIGURE = rf"(?!\d\b(?![ ,.]\d{{3}}))(?:{YEARS.pattern}(?! ?p)|{BUDGET.pattern}(?:(?<![0-9])|(?! ?\w|/)))"
# A title's parts are its figures, what stands in quotation marks, and the words between punctuation.
WORDS = rf'[#\w](?:(?! [-–—|·/] |[ -]{FIGURE})[^\t,;:()\[\]—–"“«])*(?<! )'
PART = re.compile(rf'{FIGURE}|"[^"]*"|“[^”]*”|«[^»]*»|{WORDS}', re.IGNORECASE)
LONGEST_TITLE = 2000
# As in "[List check]", before a thread's subject.
TAG = re.compile(r"\[[^\W\d][^\]]{0,20}\] *(?=\S)")
# How surely a line gives the list's name. A long one may be an event's.
LABELLED, PLAIN, LONG, DOUBTFUL = range(4)
# In words.
USUAL_NAME, LONGEST_NAME = 4, 8
# Games are mostly played at multiples of this.
ROUND_BUDGET = 50
# More than anyone fields of one profile.
FEWEST_POINTS = 40


@cache
def game_names() -> Lexicon:
    def name(game: AnyGame, language: str) -> str:
        with translation.override(language):
            return str(game.name)

    names = {game.id: Text(en=name(game, "en"), fr=name(game, "fr")) for game in GAMES.values()}
    return Lexicon(names, aliases={row["id"]: row["also"] for row in label_rows()["games"]})


def faction_in(title: str, factions: Lexicon) -> str | None:
    """Return the part of a title that is a faction. It is the last, since a list may be named after another."""
    parts = [part[0] for part in PART.finditer(title[:LONGEST_TITLE]) if not is_quoted(part[0])]
    return next(filter(factions.one, reversed(parts)), None)


def is_title(line: str, factions: Lexicon, *, is_first: bool) -> bool:
    """Tell whether a line is the title that names the faction, and neither a member nor a field."""
    if not faction_in(line, factions) or (re.match(r"[0-9]{1,2}\b", line) and not is_first):
        return False
    label, colon, value = masked(line).partition(":")
    return not colon or bool(not value and factions.find(label)) or bool(is_first and BUDGET.fullmatch(value.strip()))


def is_chatty(text: str) -> bool:
    return any(labels("senses").one(word) == "chatter" for word in text.split())


def is_talk(text: str) -> bool:
    return len(text.split()) > 3 or is_chatty(text)


def as_written(parts: list[re.Match[str]]) -> str:
    name = parts[0].string[parts[0].start() : parts[-1].end()].replace("\t", " ")
    unclosed = name.count("(") - name.count(")")
    return "(" * -unclosed + name + ")" * unclosed


class Name(NamedTuple):
    """What may be the list's name. They sort with the likeliest first."""

    rank: int
    line: int
    text: str


class Title:
    def __init__(self, outline: Outline, dialect: AnyDialect) -> None:
        self.outline, self.dialect = outline, dialect
        self.content: dict[str, Any] = {}
        # What it says that the list costs, and a figure that may be that or the budget.
        self.costs: list[Total] = []
        self.unsure: Total | None = None
        self.is_bracketed = False

    def read_fact(self, word: str, line: int) -> bool:
        """Take a part of a title as a fact about the list. Return False if it is none."""
        dialect, content = self.dialect, self.content
        if years := YEARS.fullmatch(word):
            # The later year allows the gear of both.
            word = f"19{years[1]}" if years[1] else word
        if (fields := dialect.read_fact(word)) is not None:
            content |= fields
        elif budget := BUDGET.fullmatch(word):
            content["budget"] = int(re.sub(r"\D", "", budget[2]))
            self.costs += [Total(line, int(budget[1]), whole=True)] if budget[1] else []
        elif labels("facts").one(word) == "unlimited":
            content["budget"] = None
        elif option := dialect.options.one(word):
            content.setdefault("options", []).append(option)
        else:
            is_idle = labels("senses").one(word.strip("0123456789 /")) in ("noise", "men")
            is_known = dialect.factions.find(word) or game_names().find(word)
            return bool(is_idle or is_known or role_of(word)[0] == "player")
        return True

    def describes(self, part: str) -> bool:
        """Tell whether it only says what the list is, as "Japanese warband" and "HoS allemands" do."""
        words = part.split()
        for start, end in combinations(range(len(words) + 1), 2) if len(words) <= LONGEST_NAME else ():
            around = filter(None, (" ".join(words[:start]), " ".join(words[end:])))
            is_faction = self.dialect.factions.one(" ".join(words[start:end])) == self.dialect.faction
            if is_faction and all(game_names().find(one) or labels("wholes").find(one) for one in around):
                return True
        return False

    def read_part(self, part: re.Match[str], line: int) -> bool:
        """Take a part as a fact. Return False if it may be of the name."""
        word, is_bracketed = part[0], part.string.endswith("[", 0, part.start())
        figure = BUDGET.fullmatch(word) if not YEARS.fullmatch(word) else None
        value = int(re.sub(r"\D", "", figure[2])) if figure else 0
        is_odd = value % 5 and (value >= FEWEST_POINTS or not word.isdigit())
        if figure and not figure[1] and (is_bracketed or is_odd):
            self.unsure, self.is_bracketed = Total(line, value, whole=True), is_bracketed
            return True
        if is_quoted(word) or (figure and value < FEWEST_POINTS):
            return False
        return self.read_fact(word, line) or (line not in dict(self.outline.said("list")) and self.describes(word))

    def read_parts(self, title: str, line: int) -> list[str]:
        """Take a title's facts, and return each run of its other parts."""
        parts, runs = list(PART.finditer(title[:LONGEST_TITLE])), list[list[re.Match[str]]]([[]])
        for place, part in enumerate(parts):
            is_name = not place and not BUDGET.fullmatch(part[0]) and self.opens_the_name(part, parts[1:])
            # "Hill 400" is one name.
            is_name |= bool(runs[-1] and part[0].isdigit() and re.search(r"[\w.:] $", title[: part.start()]))
            if is_name or not self.read_part(part, line):
                runs[-1].append(part)
            else:
                runs.append([])
        return [as_written(run) for run in runs if run]

    def opens_the_name(self, first: re.Match[str], others: list[re.Match[str]]) -> bool:
        """Tell whether a title's first part is its name, though it is a faction, an option or "Stalingrad 1942"."""
        if game_names().find(first[0]):
            return first.string.startswith(" 19", first.end())
        return any(self.dialect.factions.one(part[0]) for part in others)

    def read_title(self, line: int, written: str) -> Name | None:
        """Take a title's facts, and return its name. A sentence is none, nor is a heading such as "Army"."""
        label, _colon, subject = written.partition(":")
        title = subject.strip() if labels("fields").one(label) == "subject" else written
        names = self.read_parts(TAG.sub("", title, count=1) if TAG.match(title) else title, line)
        self.outline.glosses[line] = LineExplanation(_("Title"), role="title")
        for other in names[1:]:
            if not is_talk(other):
                self.outline.left_out(line, other, self.dialect.options)
        name = Name(self.rank(line, written, names[0]), line, names[0]) if names else None
        if name is None or name.rank == LABELLED:
            return name
        is_a_sentence = name.rank == DOUBTFUL and title.endswith((".", "!", "?")) and is_chatty(name.text)
        return None if is_a_sentence or labels("senses").one(name.text) == "heading" else name

    def rank(self, line: int, title: str, name: str) -> int:
        """Rank a name. A thread's subject, a form's field or a sentence is taken only for want of a better."""
        if line in dict(self.outline.said("list")) or self.outline.role_chosen(line) == "title":
            return LABELLED
        runs_on = masked(title).endswith(tuple(".!?:")) or len(name.split()) > LONGEST_NAME
        is_casual = name.islower() and len(name.split()) > 2
        if TAG.match(title) or ":" in masked(title)[:-1] or (runs_on and is_talk(title)) or is_casual:
            return DOUBTFUL
        return LONG if len(name.split()) > USUAL_NAME and not faction_in(title, self.dialect.factions) else PLAIN

    def read(self) -> dict[str, Any]:
        outline = self.outline
        names = [Name(LABELLED, *said) for said in outline.said("name")[:1]]
        # The title with the faction is read last, so that its facts stand.
        with_faction = dict(outline.said("faction"))
        titles = sorted(outline.said("list") + outline.said("title"), key=lambda said: said[0] in with_faction)
        names += filter(None, (self.read_title(*said) for said in titles))
        for line, word in ((line, word) for line, value in outline.said("facts") for word in items(value)):
            if not self.read_fact(word, line):
                outline.left_out(line, word, self.dialect.options)
        for _line, budget in outline.said("budget")[-1:]:
            self.content.setdefault("budget", int(budget))
        if names:
            self.choose_name(*sorted(names))
        return self.content

    def choose_name(self, chosen: Name, *others: Name) -> None:
        outline, name = self.outline, unquoted(chosen.text)
        for other in others:
            is_outranked = other.rank == DOUBTFUL or chosen.rank == LABELLED != other.rank
            if is_outranked and is_talk(other.text):
                outline.pass_over(other.line)
            elif key(other.text) != key(name) and chosen.line not in outline.choices:
                outline.misplaced(other.line, other.text)
        self.content["name"] = name[:MAX_NAME]
        if len(name) > MAX_NAME:
            outline.note(chosen.line, _("The list’s name is cut to 100 characters."))
        elif chosen.rank == DOUBTFUL and chosen.line not in outline.choices:
            outline.note(chosen.line, _("“%(word)s” is taken as the list’s name.") % {"word": name})

    def find_budget(self, cost: int, usual: int, totals: list[Total]) -> int | None:
        """Return the budget that the list's cost shows an unsure figure or a total to mean."""
        if self.unsure and (figure := self.unsure.value or 0) >= FEWEST_POINTS:
            # Between square brackets, other builders put the cost.
            is_roomy = figure > cost and figure % 10 == 0
            if is_roomy or figure == cost > usual or (figure != cost and not self.is_bracketed):
                self.unsure = None if is_roomy else self.unsure
                return figure
        if not totals or min(cost, stated := totals[-1].value or 0) <= usual:
            return None
        # A total above the usual budget shows that the game is a larger one.
        budget = stated if stated >= cost and stated % ROUND_BUDGET == 0 else usual
        self.outline.note(
            totals[-1].line, _("No budget is given, so Muster took %(count)s points.") % {"count": budget}
        )
        return budget

    def with_budget(self, document: Document, cost: int, totals: list[Total]) -> Document:
        budget = None if "budget" in self.content else self.find_budget(cost, document.budget or cost, totals)
        return typed(document.as_json() | {"budget": budget}) if budget else document

    def totals(self) -> list[Total]:
        return [*self.costs, *filter(None, [self.unsure])]
