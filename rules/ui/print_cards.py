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
class PrintCard:
    title: str
    kind: str = ""
    price: str = ""
    picture: str = ""
    leader: bool = False
    # Each one's short name and value.
    stats: tuple[tuple[str, str], ...] = ()
    # Those that do not fit are printed after the cards.
    paragraphs: tuple[Paragraph, ...] = ()
    # Printed where there is room, since the appendix has them all.
    summaries: tuple[Paragraph, ...] = ()
    # He has a note in the appendix.
    long_note: bool = False


@dataclass(frozen=True, slots=True)
class Deck:
    # What the game adds to the list's own card.
    cover: tuple[Paragraph, ...]
    cards: tuple[PrintCard, ...]


def summary(name: str, text: str) -> Paragraph:
    return Paragraph("summary", f"{name}.", text)


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def marks(mark_line: str, group: int = 8) -> str:
    """Tick boxes, in groups that a line can break between."""
    return " ".join(mark_line[start : start + group] for start in range(0, len(mark_line), group))


def counted(name: str, count: int) -> str:
    return unbroken(f"{count} × ") + name if count > 1 else name
