"""The form fields for a rally board's figures, under the names that `Board` gives them."""

import re

from django import forms
from django.utils.translation import gettext as _

from rules.play.rally.board import DIE, HIGHEST_BASE, LONGEST_TRACK, MOST_MONEY, PLAYER_COUNTS, Board, Weather
from rules.play.rally.season import face_name, periods

LONGEST_NAME = 30


def name_field(label: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": _("Name"), "autocomplete": "off"})
    return forms.CharField(label=label, max_length=LONGEST_NAME, required=False, widget=widget)


class Amounts(forms.CharField):
    """Sums of money in a row, such as `0 10 20` or `0 F, 10 F, 20 F`."""

    def prepare_value(self, value: object) -> object:
        return " ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: object) -> tuple[int, ...]:
        amounts = []
        for word in re.findall(r"[^\s,;]+", re.sub(r"(?<=[0-9])\s*[Ff]\b", " ", super().clean(value))):
            if not re.fullmatch("[0-9]{1,9}", word) or int(word) > MOST_MONEY:
                values = {"word": word[:20], "most": MOST_MONEY}
                raise forms.ValidationError(_("“%(word)s” is not a whole amount from 0 to %(most)s.") % values)
            amounts.append(int(word))
        if len(amounts) > LONGEST_TRACK:
            raise forms.ValidationError(_("A track has at most %(most)s spaces.") % {"most": LONGEST_TRACK})
        return tuple(amounts)


def number(label: str, least: int = 0, most: int = MOST_MONEY) -> forms.Field:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False)


def face(period: str, roll: int) -> forms.Field:
    # A face has two penalties at most.
    choices = [("", "?"), *((penalties, face_name(penalties)) for penalties in range(sum(Weather)))]
    label = _("Roll of %(roll)s") % {"roll": roll}
    widget = forms.Select({"aria-label": f"{period}, {label}"})
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False, widget=widget
    )


def prices() -> list[forms.Field]:
    return [number(_("Level %(level)s") % {"level": level}) for level in DIE]


def board_fields() -> dict[str, forms.Field | list[forms.Field]]:
    unnamed = Board()
    return {
        "funds": number(_("Each player’s starting funds, in F")),
        "gauges": [name_field(name) for name in unnamed.gauge_names()],
        "bases": [number(_("Base value"), 1, HIGHEST_BASE) for _gauge in unnamed.gauges],
        "weather": [face(period, roll) for period in periods().values() for roll in DIE],
        "colours": [name_field(name) for name in unnamed.colour_names().values()],
        "first_influence": number(_("Starting influence"), 0, max(DIE) - 1),
        "diplomacy_prices": prices(),
        "politic_prices": prices(),
        "track": Amounts(
            label=_("The amount on each space, in order"),
            help_text=_("Separate them with spaces. Write 0 for a space with no amount."),
            max_length=1000,
            required=False,
        ),
        "starts": [number(_("%(count)s players") % {"count": count}, 1, LONGEST_TRACK) for count in PLAYER_COUNTS],
    }
