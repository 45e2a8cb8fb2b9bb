"""A very long print is laid out a part at a time, since a layout holds all its pages in memory."""

import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from builder.pdf.effort import effort

# A worker needs about 110 MB for this.
MOST_AT_ONCE = 200_000

TAG = re.compile(r"<(/?)([a-z]\w*)[^>]*>")
VOID = {"br", "col", "hr", "img", "link", "meta"}
# A part may end inside these, after any child that does not introduce what follows.
DIVISIBLE = {"html", "body", "section", "table"}
REPEATED = {"head", "colgroup", "thead"}
HEADINGS = {"header", "h1", "h2", "h3"}


class Seam(NamedTuple):
    place: int
    # What a part that starts here begins with. One that ends here needs nothing: HTML closes its own tags.
    opening: str


def seams(html: str) -> Iterator[Seam]:
    """The page is one of our own templates', so every tag is closed and every text escaped."""
    names: list[str] = []
    starts: list[int] = []
    openings: list[str] = []
    for tag in TAG.finditer(html):
        closes, name = tag.groups()
        if name in VOID:
            continue
        if not closes:
            names.append(name)
            starts.append(tag.start())
            openings.append(tag[0])
            continue
        start = starts.pop()
        del names[-1], openings[-1]
        if name in REPEATED:
            openings[-1] += html[start : tag.end()]
        elif "body" in names and name not in HEADINGS and DIVISIBLE.issuperset(names):
            yield Seam(tag.end(), "<!DOCTYPE html>" + "".join(openings))


def parts(html: str, most: int = MOST_AT_ONCE) -> Iterator[str]:
    start = last = Seam(0, "")
    taken = 0
    for seam in seams(html):
        block = effort(html[max(last.place - 1, 0) : seam.place])
        if taken and taken + block > most:
            yield start.opening + html[start.place : last.place]
            start, taken = last, 0
        last, taken = seam, taken + block
    yield start.opening + html[start.place :]


def following(part: str, title: str, pages: int) -> str:
    """Its footer goes on from the pages before it. No part knows how many there will be in all."""
    numbers = f"@page {{ @bottom-right {{ content: counter(page) }} }} @page :first {{ counter-set: page {pages + 1} }}"
    style = f"<style>{numbers} body {{ string-set: title attr(data-title) }}</style></head>"
    return part.replace("</head>", style, 1).replace("<body", f'<body data-title="{title}"', 1)


def in_parts(html: str, attached: str, printed: Callable[[str], bytes]) -> bytes:
    # Imported late, since an idle server has no use for it.
    from pypdf import PdfReader, PdfWriter

    joined, title = PdfWriter(), html.partition("<title>")[2].partition("</title>")[0]
    for part in parts(html):
        # Closing a reader frees all that it has parsed, which the writer would keep.
        with PdfReader(io.BytesIO(printed(following(part, title, len(joined.pages))))) as pdf:
            joined.append(pdf)
            joined.metadata = pdf.metadata
    if attached:
        joined.add_attachment("list.json", attached.encode())
    joined.write(file := io.BytesIO())
    return file.getvalue()
