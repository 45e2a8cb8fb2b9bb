"""How many lines a text will take in print, from the widths in our fonts. It errs towards more."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from django.conf import settings

SERIF, BOLD, ITALIC, HEADING = "pt-serif/regular", "pt-serif/bold", "pt-serif/italic", "oswald/medium"
MARKS = "noto-sans-symbols-2/regular"
# In ems, for a character that some other font will draw, such as an emoji.
UNKNOWN_WIDTH = 1.4
# Kerning, and a browser's rounding, may widen a line.
SLACK = 1.03
# White space that HTML does not collapse, and that may force a new line.
LINE_BREAKS = re.compile("[\v\f\x85\u2028\u2029]")

# A text, its font and its size in points.
Run = tuple[str, str, float]


@cache
def widths(font: str) -> dict[str, float]:
    # Only a server that prints cards needs to hold this library.
    from fontTools.ttLib import TTFont

    with TTFont(settings.STATICFILES_DIRS[0] / f"fonts/{font}.woff2") as file:
        em, metrics = file["head"].unitsPerEm, file["hmtx"].metrics
        own = {chr(code): metrics[glyph][0] / em for code, glyph in file.getBestCmap().items()}
    return own if font == MARKS else widths(MARKS) | own


def words(runs: Iterable[Run]) -> Iterator[tuple[float, list[float]]]:
    """The width of the space before each word, and of each of its characters."""
    for text, font, size in runs:
        known, scale = widths(font), size * SLACK
        for word in filter(None, text.replace("\n", " ").split(" ")):
            yield known[" "] * scale, [known.get(character, UNKNOWN_WIDTH) * scale for character in word]


def line_count(width: float, *runs: Run) -> int:
    """Lines break at spaces, and within a word that is longer than a line. `width` is in points."""
    lines, used = 0, width
    for space, characters in words(runs):
        if used + space + sum(characters) <= width:
            used += space + sum(characters)
            continue
        lines, used = lines + 1, 0
        for character in characters:
            if used + character > width:
                lines, used = lines + 1, 0
            used += character
    return lines + sum(len(LINE_BREAKS.findall(text)) for text, _font, _size in runs)
