"""A list as words: the rows that a text or a table comes to, what it says of the whole list, and what was doubtful."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _

from rules.common.text import times
from rules.differences.changes import described
from rules.document import MAX_ENTRIES, Document, NotAList, distinct_fields
from rules.exchange.syntax import items, unquoted
from rules.exchange.words import Lexicon, labelled, literal
from rules.sheet import Listing

MAX_ID = 64
MAX_NOTES = 100
MAX_LINES = 2000
# What a line is: the list's title, a member or a tile, gear for the line above, or nothing.
Role = Literal["title", "entry", "gear", "nothing"]


class Tie(NotAList):
    """Several factions or games fit a text. By the name of each, `lines` holds a line that would settle it."""

    def __init__(self, message: str, label: str, names: Iterable[str]) -> None:
        super().__init__(message)
        self.lines = {name: labelled("lines", label, name) for name in names}


class Remark(NamedTuple):
    """What was assumed or not understood. Each of `matches` could stand in the text in place of `word`."""

    line: int
    message: str
    word: str = ""
    matches: tuple[str, ...] = ()
    # Whether it leaves the rest of its line's reading in no doubt, as a mended spelling does.
    minor: bool = False


@dataclass(frozen=True)
class Choice:
    """What the player says of one line. Muster reads whatever he leaves unsaid."""

    role: Role | None = None
    # The `key` of one of the line's other readings. One that the line no longer has is ignored.
    reading: str = ""
    # How many members or tiles the line stands for.
    count: int | None = None


# By line number, from 1.
Choices = Mapping[int, Choice]


class OtherReading(NamedTuple):
    """Another way to read a line, which the player may choose."""

    key: str
    meaning: str
    cost: int


@dataclass(frozen=True)
class LineExplanation:
    """What Muster made of one line."""

    meaning: str
    cost: int | None = None
    passed_over: bool = False
    # None for a heading, a total or a label.
    role: Role | None = None
    # How many members or tiles it stands for, if the player can change that.
    count: int | None = None
    others: tuple[OtherReading, ...] = ()


@dataclass(frozen=True)
class Imported:
    document: Document
    remarks: tuple[Remark, ...] = ()
    # The words that were read, which for a workbook or another builder's export are not the file's own bytes.
    text: str = ""
    glosses: dict[int, LineExplanation] = field(default_factory=dict)
    # Whether the player's choices change how it is read. They do not for Muster's own exports.
    takes_choices: bool = False

    @property
    def understood(self) -> bool:
        """Whether nothing was guessed and the check passes. A line is sure unless it has a remark."""
        return not self.remarks

    @property
    def notes(self) -> list[str]:
        return [on_line(remark.line, remark.message) for remark in self.remarks]


@dataclass
class Row:
    """A member or a tile, or several alike."""

    kind: str
    name: str | None = None
    count: int = 1
    roles: list[str] = field(default_factory=list)
    # One word for each copy.
    goods: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The entry's fields that have no readable form.
    data: dict[str, Any] = field(default_factory=dict)
    line: int = 0
    cost: int = 0


def describe_listings(listings: list[Listing]) -> str:
    return " · ".join(times(len(list(alike)), text) for text, alike in groupby(map(described, listings)))


def on_line(line: int, message: str) -> str:
    return _("Line %(line)s: %(message)s") % {"line": line, "message": message}


def json_object(line: int, text: str) -> dict[str, Any]:
    try:
        content = json.loads(text, object_pairs_hook=distinct_fields)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise NotAList(on_line(line, _("The data between braces is damaged or cut short.")))
    return content


def too_many_entries(line: int) -> NotAList:
    return NotAList(on_line(line, _("A list has at most 200 members or tiles.")))


def too_many_goods(line: int) -> NotAList:
    return NotAList(on_line(line, _("That is more than a member or a tile can hold.")))


@dataclass
class Outline:
    rows: list[Row] = field(default_factory=list)
    # By label: each line's number and value.
    labelled: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    remarks: dict[Remark, None] = field(default_factory=dict)
    glosses: dict[int, LineExplanation] = field(default_factory=dict)
    choices: Choices = field(default_factory=dict)
    # By an entry's line and a word of it, the line further down on which that word stands.
    moved: dict[tuple[int, str], int] = field(default_factory=dict)

    def role_chosen(self, line: int) -> Role | None:
        return self.choices[line].role if line in self.choices else None

    def say(self, label: str, line: int, value: str) -> None:
        said = self.labelled.setdefault(label, [])
        said.append((line, value))
        if len(said) > MAX_ENTRIES and label not in ("notes", "error", "warning", "waived"):
            raise NotAList(on_line(line, _("There are too many lines of this kind for a list.")))

    def said(self, label: str) -> list[tuple[int, str]]:
        return self.labelled.get(label, [])

    def gloss(self, line: int, meaning: str, cost: int | None = None) -> None:
        self.glosses[line] = LineExplanation(meaning, cost)

    def pass_over(self, line: int) -> None:
        self.glosses[line] = LineExplanation(_("Passed over"), passed_over=True, role="nothing")

    def remark(self, remark: Remark) -> None:
        self.remarks[remark] = None
        if len(self.remarks) > MAX_NOTES:
            cause = _("Too much of this was not understood for it to be a list.")
            raise NotAList(f"{cause} {on_line(*next(iter(self.remarks))[:2])}")

    def note(self, line: int, message: str, *, minor: bool = False) -> None:
        self.remark(Remark(line, message, minor=minor))

    def doubt(self, line: int, word: str, lexicon: Lexicon, outcome: str = "", choices: Iterable[str] = ()) -> None:
        plain, line = literal(word) or word, self.moved.get((line, word), line)
        message = f"{lexicon.doubt(plain)} {outcome}".strip()
        self.remark(Remark(line, message, word, tuple(lexicon.matches(plain, choices))))

    def resolve(self, line: int, word: str, lexicon: Lexicon, choices: Iterable[str] = ()) -> str:
        """The word's id. A word that has none is reported, and stays in the list, where the check flags it."""
        found = lexicon.one(word)
        if found is None or found not in lexicon.names:
            self.doubt(line, word, lexicon, choices=choices)
        return unquoted(word)[:MAX_ID] if found is None else found

    def read_data(self) -> dict[str, Any]:
        """Return the fields that the "Data:" lines give in JSON."""
        chunks = self.said("data")
        return json_object(chunks[0][0], "".join(chunk for _line, chunk in chunks)) if chunks else {}

    def read_footer(self, checks: Lexicon) -> dict[str, Any]:
        """Return the rules waived and the player's notes."""
        content: dict[str, Any] = {}
        if waived := [(line, word) for line, words in self.said("waive") for word in items(words)]:
            content["waive"] = [self.resolve(line, word, checks) for line, word in waived]
        if notes := self.said("notes"):
            content["notes"] = "\n".join(note for _line, note in notes)
        return content

    def left_out(self, line: int, word: str, lexicon: Lexicon) -> None:
        self.doubt(line, word, lexicon, _("It is left out."))

    def misplaced(self, line: int, word: str) -> None:
        self.note(line, _("“%(word)s” has no place in the list. It is left out.") % {"word": word[:80]})
