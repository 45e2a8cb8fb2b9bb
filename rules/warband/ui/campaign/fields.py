"""What a campaign's forms share. Each asks its questions, and hands the answers to a step in `campaign`."""

import random
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import Pack
from rules.play.campaigns import LogLine
from rules.ui.step_forms import StepForm, StepWarning
from rules.warband.campaign import camp, upkeep
from rules.warband.campaign.experience import tables_of, with_tables
from rules.warband.campaign.orders import Order
from rules.warband.campaign.step import CampaignStep
from rules.warband.campaign.tables import HOUSE, Tables, find_house_tables, name_tables
from rules.warband.catalogue import Dice
from rules.warband.document import Standing, Stat, Warband
from rules.warband.force import Fighter, Force
from rules.warband.pack import WarbandPack

SHARED = gettext_lazy("Anyone with the share link can read this.")
NONE = ("", "–")

Answers = dict[str, Any]


def validate_d66(roll: int) -> None:
    """Raise a validation error unless a number is a possible D66 roll."""
    if not all(digit in "123456" for digit in f"{roll:02}") or roll > 66:
        raise forms.ValidationError(_("A D66 is two dice read as tens and units, from 11 to 66."))


def roll_field(label: object, least: int, most: int) -> forms.Field:
    """Build a field for a roll, which the player may leave empty for Muster to make."""
    widget = forms.NumberInput({"placeholder": gettext_lazy("Muster rolls"), "inputmode": "numeric"})
    return forms.IntegerField(label=str(label), required=False, min_value=least, max_value=most, widget=widget)


def die_field(label: object, dice: Dice = "d6") -> forms.Field:
    """Build a field for a roll on a table with these dice."""
    field = roll_field(label, *{"d6": (1, 6), "2d6": (2, 12), "d66": (11, 66)}[dice])
    if dice == "d66":
        field.validators.append(validate_d66)
    return field


def tick_field(label: object, *, initial: bool = False) -> forms.Field:
    """Build an optional checkbox."""
    return forms.BooleanField(label=str(label), required=False, initial=initial)


def count_field(label: object, most: int, *, hint: object = "", initial: int | None = None) -> forms.Field:
    """Build an optional field for a whole number from 0 to `most`."""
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


def menu_field(label: object, choices: Iterable[tuple[str, Any]], *, required: bool = False) -> forms.Field:
    """Build a menu in which nothing is chosen at first."""
    return forms.ChoiceField(label=str(label), choices=[NONE, *choices], required=required)


def parse_stat_changes(*answers: str) -> list[tuple[Stat, int]]:
    """Read answers such as `shoot:-1` as a stat and its change."""
    parts = [answer.split(":") for answer in answers if answer]
    return [(cast(Stat, stat), int(by)) for stat, by in parts]


def index_tables(packs: Iterable[Pack]) -> dict[str, Tables]:
    """Index by id the tables that these packs hold. None may pass for Muster's own."""
    rows = (row for pack in packs if isinstance(pack, WarbandPack) for row in pack.campaign_tables)
    return {row.id: row for row in rows if row.id not in ("", HOUSE)}


class WarbandForm(StepForm):
    # Whether the step's figures come from the campaign's tables, which the page then names.
    uses_tables = False

    @cached_property
    def league_tables(self) -> dict[str, Tables]:
        """The tables that the band's leagues play with, by id."""
        return index_tables(self.league_packs)

    @cached_property
    def offered(self) -> dict[str, Tables]:
        """The tables that the campaign may use, by id: its leagues', its own packs', then Muster's."""
        offered = dict(self.league_tables)
        for name, tables in index_tables(self.document.packs).items():
            offered.setdefault(name, tables)
        house = find_house_tables(self.catalogue)
        return offered | ({HOUSE: house} if house else {})

    @cached_property
    def force(self) -> Force:
        """The band before the step, joined to its catalogue. Its tables follow any correction to their pack."""
        force, kept = Force(self.document, self.catalogue), tables_of(self.document)
        if kept and (latest := self.offered.get(kept.id, kept)) != kept:
            return Force(with_tables(force, latest), self.catalogue)
        return force

    @property
    def tables(self) -> Tables | None:
        """The campaign's tables, if its player has picked any."""
        return self.standing.tables

    @property
    def source(self) -> str:
        """The line that says whose figures the step uses, or "" if they are the player's."""
        if not (self.uses_tables and self.tables):
            return ""
        if self.tables.is_house:
            return _("From Muster’s house tables, which are ours and not the game’s. You can change any figure.")
        return _("From the tables “%(name)s”. You can change any figure.") % {"name": name_tables(self.tables)}

    @property
    def standing(self) -> Standing:
        """The campaign's state before the step."""
        return self.force.document.standing or Standing()

    @property
    def men(self) -> dict[str, Fighter]:
        """The band's members, by their number as text."""
        return {str(man.number): man for man in self.force.fighters}

    def take(self, dice: random.Random) -> tuple[Warband, list[LogLine]]:
        """Take the step with the form's answers. Return the band, and the new lines for its ledger and diary."""
        step = CampaignStep(self.force.document, self.catalogue, dice)
        self.apply_answers(step, self.cleaned_data)
        return step.finish()

    @abstractmethod
    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Make the changes to the band that the form's answers call for."""


def warn_of_late_orders(force: Force) -> list[StepWarning]:
    """Return a warning that names what was ordered too late for this game, if anything was."""
    late = (Order(force.index.items[item], (holder,)) for holder, item in upkeep.count_ordered_late(force))
    if items := ", ".join(str(camp.describe_order(order, force)) for order in late):
        text = _("Ordered after the delivery, so not in this game: %(items)s.") % {"items": items}
        return [StepWarning(text, ruling="late-orders")]
    return []
