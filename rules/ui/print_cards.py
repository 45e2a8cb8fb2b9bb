"""What a game puts on its cut-out cards. `builder/pdf/cards.py` decides how much of it fits."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Words in bold, then plain ones. The style "rules" names rules whose summaries may find no room."""

    style: Literal["plain", "ticks", "item", "slot", "rules", "summary"]
    lead: str = ""
    text: str = ""
    picture: str = ""
    # Lost units, which follow the text.
    struck: str = ""
    price: str = ""
    # A slot's band, as CSS classes.
    stripe: str = ""


@dataclass(frozen=True, slots=True)
class Tally:
    """Something that a player keeps up in pencil, beside a card's picture."""

    name: str
    # With no boxes to tick, it has a frame to write in.
    boxes: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class PrintCard:
    title: str
    kind: str = ""
    price: str = ""
    picture: str = ""
    # The id of the photo that takes the picture's place.
    photo: str = ""
    leader: bool = False
    tallies: tuple[Tally, ...] = ()
    # Each stat is given as its short name and its value.
    stats: tuple[tuple[str, str], ...] = ()
    # Paragraphs that do not fit are printed after the cards.
    paragraphs: tuple[Paragraph, ...] = ()
    # Printed where there is room, and else in the appendix.
    summaries: tuple[Paragraph, ...] = ()
    # He has a note in the appendix.
    long_note: bool = False


@dataclass(frozen=True, slots=True)
class Deck:
    # What the game adds to the list's own card.
    cover: tuple[Paragraph, ...]
    cards: tuple[PrintCard, ...]


def make_summary(name: str, text: str) -> Paragraph:
    """Build the paragraph that sums up a rule on a card."""
    return Paragraph("summary", f"{name}.", text)


def unbroken(text: str) -> str:
    """Replace spaces with no-break spaces, so that the text stays on one line."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def group_tick_boxes(mark_line: str, group: int = 8) -> str:
    """Split a row of tick boxes into groups that a line can break between."""
    return " ".join(mark_line[start : start + group] for start in range(0, len(mark_line), group))


def write_count(name: str, count: int) -> str:
    """Write a name with its count, as in "2 × Rifle", with no line break after the count."""
    return unbroken(f"{count} × ") + name if count > 1 else name
