"""Fits cut-out cards to a poker sleeve, before any layout, so that a PDF and a browser print the same cards.

Lengths are in points, and follow the `.list-cards` rules of static/css/print.css.
"""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from builder.pdf.measuring import BOLD, HEADING, ITALIC, LINE_BREAKS, SERIF, line_count
from rules.sheet import Heading
from rules.ui.print_cards import Deck, Paragraph, PrintCard, unbroken

# Inside a card's padding.
WIDTH, HEIGHT = 159, 217
TITLE_SIZES = {"large": 12.0, "medium": 9.5, "small": 7.0}
PICTURE, EMBLEM, PRICE_DIGIT, ITEM_PICTURE, ITEM_NAME = 27, 12, 7, 11, 8
STATS, SCORE, QR_CODE, POINTER, RULED_LINE = 25, 34, 74, 10, 15
# For each style of paragraph: its text's size, a line's height, its margins above and below, and its indent.
STYLES = {
    "plain": (7.5, 9, 2, 0),
    "ticks": (7, 11, 2, 0),
    "item": (7, 9, 2.5, 16),
    "rules": (7.5, 9, 2, 0),
    "slot": (7.5, 10, 4, 7),
    "summary": (6.5, 7.5, 2, 0),
}


@dataclass(frozen=True, slots=True)
class FittedCard:
    """A card, with its paragraphs divided into those that fit on it and the rest."""

    card: PrintCard
    title_size: str
    shown: list[Paragraph]
    # What is printed after the cards.
    rest: list[Paragraph]
    # Room that is left is ruled, for the player's pencil.
    ruled_lines: range


def paragraph_height(paragraph: Paragraph) -> float:
    """Return the height that a paragraph takes on a card, with its margins."""
    size, line, margins, indent = STYLES[paragraph.style]
    width = WIDTH - indent - PRICE_DIGIT * len(paragraph.price)
    lead = (paragraph.lead, BOLD, ITEM_NAME if paragraph.style == "item" else size)
    lines = line_count(width, lead, (f"{paragraph.text} {paragraph.struck}", SERIF, size))
    return margins + max(line * lines, ITEM_PICTURE if paragraph.style == "item" else 0)


def measure_header(card: PrintCard) -> tuple[str, float]:
    """Return the largest size that keeps the title to two lines, and the height of the card's header."""
    width = WIDTH - PICTURE - PRICE_DIGIT * len(card.price) - 4
    lines = {name: line_count(width, (card.title, HEADING, size)) for name, size in TITLE_SIZES.items()}
    name = next((name for name, count in lines.items() if count <= 2), "small")
    kind = line_count(
        WIDTH - PICTURE - EMBLEM, (f"{_('Leader')} ·" if card.leader else "", BOLD, 7), (card.kind, ITALIC, 7)
    )
    return name, max(lines[name] * TITLE_SIZES[name] * 1.15 + kind * 9, 24) + 7


def fit_card(card: PrintCard, taken: float = 0) -> FittedCard:
    """Choose the paragraphs that fit on a card. `taken` is the height of what the template adds."""
    card = replace(card, title=LINE_BREAKS.sub(" ", card.title), kind=LINE_BREAKS.sub(" ", card.kind))
    title_size, head = measure_header(card)
    room = HEIGHT - taken - head - (STATS if card.stats else 0) - (POINTER if card.long_note else 0)
    heights = [paragraph_height(paragraph) for paragraph in card.paragraphs]
    if sum(heights) > room:
        room -= POINTER
    shown, rest = [], []
    for paragraph, needed in zip(card.paragraphs, heights, strict=True):
        if needed <= room:
            shown.append(paragraph)
            room -= needed
        else:
            rest.append(paragraph)
    for paragraph in card.summaries:
        if (needed := paragraph_height(paragraph)) <= room:
            shown.append(paragraph)
            room -= needed
    if all(paragraph in shown for paragraph in card.summaries):
        # The summaries name every rule.
        room += sum(paragraph_height(paragraph) for paragraph in shown if paragraph.style == "rules")
        shown = [paragraph for paragraph in shown if paragraph.style != "rules"]
    return FittedCard(card, title_size, shown, rest, range(int(room // RULED_LINE)))


def cover_card(head: Heading, deck: Deck) -> PrintCard:
    """Return the card for the list as a whole: its name, its totals and its house rules."""
    gauges = " · ".join(unbroken(f"{gauge.label} {gauge.text}") for gauge in head.gauges)
    paragraphs = [Paragraph("plain", text=gauges), *deck.cover]
    if head.facts:
        paragraphs.insert(0, Paragraph("plain", text=" · ".join(head.facts)))
    if head.house_rules:
        paragraphs.append(Paragraph("plain", _("Rules waived: %(rules)s") % {"rules": ", ".join(head.house_rules)}))
    if head.packs:
        paragraphs.append(Paragraph("plain", _("House pieces: %(name)s") % {"name": ", ".join(head.packs)}))
    return PrintCard(head.title, head.faction, paragraphs=tuple(paragraphs))


def fit_cards(head: Heading, deck: Deck) -> list[FittedCard]:
    """Fit every card of a list, starting with its cover."""
    return [fit_card(cover_card(head, deck), SCORE + QR_CODE), *map(fit_card, deck.cards)]
