"""Reads a list from a spreadsheet's CSV, or from its cells pasted as text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.lines import DASH, read_label, row_of
from rules.exchange.outline import Outline, Row, json_object, on_line
from rules.exchange.syntax import items, tidy
from rules.exchange.words import labels

SEPARATORS = ";,\t|"
HEADER_WITHIN = 50
SAME_COLUMN = {"tile": "profile", "slots": "gear"}
# A spreadsheet takes a cell that begins so for a formula. An apostrophe keeps it as text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            yield line, [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise NotAList(on_line(line, _("A cell is too long, or its quotation mark is never closed."))) from error


def column_of(title: str) -> str:
    """The column that a header's cell names, such as “Weapon 2” or “Cost (pts)”."""
    found = labels("columns").one(re.sub(r"[0-9]|\([^()]*\)", "", title[:60])) or ""
    return SAME_COLUMN.get(found, found)


def header_of(text: str) -> tuple[str, int] | None:
    """The separator, and the header's line."""
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(f'{SEPARATORS}" '))
    for number, line in islice(lines, HEADER_WITHIN):
        for separator in SEPARATORS:
            columns = {column_of(cell) for cell in line[:2000].split(separator)} - {""}
            if len(columns) > 1 and ":" not in line.split(separator)[0] and columns & {"profile", "faction"}:
                return separator, number
    return None


def read_header(outline: Outline, line: int, titles: list[str]) -> list[str]:
    columns = [column_of(title) for title in titles]
    if "profile" not in columns:
        raise NotAList(on_line(line, _("The table needs a column named Profile or Tile.")))
    for index, (title, column) in enumerate(zip(titles, columns, strict=True)):
        if title and not column:
            outline.left_out(line, title, labels("columns"))
        elif column in columns[:index] and column not in ("", "gear", "points", "notes", "roles"):
            raise NotAList(on_line(line, _("The column “%(name)s” is there twice.") % {"name": title[:80]}))
    return columns


def read_cell(outline: Outline, row: Row, column: str, cell: str) -> None:
    if column == "name":
        row.name = tidy(cell)
    elif column == "gear":
        row.goods += map(tidy, items(cell))
    elif column == "roles":
        row.roles += items(tidy(cell))
    elif column == "notes":
        row.notes += cell.split("\n")
    elif column == "data":
        row.data |= json_object(row.line, cell)
    elif column == "count":
        if not (match := re.fullmatch(r"[x×]? ?([0-9]{1,6})(?:[.,]0+)? ?[x×]?", cell)):
            raise NotAList(on_line(row.line, _("“%(word)s” is not a quantity.") % {"word": cell[:80]}))
        row.count *= int(match[1])
    elif column in ("leader", "loader", "player"):
        answer = labels("answers").one(cell) if column != "player" else None
        if answer != "no" and cell != "-":
            row.roles.append(column if answer else f"{column}: {tidy(cell)}")
    elif label := {"faction": "faction", "list": "name", "budget": "facts"}.get(column):
        outline.say(label, row.line, tidy(cell))


def read_record(outline: Outline, line: int, cells: list[str], columns: list[str], titles: list[str]) -> None:
    filled = [cell for cell in cells if cell]
    kind = dict(zip(columns, cells, strict=False)).get("profile", "")
    if labels("lines").one(filled[0]) == "totals" and kind in ("", filled[0]):
        return
    if len(filled) == 1 and read_label(outline, line, filled[0]):
        return
    if not kind and len(filled) == 1 and columns[: cells.index(filled[0]) + 1][-1] == "faction":
        outline.say("list" if not outline.rows else "stray", line, tidy(filled[0]))
        return
    row = row_of(line, tidy(kind)) if kind else Row("?", line=line)
    last = next(column for column in reversed(columns) if column)
    for column, title, cell in zip_longest(columns, titles, cells):
        if cell and not title and last == "gear":
            # Unquoted goods spill past the last column when commas separate the cells too.
            read_cell(outline, row, last, cell)
        elif cell and not title:
            outline.say("stray", line, cell)
        elif cell:
            read_cell(outline, row, column, cell)
    outline.add(row)


def read_spreadsheet(text: str) -> Outline | None:
    """Reads CSV or pasted cells. Returns None if the text has no header."""
    if (header := header_of(text)) is None:
        return None
    separator, start = header
    outline, columns, titles = Outline(), list[str](), list[str]()
    for line, cells in records(text, separator):
        if not any(cell.strip("-: ") for cell in cells) or cells == titles:
            continue
        if line < start:
            title = " - ".join(filter(None, cells))
            if title.casefold() != "sep=" and not read_label(outline, line, title):
                # Such as "Exported: 1 May", which is no title.
                aside = ": " in title and not re.search(DASH, title)
                outline.say("stray" if aside else "list", line, tidy(title))
        elif not columns:
            columns, titles = read_header(outline, line, cells), cells
        elif any("\n" in cell and separator in cell and len(cells) < len(titles) for cell in cells) or (
            cells[-1].count(separator) >= len(titles) - 1 and "\n" in cells[-1]
        ):
            raise NotAList(on_line(line, _("A cell is too long, or its quotation mark is never closed.")))
        else:
            read_record(outline, line, cells, columns, titles)
    return outline
