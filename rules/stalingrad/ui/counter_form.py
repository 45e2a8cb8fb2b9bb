"""The form for a counter's figures, as a player reads them off his cardboard."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.counters import KINDS, VEHICLE_CLASSES, drawn_counter
from rules.stalingrad.faces import Counters
from rules.stalingrad.pack import MACHINE_GUN, figures_of
from rules.stalingrad.stock import stock_of
from rules.ui.pack_forms import RowForm

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NUMBERS = [(number, str(number)) for number in range(21)]
BONUSES = [("X", "X"), *((number, f"+{number}") for number in range(21))]
OF_VEHICLES = ("vehicle_class", "side_defence", "rear_defence", *MACHINE_GUN)


def figure(label: "StrOrPromise", choices: Iterable[tuple[Any, Any]]) -> Any:
    """A menu, so that X and “unknown” need no explaining."""
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "?"), *choices],
        coerce=lambda text: int(text) if text.isdigit() else text,
        empty_value=None,
        required=False,
    )


class CounterForm(RowForm):
    section, title, adding = "counters", _("Counters"), _("Add a counter")

    faction = forms.ChoiceField(label=_("Faction"))
    kind = figure(_("Kind"), KINDS.items())
    move = figure(_("Move"), NUMBERS)
    defence = figure(_("Defence"), NUMBERS)
    vs_infantry = figure(_("Against infantry"), BONUSES)
    vs_light = figure(_("Against light vehicles"), BONUSES)
    vs_heavy = figure(_("Against heavy vehicles"), BONUSES)
    range = figure(_("Range"), [("none", _("No limit")), *NUMBERS[1:]])
    vehicle_class = figure(_("Class"), VEHICLE_CLASSES.items())
    side_defence = figure(_("Side defence"), NUMBERS)
    rear_defence = figure(_("Rear defence"), NUMBERS)
    mg_vs_infantry = figure(_("Machine gun, against infantry"), BONUSES)
    mg_vs_light = figure(_("Machine gun, against light vehicles"), BONUSES)
    mg_vs_heavy = figure(_("Machine gun, against heavy vehicles"), BONUSES)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["vs_infantry"].help_text = _("Ready to fire: a weapon’s active side, a tank’s main gun")
        if self.original:
            # Pieces bring it by its name, and it is the kind of thing that it is.
            fixed = ("name", "faction", "kind", *(() if self.original["kind"] == "vehicle" else OF_VEHICLES))
            self.fields = {name: field for name, field in self.fields.items() if name not in fixed}

    def choices(self) -> dict[str, list[tuple[str, str]]]:
        return {"faction": [(row.id, str(row.name)) for row in self.catalogue.factions]}

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(str(_("Vehicle")), [self[name] for name in OF_VEHICLES])] if "vehicle_class" in self.fields else []

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> dict[str, tuple[str, dict[str, Any]]]:
        stock = stock_of(catalogue)
        return {
            row.id: (
                f"{catalogue.faction_name(row.faction)} · {drawn_counter(stock, row).full_name}",
                figures_of(row) | {"name": row.name, "vehicle_class": row.vehicle_class or None},
            )
            for row in catalogue.counters
        }

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        rows = (row for row in catalogue.counters if row.id == row_id)
        return next(({"unit": Counters(drawn_counter(stock_of(catalogue), row), 1)} for row in rows), {})
