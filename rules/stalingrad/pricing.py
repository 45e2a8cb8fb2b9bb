"""The catalogue's figures that an army leans on, so that an update can say what it changed."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.differences.changes import Figure, Figures
from rules.stalingrad.sheet import ArmySheet


def figures_used(sheet: ArmySheet) -> Figures:
    found: Figures = {}
    sizes = {"small": pgettext("opening", "Small"), "large": pgettext("opening", "Large")}
    for face in sheet.faces:
        if face.id in sheet.force.used:
            found["piece", face.id, ""] = Figure(face.name, face.cost)
            figures: dict[str, int | str] = {
                _("Orders"): face.orders,
                _("Break point"): face.break_point,
                _("Markers"): face.markers,
            }
            if face.stripe:
                figures |= {_("Size"): sizes[face.size], _("Band"): face.stripe.name}
            for label, value in figures.items():
                found["piece", face.id, label] = Figure(f"{face.name}, {label}", value)
    for card in sheet.cards:
        for opening in card.openings:
            if opening.stripes is not None:
                name = _("%(tile)s, opening %(number)s") % {"tile": card.face.name, "number": opening.number}
                found["opening", card.face.id, str(opening.index)] = Figure(
                    name, f"{sizes[opening.size]} ({opening.bands})"
                )
    return found
