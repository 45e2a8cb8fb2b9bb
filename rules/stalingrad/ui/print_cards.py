"""An army's cut-out cards: one for each tile."""

from django.utils.translation import gettext as _

from rules.stalingrad.faces import Face, Opening
from rules.stalingrad.sheet import ArmySheet, Card
from rules.ui.print_cards import Deck, Paragraph, PrintCard, counted, marks, summary, unbroken

SHORT_NAME = 28


def units(face: Face) -> tuple[str, str]:
    """Those that are left, and those that are lost."""
    return (
        ", ".join(counted(unit.name, unit.alive) for unit in face.units if unit.alive),
        ", ".join(counted(unit.name, unit.lost) for unit in face.units if unit.lost),
    )


def ticks(face: Face) -> str:
    markers = marks("○" * face.markers, 5)
    if not face.break_point:
        return markers
    return f"{markers}{marks(face.squares)} {unbroken(face.worth)}"


def slot(opening: Opening) -> Paragraph:
    stripes, face = opening.stripes or (), opening.option
    style = stripes[0].style if stripes else ""
    if face is None:
        return Paragraph("slot", text=f"— {' / '.join(stripe.name for stripe in stripes)}", stripe=style)
    name = f"{face.name} (!)" if opening.at_fault else face.name
    alive, lost = units(face)
    # A lone counter has the option's own name.
    if sum(unit.count for unit in face.units) == 1 and not lost:
        alive = ""
    text = " · ".join(filter(None, (ticks(face), alive)))
    # Where a line only just fits, WeasyPrint would break it inside the name.
    return Paragraph(
        "slot",
        unbroken(name) if len(name) <= SHORT_NAME else name,
        text,
        price=str(face.cost),
        stripe=style,
        struck=lost,
    )


def tile_card(card: Card) -> PrintCard:
    face, (alive, lost) = card.face, units(card.face)
    paragraphs = [
        Paragraph("plain", card.owner),
        Paragraph("plain", text=alive, struck=lost),
        Paragraph("ticks", text=ticks(face)),
        *map(slot, card.drawn_openings),
        Paragraph("plain", text=card.notes),
    ]
    effects = (option for option in card.faces[1:] if option.effect)
    return PrintCard(
        title="\N{NO-BREAK SPACE}".join(filter(None, (face.name, "(!)" if card.at_fault else "", face.stars))),
        kind=face.subtitle,
        price=str(card.cost),
        paragraphs=tuple(one for one in paragraphs if one.lead or one.text or one.struck),
        summaries=tuple(dict.fromkeys(summary(option.name, option.explained) for option in effects)),
    )


def deck(sheet: ArmySheet) -> Deck:
    cover = [Paragraph("plain", f"{purse.name} ({purse.faction})", purse.gauge.text) for purse in sheet.purses]
    cover += [Paragraph("plain", _("Given by the scenario"), f"{gift.unit.name} {gift.stars}") for gift in sheet.gifts]
    if sheet.hand:
        cover.append(Paragraph("plain", text=sheet.hand))
    return Deck(tuple(cover), tuple(map(tile_card, sheet.cards)))
