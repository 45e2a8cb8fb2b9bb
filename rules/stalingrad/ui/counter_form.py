"""The form for a counter's figures, as a player reads them off his cardboard."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.stalingrad.catalogue import ArmyCatalogue, Counter
from rules.stalingrad.counters import KINDS, VEHICLE_CLASSES, build_counter_view
from rules.stalingrad.pack import MACHINE_GUN, list_counter_figures
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.piece_views import CounterStack
from rules.ui.pack_forms import RowForm, index_by_name, name_key

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NUMBERS = [(number, str(number)) for number in range(21)]
BONUSES = [("X", "X"), *((number, f"+{number}") for number in range(21))]
OF_VEHICLES = ("vehicle_class", "side_defence", "rear_defence", *MACHINE_GUN)


def figure_field(label: "StrOrPromise", choices: Iterable[tuple[Any, Any]]) -> Any:
    """Build a menu for one of a counter's figures, so that X and “unknown” need no explaining."""
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "?"), *choices],
        coerce=lambda text: int(text) if text.isdigit() else text,
        empty_value=None,
        required=False,
    )


def index_unit_names(catalogue: ArmyCatalogue, faction: str, but_for: str) -> dict[str, str]:
    """Index the names of a faction's counters and units by `name_key`, leaving out the row that is being edited."""
    pieces = {row.id for row in index_pieces(catalogue).pieces.values() if row.faction == faction} - {but_for}
    counters = [row for row in catalogue.counters if row.faction == faction and row.id != but_for]
    units = [unit for unit in catalogue.units if unit.piece in pieces]
    return {key: row.name for key, row in index_by_name([*counters, *units]).items()}


class CounterForm(RowForm):
    section, title, adding = "counters", _("Counters"), _("Add a counter")

    faction = forms.ChoiceField(label=_("Faction"))
    kind = figure_field(_("Kind"), KINDS.items())
    move = figure_field(_("Move"), NUMBERS)
    defence = figure_field(_("Defence"), NUMBERS)
    vs_infantry = figure_field(_("Against infantry"), BONUSES)
    vs_light = figure_field(_("Against light vehicles"), BONUSES)
    vs_heavy = figure_field(_("Against heavy vehicles"), BONUSES)
    range = figure_field(_("Range"), [("none", _("No limit")), *NUMBERS[1:]])
    vehicle_class = figure_field(_("Class"), VEHICLE_CLASSES.items())
    side_defence = figure_field(_("Side defence"), NUMBERS)
    rear_defence = figure_field(_("Rear defence"), NUMBERS)
    mg_vs_infantry = figure_field(_("Machine gun, against infantry"), BONUSES)
    mg_vs_light = figure_field(_("Machine gun, against light vehicles"), BONUSES)
    mg_vs_heavy = figure_field(_("Machine gun, against heavy vehicles"), BONUSES)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["vs_infantry"].help_text = _("Ready to fire: a weapon’s active side, a tank’s main gun")
        if self.original:
            # Pieces bring it by its name, and it is the kind of thing that it is.
            fixed = ("name", "faction", "kind", *(() if self.original["kind"] == "vehicle" else OF_VEHICLES))
            self.fields = {name: field for name, field in self.fields.items() if name not in fixed}

    def choices(self) -> dict[str, list[tuple[str, str]]]:
        """List the factions that a counter can belong to."""
        return {"faction": [(row.id, str(row.name)) for row in self.catalogue.factions]}

    def list_rivals(self) -> list[Counter]:
        """List the faction's counters. One that a single platoon has for its own comes after the usual one."""
        own = (row for row in self.catalogue.counters if row.faction == self.cleaned_data.get("faction"))
        return sorted(own, key=lambda row: row.band is not None)

    def row_to_correct(self) -> str | None:
        """Return the id of the counter that a new one is named after, since pieces bring a counter by its name."""
        namesake = None if self.row else self.find_namesake()
        return namesake.id if namesake else None

    def clean(self) -> None:
        """Spell the name as the pieces that bring this counter do."""
        super().clean()
        if name := self.cleaned_data.get("name"):
            known = index_unit_names(self.catalogue, self.cleaned_data.get("faction", ""), self.row.get("id", ""))
            self.cleaned_data["name"] = known.get(name_key(name), name)

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields that only vehicles have, under their own title."""
        return [(str(_("Vehicle")), [self[name] for name in OF_VEHICLES])] if "vehicle_class" in self.fields else []

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> dict[str, tuple[str, dict[str, Any]]]:
        """Return the catalogue's counters by id, each with its label and its figures."""
        piece_index = index_pieces(catalogue)
        return {
            row.id: (
                f"{catalogue.faction_name(row.faction)} · {build_counter_view(piece_index, row).full_name}",
                list_counter_figures(row) | {"name": row.name, "vehicle_class": row.vehicle_class or None},
            )
            for row in catalogue.counters
        }

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this counter."""
        rows = (row for row in catalogue.counters if row.id == row_id)
        return next(({"unit": CounterStack(build_counter_view(index_pieces(catalogue), row), 1)} for row in rows), {})
