"""The forms that set up a mission or a rally."""

import random

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _

from builder.scoresheets.board_fields import board_fields, name_field
from builder.scoresheets.services import token_in, warband_at
from rules.edits import Refused
from rules.play.booklets import mission_cards
from rules.play.missions.plan import PLAYER_COUNTS as MISSION_PLAYERS
from rules.play.missions.plan import FieldedWarband, MissionPlan, Player, dealt
from rules.play.rally.board import DIE, Board
from rules.play.rally.board import PLAYER_COUNTS as RALLY_PLAYERS
from rules.play.rally.module import RallyPlan
from rules.play.rally.season import periods
from rules.play.rally.tracker import MODULES, faults
from rules.play.seating import player_name


class SeatsForm(forms.Form):
    """A form that asks for the players' names.

    It has fields for the most players. Those past the chosen number are hidden, and ignored.
    """

    def __init__(self, data: QueryDict | None, counts: range) -> None:
        super().__init__(data, label_suffix="")
        self.seats = range(1, max(counts) + 1)
        choices = [(count, str(count)) for count in counts]
        self.fields["players"] = forms.TypedChoiceField(label=_("Number of players"), choices=choices, coerce=int)
        for seat in self.seats:
            self.fields[f"name-{seat}"] = name_field(player_name(seat))

    def names(self) -> dict[int, str]:
        """Return the players' names, by seat.

        Two players of one name are refused, since the sheet could not tell them apart.
        """
        names = {seat: self.cleaned_data.get(f"name-{seat}", "") for seat in self.seats[: self.cleaned_data["players"]]}
        taken = [player_name(seat, name).casefold() for seat, name in names.items()]
        for seat, name in enumerate(taken, 1):
            if name in taken[: seat - 1]:
                self.add_error(f"name-{seat}", _("Another player has this name."))
        return names


LONGEST_LINK = 500


class MissionForm(SeatsForm):
    plan: MissionPlan

    def __init__(self, data: QueryDict | None, bands: list[tuple[str, str]]) -> None:
        super().__init__(data, MISSION_PLAYERS)
        cards = mission_cards().chapters
        self.fields["missions"] = forms.MultipleChoiceField(choices=[(card, card) for card in cards], required=False)
        self.fields["draw"] = forms.TypedChoiceField(
            label=_("Missions to draw at random, besides those ticked"),
            choices=[(count, str(count)) for count in range(len(cards) + 1)],
            coerce=int,
        )
        for seat in self.seats:
            self.fields[f"list-{seat}"] = forms.ChoiceField(
                label=_("One of my lists"),
                choices=[("", "—"), *bands],
                required=False,
                error_messages={"invalid_choice": _("This list is no longer among yours.")},
            )
            self.fields[f"link-{seat}"] = forms.CharField(
                label=_("A list’s share link"), max_length=LONGEST_LINK, required=False
            )
        self.has_bands = bool(bands)

    def seat_fields(self) -> list[tuple[BoundField, BoundField, BoundField]]:
        return [(self[f"name-{seat}"], self[f"list-{seat}"], self[f"link-{seat}"]) for seat in self.seats]

    def band(self, seat: int) -> FieldedWarband | None:
        token, link = self.cleaned_data.get(f"list-{seat}"), self.cleaned_data.get(f"link-{seat}")
        try:
            if token and link:
                raise Refused(_("Pick a list or paste a link, not both."))
            return warband_at(token or token_in(link or "")) if token or link else None
        except Refused as error:
            self.add_error(f"link-{seat}" if link else f"list-{seat}", str(error))
            return None

    def clean(self) -> None:
        if self.errors:
            return
        players = tuple(Player(name=name, band=self.band(seat)) for seat, name in self.names().items())
        try:
            missions = dealt(self.cleaned_data["missions"], self.cleaned_data["draw"], random.SystemRandom())
            self.plan = MissionPlan(players=players, missions=missions)
        except Refused as error:
            self.add_error("draw", str(error))


class RallyForm(SeatsForm):
    """The form that sets up a rally. A figure that is one of a series is named `bases-0`, `bases-1` and so on."""

    plan: RallyPlan

    def __init__(self, data: QueryDict | None, board: Board) -> None:
        super().__init__(data, RALLY_PLAYERS)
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
