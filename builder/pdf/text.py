"""Removes from a page the characters that make WeasyPrint slow and that nobody would see in print."""

import re

from builder.pdf.measuring import LINE_BREAKS

MAX_LINES = 60
TEXT_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")
# Controls, changes of direction and soft hyphens, a few thousand of which take WeasyPrint minutes.
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")


def clean_text(text: str) -> str:
    """Strip a text of control characters, and join its lines past the last that is allowed."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    text = LINE_BREAKS.sub("\n", text)
    text = INVISIBLE.sub("", text)
    *lines, rest = text.split("\n", MAX_LINES)
    return "\n".join([*lines, rest.replace("\n", " ")])


def clean_page(html: str) -> str:
    """Clean every text of a finished page, so that no note is missed, whichever template shows it."""
    return TEXT_BETWEEN_TAGS.sub(lambda text: clean_text(text[0]), html)
