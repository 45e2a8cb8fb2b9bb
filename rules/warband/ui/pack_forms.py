"""The forms that write a warband pack."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.ui.pack_forms import RowForm, number_field, points_field
from rules.warband import figures
from rules.warband.catalogue import WOUND_SCORES, WarbandCatalogue
from rules.warband.faction_index import index_of
from rules.warband.fixtures import STATS
from rules.warband.pack import pack_id_of, strip_inches, strip_strength_label
from rules.warband.ui.pages import describe_profile
from rules.warband.ui.tables_form import CampaignTablesForm

Choices = dict[str, list[tuple[str, str]]]
Originals = dict[str, tuple[str, dict[str, Any]]]


class FigureField(forms.CharField):
    """A figure that may be typed with its unit, and is kept `bare`."""

    def __init__(self, bare: Callable[[str], str], **options: Any) -> None:
        super().__init__(required=False, max_length=12, **options)
        self.bare = bare

    def to_python(self, value: Any) -> str:
        """Return the typed figure without its unit."""
        return self.bare(super().to_python(value) or "")


class WarbandForm(RowForm):
    faction = forms.ChoiceField(label=_("Faction"), required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # A correction stays with the factions of what it corrects.
        if self.row and "faction" not in self.row:
            del self.fields["faction"]

    def choices(self) -> Choices:
        """List the factions that a row can be for, starting with "All"."""
        return {"faction": [("", str(_("All"))), *((row.id, str(row.name)) for row in self.catalogue.factions)]}


class ProfileForm(WarbandForm):
    section, title, adding = "profiles", _("Profiles"), _("Add a profile")

    rank = forms.ChoiceField(label=_("Rank"), initial="soldier")
    price = points_field(_("Price"))
    shoot = number_field(_("Shoot"), initial=5)
    fight = number_field(_("Fight"), initial=5)
    strength = number_field(_("Strength"), initial=3)
    grit = number_field(_("Grit"), initial=3)
    attacks = number_field(_("Attacks"), initial=1)
    wounds = number_field(_("Wounds"), initial=1)
    pluck = number_field(_("Pluck"), initial=3)
    fame = number_field(_("Fame"), initial=None)
    fortune = number_field(_("Fortune"), initial=None)
    buys = forms.MultipleChoiceField(label=_("May buy"), required=False, widget=forms.CheckboxSelectMultiple)

    def choices(self) -> Choices:
        """List the factions, the ranks, and the items that a profile can be allowed to buy."""
        items = (item for item in self.catalogue.items if item.kind not in ("heavy", "equipment"))
        ranks = [(rank.id, str(rank.name)) for rank in self.catalogue.ranks]
        return super().choices() | {"rank": ranks, "buys": [(item.id, str(item.name)) for item in items]}

    def list_rivals(self) -> Iterable[Any]:
        """List the profiles that would be recruited beside this one."""
        faction = self.cleaned_data.get("faction")
        return [row for row in self.catalogue.profiles if not faction or row.faction in (None, faction)]

    def clean_buys(self) -> list[str]:
        """Sort the ticked items, so that their order never counts as a correction."""
        return sorted(self.cleaned_data["buys"])

    @classmethod
    def originals(cls, catalogue: WarbandCatalogue) -> Originals:
        """Return the catalogue's profiles by id, each with its label and its figures."""
        return {
            pack_id_of(row): (
                f"{catalogue.faction_name(row.faction)} · {row.name}" if row.faction else str(row.name),
                row.model_dump(include={"rank", "price", *STATS}) | {"name": str(row.name), "buys": sorted(row.buys)},
            )
            for row in catalogue.profiles
        }

    @classmethod
    def preview(cls, catalogue: WarbandCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this profile as its faction's page would."""
        faction, _slash, name = row_id.rpartition("/")
        for profile in catalogue.profiles:
            if profile.id == name and faction in ("", profile.faction):
                index = index_of(catalogue, profile.faction or "")
                return {"entry": describe_profile(index.faction_profiles[name], index)}
        return {}


class WeaponForm(WarbandForm):
    section, title, adding = "weapons", _("Weapons"), _("Add a weapon")

    kind = forms.ChoiceField(label=_("Kind"))
    price = points_field(_("Price"))
    range = FigureField(strip_inches, label=_("Range"), help_text=_("In inches"))
    strength = FigureField(strip_strength_label, label=_("Strength"))
    shots = forms.ChoiceField(
        label=_("Shots"),
        required=False,
        initial="1",
        choices=[
            ("", "–"),
            *((count, count) for count in "1234"),
            ("cone", _("8” cone")),
            ("small", _("small template")),
            ("large", _("large template")),
        ],
    )
    move = forms.ChoiceField(
        label=_("Move lost"),
        required=False,
        choices=[
            ("", "–"),
            ("none", pgettext_lazy("movement lost", "none")),
            ("half", "½"),
            ("all", pgettext_lazy("movement lost", "all")),
        ],
    )
    crewed = forms.BooleanField(label=_("Needs a loader"), required=False)

    def choices(self) -> Choices:
        """List the factions and the kinds of weapon."""
        kinds = {item.kind for item in self.catalogue.items if "weapon" in item.tags}
        return super().choices() | {
            "kind": [(row.id, str(row.name)) for row in self.catalogue.kinds if row.id in kinds]
        }

    def list_rivals(self) -> Iterable[Any]:
        """List the weapons and the other gear."""
        return list(self.catalogue.items)

    def to_store(self) -> dict[str, Any]:
        """Return the row to save, always with `crewed` if the weapon's kind changes."""
        row = super().to_store()
        # With a new kind it would otherwise take that kind's loader, or lack of one, whatever is ticked.
        return row | {"crewed": self.cleaned_data["crewed"]} if "kind" in row else row

    def facts(self) -> dict[str, str]:
        """Describe the weapon in words, with its range in inches."""
        return super().facts() | {
            str(self["range"].label): figures.in_inches(strip_inches(self["range"].initial or ""))
        }

    @classmethod
    def originals(cls, catalogue: WarbandCatalogue) -> Originals:
        """Return the catalogue's weapons by id, each with its label and its figures."""
        fields = {"kind", "price", "range", "strength", "shots", "move"}
        return {
            item.id: (
                str(item.name),
                item.model_dump(include=fields) | {"name": str(item.name), "crewed": "crewed" in item.tags},
            )
            for item in catalogue.items
            if "weapon" in item.tags
        }

    @classmethod
    def preview(cls, catalogue: WarbandCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this weapon's figures."""
        index = index_of(catalogue, "")
        return (
            {"item": item, "weapon": figures.describe_weapon(item, index)} if (item := index.items.get(row_id)) else {}
        )


class ScoresField(forms.RegexField):
    """A field for one row of the wound chart."""

    def to_python(self, value: Any) -> str:
        """Tidy typed scores into the stored form: "4+, 5+" becomes "4 5"."""
        return " ".join(re.findall(r"[^\s,;+]+", re.sub(r"\+?\s*/\s*", "/", value or ""))).replace("–", "-")


class WoundChartForm(RowForm):
    section, title, adding = "wound_chart", _("Wound chart"), ""

    scores = ScoresField(
        WOUND_SCORES,
        label=_("To wound, from Grit 1 to Grit 7"),
        help_text=_("As in your rulebook: 4 for 4+, 6/4 for a 6 and then 4+, and - where nothing wounds."),
        error_messages={"invalid": _("Give seven scores, such as 4 5 5 6 6 6/4 -")},
    )

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        del self.fields["name"]

    @classmethod
    def originals(cls, catalogue: WarbandCatalogue) -> Originals:
        """Return the wound chart's rows by Strength, each with its label and its scores."""
        named = ((f"{_('Strength')} {row.id}", row) for row in catalogue.wound_chart)
        return {row.id: (name, {"name": name, "scores": row.scores}) for name, row in named}


FORMS = (ProfileForm, WeaponForm, WoundChartForm, CampaignTablesForm)
