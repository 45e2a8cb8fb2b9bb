"""Lays a list's words out as plain text, or in the markup of a chat or a forum."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.exchange import markup
from rules.exchange.writing import Written

# In a terminal these could move the cursor or rewrite a line.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True)
class Layout:
    """How a markup keeps words as text, and its form for each kind of line."""

    escape: Callable[[str], str] = str
    title: str = "{}"
    line: str = "{}"
    above_rows: tuple[str, ...] = ("",)
    row: str = "{}"
    detail: str = "  {}"
    note: str = "  > {}"
    below_rows: tuple[str, ...] = ("",)
    link: str = "{}"


PLAIN = Layout()
# Two spaces end a line without ending its paragraph.
MARKDOWN = Layout(markup.markdown, "## {}", "{}  ", row="- {}  ", detail="  {}  ", note="  > {}  ", link="<{}>")
BBCODE = Layout(
    markup.bbcode,
    "[b]{}[/b]",
    above_rows=("[list]",),
    row="[*]{}",
    note="[i]> {}[/i]",
    below_rows=("[/list]",),
    link="[url]{}[/url]",
)
DISCORD = Layout(markup.discord, "**{}**", row="- {}", note="> {}")
WHATSAPP = Layout(markup.whatsapp, "*{}*", row="- {}", note="> {}")


def join_lines(lines: list[str]) -> str:
    """Join lines into one text, with a space for each control character."""
    return "\n".join(CONTROLS.sub(" ", line) for line in lines)


def lay_out(words: Written, link: str, layout: Layout) -> str:
    """Return the list's text, which ends on its link."""

    def put(form: str, *texts: str) -> list[str]:
        return [form.format(layout.escape(text)) for text in texts]

    lines = [*put(layout.title, words.title), *put(layout.line, *words.preamble), *layout.above_rows]
    for row in words.merged_rows():
        lines += put(layout.row, words.line(row))
        lines += put(layout.detail, *words.row_details(row))
        lines += put(layout.note, *row.notes)
    lines += [*layout.below_rows, *put(layout.line, *words.footer)]
    return join_lines([*lines, "", layout.link.format(link), ""])
