"""The picture of a link: a coloured panel beside some rows. A PDF worker draws it."""

import base64
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.template.loader import render_to_string
from PIL import Image

from builder.pdf import printing
from builder.pdf.text import clean_page

HEIGHT = 630
# The rows share what the panel leaves of the picture's 1200 pixels.
PANEL_WIDTH, ROWS_WIDTH = 520, 680
MOST_IN_ONE_COLUMN, MOST_ROWS = 9, 16
# With fewer rows than this, the rest of the column is left ruled and blank.
FEWEST_LINES = 3
# Each of the stylesheet's sizes for a single column, after the most lines that it suits.
DENSITIES = ((3, "few"), (5, "roomy"), (7, "close"), (MOST_IN_ONE_COLUMN, "tight"))
# Each size in pixels, after the longest title that it suits.
TITLE_SIZES = ((14, 68), (18, 56), (34, 48), (48, 36), (math.inf, 30))
PAPER, INK = "#fbf8ee", "#211f19"
SILHOUETTE_FOLDERS = ("img/emblems", "vendor/game-icons")


@dataclass(frozen=True)
class PosterRow:
    """A man, a tile or a fact, beside its photo or else its silhouette."""

    title: str
    detail: str = ""
    figure: str = ""
    silhouette: str = ""
    # An address from `embedded`.
    photo: str = ""
    count: int = 1
    # Its silhouette wears the poster's colour.
    leads: bool = False


@dataclass(frozen=True)
class Poster:
    """All that a picture shows, in the active language. It has room for `MOST_ROWS` rows."""

    kicker: str
    title: str
    emblem: str
    rows: Sequence[PosterRow]
    colour: str = ""
    points: str = ""
    stamp: str = ""
    illegal: bool = False
    footer: str = ""
    # An address from `embedded`.
    banner: str = ""

    def draw(self) -> bytes:
        """Have a worker draw the poster as a JPEG. Raise `PdfError` if that cannot be done."""
        return printing.POOL.draw(clean_page(self.html()))

    def html(self) -> str:
        columns = 1 if len(self.rows) <= MOST_IN_ONE_COLUMN else 2
        lines = max(math.ceil(len(self.rows) / columns), FEWEST_LINES)
        width, height = ROWS_WIDTH // columns, HEIGHT // lines
        cells = []
        for index in range(columns * lines):
            column, line = divmod(index, lines)
            row = self.rows[index] if index < len(self.rows) else None
            place = {"left": PANEL_WIDTH + column * width, "top": line * HEIGHT // lines}
            cells.append({**place, "row": row, "silhouette": row and silhouette(row.silhouette, light=row.leads)})
        context = {
            "poster": self,
            "title_size": next(size for longest, size in TITLE_SIZES if len(self.title) <= longest),
            "emblem": silhouette(self.emblem, light=True),
            "cells": cells,
            "density": "narrow" if columns == 2 else next(name for most, name in DENSITIES if lines <= most),
            "middle": height // 2,
        }
        return render_to_string("pictures/poster.html", context)


def embedded(photo: bytes) -> str:
    """Return an address that holds a photo, since a worker may fetch nothing. A PDF takes a JPEG as it is."""
    jpeg = io.BytesIO()
    Image.open(io.BytesIO(photo)).convert("RGB").save(jpeg, "JPEG", quality=90)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"


@cache
def read_silhouettes() -> dict[str, str]:
    static = settings.STATICFILES_DIRS[0]
    files = (file for folder in SILHOUETTE_FOLDERS for file in (static / folder).glob("*.svg"))
    return {file.stem: file.read_text("utf-8") for file in files}


def silhouette(name: str, *, light: bool) -> str:
    """Return the SVG of a silhouette or an emblem, in the colour of paper or of ink. No stylesheet can colour it."""
    svg = read_silhouettes().get(name, "").replace(' fill="currentColor"', "")
    return svg.replace("<svg ", f'<svg fill="{PAPER if light else INK}" ', 1)
