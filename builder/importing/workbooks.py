"""A list from an .xlsx, .xls or .ods workbook."""

from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _

from builder.web.isolated import read_in_subprocess
from rules.document import MAX_BYTES, NotAList
from rules.exchange.decoding import plain_lines
from rules.exchange.export_reader import read_own_export
from rules.exchange.outline import Imported, Remark
from rules.exchange.parsing import CatalogueOf, read_words

READER = Path(__file__).with_name("workbook_reader.py")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MOST_SHEETS_TRIED = 5


def is_office_file(raw: bytes) -> bool:
    return raw.startswith(OLD_OFFICE) or (
        raw.startswith(b"PK") and (b"[Content_Types].xml" in raw or b"opendocument" in raw[:200])
    )


def read_workbook(raw: bytes, catalogue_of: CatalogueOf) -> Imported:
    """Read the first sheet that holds a list."""
    run = read_in_subprocess(READER, raw)
    if run.returncode < 0 or len(run.stdout) > MAX_BYTES:
        raise NotAList(_("This workbook is too large to be a list. Copy the list to a workbook of its own."))
    if run.returncode:
        raise NotAList(
            _(
                "This is no workbook that Muster can read: it may be damaged, locked, or another kind of document. "
                "Paste its text instead."
            )
        )
    sheets, refusals = [sheet for sheet in run.stdout.split(b"\f") if sheet.strip()] or [b""], []
    for number, sheet in enumerate(sheets[:MOST_SHEETS_TRIED], 1):
        try:
            text = plain_lines(sheet.decode())
            imported = read_own_export(text, catalogue_of=catalogue_of) or read_words(text, catalogue_of=catalogue_of)
        except NotAList as refusal:
            refusals.append(refusal)
            continue
        which = _("This workbook has %(count)s sheets. Only sheet %(number)s was read.") % {
            "count": len(sheets),
            "number": number,
        }
        return replace(imported, remarks=(Remark(1, which), *imported.remarks)) if len(sheets) > 1 else imported
    raise refusals[0]
