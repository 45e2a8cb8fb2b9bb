"""Takes one of Muster's own exports apart, line by line. It needs no catalogue, and guesses at nothing."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules.document import MAX_ENTRIES
from rules.exchange.cells import MERGED, SAME_COLUMN, SEPARATORS, records, without_struck
from rules.exchange.details import Detail, detail_in
from rules.exchange.markup import unmarked
from rules.exchange.outline import Outline, json_object, too_many_entries
from rules.exchange.syntax import TIME_STAMP, last_group, split, tidy
from rules.exchange.words import labels

OWN_LABELS = {"list", "game", "player", "waive", "notes", "data", "packs", "extras", "set-aside"}
OWN_LABELS |= {"totals", "verdict", "error", "warning", "waived"}
OWN_COLUMNS = {"faction", "name", "profile", "gear", "roles", "points", "notes", "data", "count"}
# A title or a header is looked for this far down.
START_WITHIN, LONGEST_TITLE = 30, 3000
TITLE_END = re.compile(r"(?:[0-9]\s?/\s?[0-9]+\spts|[0-9]\spts - \w+ \w+)(?:\*{1,2}|\[/b\])?$")
BOLD_END = re.compile(r"(?<!\S)(?:\*\*.+\*\*|\*[^*]+\*|\[b\].+\[/b\])$")
LINK = re.compile(r"<?(?:(?:https?://|/l/)\S*)?>?")
BULLET = re.compile(r"^[-*•] ")
PRICE = re.compile(r"\[(-?[0-9]{1,9})\]")


class NotAnExport(Exception):
    """The text is not as Muster writes it, so it is for the general reader."""


@dataclass
class WrittenEntry:
    """The words of a member or a tile."""

    line: int
    # The profile or tile. In a text, a count may stand before it and a name after it.
    head: str
    roles: str
    goods: str
    price: int | None
    # None in a text, where they are part of the head.
    name: str | None = None
    count: int | None = None
    notes: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    details: list[Detail] = field(default_factory=list)


@dataclass
class Export:
    """An export's parts. The outline holds its labelled lines, and what is said of each line."""

    outline: Outline = field(default_factory=Outline)
    entries: list[WrittenEntry] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    # By line, what someone wrote above or below the export.
    talk: dict[int, str] = field(default_factory=dict)
    # The words in a table's Faction column.
    factions: set[str] = field(default_factory=set)
    link: str = ""

    def add(self, entry: WrittenEntry) -> None:
        """Add a member or a tile, unless there are too many."""
        if len(self.entries) == MAX_ENTRIES:
            raise too_many_entries(entry.line)
        self.entries.append(entry)

    def take_label(self, number: int, line: str) -> bool:
        """Take a line such as "Verdict: Legal", or the link. Return False for any other."""
        if LINK.fullmatch(line):
            self.link = self.link or line
            self.outline.gloss(number, _("Link"))
            return True
        label, colon, value = line.partition(":")
        found = labels("lines").one(label) if colon and label[:1].isalpha() else None
        if found is None or found not in OWN_LABELS:
            return False
        self.outline.say(found, number, value.strip() if found == "notes" else tidy(value))
        self.outline.gloss(number, labels("lines").name(found))
        return True


def find_title(lines: list[str]) -> tuple[int, str]:
    """Return the title's index, and the title without a chat's time stamp or greeting before it."""
    for index, line in enumerate(lines[:START_WITHIN]):
        title = line.strip()
        if len(title) < LONGEST_TITLE and TITLE_END.search(title):
            bold = BOLD_END.search(title)
            return index, bold[0] if bold else TIME_STAMP.sub("", title)
    raise NotAnExport


def split_entry(number: int, line: str) -> WrittenEntry:
    """Split a line of the form `head (roles): goods [price]`. Earlier releases end it with JSON."""
    line, data = last_group(tidy(BULLET.sub("", line)), "{")
    unpriced, brackets = last_group(line, "[")
    price = PRICE.fullmatch(brackets)
    who, *goods = split(unpriced if price else line, ":", 1)
    head, roles = last_group(who, "(")
    entry = WrittenEntry(number, head, roles[1:-1], "".join(goods), int(price[1]) if price else None)
    entry.data = json_object(number, data) if data else {}
    return entry


def take_line(export: Export, number: int, line: str) -> None:
    """Take one line from below a text's title."""
    above = None if export.outline.said("verdict") or not export.entries else export.entries[-1]
    if detail := detail_in(number, line):
        (above or export).details.append(detail)
    elif line.startswith(">") and above:
        above.notes.append(line[1:].strip())
        export.outline.gloss(number, _("A note on the one above"))
    elif export.take_label(number, line):
        return
    elif export.outline.said("verdict"):
        export.talk[number] = line
    else:
        export.add(split_entry(number, line))


def split_text(text: str) -> Export:
    """Take apart a plain text, or one in the markup of a chat or a forum."""
    export, written = Export(), text.split("\n")
    start, title = find_title(written)
    if not re.search(r"^\s*Verdict\s?:", text, re.MULTILINE):
        raise NotAnExport
    export.talk = {number: line for number, line in enumerate(written[:start], 1) if line.strip()}
    # The title tells which markup the rest is in.
    title, *lines = unmarked("\n".join([title, *written[start + 1 :]])).split("\n")
    export.outline.say("list", start + 1, tidy(title).removeprefix("## "))
    for number, line in enumerate(lines, start + 2):
        if line.strip():
            take_line(export, number, line.strip())
        elif written[number - 1].strip():
            export.outline.gloss(number, _("Layout"))
    return export


def find_separator(text: str) -> str | None:
    """Return the separator of Muster's own header, or None if the text has no such header."""
    for line in text.split("\n", START_WITHIN)[:START_WITHIN]:
        for separator in SEPARATORS:
            if is_header(line[:LONGEST_TITLE].split(separator)):
                return separator
    return None


def is_header(cells: list[str]) -> bool:
    """Tell whether a row has the columns that only Muster writes together."""
    return len(cells) > 3 and {"faction", "roles", "data"} <= set(map(labels("columns").one, cells))


def read_header(export: Export, number: int, titles: list[str]) -> list[str]:
    """Return each cell's column. One that a player added has none, and gets a note."""
    columns: list[str] = []
    export.outline.gloss(number, _("Column titles"))
    for title in titles:
        column = labels("columns").one(title) or ""
        column = SAME_COLUMN.get(column, column)
        columns.append(column if column in OWN_COLUMNS and column not in columns else "")
        if title and not columns[-1]:
            export.outline.misplaced(number, title)
    return columns


def whole_number(cell: str) -> int | None:
    """Read a cell that is empty or holds a whole number."""
    if cell and not re.fullmatch("-?[0-9]{1,9}", cell):
        raise NotAnExport
    return int(cell) if cell else None


def take_row(export: Export, number: int, cells: dict[str, str]) -> None:
    """Take one row from below the header. Those about the whole list have their words in the Faction column."""
    kind, goods = cells["profile"], cells["gear"]
    if kind:
        entry = WrittenEntry(number, tidy(kind), tidy(cells["roles"]), goods, whole_number(cells["points"]))
        entry.name, entry.count = tidy(cells["name"]), whole_number(cells["count"])
        entry.notes = cells["notes"].split("\n") if cells["notes"] else []
        entry.data = json_object(number, cells["data"]) if cells["data"] else {}
        export.add(entry)
        export.factions |= {cells["faction"]} - {""}
    elif goods or cells["name"] or cells["roles"]:
        raise NotAnExport
    elif not cells["faction"]:
        export.outline.gloss(number, _("Layout"))
    elif not export.take_label(number, cells["faction"]):
        export.talk[number] = cells["faction"]
    if not kind and cells["points"].isdecimal():
        export.outline.say("totals", number, cells["points"])


def split_table(text: str, separator: str) -> Export:
    """Take apart a CSV export, or its cells as a spreadsheet saves or copies them."""
    export, columns = Export(), list[str]()
    for number, cells in records(text, separator):
        if not columns and is_header(cells):
            columns = read_header(export, number, cells)
        elif not columns:
            export.talk |= {number: " ".join(cells)} if any(cells) else {}
        elif kept := without_struck(export.outline, number, columns, cells):
            row = {column: cell.removeprefix(MERGED) for column, cell in zip(columns, kept, strict=False)}
            take_row(export, number, dict.fromkeys(OWN_COLUMNS, "") | row)
    return export


def split_export(text: str) -> Export:
    """Take an export apart. Raises `NotAnExport` unless it has one title and one verdict."""
    separator = find_separator(text)
    export = split_table(text, separator) if separator else split_text(text)
    if len(export.outline.said("list")) != 1 or len(export.outline.said("verdict")) != 1:
        raise NotAnExport
    return export
