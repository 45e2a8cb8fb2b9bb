"""An army's cut-out cards: one for each tile."""

from django.utils.translation import gettext as _

from rules.stalingrad.piece_views import Opening, PieceView
from rules.stalingrad.sheet import ArmySheet, Card
from rules.ui.print_cards import Deck, Paragraph, PrintCard, group_tick_boxes, make_summary, unbroken, write_count

SHORT_NAME = 28


def describe_units(view: PieceView) -> tuple[str, str]:
    """Name a piece's surviving units, and its lost ones."""
    return (
        ", ".join(write_count(unit.name, unit.alive) for unit in view.units if unit.alive),
        ", ".join(write_count(unit.name, unit.lost) for unit in view.units if unit.lost),
    )


def draw_tick_boxes(view: PieceView) -> str:
    """Draw a piece's markers and break point as boxes to tick, followed by its victory points."""
    markers = group_tick_boxes("○" * view.markers, 5)
    if not view.break_point:
        return markers
    return f"{markers}{group_tick_boxes(view.squares)} {unbroken(view.worth)}"


def build_slot_paragraph(opening: Opening) -> Paragraph:
    """Build a card's paragraph for one slot: its option, or its bands if it is empty."""
    stripes, view = opening.stripes or (), opening.option
    style = stripes[0].style if stripes else ""
    if view is None:
        return Paragraph("slot", text=f"— {' / '.join(stripe.name for stripe in stripes)}", stripe=style)
    name = f"{view.name} (!)" if opening.at_fault else view.name
    alive, lost = describe_units(view)
    # A lone counter has the option's own name.
    if sum(unit.count for unit in view.units) == 1 and not lost:
        alive = ""
    text = " · ".join(filter(None, (draw_tick_boxes(view), alive)))
    # Where a line only just fits, WeasyPrint would break it inside the name.
    return Paragraph(
        "slot",
        unbroken(name) if len(name) <= SHORT_NAME else name,
        text,
        price=str(view.cost),
        stripe=style,
        struck=lost,
    )


def build_tile_card(card: Card) -> PrintCard:
    """Build one tile's cut-out card."""
    view, (alive, lost) = card.tile, describe_units(card.tile)
    paragraphs = [
        Paragraph("plain", card.owner),
        Paragraph("plain", text=alive, struck=lost),
        Paragraph("ticks", text=draw_tick_boxes(view)),
        *map(build_slot_paragraph, card.drawn_openings),
        Paragraph("plain", text=card.notes),
    ]
    effects = (option for option in card.pieces[1:] if option.effect)
    return PrintCard(
        title="\N{NO-BREAK SPACE}".join(filter(None, (view.name, "(!)" if card.at_fault else "", view.stars))),
        kind=view.subtitle,
        price=str(card.cost),
        paragraphs=tuple(one for one in paragraphs if one.lead or one.text or one.struck),
        summaries=tuple(dict.fromkeys(make_summary(option.name, option.explained) for option in effects)),
    )


def build_deck(sheet: ArmySheet) -> Deck:
    """Build an army's cut-out cards."""
    cover = [Paragraph("plain", f"{total.name} ({total.faction})", total.gauge.text) for total in sheet.ally_totals]
    cover += [
        Paragraph("plain", _("Given by the scenario"), f"{gift.unit.name} {gift.stars}")
        for gift in sheet.scenario_units
    ]
    if sheet.hand:
        cover.append(Paragraph("plain", text=sheet.hand))
    return Deck(tuple(cover), tuple(map(build_tile_card, sheet.cards)))
