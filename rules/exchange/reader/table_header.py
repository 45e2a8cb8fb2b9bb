"""Finds a table's header, and tells what each of its columns holds."""

import re
from collections.abc import Callable
from itertools import islice, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.cells import MERGED, SAME_COLUMN, SEPARATORS, number_in
from rules.exchange.outline import Outline, on_line
from rules.exchange.syntax import MONEY, split, tidy
from rules.exchange.words import labels

HEADER_WITHIN, LONGEST_HEADER = 50, 2000
MAY_REPEAT = ("", "profile", "count", "gear", "ticks", "points", "notes", "roles")
MAY_SAY_WHO = ("profile", "unknown", "roles", "name")
IsAGood = Callable[[str], bool]


class Header(NamedTuple):
    """Each column's title as it is written, and the id of what it holds. An unknown column has no id."""

    line: int
    titles: list[str]
    columns: list[str]


def bare_title(title: str) -> str:
    """Return a title without its unit or price, as in “Cost (pts)” or “Rifle (6)”."""
    return tidy(re.sub(r"\([^()]*\)|\b[0-9]+ ?(?:pts?|points?)$", "", title[:60].strip('"* ')))


def may_number_rows(title: str) -> bool:
    """Tell whether a title, such as "#", may head the rows' numbers as well as a count."""
    return title.strip() == "#" or bool(labels("numberings").find(title))


def column_of(title: str, is_a_good: IsAGood) -> str:
    """Return the column that a title names, such as “Weapon 2”. One that names a weapon holds its ticks."""
    if may_number_rows(title):
        return "count"
    words = re.sub(r"[0-9]", "", bare_title(title))
    if found := labels("columns").one(words):
        return SAME_COLUMN.get(found, found)
    if is_a_good(bare_title(title)):
        return "ticks"
    # As in "Main weapon" and "Tile's price", but not "x3 models".
    is_short = len(words.split()) < 4 and not re.search(r"[0-9]{2}|[0-9] ?[^\W\d]{3}", bare_title(title))
    parts = [labels("columns").one(word) for word in re.findall(r"[^\W\d_]+", words)] if is_short else []
    if "points" in parts or MONEY.fullmatch(f"1 {title.strip()}"):
        return "points"
    found = next(filter(None, parts), "")
    return SAME_COLUMN.get(found, found)


def is_header(cells: list[str], is_a_good: IsAGood) -> bool:
    """Tell whether most cells name columns. A note or a label is no header, whatever its words."""
    if not cells or ":" in cells[0] or cells[0].startswith(">"):
        return False
    # "7 models" counts something, and is no title.
    columns = [column for cell in cells if not re.match(r" ?[0-9]+ ", cell) and (column := column_of(cell, is_a_good))]
    # With a count or a price beside the gear, a title that Muster does not know may say who each row is.
    says_who = bool({"profile", "faction", "name"} & set(columns)) or ("gear" in columns and len(set(columns)) > 2)
    # A profile's figures have titles of a letter or two.
    return says_who and len(set(columns)) > 1 and 2 * len(columns) > sum(len(cell) > 2 for cell in cells)


def find_header(text: str, outline: Outline, is_a_good: IsAGood) -> tuple[str, int] | None:
    """Return the table's separator and its header's first line, or None if the text has no header."""
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(f'{SEPARATORS}" '))
    for number, line in islice(lines, HEADER_WITHIN):
        # A line that the player calls something else is no header, however like one it is.
        if outline.role_chosen(number) not in (None, "nothing"):
            continue
        start = line[:LONGEST_HEADER]
        for separator in filter(start.__contains__, SEPARATORS):
            if is_header([cell for cell in split(start, re.escape(separator)) if cell.strip('"')], is_a_good):
                return separator, number
    return None


def is_second_row(first: list[str], cells: list[str], is_a_good: IsAGood) -> bool:
    """Tell whether the row under the header's first holds more titles, or the weapons' prices."""
    for above, cell in zip_longest(first, cells, fillvalue=""):
        if not cell or cell.startswith(MERGED):
            continue
        column = column_of(cell, is_a_good)
        # A tile may bear an option's name, and so look like a column of ticks.
        if column_of(above, is_a_good) in ("profile", "name") and column in ("", "ticks"):
            return False
        if not column and number_in(cell) is None:
            return False
    return True


def no_profile_column(line: int) -> NotAList:
    """Build the refusal of a table that does not say who its rows are."""
    return NotAList(on_line(line, _("The table needs a column named Profile or Tile.")))


def read_header(line: int, rows: list[list[str]], is_a_good: IsAGood) -> Header:
    """Read a header of one row or two. Of a column's two titles, the lowest known one counts."""
    titles = []
    for stack in zip_longest(*rows, fillvalue=""):
        written = [title for title in stack if title and not title.startswith(MERGED)]
        known = [title for title in written if column_of(title, is_a_good)]
        titles.append((known or written or [""])[-1])
    columns = [column_of(title, is_a_good) for title in titles]
    is_in_the_name = "name" in columns and {"gear", "ticks", "count", "points"} & set(columns)
    if not ({"profile", "roles", ""} & set(columns) or is_in_the_name):
        raise no_profile_column(line)
    for place, column in enumerate(columns):
        if column not in MAY_REPEAT and column in columns[:place]:
            raise NotAList(on_line(line, _("The column “%(name)s” is there twice.") % {"name": titles[place][:80]}))
    return Header(line, titles, columns)
