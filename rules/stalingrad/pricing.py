"""The catalogue's figures that an army leans on, so that an update can say what it changed."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.differences.changes import Figure, Figures
from rules.stalingrad.sheet import ArmySheet


def list_figures_used(sheet: ArmySheet) -> Figures:
    """List the costs, figures and slots of the pieces that an army depends on."""
    found: Figures = {}
    sizes = {"small": pgettext("opening", "Small"), "large": pgettext("opening", "Large")}
    for view in sheet.pieces:
        if view.id in sheet.force.used:
            found["piece", view.id, ""] = Figure(view.name, view.cost)
            figures: dict[str, int | str] = {
                _("Orders"): view.orders,
                _("Break point"): view.break_point,
                _("Markers"): view.markers,
            }
            if view.stripe:
                figures |= {_("Size"): sizes[view.size], _("Band"): view.stripe.name}
            for label, value in figures.items():
                found["piece", view.id, label] = Figure(f"{view.name}, {label}", value)
    for card in sheet.cards:
        for opening in card.openings:
            if opening.stripes is not None:
                name = _("%(tile)s, opening %(number)s") % {"tile": card.tile.name, "number": opening.number}
                found["opening", card.tile.id, str(opening.index)] = Figure(
                    name, f"{sizes[opening.size]} ({opening.bands})"
                )
    return found
