"""Bytes as text, however an editor or a spreadsheet saved them."""

import codecs
import re

from django.utils.translation import gettext as _

from rules.document import MAX_BYTES, NotAList

# UTF-32's little-endian mark begins with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Excel for Mac saves Mac Roman, whose usual accents lie where Windows-1252 has rare signs or none.
MAC_LETTERS = set("éÉèêàçüö".encode("mac-roman"))
WINDOWS_LETTERS = set("éèêàçüöäï".encode("cp1252"))
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
OFFICE = (b"\xd0\xcf\x11\xe0", b"{\\rtf")


def encoding_of(raw: bytes) -> str:
    for mark, encoding in MARKS.items():
        if raw.startswith(mark):
            return encoding
    if raw.count(0) > len(raw) / 4:
        return "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        raw.decode()
    except UnicodeDecodeError:
        return "mac-roman" if MAC_LETTERS & set(raw) and not WINDOWS_LETTERS & set(raw) else "cp1252"
    return "utf-8"


def text_of(raw: bytes) -> str:
    if raw.startswith(PICTURES):
        raise NotAList(_("This is a picture. Muster reads text, CSV, JSON and its own PDFs."))
    if raw.startswith(OFFICE):
        raise NotAList(_("This is an office document. Save it as CSV or plain text, or paste its text."))
    if len(raw) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    try:
        # Old DOS programs end a file with Ctrl+Z.
        text = raw.decode(encoding_of(raw)).rstrip("\x1a")
    except UnicodeDecodeError:
        text = "\0"
    if BINARY.search(text):
        raise NotAList(_("This file is not text. Muster reads text, CSV, JSON and its own PDFs."))
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff")
    if not text.strip():
        raise NotAList(_("This is empty: there is no list in it."))
    return text
