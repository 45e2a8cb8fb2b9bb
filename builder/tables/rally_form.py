from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _

from builder.tables.board_fields import board_fields
from builder.tables.seats import SeatsForm
from rules.rally.board import DIE, PLAYER_COUNTS, Board
from rules.rally.module import RallyPlan
from rules.rally.play import MODULES, faults
from rules.rally.season import periods


class RallyForm(SeatsForm):
    """A figure that is one of a series is named `bases-0`, `bases-1` and so on."""

    plan: RallyPlan

    def __init__(self, data: QueryDict | None, board: Board) -> None:
        super().__init__(data, PLAYER_COUNTS)
        self.fields["modules"] = forms.MultipleChoiceField(choices=[(name, name) for name in MODULES], required=False)
        self.fields["build"] = forms.ChoiceField(
            label=_("Vehicles"), choices=[("presets", _("From the six presets")), ("free", _("Built freely"))]
        )
        self.series: dict[str, list[BoundField]] = {}
        for name, fields in board_fields().items():
            if isinstance(fields, list):
                for index, (field, value) in enumerate(zip(fields, getattr(board, name), strict=True)):
                    self.fields[f"{name}-{index}"], self.initial[f"{name}-{index}"] = field, value
                    self.series.setdefault(name, []).append(self[f"{name}-{index}"])
            else:
                self.fields[name], self.initial[name] = fields, getattr(board, name)

    def seat_fields(self) -> list[BoundField]:
        return [self[f"name-{seat}"] for seat in self.seats]

    def gauges(self) -> list[tuple[BoundField, BoundField]]:
        return list(zip(self.series["gauges"], self.series["bases"], strict=True))

    def weather(self) -> list[tuple[str, list[BoundField]]]:
        faces = self.series["weather"]
        return [(name, faces[(period - 1) * len(DIE) : period * len(DIE)]) for period, name in periods().items()]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        series = {name: [given[field.name] for field in fields] for name, fields in self.series.items()}
        self.plan = RallyPlan(
            players=tuple(self.names().values()),
            modules=tuple(name for name in MODULES if name in given["modules"]),
            free_build=given["build"] == "free",
            board=Board.read({name: series.get(name, given.get(name)) for name in Board.model_fields}),
        )
        for fault in faults(self.plan):
            self.add_error(fault.field if fault.index is None else f"{fault.field}-{fault.index}", fault.message)
