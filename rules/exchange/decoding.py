"""Bytes as text, however an editor or a spreadsheet saved them."""

import re

from django.utils.translation import gettext as _

from rules.document import MAX_BYTES, NotAList

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


def too_large() -> NotAList:
    return NotAList(_("The list is too large: the limit is 1 MB."))


def not_text() -> NotAList:
    return NotAList(_("This file is not text. Muster reads text, spreadsheets, JSON and its own PDFs."))


def text_of(raw: bytes) -> str:
    """For a file, whose encoding nobody states. What is typed or pasted is text already."""
    # Imported late, since an idle server has no use for its tables.
    from charset_normalizer import from_bytes

    if raw.startswith(PICTURES):
        raise NotAList(_("This is a picture. Muster reads text, spreadsheets, JSON and its own PDFs."))
    if len(raw) > MAX_BYTES:
        raise too_large()
    # A list is no prose: it is full of signs, and in two languages at once.
    found = from_bytes(
        raw, cp_isolation=ENCODINGS, threshold=100, language_threshold=1, preemptive_behaviour=False
    ).best()
    if found is None:
        raise not_text()
    return str(found)


def plain_lines(text: str) -> str:
    """With one kind of line end, and without the marks that editors put at either end."""
    if len(text.encode()) > MAX_BYTES:
        raise too_large()
    if text.startswith("{\\rtf"):
        raise NotAList(_("This is a word processor’s document. Paste its text instead."))
    # Old DOS programs end a file with Ctrl+Z.
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    if BINARY.search(text):
        raise not_text()
    if not text.strip():
        raise NotAList(_("This is empty: there is no list in it."))
    return text
