"""The form for a counter's figures, as a player reads them off his cardboard."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from rules.stalingrad.catalogue import Ability, ArmyCatalogue, Counter
from rules.stalingrad.counters import KINDS, SNIPER_RESULTS, VEHICLE_CLASSES, build_counter_view
from rules.stalingrad.pack import FLAME, MACHINE_GUN, SNIPER_TABLE, list_counter_figures
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.piece_views import CounterStack
from rules.stalingrad.sheet import ArmySheet
from rules.ui.pack_forms import RowForm, index_by_name, name_key, spelled

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NUMBERS = [(number, str(number)) for number in range(21)]
BONUSES = [("X", "X"), *((number, f"+{number}") for number in range(21))]
OF_VEHICLES = ("vehicle_class", "side_defence", "rear_defence", *MACHINE_GUN)
# The choice for an ability whose icon has no number.
UNNUMBERED = "yes"


class FigureMenu(forms.Select):
    """A page may have thousands of options, and Django's own menu renders two templates for each."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        rows = ((figure, " selected" if str(figure) in chosen else "", label) for figure, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs | {"name": name}, attrs))
        return format_html("<select{}>{}</select>", attributes, options)


def figure_field(label: "StrOrPromise", choices: Iterable[tuple[Any, Any]], blank: str = "?") -> Any:
    """Build a menu for one of a counter's figures, so that X and “unknown” need no explaining."""
    return forms.TypedChoiceField(
        label=label,
        choices=[("", blank), *choices],
        coerce=lambda text: int(text) if str(text).isdigit() else text,
        empty_value=None,
        required=False,
        widget=FigureMenu,
    )


def ability_field(ability: Ability) -> Any:
    """Build a box to tick for an ability, or a menu if its icon may have a number."""
    if ability.has_value:
        return figure_field(str(ability.name), [(UNNUMBERED, _("Yes")), *NUMBERS], blank="–")
    return forms.BooleanField(label=str(ability.name), required=False)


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
    flame_vs_infantry = figure_field(_("Against infantry"), BONUSES)
    flame_vs_light = figure_field(_("Against light vehicles"), BONUSES)
    flame_vs_heavy = figure_field(_("Against heavy vehicles"), BONUSES)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["vs_infantry"].help_text = _("Ready to fire: a weapon’s active side, a tank’s main gun")
        for score, name in enumerate(SNIPER_TABLE, 1):
            self.fields[name] = figure_field(_("On a %(score)s") % {"score": score}, SNIPER_RESULTS.items())
        self.abilities: dict[str, Ability] = {}
        for ability in sorted(self.catalogue.abilities, key=lambda row: (row.has_value, name_key(str(row.name)))):
            self.add_ability_field(ability)
        if self.original:
            # Pieces bring it by its name, and it is the kind of thing that it is.
            fixed = ("name", "faction", "kind", *(() if self.original["kind"] == "vehicle" else OF_VEHICLES))
            self.fields = {name: field for name, field in self.fields.items() if name not in fixed}
            self.drop_unless_used(FLAME, "flame")
            self.drop_unless_used(SNIPER_TABLE, "snipe")

    def add_ability_field(self, ability: Ability) -> None:
        """Add an ability's field, filled in if the counter has it."""
        name, held = f"ability_{ability.id}", self.row.get("abilities") or {}
        self.abilities[name] = ability
        self.fields[name] = ability_field(ability)
        if ability.id not in held:
            return
        value = UNNUMBERED if held[ability.id] is None else held[ability.id]
        self.initial[name] = value if ability.has_value else True

    def drop_unless_used(self, names: Iterable[str], change: str) -> None:
        """Drop the fields that go with an ability, unless the counter has that ability or one of these figures."""
        held = (ability for name, ability in self.abilities.items() if name in self.initial)
        if all(ability.in_rolls != change for ability in held) and all(self.row.get(name) is None for name in names):
            self.fields = {name: field for name, field in self.fields.items() if name not in names}

    def to_row(self) -> dict[str, Any]:
        """Convert what was typed to a pack's row, with the abilities gathered in one field."""
        row = super().to_row()
        abilities: dict[str, int | None] = {}
        for name, ability in self.abilities.items():
            value = row.pop(name)
            if value is True or value == UNNUMBERED:
                abilities[ability.id] = None
            elif value is not None and value is not False:
                abilities[ability.id] = value
        return row | {"abilities": abilities if abilities or self.original else None}

    def facts(self) -> dict[str, str]:
        """Describe the row in words. Each ability has a line of its own."""
        facts = super().facts()
        del facts[str(_("Abilities"))]
        return facts | {str(self[name].label): spelled(self[name]) for name in self.abilities}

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
        """The fields that only some counters have, then the abilities, each under their own title."""
        groups = (
            (_("Vehicle"), OF_VEHICLES),
            (_("Flame template"), FLAME),
            (_("Sniper table on its tile"), SNIPER_TABLE),
            (_("Abilities"), tuple(self.abilities)),
        )
        return [(str(title), [self[name] for name in names]) for title, names in groups if names[0] in self.fields]

    @classmethod
    def list_unknown(cls, sheet: ArmySheet) -> dict[str, dict[str, str]]:
        """Return the army's counters that lack a figure, by id, each with its name and its faction."""
        rows = (counter.row for counter in sheet.counters if counter.incomplete)
        return {row.id: {"name": row.name, "faction": row.faction} for row in rows}

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> dict[str, tuple[str, dict[str, Any]]]:
        """Return the catalogue's counters by id, each with its label and its figures."""
        piece_index = index_pieces(catalogue)
        return {
            row.id: (
                f"{catalogue.faction_name(row.faction)} · {build_counter_view(piece_index, row).full_name}",
                list_counter_figures(row)
                | {"name": row.name, "vehicle_class": row.vehicle_class or None}
                | {"abilities": {one.ability: one.value for one in row.abilities}},
            )
            for row in catalogue.counters
        }

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this counter."""
        rows = (row for row in catalogue.counters if row.id == row_id)
        return next(({"unit": CounterStack(build_counter_view(index_pieces(catalogue), row), 1)} for row in rows), {})
