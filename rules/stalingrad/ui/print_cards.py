"""An army's cut-out cards: one for each tile, and one for what is set aside."""

from django.utils.translation import gettext as _

from rules.stalingrad.piece_views import Opening, PieceView
from rules.stalingrad.sheet import ArmySheet, Card
from rules.ui.print_cards import (
    Deck,
    Paragraph,
    PrintCard,
    Tally,
    group_tick_boxes,
    make_summary,
    unbroken,
    write_count,
)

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
    """Build a card's paragraph for one slot: its option, or its bands if it is empty. A star marks its order."""
    stripes = opening.stripes or ()
    style = stripes[0].style if stripes else ""
    if opening.option is None:
        bands = " / ".join(stripe.name for stripe in stripes)
        return Paragraph("slot", text=f"{'☆' if opening.brings_order else '—'} {bands}", stripe=style)
    marks = " ★" * opening.brings_order + " (!)" * opening.at_fault
    return build_piece_paragraph(opening.option, marks, style)


def build_piece_paragraph(view: PieceView, marks: str = "", stripe: str = "") -> Paragraph:
    """Build a card's paragraph for a piece, with its price, its boxes and its units. `marks` follow its name."""
    name = view.name + unbroken(marks)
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
        stripe=stripe,
        struck=lost,
    )


def choose_picture(view: PieceView) -> str:
    """Choose a tile's silhouette: that of its most numerous unit, and its men or vehicle before their leader."""
    if not view.units:
        return "treasure-map"
    return max(reversed(view.units), key=lambda unit: unit.count).counter.picture


def build_tile_card(card: Card) -> PrintCard:
    """Build one tile's cut-out card."""
    view, (alive, lost) = card.tile, describe_units(card.tile)
    paragraphs = [
        Paragraph("plain", card.owner),
        Paragraph("plain", text=alive, struck=lost),
        *map(build_slot_paragraph, card.drawn_openings),
        Paragraph("plain", text=card.notes),
    ]
    summaries = [make_summary(option.name, option.explained) for option in card.pieces[1:] if option.effect]
    counters = (unit.counter for piece in card.pieces for unit in piece.units if unit.alive)
    summaries += [make_summary(counter.name, counter.ability_labels) for counter in counters if counter.abilities]
    return PrintCard(
        title="\N{NO-BREAK SPACE}".join(filter(None, (view.name, "(!)" if card.at_fault else "", view.stars))),
        kind=view.subtitle,
        price=str(card.cost),
        picture=choose_picture(view),
        photo=card.photo,
        tallies=(Tally(_("Break point"), view.squares, view.worth),) if view.break_point else (),
        paragraphs=tuple(one for one in paragraphs if one.lead or one.text or one.struck),
        summaries=tuple(dict.fromkeys(summaries)),
    )


def build_set_aside_card(pieces: tuple[PieceView, ...]) -> PrintCard:
    """Build the card of the pieces that are on no tile, and that still count in the army's points."""
    return PrintCard(
        title=_("Set aside, and still paid for"),
        price=str(sum(piece.cost for piece in pieces)),
        picture="ammo-box",
        paragraphs=tuple(
            build_piece_paragraph(piece, stripe=piece.stripe.style if piece.stripe else "") for piece in pieces
        ),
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
    cards = [build_tile_card(card) for card in sheet.cards]
    if set_aside := sheet.set_aside:
        cards.append(build_set_aside_card(set_aside))
    return Deck(tuple(cover), tuple(cards))
