"""The part of a set-up form that asks who plays."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.seating import player_name

LONGEST_NAME = 30


class SeatsForm(forms.Form):
    """It has fields for the most players. Those past the chosen number are hidden, and ignored."""

    def __init__(self, data: QueryDict | None, counts: range) -> None:
        super().__init__(data, label_suffix="")
        self.seats = range(1, max(counts) + 1)
        choices = [(count, str(count)) for count in counts]
        self.fields["players"] = forms.TypedChoiceField(label=_("Number of players"), choices=choices, coerce=int)
        for seat in self.seats:
            self.fields[f"name-{seat}"] = self.name_field(player_name(seat))

    @staticmethod
    def name_field(label: str) -> forms.CharField:
        widget = forms.TextInput({"placeholder": _("Name"), "autocomplete": "off"})
        return forms.CharField(label=label, max_length=LONGEST_NAME, required=False, widget=widget)

    def names(self) -> dict[int, str]:
        """By seat. Two players of one name could not be told apart on the sheet."""
        names = {seat: self.cleaned_data.get(f"name-{seat}", "") for seat in self.seats[: self.cleaned_data["players"]]}
        taken = [player_name(seat, name).casefold() for seat, name in names.items()]
        for seat, name in enumerate(taken, 1):
            if name in taken[: seat - 1]:
                self.add_error(f"name-{seat}", _("Another player has this name."))
        return names
