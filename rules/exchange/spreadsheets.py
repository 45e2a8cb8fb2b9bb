"""Takes a table apart: a spreadsheet's CSV, or its cells pasted as text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise, zip_longest

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.cell_marks import with_merged, without_struck
from rules.exchange.cells import number_in, without_category
from rules.exchange.formulas import unguarded
from rules.exchange.layout import read_label, settle_labels
from rules.exchange.markup import undecorated
from rules.exchange.outline import Cell, Choices, Line, Outline, json_object, on_line
from rules.exchange.syntax import in_points, tidy
from rules.exchange.table_header import (
    SAME_COLUMN,
    Header,
    IsAGood,
    bare_title,
    find_header,
    is_second_row,
    may_number_rows,
    read_header,
)
from rules.exchange.talk import SENTENCE, field_of, limit_in
from rules.exchange.titles import DASH
from rules.exchange.words import Lexicon, labels

OF_THE_LIST = {"faction": "faction", "list": "name", "budget": "facts"}
# A row's filled cells, each with its column.
Words = list[tuple[str, str]]
Numbers = list[tuple[str, int]]


def unclosed_quote(line: int) -> NotAList:
    """Build the refusal of a cell that swallows the rows below it."""
    return NotAList(on_line(line, _("A cell is too long, or its quotation mark is never closed.")))


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's first line and its cells."""
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield line, [unguarded(cell.strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise unclosed_quote(line) from error


def swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Tell whether a cell of several lines looks like the rows that follow it."""
    if len(cells) < width and any("\n" in cell and separator in cell for cell in cells):
        return True
    return "\n" in cells[-1] and cells[-1].count(separator) >= width - 1


def labelled_value(filled: list[str]) -> str:
    """Return "label: value" for a row that gives them a cell each, or else nothing."""
    known = len(filled) == 2 and (labels("lines").one(filled[0]) or labels("fields").one(filled[0]))
    return f"{filled[0].rstrip(' :')}: {filled[1]}" if known else ""


def groups_columns(filled: list[str], factions: Lexicon) -> bool:
    """Tell whether a row only heads groups of columns. A title in several cells gives a faction or a figure."""
    if len(filled) < 2 or labelled_value(filled):
        return False
    return not any(factions.find(word) or word[0].isdigit() for cell in filled for word in (cell, *cell.split()))


def read_outside(outline: Outline, number: int, cells: list[str], factions: Lexicon) -> None:
    """Take a row that is no part of the table, as those above the header are: a title, a label or a field."""
    filled = list(filter(None, cells))
    title = labelled_value(filled) or undecorated(" - ".join(filled))[0]
    if outline.role_chosen(number) == "title":
        outline.say("list", number, in_points(tidy(title)))
    elif outline.role_chosen(number) == "nothing":
        outline.pass_over(number)
    elif field_of(title):
        outline.pass_over(number)
        outline.say("comment", number, title)
    elif title.casefold() != "sep=" and not read_label(outline, number, title):
        # Such as "Exported: 1 May", which is no title.
        is_aside = (": " in title and not re.search(DASH, title)) or groups_columns(filled, factions)
        outline.say("stray" if is_aside else "list", number, in_points(tidy(title)))


def sense_of(texts: list[str]) -> str | None:
    """Return what a row's words make of it, such as a "total" or a "heading"."""
    words = re.split("[ :]", texts[0][:80])
    if len(texts) == 1 and labels("senses").one(words[-1]) == "total":
        return "total"
    return labels("senses").one(texts[0]) or labels("senses").one(words[0])


def numbers_the_rows(numbers: list[int]) -> bool:
    """Tell whether a column runs 1, 2, 3. A row may have been deleted from a long run."""
    if len(numbers) > 3:
        return all(one < other for one, other in pairwise(numbers))
    return len(numbers) != 1 and numbers == list(range(1, len(numbers) + 1))


class TableReader:
    """Puts the rows below a header into an outline."""

    def __init__(self, outline: Outline, header: Header, factions: Lexicon) -> None:
        self.outline, self.header, self.factions = outline, header, factions
        self.of_tiles = any(labels("columns").one(title) in SAME_COLUMN for title in header.titles)

    def read_row(self, number: int, cells: list[str]) -> None:
        """Take a row as what it is. One that the player calls an entry or gear counts, even if it is struck out."""
        is_chosen = self.outline.role_chosen(number) in ("entry", "gear")
        if is_chosen:
            cells = [cell.replace("~~", "") for cell in cells]
        cells = without_struck(self.outline, number, self.header.columns, cells)
        cells = with_merged(self.outline, number, self.header.columns, cells, of_tiles=self.of_tiles)
        if is_chosen or (any(cells) and not self.read_footer(number, cells) and not self.read_aside(number, cells)):
            self.read_entry(number, cells)

    def read_footer(self, number: int, cells: list[str]) -> bool:
        """Take a row that names the faction or the list. A man may be called Camp, so the value must fit."""
        outline, filled = self.outline, list(filter(None, cells))
        label, names_faction = labels("lines").one(filled[0]), bool(self.factions.find(filled[-1]))
        if len(filled) == 1 and names_faction and not outline.said("faction") and not outline.said("list"):
            outline.say("faction", number, filled[0])
            outline.gloss(number, labels("lines").name("faction"))
        elif len(filled) == 2 and (label in ("army", "list", "game") or (label == "faction" and names_faction)):
            read_label(outline, number, labelled_value(filled))
        elif field_of(labelled_value(filled)) and number_in(filled[-1]) is not None:
            outline.pass_over(number)
        elif len(cells) == 1 and not self.header.titles[0]:
            # Text under a Markdown table, whose rows begin with a bar.
            if not read_label(outline, number, cells[0], leave=("totals",)):
                outline.take(Line(number, in_points(undecorated(tidy(cells[0]))[0])))
        else:
            return False
        return True

    def read_aside(self, number: int, cells: list[str]) -> bool:
        """Take a row that is no entry: a label, a total, a heading or talk."""
        filled = [(column, cell) for column, cell in zip_longest(self.header.columns, cells, fillvalue="") if cell]
        numbers = [(column, value) for column, cell in filled if (value := number_in(cell)) is not None]
        words = [
            (column, cell) for column, cell in filled if number_in(cell) is None and column not in ("notes", "data")
        ]
        lone = words[0][1] if len(filled) == len(words) == 1 else ""
        # "Totals:" with several figures is an export's line of gauges.
        if lone and read_label(self.outline, number, lone, leave=() if "," in lone else ("totals",)):
            return True
        if self.read_figures(number, words, numbers, [cell for column, cell in filled if column == "notes"]):
            return True
        if len(cells) == 1 and len(lone.split()) > SENTENCE:
            # Talk under a table that was pasted into a message.
            self.outline.take(Line(number, tidy(lone)))
        elif lone and filled[0][0] == "faction":
            self.outline.say("stray" if self.outline.lines else "list", number, tidy(lone))
        else:
            return False
        return True

    def read_figures(self, number: int, words: Words, numbers: Numbers, notes: list[str]) -> bool:
        """Take a row that gives the budget, a total or a heading. Figures with no words are a total."""
        total = labels("senses").name("total")
        # An unknown column may be filled to the bottom, totals and all.
        words = [(column, cell) for column, cell in words if column or sense_of([cell])] or words
        texts = [cell for column, cell in words if column != "faction"] or [cell for _column, cell in words] or [total]
        label, sense = texts[0], sense_of(texts)
        if labels("lines").one(label) == "facts" and len(texts) == len(numbers) == 1:
            self.outline.say("facts", number, str(numbers[0][1]))
            self.outline.gloss(number, _("About the list"))
            return True
        # A man may be named Total.
        has_profile = len(texts) > 1 and any(column == "profile" and cell != label for column, cell in words)
        is_heading = sense == "heading" and len(texts) == 1
        if has_profile or not (is_heading or sense in ("total", "left")):
            return False
        prices = [f"{value} pts" for column, value in numbers if column not in ("count", "running")]
        men = [f"{value} {labels('senses').name('men')}" for column, value in numbers if column == "count"]
        self.outline.take(Line(number, " ".join([total if sense == "total" else label, *prices[-1:], *men])))
        for cell in [*texts, *notes]:
            self.outline.say("comment", number, cell)
            if sense == "total" and (budget := limit_in(in_points(cell))):
                self.outline.say("budget", number, str(budget))
        return True

    def read_entry(self, number: int, cells: list[str]) -> None:
        """Take a row that is a member or a tile, or more of the one above."""
        line = Line(number, "")
        last = next(filter(None, reversed(self.header.columns)))
        for column, title, cell in zip_longest(self.header.columns, self.header.titles, cells, fillvalue=""):
            if not cell:
                continue
            if not title and last == "gear":
                # Unquoted goods spill past the last column when commas separate the cells too.
                line.cells.append(Cell(last, cell))
            elif not title and number_in(cell) is None:
                self.outline.say("stray", number, cell)
            elif column in OF_THE_LIST:
                self.outline.say(OF_THE_LIST[column], number, tidy(cell))
            elif column == "notes":
                line.notes += cell.split("\n")
            elif column == "data":
                line.data |= json_object(number, cell)
            elif title and column != "running":
                line.cells.append(Cell(column or "unknown", cell, bare_title(title)))
        line.cells = without_category(line.cells)
        if line.cells:
            self.outline.take(line)

    def drop_numbering(self) -> None:
        """Drop a column headed "#" or "No." if another counts, or it runs 1, 2, 3, or holds marks such as A1."""
        cells = [(line, cell) for line in self.outline.lines for cell in line.cells if may_number_rows(cell.title)]
        numbers = [number for _line, cell in cells if (number := number_in(cell.text)) is not None]
        if numbers_the_rows(numbers) or self.header.columns.count("count") > 1:
            for line, cell in cells:
                line.cells.remove(cell)
        elif len(numbers) > 2 and 2 * sum(other == one + 1 for one, other in pairwise(numbers)) > len(numbers):
            # The numbering may begin again under each heading.
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            self.outline.note(self.header.line, message % {"reading": labels("columns").name("count")})


def read_spreadsheet(text: str, is_a_good: IsAGood, factions: Lexicon, choices: Choices) -> Outline | None:
    """Return a table's outline, or None if the text has no header."""
    if (found := find_header(text, is_a_good)) is None:
        return None
    outline, (separator, start) = Outline(choices=choices), found
    rows = (row for row in records(text, separator) if any(cell.strip("-: ") for cell in row[1]))
    for first in rows:
        if first[0] >= start:
            break
        read_outside(outline, *first, factions)
    else:
        return outline
    header_rows, second = [first[1]], next(rows, None)
    if second and is_second_row(first[1], second[1], is_a_good):
        header_rows.append(second[1])
    header = read_header(first[0], header_rows, is_a_good)
    outline.say("header", header.line, "")
    outline.say("comment", header.line, " ".join(header.titles))
    table = TableReader(outline, header, factions)
    for number, cells in chain(filter(None, [first, second]), rows):
        # A long table may repeat its header.
        if cells in header_rows:
            outline.gloss(number, _("Column titles"))
        elif outline.role_chosen(number) in ("title", "nothing"):
            read_outside(outline, number, cells, factions)
        elif swallows_rows(cells, separator, len(header.titles)):
            raise unclosed_quote(number)
        else:
            table.read_row(number, cells)
    table.drop_numbering()
    settle_labels(outline, factions)
    return outline
