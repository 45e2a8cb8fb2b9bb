"""Fits cut-out cards to a poker sleeve, before any layout, so that a PDF and a browser print the same cards.

Lengths are in points, and follow the `.list-cards` rules of static/css/print.css.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from builder.pdf.measuring import BOLD, HEADING, ITALIC, LINE_BREAKS, SERIF, line_count
from rules.sheet import Heading, Summary
from rules.ui.print_cards import Deck, Paragraph, PrintCard, Tally, group_tick_boxes, make_summary, unbroken

# Inside a card's padding.
WIDTH, HEIGHT = 159, 217
TITLE_SIZES = {"large": 12.0, "medium": 9.5, "small": 7.0}
PICTURE, EMBLEM, PRICE_DIGIT, ITEM_PICTURE, ITEM_NAME = 27, 12, 7, 11, 8
STATS, SCORE, QR_CODE, POINTER, RULED_LINE = 25, 34, 74, 10, 15
# The portrait is a photo or a silhouette, with the tallies on its right. These are its heights.
PHOTO_HEIGHTS, SILHOUETTE_HEIGHTS, PORTRAIT_MARGIN = range(36, 133, 8), range(36, 109, 8), 3
TALLY_WIDTH, TALLY_LINE, TALLY_BOXES, TALLY_FRAME = 50, 9, 15, 18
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
    # The portrait's height. It is 0 on a full card, whose picture goes in its header and whose tallies are a paragraph.
    portrait: int
    # The photo's address, if it may be shown.
    photo: str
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


def tally_height(tally: Tally) -> float:
    """Return the height that a tally takes beside the portrait."""
    name = TALLY_LINE * line_count(TALLY_WIDTH, (tally.name, BOLD, 6.5))
    if not tally.boxes:
        return name + TALLY_FRAME
    boxes = TALLY_BOXES * line_count(TALLY_WIDTH, (tally.boxes, SERIF, 13))
    return name + boxes + TALLY_LINE * line_count(TALLY_WIDTH, (tally.text, SERIF, 6.5))


def tallies_in_line(tallies: tuple[Tally, ...]) -> Paragraph:
    """Write the tallies as one paragraph, for a card that has no room for a portrait."""
    parts = []
    for tally in tallies:
        marks = [group_tick_boxes(tally.boxes), unbroken(tally.text)] if tally.boxes else [f"{tally.text} ______"]
        parts.append("\N{NO-BREAK SPACE}".join([unbroken(tally.name), *marks]))
    return Paragraph("ticks", text=" ".join(parts))


def take_what_fits(paragraphs: Iterable[Paragraph], room: float) -> tuple[list[Paragraph], list[Paragraph]]:
    """Divide paragraphs into those that fit in `room` and the rest."""
    shown, rest = [], []
    for paragraph in paragraphs:
        if (needed := paragraph_height(paragraph)) <= room:
            shown.append(paragraph)
            room -= needed
        else:
            rest.append(paragraph)
    return shown, rest


def total_height(paragraphs: Iterable[Paragraph]) -> float:
    """Return the height that paragraphs take together."""
    return sum(map(paragraph_height, paragraphs))


def add_summaries(shown: list[Paragraph], summaries: Iterable[Paragraph], room: float) -> list[Paragraph]:
    """Return the paragraphs, followed by the summaries that fit with them in `room`."""
    said, unsaid = take_what_fits(summaries, room - total_height(shown))
    if not unsaid:
        # The summaries name every rule.
        shown = [paragraph for paragraph in shown if paragraph.style != "rules"]
    return shown + said


def fit_card(card: PrintCard, photo: str = "", taken: float = 0) -> FittedCard:
    """Share a card's height between its paragraphs, its portrait and its summaries, in that order.

    `photo` is its photo's address, and `taken` the height of what the template adds.
    """
    card = replace(card, title=LINE_BREAKS.sub(" ", card.title), kind=LINE_BREAKS.sub(" ", card.kind))
    title_size, head = measure_header(card)
    room = HEIGHT - taken - head - (STATS if card.stats else 0) - (POINTER if card.long_note else 0)
    paragraphs = list(card.paragraphs)
    least = sum(map(tally_height, card.tallies))
    most = room - total_height(paragraphs) - PORTRAIT_MARGIN
    heights = [height for height in (PHOTO_HEIGHTS if photo else SILHOUETTE_HEIGHTS) if least <= height <= most]
    rest: list[Paragraph] = []
    if card.picture and heights:
        room -= PORTRAIT_MARGIN
        # A photo is worth more than the summaries, which can go to the appendix. A silhouette is not.
        kept = heights[-1] if photo else heights[0]
        shown = add_summaries(paragraphs, card.summaries, room - kept)
        portrait = max(height for height in heights if height <= room - total_height(shown))
    else:
        if card.tallies:
            paragraphs.insert(0, tallies_in_line(card.tallies))
        if total_height(paragraphs) > room:
            room -= POINTER
        shown, rest = take_what_fits(paragraphs, room)
        shown = add_summaries(shown, card.summaries, room)
        portrait = 0
    room -= portrait + total_height(shown)
    return FittedCard(card, title_size, shown, rest, portrait, photo, range(int(room // RULED_LINE)))


def cover_card(head: Heading, deck: Deck) -> PrintCard:
    """Return the card for the list as a whole: its name, its totals and its house rules."""
    gauges = " · ".join(map(unbroken, head.totals))
    paragraphs = [Paragraph("plain", text=gauges), *deck.cover]
    if head.facts:
        paragraphs.insert(0, Paragraph("plain", text=" · ".join(head.facts)))
    if head.house_rules:
        paragraphs.append(Paragraph("plain", _("Rules waived: %(rules)s") % {"rules": ", ".join(head.house_rules)}))
    if head.packs:
        paragraphs.append(Paragraph("plain", _("House pieces: %(name)s") % {"name": ", ".join(head.packs)}))
    return PrintCard(head.headline, head.faction, paragraphs=tuple(paragraphs))


def fit_cards(head: Heading, deck: Deck, photos: Mapping[str, str]) -> list[FittedCard]:
    """Fit every card of a list, starting with its cover. `photos` has the address of each photo that may be shown."""
    cover = fit_card(cover_card(head, deck), photos.get(head.banner, ""), SCORE + QR_CODE)
    return [cover, *(fit_card(card, photos.get(card.photo, "")) for card in deck.cards)]


def rules_left_over(rules: Iterable[Summary], cards: Iterable[FittedCard]) -> list[Summary]:
    """Return the rules that no card had room for, which are all that the appendix needs."""
    printed = {paragraph for card in cards for paragraph in card.shown}
    return [rule for rule in rules if make_summary(rule.name, rule.text) not in printed]
