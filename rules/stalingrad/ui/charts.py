"""The tables of figures that the rules of play show."""

from django.utils.translation import gettext as _

from rules.stalingrad.catalogue import ArmyCatalogue
from rules.ui.pages import Chart


def build_battle_size_chart(catalogue: ArmyCatalogue) -> Chart:
    """Lay out the boards, objectives and winning scores for each size of battle."""
    sizes = catalogue.battle_sizes
    worth = _("%(what)s, at %(points)s VP")
    ends = [f"–{size.least - 1}" for size in sizes[1:]] + ["+"]
    return Chart(
        [_("Army points"), *(f"{size.least}{end}" for size, end in zip(sizes, ends, strict=True))],
        [
            [_("Boards"), *(size.boards for size in sizes)],
            [_("Terrain tiles"), *(size.terrain for size in sizes)],
            [_("Primary objectives"), *(worth % {"what": s.primary, "points": s.primary_points} for s in sizes)],
            [_("Secondary objectives"), *(worth % {"what": s.secondary, "points": s.secondary_points} for s in sizes)],
            *(
                [_("To win after turn %(turn)s") % {"turn": turn}, *(str(size.to_win[turn]) for size in sizes)]
                for turn in sorted(sizes[0].to_win)
            ),
        ],
    )


def build_shares_chart(catalogue: ArmyCatalogue) -> Chart:
    """Lay out the attacker's and the defender's shares of the army points, for each set-up."""
    return Chart(
        [_("Attacker / defender, in percent"), _("Usual game"), _("Hard on the defender")],
        [
            [str(row.name), "{} / {}".format(*row.shares), "{} / {}".format(*row.hard_shares)]
            for row in catalogue.set_ups
            if row.hard_shares
        ],
    )


CHARTS = {"battle-sizes": build_battle_size_chart, "shares": build_shares_chart}
