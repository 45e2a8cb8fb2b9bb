import random

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _

from builder.tables.bands import band_at, token_in
from builder.tables.seats import SeatsForm
from rules.booklets import mission_cards
from rules.edits import Refused
from rules.missions.plan import PLAYER_COUNTS, Band, MissionPlan, Player, dealt

LONGEST_LINK = 500


class MissionForm(SeatsForm):
    plan: MissionPlan

    def __init__(self, data: QueryDict | None, bands: list[tuple[str, str]]) -> None:
        super().__init__(data, PLAYER_COUNTS)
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

    def band(self, seat: int) -> Band | None:
        token, link = self.cleaned_data.get(f"list-{seat}"), self.cleaned_data.get(f"link-{seat}")
        try:
            if token and link:
                raise Refused(_("Pick a list or paste a link, not both."))
            return band_at(token or token_in(link or "")) if token or link else None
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
