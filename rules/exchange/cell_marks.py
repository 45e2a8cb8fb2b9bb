"""Applies the marks in a table's cells: `~~rifle~~` is struck out, and `↑ rifle` is merged with the cell above."""

from itertools import zip_longest

from django.utils.translation import gettext as _

from rules.exchange.outline import Outline

MERGED = "↑ "
# A row with one of these is a member or a tile.
WHO = {"profile", "name", "given-name", "count"}


def is_struck(cell: str) -> bool:
    """Tell whether a cell is struck out."""
    return len(cell) > 4 and cell.removeprefix(MERGED).startswith("~~") and cell.endswith("~~")


def without_struck(outline: Outline, number: int, columns: list[str], cells: list[str]) -> list[str]:
    """Empty a row's struck-out cells. A row goes with its profile, its name or its count."""
    struck = {column for column, cell in zip_longest(columns, cells, fillvalue="") if is_struck(cell)}
    kept = ["" if is_struck(cell) else cell for cell in cells]
    if struck & WHO or (struck and all(cell.startswith(MERGED) for cell in kept if cell)):
        outline.pass_over(number)
        outline.note(number, _("This line is struck out, so it is left out."))
        return []
    for cell in filter(is_struck, cells):
        word = cell.removeprefix(MERGED).strip("~")
        outline.note(number, _("“%(word)s” is struck out, in whole or in part. It is left out.") % {"word": word[:80]})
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
