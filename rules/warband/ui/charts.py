"""The tables of figures that the rules of play show."""

from django.utils.translation import gettext as _

from rules.text import signed
from rules.ui.pages import Chart
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.odds.wounds import CHART_RANGE, score_text, to_wound


def wounds(catalogue: WarbandCatalogue) -> Chart:
    scores = {strength: [to_wound(strength, grit) for grit in CHART_RANGE] for strength in CHART_RANGE}
    return Chart(
        [_("Grit"), *map(str, CHART_RANGE)],
        [
            [f"{_('Strength')} {strength}", *(score_text(score) if score else "–" for score in row)]
            for strength, row in scores.items()
        ],
    )


def melee(catalogue: WarbandCatalogue) -> Chart:
    return Chart(
        [_("Weapon"), _("To hit"), _("To wound")],
        [[str(row.name), signed(row.fight), signed(row.wound)] for row in catalogue.melee_classes],
    )


CHARTS = {"wounds": wounds, "melee": melee}
