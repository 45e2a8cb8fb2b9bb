"""Takes a table apart: a spreadsheet's CSV, or its cells pasted as text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, zip_longest

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.cell_marks import MERGED, with_merged, without_struck
from rules.exchange.cells import number_in
from rules.exchange.layout import read_label, settle_labels
from rules.exchange.markup import undecorated
from rules.exchange.outline import Cell, Line, Outline, json_object, on_line
from rules.exchange.syntax import in_points, split, tidy
from rules.exchange.talk import SENTENCE, field_of, limit_in
from rules.exchange.titles import DASH
from rules.exchange.words import Lexicon, labels

SEPARATORS = ";,\t|"
HEADER_WITHIN = 50
SAME_COLUMN = {"tile": "profile", "slots": "gear"}
MAY_REPEAT = ("", "profile", "count", "gear", "ticks", "points", "notes", "roles")
OF_THE_LIST = {"faction": "faction", "list": "name", "budget": "facts"}
# A spreadsheet takes a cell that begins so for a formula. An apostrophe keeps it as text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
IsAGood = Callable[[str], bool]


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            yield line, [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise NotAList(on_line(line, _("A cell is too long, or its quotation mark is never closed."))) from error


def bare(title: str) -> str:
    """A header's cell without its unit or price, as in “Cost (pts)” or “Rifle (6)”."""
    return tidy(re.sub(r"\([^()]*\)|\b[0-9]+ ?(?:pts?|points?)$", "", title[:60].strip('"* ')))


def may_number(title: str) -> bool:
    return title.strip() == "#" or bool(labels("numberings").find(title))


def column_of(title: str, is_a_good: IsAGood) -> str:
    """The column that a header's cell names, such as “Weapon 2”. One that names a weapon holds its ticks."""
    words = re.sub(r"[0-9]", "", bare(title))
    found = labels("columns").one(words)
    if may_number(title):
        return "count"
    if found is None and is_a_good(bare(title)):
        return "ticks"
    # As in "Main weapon" and "Tile's price".
    parts = [labels("columns").one(word) for word in re.findall(r"[^\W\d_]+", words)] if len(words.split()) < 4 else []
    found = found or (
        "points" if "points" in parts or title.strip() in tuple("$£€¥₽") else next(filter(None, parts), "")
    )
    return SAME_COLUMN.get(found, found)


def header_of(text: str, is_a_good: IsAGood) -> tuple[str, int] | None:
    """The separator, and the header's first line. A note or a label is no header, whatever its words."""
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(f'{SEPARATORS}" '))
    for number, line in islice(lines, HEADER_WITHIN):
        for separator in SEPARATORS:
            if separator not in line[:2000]:
                continue
            cells = [cell for cell in split(line[:2000], re.escape(separator)) if cell.strip('"')]
            if not cells or ":" in cells[0] or cells[0].startswith(">"):
                continue
            columns = [column for cell in cells if (column := column_of(cell, is_a_good))]
            named = set(columns) - {"ticks"}
            if len(set(columns)) > 1 and named & {"profile", "faction", "name"} and 2 * len(columns) > len(cells):
                return separator, number
    return None


def no_profile_column(line: int) -> NotAList:
    return NotAList(on_line(line, _("The table needs a column named Profile or Tile.")))


def paired(filled: list[str]) -> str:
    """A label and its value, where they have a cell each."""
    known = len(filled) == 2 and (labels("lines").one(filled[0]) or labels("fields").one(filled[0]))
    return f"{filled[0].rstrip(' :')}: {filled[1]}" if known else ""


class Table:
    def __init__(self, is_a_good: IsAGood, factions: Lexicon) -> None:
        self.outline, self.is_a_good, self.factions = Outline(), is_a_good, factions
        self.titles: list[str] = []
        self.columns: list[str] = []
        self.header: list[list[str]] = []
        self.header_line = 0

    def goes_on_with_header(self, cells: list[str]) -> bool:
        """A second row of titles, or of the weapons' prices."""
        if self.columns or len(self.header) > 1:
            return False
        cells = ["" if cell.startswith(MERGED) else cell for cell in cells]
        profiles = (
            cell
            for title, cell in zip(self.header[0], cells, strict=False)
            if column_of(title, self.is_a_good) in ("profile", "name")
        )
        is_known = (column_of(cell, self.is_a_good) or number_in(cell) is not None for cell in cells if cell)
        # A tile may bear an option's name, and so look like a column of ticks.
        return all(not cell or column_of(cell, self.is_a_good) not in ("", "ticks") for cell in profiles) and all(
            is_known
        )

    def read_header(self) -> None:
        rows = (["" if title.startswith(MERGED) else title for title in row] for row in self.header)
        stacks = [[title for title in stack if title] for stack in zip_longest(*rows, fillvalue="")]
        known = [[title for title in stack if column_of(title, self.is_a_good)] for stack in stacks]
        self.titles = [(good or stack or [""])[-1] for good, stack in zip(known, stacks, strict=True)]
        self.columns = columns = [column_of(title, self.is_a_good) for title in self.titles]
        if "profile" not in columns and not ("name" in columns and {"gear", "ticks", "count"} & set(columns)):
            raise no_profile_column(self.header_line)
        self.outline.say("header", self.header_line, "")
        self.outline.say("comment", self.header_line, " ".join(self.titles))
        for index, (title, column) in enumerate(zip(self.titles, columns, strict=True)):
            if column in columns[:index] and column not in MAY_REPEAT:
                message = _("The column “%(name)s” is there twice.") % {"name": title[:80]}
                raise NotAList(on_line(self.header_line, message))

    def read_above(self, number: int, cells: list[str]) -> None:
        filled = list(filter(None, cells))
        title = paired(filled) or undecorated(" - ".join(filled))[0]
        if field_of(title):
            self.outline.pass_over(number)
            self.outline.say("comment", number, title)
        elif title.casefold() != "sep=" and not read_label(self.outline, number, title):
            # Such as "Exported: 1 May", which is no title.
            aside = ": " in title and not re.search(DASH, title)
            self.outline.say("stray" if aside else "list", number, in_points(tidy(title)))

    def read_footer(self, number: int, cells: list[str]) -> bool:
        """Takes a row that names the faction or the list. A man may be called Camp, so the value must fit."""
        filled = list(filter(None, cells))
        label, names_faction = labels("lines").one(filled[0]), bool(self.factions.find(filled[-1]))
        if len(filled) == 1 and names_faction and not self.outline.said("faction") and not self.outline.said("list"):
            self.outline.say("faction", number, filled[0])
            self.outline.gloss(number, labels("lines").name("faction"))
        elif len(filled) == 2 and (label in ("army", "list", "game") or (label == "faction" and names_faction)):
            read_label(self.outline, number, paired(filled))
        elif field_of(paired(filled)) and number_in(filled[-1]) is not None:
            self.outline.pass_over(number)
        elif len(cells) == 1 and not self.titles[0]:
            # Text under a Markdown table, whose rows begin with a bar.
            if not read_label(self.outline, number, cells[0], leave=("totals",)):
                self.outline.take(Line(number, in_points(undecorated(tidy(cells[0]))[0])))
        else:
            return False
        return True

    def read_aside(self, number: int, cells: list[str]) -> bool:
        """Takes a row that is no entry: a label, a total, or a heading."""
        filled = [(column, cell) for column, cell in zip_longest(self.columns, cells, fillvalue="") if cell]
        numbers = [(column, value) for column, cell in filled if (value := number_in(cell)) is not None]
        words = [
            (column, cell) for column, cell in filled if number_in(cell) is None and column not in ("notes", "data")
        ]
        # An export's "Totals:" are its gauges, of which there are several.
        if len(filled) == len(words) == 1 and read_label(
            self.outline, number, words[0][1], leave=() if "," in words[0][1] else ("totals",)
        ):
            return True
        own = [cell for column, cell in words if column != "faction"] or [cell for _column, cell in words]
        label = own[0] if own else labels("senses").name("total")
        words_of_it = re.split("[ :]", label[:80])
        sense = labels("senses").one(label) or labels("senses").one(words_of_it[0])
        sense = "total" if len(own) == 1 and labels("senses").one(words_of_it[-1]) == "total" else sense
        # A man may be named Total.
        is_entry = len(own) > 1 and any(column == "profile" and cell != label for column, cell in words)
        if labels("lines").one(label) == "facts" and len(own) == len(numbers) == 1:
            self.outline.say("facts", number, str(numbers[0][1]))
            self.outline.gloss(number, _("About the list"))
        elif not is_entry and (sense in ("total", "left") or (sense == "heading" and len(own) == 1)):
            price = [value for column, value in numbers if column not in ("count", "running")][-1:]
            men = [f"{value} {labels('senses').name('men')}" for column, value in numbers if column == "count"]
            own = [label, *own]
            label = labels("senses").name("total") if sense == "total" else label
            self.outline.take(Line(number, " ".join([label, *(f"{value} pts" for value in price), *men])))
            for cell in [*own, *(cell for column, cell in filled if column == "notes")]:
                self.outline.say("comment", number, cell)
                if sense == "total" and (budget := limit_in(in_points(cell))):
                    self.outline.say("budget", number, str(budget))
        elif len(cells) == 1 and len(label.split()) > SENTENCE:
            # Talk under a table that was pasted into a message.
            self.outline.take(Line(number, tidy(label)))
        elif len(filled) == 1 and filled[0][0] == "faction":
            self.outline.say("stray" if self.outline.lines else "list", number, tidy(label))
        else:
            return False
        return True

    def drop_numbering(self) -> None:
        """A column headed "#" or "No." counts, unless another does, or it runs 1, 2, 3, or holds marks such as A1."""
        cells = [(line, cell) for line in self.outline.lines for cell in line.cells if may_number(cell.title)]
        numbers = [number for _line, cell in cells if (number := number_in(cell.text)) is not None]
        # A row may have been deleted from a long run.
        rises = len(numbers) > 3 and all(one < other for one, other in pairwise(numbers))
        runs = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        if runs or rises or not numbers or self.columns.count("count") > 1:
            for line, cell in cells:
                line.cells.remove(cell)
        elif len(numbers) > 2 and 2 * sum(other == one + 1 for one, other in pairwise(numbers)) > len(numbers):
            # The numbering may begin again under each heading.
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            self.outline.note(self.header_line, message % {"reading": labels("columns").name("count")})

    def read_row(self, number: int, cells: list[str]) -> None:
        """Take a row from below the header."""
        of_tiles = any(labels("columns").one(title) in SAME_COLUMN for title in self.titles)
        cells = without_struck(self.outline, number, self.columns, cells)
        cells = with_merged(self.outline, number, self.columns, cells, of_tiles=of_tiles)
        if any(cells) and not self.read_footer(number, cells) and not self.read_aside(number, cells):
            self.read_record(number, cells)

    def read_record(self, number: int, cells: list[str]) -> None:
        line, last = Line(number, ""), next(column for column in reversed(self.columns) if column)
        for column, title, cell in zip_longest(self.columns, self.titles, cells, fillvalue=""):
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
            elif column != "running" and (column or title):
                line.cells.append(Cell(column or "unknown", cell, bare(title)))
        if line.cells:
            self.outline.take(line)


def read_spreadsheet(text: str, is_a_good: IsAGood, factions: Lexicon) -> Outline | None:
    """Returns None if the text has no header."""
    if (header := header_of(text, is_a_good)) is None:
        return None
    table, (separator, start) = Table(is_a_good, factions), header
    for number, cells in records(text, separator):
        if not any(cell.strip("-: ") for cell in cells):
            continue
        if number < start:
            table.read_above(number, cells)
        elif not table.header or cells in table.header or table.goes_on_with_header(cells):
            table.header += [] if cells in table.header else [cells]
            table.header_line = table.header_line or number
            table.outline.gloss(number, _("Column titles"))
        else:
            if not table.columns:
                table.read_header()
            if any("\n" in cell and separator in cell and len(cells) < len(table.titles) for cell in cells) or (
                cells[-1].count(separator) >= len(table.titles) - 1 and "\n" in cells[-1]
            ):
                raise NotAList(on_line(number, _("A cell is too long, or its quotation mark is never closed.")))
            table.read_row(number, cells)
    if table.header and not table.columns:
        table.read_header()
    table.drop_numbering()
    settle_labels(table.outline, factions)
    return table.outline
