"""What a page will cost to lay out, counted in plain letters, and a bound on what its texts may add.

It reads the finished HTML, so that no kind of note escapes, whichever template shows it.
"""

import re
from bisect import bisect_right
from html import escape, unescape

from django.utils.translation import gettext as _

from builder.pdf.measuring import LINE_BREAKS

TAG, DEAR = 40, 20
# One text may take up to MOST. What all take beyond LEAST each comes out of SHARED.
LEAST, MOST, SHARED = 500, 20_000, 80_000
MAX_LINES = 60

TEXT = re.compile(r"(?<=>)[^<]+")
# Controls, changes of direction and soft hyphens, a few thousand of which take WeasyPrint minutes.
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
# All but Latin, Greek, Cyrillic and punctuation: a search through the fonts, or a change of direction.
RARE = re.compile("[^ -\u02ff\u0370-\u052f\u2010-\u203a]")
# It is measured again for each line that it fills.
LONG_WORD = re.compile(r"(?<![^ \n])[^ \n]{101,}")


def text_effort(text: str) -> int:
    overhang = sum(len(word) - 100 for word in LONG_WORD.findall(text))
    return len(text) + DEAR * (len(RARE.findall(text)) + overhang)


def effort(html: str) -> int:
    return TAG * html.count("<") + sum(text_effort(text.strip()) for text in TEXT.findall(html))


def plain(text: str) -> str:
    """Lines past the last that is allowed run on."""
    text = UNSEEN.sub("", LINE_BREAKS.sub("\n", text.replace("\r\n", "\n").replace("\r", "\n")))
    *lines, rest = text.replace("\t", " ").split("\n", MAX_LINES)
    return "\n".join([*lines, rest.replace("\n", " ")])


def allowance(efforts: list[int]) -> int:
    """The most that each text may take: the longest are cut first, and all to one length."""
    long = [one for one in efforts if one > LEAST]
    levels = range(LEAST, MOST + 1)
    return levels[bisect_right(levels, SHARED, key=lambda level: sum(min(one, level) - LEAST for one in long)) - 1]


def cut(markup: str, most: int) -> str:
    text = unescape(markup)[:most]
    length = bisect_right(range(len(text) + 1), most, key=lambda length: text_effort(text[:length])) - 1
    mark = _("[… shortened for print]")
    return escape(f"{text[:length]} {mark} ")


def bounded(html: str) -> str:
    html = TEXT.sub(lambda text: plain(text[0]), html)
    efforts = {text: text_effort(unescape(text)) for text in TEXT.findall(html)}
    most = allowance([efforts[text] for text in TEXT.findall(html)])
    return TEXT.sub(lambda text: text[0] if efforts[text[0]] <= most else cut(text[0], most), html)
