"""The tables of figures that the rules of play show."""

from django.utils.translation import gettext as _

from rules.common.text import signed
from rules.ui.pages import Chart
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.odds.wounds import CHART_RANGE, printed


def wounds(catalogue: WarbandCatalogue) -> Chart:
    rows = [[f"{_('Strength')} {row.id}", *printed(row)] for row in catalogue.wound_chart]
    return Chart([_("Grit"), *map(str, CHART_RANGE)], rows)


def melee(catalogue: WarbandCatalogue) -> Chart:
    return Chart(
        [_("Weapon"), _("To hit"), _("To wound")],
        [[str(row.name), signed(row.fight), signed(row.wound)] for row in catalogue.melee_classes],
    )


CHARTS = {"wounds": wounds, "melee": melee}
