"""Takes a table apart: a CSV, or cells pasted as text. A row that is no entry becomes a plain line."""

import re
from itertools import chain, pairwise, zip_longest

from django.utils.translation import gettext as _

from rules.exchange.cells import SAME_COLUMN, number_in, records, unclosed_quote, with_merged, without_struck
from rules.exchange.outline import Outline, json_object
from rules.exchange.reader.lines import Cell, Line, Lines
from rules.exchange.reader.table_header import (
    Header,
    IsAGood,
    bare_title,
    find_header,
    is_second_row,
    may_number_rows,
    read_header,
)
from rules.exchange.reader.talk import limit_in
from rules.exchange.syntax import in_points, tidy
from rules.exchange.words import Lexicon, labels

OF_THE_LIST = {"faction": "faction", "list": "name", "budget": "facts"}


def swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Tell whether a cell of several lines looks like the rows that follow it."""
    if len(cells) < width and any("\n" in cell and separator in cell for cell in cells):
        return True
    return "\n" in cells[-1] and cells[-1].count(separator) >= width - 1


def as_a_field(cells: list[str]) -> str:
    """Return "label: value" for a row that gives them a cell each, or else nothing."""
    filled = list(filter(None, cells))
    is_known = len(filled) == 2 and (labels("lines").one(filled[0]) or labels("fields").one(filled[0]))
    return f"{filled[0].rstrip(' :')}: {filled[1]}" if is_known else ""


def is_a_sum(text: str) -> bool:
    words = re.split("[ :]", text[:80])
    return any(labels("senses").one(word) in ("total", "left") for word in (text, words[0], words[-1]))


class Table(Lines):
    """Collects the rows below a header."""

    header: Header

    def add_row(self, number: int, cells: list[str], factions: Lexicon) -> None:
        """Add a row as what it is. One that the player calls an entry or gear counts, even if it is struck out."""
        columns, chosen = self.header.columns, self.outline.role_chosen(number)
        of_tiles = any(labels("columns").one(title) in SAME_COLUMN for title in self.header.titles)
        cells = [cell.replace("~~", "") for cell in cells] if chosen else cells
        cells = [cell.replace("**", "") for cell in cells]
        cells = without_struck(self.outline, number, columns, cells)
        cells = with_merged(self.outline, number, columns, cells, of_tiles=of_tiles)
        filled = [Cell(column, cell) for column, cell in zip_longest(columns, cells, fillvalue="") if cell]
        if chosen in ("title", "nothing"):
            self.add_text(number, " - ".join(cell.text for cell in filled))
        elif filled and not chosen and (text := self.as_text(filled, len(cells), factions)):
            self.add_text(number, text)
            # Its other cells buy nothing, but may give the faction or the budget.
            self.outline.say("header", number, others := in_points(", ".join(cell.text for cell in filled)))
            if budget := limit_in(others):
                self.outline.say("budget", number, str(budget))
        elif filled:
            self.add_entry(number, cells)

    def as_text(self, filled: list[Cell], width: int, factions: Lexicon) -> str:
        """Return the words of a row that is a label, a total, a heading or talk. An entry's row gives nothing."""
        first, last = filled[0].text, filled[-1].text
        numbers = [cell for cell in filled if number_in(cell.text) is not None]
        words = [cell for cell in filled if cell not in numbers and cell.column not in ("notes", "data")]
        # The faction, or a column that Muster does not know, may be filled to the bottom.
        words = [cell for cell in words if cell.column not in ("", "faction") or is_a_sum(cell.text)] or words
        # A man may be called Camp or Total, so the rest of the row must fit.
        is_field = labels("lines").one(first) in ("army", "list", "game") or factions.find(last) or numbers
        if is_field and labels("lines").one(first) != "totals" and (text := as_a_field([cell.text for cell in filled])):
            return text
        if len(filled) == 1 and not numbers and (width == 1 or filled[0].column == "faction" or factions.find(first)):
            return first
        is_heading = len(words) == 1 and labels("senses").one(words[0].text.strip("0123456789 ")) in ("heading", "team")
        has_profile = any(cell.column == "profile" for cell in words[1:])
        if has_profile or (words and not is_heading and not is_a_sum(words[0].text)):
            return ""
        prices = [f"{number_in(cell.text)} pts" for cell in numbers if cell.column not in ("count", "running")]
        men = [f"{number_in(cell.text)} {labels('senses').name('men')}" for cell in numbers if cell.column == "count"]
        label = [cell.text.partition("(")[0] for cell in words[:1]]
        return ", ".join([*label, *prices[-1:], *men])

    def add_entry(self, number: int, cells: list[str]) -> None:
        """Add a row that is a member or a tile, or more of the one above."""
        line = Line(number, "")
        last = next(filter(None, reversed(self.header.columns)))
        for column, title, cell in zip_longest(self.header.columns, self.header.titles, cells, fillvalue=""):
            if not cell or column == "running":
                continue
            if not title and last == "gear":
                # Unquoted goods spill past the last column when commas separate the cells too.
                line.cells.append(Cell(last, cell))
            elif not title and number_in(cell) is None:
                self.outline.misplaced(number, cell)
            elif column in OF_THE_LIST:
                self.outline.say(OF_THE_LIST[column], number, tidy(cell))
            elif column == "notes":
                line.notes += cell.split("\n")
            elif column == "data":
                line.data |= json_object(number, cell)
            elif title:
                line.cells.append(Cell(column or "unknown", cell, bare_title(title)))
        if line.cells:
            self.add(line)

    def drop_numbering(self) -> None:
        """Drop a column headed "#" or "No." if another counts, or it runs 1, 2, 3, or holds marks such as A1."""
        cells = [(line, cell) for line in self.lines for cell in line.cells if may_number_rows(cell.title)]
        numbers = [number for _line, cell in cells if (number := number_in(cell.text)) is not None]
        steps = [other - one for one, other in pairwise(numbers)]
        # A row may have been deleted from a long run.
        counts_up = min(steps) > 0 if len(numbers) > 3 else numbers in ([], [1, 2], [1, 2, 3])
        if counts_up or self.header.columns.count("count") > 1:
            for line, cell in cells:
                line.cells.remove(cell)
        elif len(numbers) > 2 and 2 * steps.count(1) > len(numbers):
            # The numbering may begin again under each heading.
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            self.outline.note(self.header.line, message % {"reading": labels("columns").name("count")})

    def add_row_above(self, number: int, cells: list[str], factions: Lexicon) -> None:
        """Add a row from above the header. One of several cells is a title only if it gives a faction or a figure."""
        filled = list(filter(None, cells))
        is_title = any(factions.find(word) or word[0].isdigit() for cell in filled for word in (cell, *cell.split()))
        if len(filled) > 1 and not (is_title or as_a_field(filled) or self.outline.role_chosen(number)):
            self.outline.misplaced(number, " - ".join(filled))
        elif filled[0].casefold() != "sep=":
            self.add_text(number, as_a_field(filled) or " - ".join(filled), announces=True)


def read_table(text: str, outline: Outline, is_a_good: IsAGood, factions: Lexicon) -> list[Line] | None:
    """Return a table's lines, or None if the text has no header."""
    if (found := find_header(text, outline, is_a_good)) is None:
        return None
    table, (separator, start) = Table(outline), found
    rows = (row for row in records(text, separator) if any(cell.strip("-: ") for cell in row[1]))
    for first in rows:
        if first[0] >= start:
            break
        table.add_row_above(*first, factions)
    else:
        return table.lines
    header_rows, second = [first[1]], next(rows, None)
    if second and is_second_row(first[1], second[1], is_a_good):
        header_rows.append(second[1])
    table.header = read_header(first[0], header_rows, is_a_good)
    outline.say("header", first[0], " ".join(table.header.titles))
    for number, cells in chain(filter(None, [first, second]), rows):
        # A long table may repeat its header.
        if cells in header_rows:
            outline.gloss(number, _("Column titles"))
        elif swallows_rows(cells, separator, len(table.header.titles)):
            raise unclosed_quote(number)
        else:
            table.add_row(number, cells, factions)
    table.drop_numbering()
    return table.lines
