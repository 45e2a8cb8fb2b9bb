"""The catalogue's figures that an army leans on, so that an update can say what it changed."""

from django.utils.translation import gettext as _

from rules.changes import Figure, Figures
from rules.stalingrad.sheet import ArmySheet


def figures_used(sheet: ArmySheet) -> Figures:
    found: Figures = {}
    for face in sheet.faces:
        if face.id in sheet.force.used:
            found["piece", face.id, ""] = Figure(face.name, face.cost)
            for label, value in (
                (_("Orders"), face.orders),
                (_("Break point"), face.break_point),
                (_("Markers"), face.markers),
            ):
                found["piece", face.id, label] = Figure(f"{face.name}, {label}", value)
    return found
