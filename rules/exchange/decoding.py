"""Bytes as text, however an editor or a spreadsheet saved them."""

import re

from django.utils.translation import gettext as _

from rules.document import MAX_BYTES, NotAList

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


def text_of(raw: bytes) -> str:
    # Imported late, since an idle server has no use for its tables.
    from charset_normalizer import from_bytes

    if raw.startswith(PICTURES):
        raise NotAList(_("This is a picture. Muster reads text, spreadsheets, JSON and its own PDFs."))
    if raw.startswith(b"{\\rtf"):
        raise NotAList(_("This is a word processor’s document. Paste its text instead."))
    if len(raw) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    # A list is no prose: it is in two languages at once, and full of signs. What decodes as UTF-8 is UTF-8.
    matches = from_bytes(raw, cp_isolation=ENCODINGS, threshold=100, language_threshold=1, preemptive_behaviour=False)
    found = min(matches, key=lambda match: ("\0" in str(match), match.encoding != "utf_8"), default=None)
    # Old DOS programs end a file with Ctrl+Z.
    if found is None or BINARY.search(text := str(found).rstrip("\x1a")):
        raise NotAList(_("This file is not text. Muster reads text, spreadsheets, JSON and its own PDFs."))
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff")
    if not text.strip():
        raise NotAList(_("This is empty: there is no list in it."))
    return text
