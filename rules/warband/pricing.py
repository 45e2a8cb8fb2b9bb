"""The catalogue's figures that a band leans on, so that an update can say what it changed."""

from django.utils.translation import gettext as _

from rules.differences.changes import Figure, Figures
from rules.warband import figures
from rules.warband.sheet import WarbandSheet


def list_figures_used(sheet: WarbandSheet) -> Figures:
    """List the prices, stats and weapon figures that a band depends on."""
    found: Figures = {}
    for fighter in sheet.force.fighters:
        kit, profile = fighter.kit, fighter.kit.faction_profile.profile
        found["profile", profile.id, ""] = Figure(str(profile.name), profile.price)
        for stat in figures.format_stats(profile):
            found["profile", profile.id, stat.name] = Figure(f"{profile.name}, {stat.name}", stat.value)
        for held in kit.gear:
            item = held.item
            weapon = figures.describe_weapon(held.item, sheet.force.index)
            if not held.free:
                found["item", f"{profile.id}/{item.id}", ""] = Figure(str(item.name), held.price)
            for label, value in (
                (_("Range"), weapon.range),
                (_("Strength"), weapon.strength),
                (_("Shots"), weapon.shots),
            ):
                found["item", item.id, label] = Figure(f"{item.name}, {label}", value)
        for skill in kit.skills:
            found["skill", skill.id, ""] = Figure(str(skill.name), skill.price or 0)
    return found
