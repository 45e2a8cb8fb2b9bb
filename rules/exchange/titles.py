"""What a list's title says: its name, faction, budget and options."""

import re
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from rules.common.text import Text
from rules.document import MAX_NAME
from rules.exchange.check import Total
from rules.exchange.dialect import AnyDialect, role_of
from rules.exchange.outline import LineExplanation, Outline
from rules.exchange.syntax import is_quoted, items, last_group, masked, split, unquoted
from rules.exchange.talk import field_of
from rules.exchange.words import Lexicon, key, label_rows, labels
from rules.game import AnyGame
from rules.games import GAMES

DASH = r" [-–—|·] "
BUDGET = re.compile(
    r"(?:(?:budget|format|limite?) )?(?:(-?[0-9]{1,9}) ?(?:pts?|points?)? ?/ ?)?"
    r"([0-9]{1,2}[ ,.]?[0-9]{3}|[0-9]{1,9}) ?(?:pts?|points?)?\.?(?: (?:limit|budget|max|maxi|maximum))?",
    re.I,
)
# Other builders put the list's cost between square brackets.
COST = re.compile(r"\[ ?([0-9]{1,5}) ?(?:pts?|points?)? ?\]", re.I)
OUT_OF = re.compile(r"(?<=[0-9])(?: ?(?:pts?|points?))? ?(?:of|out of|sur|/) ?(?=[0-9])", re.I)
POINTS_AT_END = re.compile(
    r"(?<=[^\W\d_])(?<!budget)(?<!limite)(?<!limit),? "
    r"\(?([0-9][0-9/ ]{0,12}(?:pts?|points?)|[0-9]{2,4} ?/ ?[0-9]{1,2}[05]0|(?<=\()[0-9]{1,2}[05]0)\)?$",
    re.I,
)
YEARS = re.compile(r"19[34][0-9][-–/](?:19)?([34][0-9])")
WITHIN_YEARS = r"(?<=19[34][0-9]).(?:19)?[34][0-9]\b(?! ?p)"
# As in "Red 5", where the number is part of the name.
TOO_FEW_POINTS = re.compile(r"[1-3]?[0-9]")
FIGURE_AT_END = re.compile(r" (?=[0-9]{1,2}0$)")
# As in "[List check]", before a thread's subject.
TAG = re.compile(r"\[[^\W\d][^\]]{0,20}\] *(?=\S)")
# How surely a line gives the list's name. A banner may be an event's, and "Army" is a mere heading.
LABELLED, PLAIN, BANNER, HEADING, DOUBTFUL = range(5)
# In words.
LONGEST_NAME = 8
STOPS = tuple(".!?:")
# Budgets are multiples of this.
ROUND = 10
# And games are mostly played at multiples of this.
ROUND_BUDGET = 50


@cache
def game_names() -> Lexicon:
    def name(game: AnyGame, language: str) -> str:
        with translation.override(language):
            return str(game.name)

    names = {game.id: Text(en=name(game, "en"), fr=name(game, "fr")) for game in GAMES.values()}
    return Lexicon(names, aliases={row["id"]: row["also"] for row in label_rows()["games"]})


def title_parts(line: str, factions: Lexicon) -> list[str] | None:
    """The parts of a title line, or None if none of them is a faction."""
    loose = re.sub(r"[()\[\]]", ",", OUT_OF.sub("/", line))
    joints = rf"{DASH}|[,;:—]| (?=[0-9])|(?!{WITHIN_YEARS})(?:–|-(?=[0-9]))| / (?![0-9])"
    for text, separator in ((line, DASH), (loose, joints)):
        parts = [part for part in split(text, separator) if part]
        if any(factions.find(part) for part in parts if not part.startswith('"')):
            return parts
    return None


def is_title(line: str, factions: Lexicon, *, first: bool) -> bool:
    """Whether the line is the list's title, which names a faction."""
    parts = title_parts(line, factions)
    if parts is None or (parts[0].isdigit() and len(parts[0]) < 3):
        return False
    return ":" not in masked(line) or len(parts) == 1 or (first and any(map(BUDGET.fullmatch, parts[-1:])))


def parts_of(title: str, factions: Lexicon) -> list[str]:
    rest, game = last_group(title, "(")
    title = f"{rest} - {game[1:-1]}" if game_names().find(game) else title
    return title_parts(title, factions) or split(POINTS_AT_END.sub(r" - \1", title), DASH)


def is_chatty(text: str) -> bool:
    return any(labels("senses").one(word) == "chatter" for word in text.split())


def is_talk(text: str) -> bool:
    return len(text.split()) > 3 or is_chatty(text)


def is_doubtful(title: str) -> bool:
    """A thread's subject, a form's field or a sentence is the list's name only for want of a better."""
    shown = masked(title)
    runs_on = shown.endswith(STOPS) or max(len(part.split()) for part in split(shown, DASH)) > LONGEST_NAME
    return bool(TAG.match(title)) or ":" in shown[:-1] or (runs_on and is_talk(title))


def untagged(title: str) -> str:
    title = title.partition(":")[2].strip() if field_of(title) else title
    return title[tag.end() :] if (tag := TAG.match(title)) else title


def as_written(parts: list[str], title: str) -> str:
    """Join the parts of a name as the player did, unless something was taken from between them."""
    found = re.search(r"\W+".join(map(re.escape, parts)) + r"[)\]]?", title) if len(parts) > 1 else None
    is_whole = found and all(found[0].count(opener) == found[0].count(closer) for opener, closer in ("()", "[]"))
    return found[0] if found and is_whole else " - ".join(parts)


class Figure(NamedTuple):
    value: int
    line: int
    bracketed: bool = False


class Name(NamedTuple):
    """What may be the list's name. They sort with the likeliest first."""

    rank: int
    line: int
    text: str


class Title:
    def __init__(self, outline: Outline, dialect: AnyDialect) -> None:
        self.outline, self.dialect = outline, dialect
        self.content: dict[str, Any] = {}
        # What it says that the list costs, and the figures that may be that or a budget.
        self.costs: list[Figure] = []
        self.unsure: list[Figure] = []

    def read_fact(self, word: str, line: int) -> bool:
        dialect, content = self.dialect, self.content
        years = YEARS.fullmatch(word)
        # The later year allows the gear of both.
        if (fields := dialect.read_fact(f"19{years[1]}" if years else word)) is not None:
            content |= fields
        elif years:
            return False
        elif match := BUDGET.fullmatch(OUT_OF.sub("/", word)):
            content["budget"] = int(re.sub(r"\D", "", match[2]))
            if match[1]:
                self.costs.append(Figure(int(match[1]), line))
            elif content["budget"] % 5:
                self.unsure.append(Figure(content["budget"], line))
        elif labels("facts").one(word) == "unlimited":
            content["budget"] = None
        elif option := dialect.options.one(word):
            content.setdefault("options", []).append(option)
        else:
            return bool(
                dialect.factions.find(word)
                or game_names().find(word)
                or role_of(word)[0] == "player"
                or labels("senses").one(word.strip("0123456789 /")) in ("noise", "men")
            )
        return True

    def parts(self, line: int, title: str) -> list[str]:
        if cost := COST.search(title):
            self.unsure.append(Figure(int(cost[1]), line, bracketed=True))
            title = f"{title[: cost.start()]} {title[cost.end() :]}".strip(" -–—")
        parts = [part for part in parts_of(title, self.dialect.factions) if part]
        if line in self.outline.explicit or any(map(self.dialect.factions.one, parts)):
            return parts
        pieces = map(FIGURE_AT_END.split, parts)
        return [
            one
            for words, *figure in pieces
            for one in (figure if self.describes(words) else [" ".join([words, *figure])])
        ]

    def describes(self, part: str) -> bool:
        """Whether it only says what the list is, as "Japanese warband" and "HoS allemands" do."""
        words = part.split()
        if len(words) > LONGEST_NAME or is_quoted(part):
            return False
        for start, end in combinations(range(len(words) + 1), 2):
            around = filter(None, (" ".join(words[:start]), " ".join(words[end:])))
            if self.dialect.factions.one(" ".join(words[start:end])) == self.dialect.faction and all(
                game_names().find(one) or labels("wholes").find(one) for one in around
            ):
                return True
        return False

    def rank(self, line: int, title: str, name: str) -> int:
        if line in self.outline.explicit or self.outline.role_chosen(line) == "title":
            return LABELLED
        if is_doubtful(title):
            return DOUBTFUL
        if labels("senses").one(name) == "heading":
            return HEADING
        return BANNER if (line, title) in self.outline.said("banner") else PLAIN

    def read(self) -> dict[str, Any]:
        outline, factions = self.outline, self.dialect.factions
        facts = [(line, word) for line, value in outline.said("facts") for word in items(value)]
        names = [Name(LABELLED, *said) for said in outline.said("name")[:1]]
        for line, title in sorted(outline.said("list") + outline.said("subtitle") + outline.said("banner")):
            parts = self.parts(line, untagged(title))
            end = max((index for index, part in enumerate(parts) if factions.one(part)), default=len(parts))
            # Before the faction, the first part is the name, even that of a faction or an option.
            first = "".join(parts[:1])
            keeps = int(not (game_names().find(first) or BUDGET.fullmatch(OUT_OF.sub("/", first))))
            rest = [one for one in parts[keeps:end] if TOO_FEW_POINTS.fullmatch(one) or not self.read_fact(one, line)]
            name = as_written(parts[:end][:keeps] + rest, title)
            facts += [(line, part) for part in parts[end + 1 :]]
            outline.glosses[line] = LineExplanation(_("Title"), role="title")
            if (rank := self.rank(line, title, name)) == DOUBTFUL and title.endswith(STOPS) and is_chatty(name):
                outline.pass_over(line)
            elif name:
                names.append(Name(rank, line, name))
        for line, word in facts:
            if not self.read_fact(word, line) and (not names or not is_talk(word)):
                if names:
                    outline.left_out(line, word, self.dialect.options)
                else:
                    names = [Name(PLAIN, line, word)]
        for _line, budget in outline.said("budget")[-1:]:
            self.content.setdefault("budget", int(budget))
        if names:
            self.name(*sorted(names))
        for line, text in outline.said("stray"):
            outline.misplaced(line, text)
        return self.content

    def name(self, chosen: Name, *others: Name) -> None:
        for other in others:
            outranked = other.rank == DOUBTFUL or chosen.rank == LABELLED != other.rank
            if other.rank == HEADING or is_chatty(other.text) or (outranked and is_talk(other.text)):
                self.outline.pass_over(other.line)
            elif key(other.text) != key(chosen.text) and chosen.line not in self.outline.choices:
                self.outline.misplaced(other.line, other.text)
        line = chosen.line
        self.content["name"] = (name := unquoted(chosen.text))[:MAX_NAME]
        if len(name) > MAX_NAME:
            self.outline.note(line, _("The list’s name is cut to 100 characters."))
        below_title = any(title < line for title, _text in self.outline.said("list"))
        alone = any(number == line for number, _text in self.outline.said("subtitle") + self.outline.said("banner"))
        if (chosen.rank == DOUBTFUL or (below_title and alone)) and line not in self.outline.choices:
            self.outline.note(line, _("“%(word)s” is taken as the list’s name.") % {"word": name[:MAX_NAME]})

    def gives_only_the_cost(self, cost: int) -> bool:
        """As "183 points" does in a title, where "200 points" would be a budget."""
        stated = {line for line, _value in self.outline.said("facts")}
        odd = {figure.value for figure in self.unsure if not figure.bracketed and figure.line not in stated}
        return cost in odd and cost == self.content.get("budget")

    def budget_for(self, cost: int, usual: int | None, totals: list[Total]) -> dict[str, Any]:
        """A figure between square brackets is the cost, unless it is round and the list costs less."""
        for figure in self.unsure:
            if figure.bracketed and "budget" not in self.content:
                is_budget = figure.value >= cost and (
                    figure.value % ROUND == 0 if figure.value > cost else cost > (usual or cost)
                )
                if is_budget:
                    self.unsure.remove(figure)
                    return {"budget": figure.value}
        if "budget" in self.content or usual is None or not totals:
            return {}
        # A total above the usual budget shows that the game is a larger one.
        line, stated = totals[-1].line, totals[-1].value or 0
        if min(cost, stated) <= usual:
            return {}
        budget = stated if stated >= cost and stated % ROUND_BUDGET == 0 else usual
        self.outline.note(line, _("No budget is given, so Muster took %(count)s points.") % {"count": budget})
        return {"budget": budget}

    def totals(self) -> list[Total]:
        return [Total(figure.line, figure.value, whole=True) for figure in (*self.costs, *self.unsure)]
