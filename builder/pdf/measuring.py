"""Counts the lines that a text will take in print, from the widths in our fonts. It errs towards more."""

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
def character_widths(font: str) -> dict[str, float]:
    """Return the width in ems of each character that a font draws, with our symbols."""
    # Only a server that prints cards needs to hold this library.
    from fontTools.ttLib import TTFont

    with TTFont(settings.STATICFILES_DIRS[0] / f"fonts/{font}.woff2") as file:
        em, metrics = file["head"].unitsPerEm, file["hmtx"].metrics
        own = {chr(code): metrics[glyph][0] / em for code, glyph in file.getBestCmap().items()}
    return own if font == MARKS else character_widths(MARKS) | own


def measure_words(runs: Iterable[Run]) -> Iterator[tuple[float, list[float]]]:
    """Yield, for each word, the width of the space before it and the widths of its characters."""
    for text, font, size in runs:
        known, scale = character_widths(font), size * SLACK
        for word in filter(None, text.replace("\n", " ").split(" ")):
            yield known[" "] * scale, [known.get(character, UNKNOWN_WIDTH) * scale for character in word]


def line_count(width: float, *runs: Run) -> int:
    """Count the lines that texts fill at `width` points. Lines break at spaces, and inside a word that is too long."""
    lines, used = 0, width
    for space, characters in measure_words(runs):
        if used + space + sum(characters) <= width:
            used += space + sum(characters)
            continue
        lines, used = lines + 1, 0
        for character in characters:
            if used + character > width:
                lines, used = lines + 1, 0
            used += character
    return lines + sum(len(LINE_BREAKS.findall(text)) for text, _font, _size in runs)
