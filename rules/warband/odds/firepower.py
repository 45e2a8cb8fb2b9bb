"""A band's expected wounds in one shooting phase, at each range."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.odds.dice import NEVER, mean
from rules.odds.firepower import Curve, Firepower
from rules.odds.questions import Question, make_option
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.force import Fighter, Force
from rules.warband.odds.actions import build_usable_force, chart_caveat, cover_question, grit_question
from rules.warband.odds.arms import TEMPLATES, list_ranged_options, list_strengths, range_in_inches
from rules.warband.odds.rolls import Victim, wounds


class Gun(NamedTuple):
    reach: int
    wounds: Fraction
    crewed: bool


def questions() -> tuple[Question, ...]:
    """Return the firepower chart's questions: the target's Grit, his cover, and the men under a template."""
    grit = grit_question()
    return (
        replace(grit, options=tuple(one for one in grit.options if not one.bars)),
        cover_question(_("Obstacle")),
        Question("caught", _("Men under a template"), tuple(make_option(n, caught=n) for n in range(1, 5)), "2"),
    )


def assumptions() -> list[str]:
    """List what the firepower chart takes for granted."""
    return [
        chart_caveat(),
        _("Every man stands still, sees a target, and fires his best weapon that is in range, with his skills."),
        _("A crewed weapon fires only if it has a loader, who then does not shoot."),
        _("Grenades and other weapons of limited use are left out, as are Fame, Fortune, jams and absent men."),
        _("A weapon with two Strengths uses the lower. One whose figures are off the chart counts for nothing."),
    ]


def list_guns(man: Fighter, force: Force, totals: Mapping[str, int]) -> list[Gun]:
    """List a man's ranged weapons of unlimited use, each with its range and its expected wounds."""
    victim = Victim(totals["grit"], (totals["cover"],) if totals["cover"] else ())
    found = []
    for arm in list_ranged_options(man, force.index):
        item = arm.item
        if item and not item.uses and (reach := range_in_inches(item)):
            spread = wounds(arm.attack.with_changes(strength=min(list_strengths(item), default=None)), victim) or {}
            men = totals["caught"] if item.shots in TEMPLATES else 1
            found.append(Gun(reach, mean(spread) * men, "crewed" in item.tags))
    return found


def curve(document: Warband, catalogue: WarbandCatalogue, totals: Mapping[str, int]) -> Curve:
    """Work out the band's expected wounds in one shooting phase, at each of its weapons' ranges."""
    force = build_usable_force(document, catalogue)
    carried = {man.member.id: list_guns(man, force, totals) for man in force.present}

    def best(member: str, distance: int, *, crewed: bool = False) -> Fraction:
        """Return the most wounds that a member can expect at this distance, with a crewed weapon or without."""
        in_range = (gun.wounds for gun in carried[member] if gun.reach >= distance and gun.crewed == crewed)
        return max(in_range, default=NEVER)

    def at(distance: int) -> Fraction:
        """Add up the band's expected wounds at one distance. A crew fires its weapon only where that does better."""
        alone = {member: best(member, distance) for member in carried}
        total = sum(alone.values(), NEVER)
        for man in force.present:
            gunner, loader = man.member.id, man.member.loader
            if loader and loader != gunner and gunner in alone and loader in alone:
                gain = best(gunner, distance, crewed=True) - alone[gunner] - alone[loader]
                if gain > 0:
                    total += gain
                    del alone[gunner], alone[loader]
        return total

    return {reach: at(reach) for reach in sorted({gun.reach for some in carried.values() for gun in some})}


FIREPOWER = Firepower(questions, curve, assumptions)
