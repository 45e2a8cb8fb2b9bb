"""A list as words: what a text or a table says, before any catalogue is asked."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules.document import MAX_ENTRIES, Document, NotAList, distinct_fields
from rules.exchange.syntax import unquoted
from rules.exchange.words import Lexicon, literal

MAX_ID = 64
MAX_NOTES = 100


@dataclass(frozen=True)
class Imported:
    document: Document
    # What was assumed or not understood, in the active language.
    notes: list[str] = field(default_factory=list)


@dataclass
class Row:
    """A member or a tile, or several alike."""

    kind: str
    # None where the name, if there is one, is still part of `kind`.
    name: str | None = None
    count: int = 1
    roles: list[str] = field(default_factory=list)
    goods: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The entry's fields that have no readable form.
    data: dict[str, Any] = field(default_factory=dict)
    line: int = 0
    cost: int = 0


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


@dataclass
class Outline:
    rows: list[Row] = field(default_factory=list)
    # By label: each line's number and value.
    lines: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    remarks: list[tuple[int, str]] = field(default_factory=list)

    def add(self, row: Row) -> None:
        if row.count < 1:
            self.note(row.line, _("The quantity is 0, so this line is left out."))
            return
        self.rows.append(row)
        if sum(row.count for row in self.rows) > MAX_ENTRIES:
            raise NotAList(on_line(row.line, _("A list has at most 200 members or tiles.")))

    def say(self, label: str, line: int, value: str) -> None:
        said = self.lines.setdefault(label, [])
        said.append((line, value))
        if len(said) > MAX_ENTRIES and label != "notes":
            raise NotAList(on_line(line, _("There are too many lines of this kind for a list.")))

    def said(self, label: str) -> list[tuple[int, str]]:
        return self.lines.get(label, [])

    def note(self, line: int, message: str) -> None:
        self.remarks.append((line, message))
        if len(self.remarks) > MAX_NOTES:
            cause = _("Too much of this was not understood for it to be a list.")
            raise NotAList(f"{cause} {on_line(*self.remarks[0])}")

    def resolve(self, line: int, word: str, lexicon: Lexicon) -> str:
        """The word's id. A word that has none is reported, and stays in the list, where the check flags it."""
        found = lexicon.one(word)
        if found is None or found not in lexicon.names:
            self.note(line, lexicon.doubt(literal(word) or word))
        return unquoted(word)[:MAX_ID] if found is None else found

    def left_out(self, line: int, word: str, lexicon: Lexicon) -> None:
        self.note(line, " ".join([lexicon.doubt(word), _("It is left out.")]))

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(on_line(*remark) for remark in sorted(self.remarks, key=lambda remark: remark[0])))
