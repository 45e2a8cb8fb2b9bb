"""Reads a table's cells. `~~rifle~~` is struck out, and `↑ rifle` is merged with the cell above."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import zip_longest

from django.utils.translation import gettext as _

from rules.common.text import searchable
from rules.document import NotAList
from rules.exchange.formulas import unguarded
from rules.exchange.outline import Outline, on_line
from rules.exchange.syntax import in_points
from rules.exchange.vocabulary import number_words

SEPARATORS = ";,\t|"
SAME_COLUMN = {"tile": "profile", "slots": "gear"}
NUMBER = re.compile(r"[x×]? ?([0-9]{1,6})(?:[.,]0+)? ?(?:[x×]|pts?\.?|points?)?", re.IGNORECASE)
MERGED = "↑ "
# A row with one of these is a member or a tile.
WHO = {"profile", "name", "given-name", "count"}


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


def number_in(cell: str) -> int | None:
    return int(match[1]) if (match := NUMBER.fullmatch(in_points(cell))) else number_words().get(searchable(cell))


def is_struck(cell: str) -> bool:
    """Tell whether a cell is struck out."""
    return len(cell) > 4 and cell.removeprefix(MERGED).startswith("~~") and cell.endswith("~~")


def note_struck_words(outline: Outline, number: int, words: str) -> None:
    outline.note(number, _("“%(word)s” is struck out, in whole or in part. It is left out.") % {"word": words[:80]})


def without_struck(outline: Outline, number: int, columns: list[str], cells: list[str]) -> list[str]:
    """Empty a row's struck-out cells. A row goes with its profile, its name or its count."""
    struck = {column for column, cell in zip_longest(columns, cells, fillvalue="") if is_struck(cell)}
    kept = ["" if is_struck(cell) else cell for cell in cells]
    if struck & WHO or (struck and all(cell.startswith(MERGED) for cell in kept if cell)):
        outline.pass_over(number)
        outline.note(number, _("This line is struck out, so it is left out."))
        return []
    for cell in filter(is_struck, cells):
        note_struck_words(outline, number, cell.removeprefix(MERGED).strip("~"))
    return kept


def with_merged(outline: Outline, number: int, columns: list[str], cells: list[str], *, of_tiles: bool) -> list[str]:
    """Give a row what it shares with the one above, unless it only goes on with that member or tile."""
    row = list(zip_longest(columns, cells, fillvalue=""))[: len(cells)]
    shared = {column for column, cell in row if cell.startswith(MERGED)}
    own = {column for column, cell in row if cell and not cell.startswith(MERGED)}
    if shared & WHO and not own & WHO and (of_tiles or shared & {"name", "count"}):
        return ["" if cell.startswith(MERGED) else cell for cell in cells]
    if "count" in shared or ("profile" in shared and not own & WHO):
        outline.note(number, _("This row shares merged cells with the one above. Muster counts both in full."))
    return [cell.removeprefix(MERGED) for cell in cells]
