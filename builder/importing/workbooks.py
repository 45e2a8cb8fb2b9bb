"""A list from an .xlsx, .xls or .ods workbook."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _

from builder.web.isolated import read_in_subprocess
from rules.document import MAX_BYTES, NotAList
from rules.exchange.decoding import plain_lines
from rules.exchange.export_reader import read_own_export
from rules.exchange.outline import Imported, Remark
from rules.exchange.reader.reading import CatalogueOf, read_words

READER = Path(__file__).with_name("workbook_reader.py")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MOST_SHEETS_TRIED = 5
# The reader's exit code for sheets that unpack to too much. Importing it would load its libraries into the server.
TOO_LARGE = 3


class Worksheet(NamedTuple):
    """A sheet as CSV, with its merged and struck-out cells marked."""

    text: str
    is_hidden: bool
    has_hidden_rows: bool
    has_hidden_columns: bool
    # Whether more than its values could be read.
    has_look: bool


def is_office_file(raw: bytes) -> bool:
    return raw.startswith(OLD_OFFICE) or (
        raw.startswith(b"PK") and (b"[Content_Types].xml" in raw or b"opendocument" in raw[:200])
    )


def read_sheets(raw: bytes) -> list[Worksheet]:
    """Return the sheets that hold something, as another process reads them."""
    run = read_in_subprocess(READER, raw)
    if run.returncode < 0 or run.returncode == TOO_LARGE or len(run.stdout) > MAX_BYTES:
        raise NotAList(_("This workbook is too large to be a list. Copy the list to a workbook of its own."))
    if run.returncode:
        raise NotAList(
            _(
                "This is no workbook that Muster can read: it may be damaged, locked, or another kind of document. "
                "Paste its text instead."
            )
        )
    return [Worksheet(**sheet) for sheet in json.loads(run.stdout)]


def say_what_is_unread(sheet: Worksheet, number: int, sheets: int) -> Iterator[str]:
    """Yield a note for each part of the workbook that does not count."""
    if sheets > 1:
        message = _("This workbook has %(count)s sheets. Only sheet %(number)s was read.")
        yield message % {"count": sheets, "number": number}
    if sheet.has_hidden_rows:
        yield _("This sheet has hidden rows. They are shown here as struck out, and do not count.")
    if sheet.has_hidden_columns:
        yield _("This sheet has hidden columns, which are left out.")
    if not sheet.has_look:
        yield _("Muster cannot tell which rows of this file are hidden or struck out, so it counts them all.")


def read_workbook(raw: bytes, catalogue_of: CatalogueOf) -> Imported:
    """Read the first sheet that shows and holds a list."""
    sheets, refusals = read_sheets(raw), []
    shown = [(number, sheet) for number, sheet in enumerate(sheets, 1) if not sheet.is_hidden]
    if sheets and not shown:
        raise NotAList(_("All that this workbook holds is on hidden sheets. Show the list’s sheet, and save it again."))
    for number, sheet in shown[:MOST_SHEETS_TRIED]:
        try:
            text = plain_lines(sheet.text)
            imported = read_own_export(text, catalogue_of=catalogue_of) or read_words(text, catalogue_of=catalogue_of)
        except NotAList as refusal:
            refusals.append(refusal)
            continue
        first_line = text[: len(text) - len(text.lstrip())].count("\n") + 1
        notes = (Remark(first_line, note) for note in say_what_is_unread(sheet, number, len(sheets)))
        return replace(imported, remarks=(*notes, *imported.remarks))
    raise refusals[0] if refusals else NotAList(_("This is empty: there is no list in it."))
