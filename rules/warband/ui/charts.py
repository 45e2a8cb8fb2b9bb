"""The tables of figures that the rules of play show."""

from django.utils.translation import gettext as _

from rules.common.text import signed
from rules.ui.pages import Chart
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.odds.wounds import CHART_RANGE, format_row


def build_wound_chart(catalogue: WarbandCatalogue) -> Chart:
    """Lay out the wound chart, Strength against Grit."""
    rows = [[f"{_('Strength')} {row.id}", *format_row(row)] for row in catalogue.wound_chart]
    return Chart([_("Grit"), *map(str, CHART_RANGE)], rows)


def build_melee_chart(catalogue: WarbandCatalogue) -> Chart:
    """Lay out each class of melee weapon with its modifiers."""
    return Chart(
        [_("Weapon"), _("To hit"), _("To wound")],
        [[str(row.name), signed(row.fight), signed(row.wound)] for row in catalogue.melee_classes],
    )


CHARTS = {"wounds": build_wound_chart, "melee": build_melee_chart}
