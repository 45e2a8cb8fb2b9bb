"""What a campaign's forms share. Each asks its questions, and hands the answers to a step in `campaign`."""

import random
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.play.campaigns import LogLine
from rules.ui.step_forms import StepForm
from rules.warband.campaign import camp, upkeep
from rules.warband.campaign.orders import Order
from rules.warband.campaign.turn import Turn
from rules.warband.catalogue import Dice
from rules.warband.document import Standing, Stat, Warband
from rules.warband.force import Force, Trooper

SHARED = gettext_lazy("Anyone with the share link can read this.")
NONE = ("", "–")

Answers = dict[str, Any]


def is_d66(roll: int) -> None:
    if not all(digit in "123456" for digit in f"{roll:02}") or roll > 66:
        raise forms.ValidationError(_("A D66 is two dice read as tens and units, from 11 to 66."))


def die(label: object, dice: Dice = "d6") -> forms.Field:
    widget = forms.NumberInput({"placeholder": gettext_lazy("Muster rolls"), "inputmode": "numeric"})
    least, most = {"d6": (1, 6), "2d6": (2, 12), "d66": (11, 66)}[dice]
    validators = [is_d66] if dice == "d66" else []
    return forms.IntegerField(
        label=str(label), required=False, min_value=least, max_value=most, validators=validators, widget=widget
    )


def tick(label: object, *, initial: bool = False) -> forms.Field:
    return forms.BooleanField(label=str(label), required=False, initial=initial)


def count(label: object, most: int, *, hint: object = "", initial: int | None = None) -> forms.Field:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(
        label=str(label),
        required=False,
        min_value=0,
        max_value=most,
        help_text=str(hint),
        widget=widget,
        initial=initial,
    )


def pick(label: object, choices: Iterable[tuple[str, Any]], *, required: bool = False) -> forms.Field:
    """A list in which nothing is chosen at first."""
    return forms.ChoiceField(label=str(label), choices=[NONE, *choices], required=required)


def stat_changes(*answers: str) -> list[tuple[Stat, int]]:
    """From answers such as `shoot:-1`."""
    parts = [answer.split(":") for answer in answers if answer]
    return [(cast(Stat, stat), int(by)) for stat, by in parts]


class WarbandForm(StepForm):
    @cached_property
    def force(self) -> Force:
        return Force(self.document, self.catalogue)

    @property
    def standing(self) -> Standing:
        return self.force.document.standing or Standing()

    @property
    def men(self) -> dict[str, Trooper]:
        return {str(man.number): man for man in self.force.troopers}

    def take(self, dice: random.Random) -> tuple[Warband, list[LogLine]]:
        turn = Turn(self.document, self.catalogue, dice)
        self.play(turn, self.cleaned_data)
        return turn.finish()

    @abstractmethod
    def play(self, turn: Turn, answers: Answers) -> None: ...


def late_orders(force: Force) -> list[str]:
    late = (Order(force.index.items[item], (holder,)) for holder, item in upkeep.too_late(force))
    if items := ", ".join(str(camp.whose(order, force)) for order in late):
        return [_("Ordered after the delivery, and so not in this game (our ruling): %(items)s.") % {"items": items}]
    return []
