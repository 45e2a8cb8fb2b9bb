"""The forms that write a warband pack."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.ui.pack_forms import RowForm, number, points
from rules.warband import figures
from rules.warband.catalogue import WOUND_SCORES, WarbandCatalogue
from rules.warband.faction_index import index_of
from rules.warband.fixtures import STATS
from rules.warband.pack import bare_range, bare_strength, key_of
from rules.warband.ui.pages import profile_entry

Choices = dict[str, list[tuple[str, str]]]
Originals = dict[str, tuple[str, dict[str, Any]]]


class FigureField(forms.CharField):
    """A figure that may be typed with its unit, and is kept `bare`."""

    def __init__(self, bare: Callable[[str], str], **options: Any) -> None:
        super().__init__(required=False, max_length=12, **options)
        self.bare = bare

    def to_python(self, value: Any) -> str:
        return self.bare(super().to_python(value) or "")


class WarbandForm(RowForm):
    faction = forms.ChoiceField(label=_("Faction"), required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # A correction stays with the factions of what it corrects.
        if self.row and "faction" not in self.row:
            del self.fields["faction"]

    def choices(self) -> Choices:
        return {"faction": [("", str(_("All"))), *((row.id, str(row.name)) for row in self.catalogue.factions)]}


class ProfileForm(WarbandForm):
    section, title, adding = "profiles", _("Profiles"), _("Add a profile")

    rank = forms.ChoiceField(label=_("Rank"), initial="soldier")
    price = points(_("Price"))
    shoot = number(_("Shoot"), initial=5)
    fight = number(_("Fight"), initial=5)
    strength = number(_("Strength"), initial=3)
    grit = number(_("Grit"), initial=3)
    attacks = number(_("Attacks"), initial=1)
    wounds = number(_("Wounds"), initial=1)
    pluck = number(_("Pluck"), initial=3)
    fame = number(_("Fame"), initial=None)
    fortune = number(_("Fortune"), initial=None)
    buys = forms.MultipleChoiceField(label=_("May buy"), required=False, widget=forms.CheckboxSelectMultiple)

    def choices(self) -> Choices:
        items = (item for item in self.catalogue.items if item.kind not in ("heavy", "equipment"))
        ranks = [(rank.id, str(rank.name)) for rank in self.catalogue.ranks]
        return super().choices() | {"rank": ranks, "buys": [(item.id, str(item.name)) for item in items]}

    def clean_buys(self) -> list[str]:
        return sorted(self.cleaned_data["buys"])

    @classmethod
    def originals(cls, catalogue: WarbandCatalogue) -> Originals:
        return {
            key_of(row): (
                f"{catalogue.faction_name(row.faction)} · {row.name}" if row.faction else str(row.name),
                row.model_dump(include={"rank", "price", *STATS}) | {"name": str(row.name), "buys": sorted(row.buys)},
            )
            for row in catalogue.profiles
        }

    @classmethod
    def preview(cls, catalogue: WarbandCatalogue, row_id: str) -> dict[str, Any]:
        faction, _slash, name = row_id.rpartition("/")
        for profile in catalogue.profiles:
            if profile.id == name and faction in ("", profile.faction):
                index = index_of(catalogue, profile.faction or "")
                return {"entry": profile_entry(index.posts[name], index)}
        return {}


class WeaponForm(WarbandForm):
    section, title, adding = "weapons", _("Weapons"), _("Add a weapon")

    kind = forms.ChoiceField(label=_("Kind"))
    price = points(_("Price"))
    range = FigureField(bare_range, label=_("Range"), help_text=_("In inches"))
    strength = FigureField(bare_strength, label=_("Strength"))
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
        kinds = {item.kind for item in self.catalogue.items if "weapon" in item.tags}
        return super().choices() | {
            "kind": [(row.id, str(row.name)) for row in self.catalogue.kinds if row.id in kinds]
        }

    def to_store(self) -> dict[str, Any]:
        row = super().to_store()
        # With a new kind it would otherwise take that kind's loader, or lack of one, whatever is ticked.
        return row | {"crewed": self.cleaned_data["crewed"]} if "kind" in row else row

    def facts(self) -> dict[str, str]:
        return super().facts() | {str(self["range"].label): figures.in_inches(bare_range(self["range"].initial or ""))}

    @classmethod
    def originals(cls, catalogue: WarbandCatalogue) -> Originals:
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
        index = index_of(catalogue, "")
        return {"item": item, "weapon": figures.weapon(item, index)} if (item := index.items.get(row_id)) else {}


class ScoresField(forms.RegexField):
    """Takes "4+, 5+" as "4 5"."""

    def to_python(self, value: Any) -> str:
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
        named = ((f"{_('Strength')} {row.id}", row) for row in catalogue.wound_chart)
        return {row.id: (name, {"name": name, "scores": row.scores}) for name, row in named}


FORMS = (ProfileForm, WeaponForm, WoundChartForm)
