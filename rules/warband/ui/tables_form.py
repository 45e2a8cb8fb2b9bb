"""The form that enters a rulebook's campaign tables into a pack. It also puts any tables into words."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.common.text import signed
from rules.document import MAX_ENTRIES, at
from rules.ui.pack_forms import RowForm, number_field
from rules.warband.campaign import records
from rules.warband.campaign.tables import InjuryEffect, Tables
from rules.warband.catalogue import RollResult, WarbandCatalogue

PARTS = ("change", "misses", "experience", "robbed")


class ThresholdsField(forms.CharField):
    """A field for the totals of experience that earn an advance."""

    def __init__(self, label: Any) -> None:
        hint = _("The totals that earn one, as in “3 7 12”. A single figure means each time he gains that much.")
        super().__init__(label=label, max_length=200, help_text=hint)

    def clean(self, value: str) -> list[int]:
        """Read the totals, which must rise."""
        words = re.findall(r"[^\s,;]+", super().clean(value))
        totals = [int(word) for word in words if re.fullmatch("[1-9][0-9]{0,3}", word)]
        if not 0 < len(totals) == len(words) <= MAX_ENTRIES or totals != sorted(set(totals)):
            raise forms.ValidationError(gettext("Give whole numbers that rise, such as 3 7 12."))
        return totals


def list_injuries(catalogue: WarbandCatalogue) -> list[RollResult]:
    """List the results of a fallen hero's roll that the tables can give an effect."""
    return [row for row in catalogue.roll_results if row.table == "hero" and row.effect not in ("none", "dead")]


def label_injury(row: RollResult) -> str:
    """Name a result with the rolls that give it."""
    return f"{row.name} ({row.least}{f'–{row.most}' * (row.most > row.least)})"


def label_change(stat: Any, by: int) -> str:
    """Word a change to a stat as better or worse, since a higher Shoot is a worse one."""
    name, steps = records.stat_labels()[stat], by * records.improvement_step(stat)
    if abs(steps) == 1:
        return (gettext("%(stat)s: one better") if steps > 0 else gettext("%(stat)s: one worse")) % {"stat": name}
    return f"{name} {signed(by)}"


class CampaignTablesForm(RowForm):
    section, title, adding = "campaign_tables", _("Campaign tables"), _("Enter your rulebook’s tables")

    for_surviving = number_field(_("Experience for taking part and living"))
    for_kill = number_field(_("Experience for each kill"))
    for_winning_leader = number_field(_("More for the winner’s leader"))
    hero_advances = ThresholdsField(_("A hero’s advances"))
    soldier_advances = ThresholdsField(_("A soldier’s advances"))
    hero_dice = number_field(_("Income dice for each hero left standing"))
    victory_dice = number_field(_("Income dice for a victory"))
    rarity_dice = number_field(_("Dice to find a rare item"), hint=_("With 0, you say whether it was found."))
    most_steps = number_field(_("Most steps above the profile, for a stat with no maximum"), initial=None)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["name"].initial = gettext("My rulebook")
        stats = records.stat_labels()
        for stat, label in stats.items():
            self.fields[f"most_{stat}"] = number_field(label, initial=None)
        for row in list_injuries(self.catalogue):
            effect = InjuryEffect.read(self.row.get("effects", {}).get(str(row.least), {}))
            changes = [(stat, step * records.improvement_step(stat)) for step in (-1, 1) for stat in stats]
            changes += [(effect.stat, effect.by)] if effect.stat else []
            choices = {"": "–"} | {f"{stat}:{by}": label_change(stat, by) for stat, by in changes}
            self.fields |= {
                f"change_{row.least}": forms.ChoiceField(label=_("A stat changes"), choices=choices, required=False),
                f"misses_{row.least}": number_field(_("Games to miss"), initial=None),
                f"experience_{row.least}": number_field(_("Experience gained"), initial=None),
                f"robbed_{row.least}": forms.BooleanField(label=_("Loses his gear"), required=False),
            }

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The maximums, then each injury's effect."""
        maximums = [self[f"most_{stat}"] for stat in records.stat_labels()]
        injuries = list_injuries(self.catalogue)
        effects = [(label_injury(row), [self[f"{part}_{row.least}"] for part in PARTS]) for row in injuries]
        return [(gettext("Maximums"), maximums), *effects]

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Spread the row's thresholds, maximums and effects over the form's fields."""
        values = dict(row)
        for name in ("hero_advances", "soldier_advances"):
            values[name] = " ".join(map(str, row.get(name, ())))
        values |= {f"most_{stat}": most for stat, most in row.get("maximums", {}).items()}
        for roll, effect in row.get("effects", {}).items():
            values |= {f"{part}_{roll}": effect.get(part) for part in PARTS}
            values[f"change_{roll}"] = f"{effect['stat']}:{effect.get('by', 0)}" if effect.get("stat") else ""
        return values

    def to_row(self) -> dict[str, Any]:
        """Gather what was typed into a row of tables."""
        typed = self.cleaned_data
        row = {name: value for name, value in typed.items() if name in Tables.model_fields}
        maximums = {stat: typed[f"most_{stat}"] for stat in records.stat_labels()}
        effects = {}
        for injury in list_injuries(self.catalogue):
            effect = {part: value for part in PARTS if (value := typed[f"{part}_{injury.least}"])}
            if change := effect.pop("change", ""):
                stat, by = change.split(":")
                effect |= {"stat": stat, "by": int(by)}
            if effect:
                effects[str(injury.least)] = effect
        return row | {
            "maximums": {stat: most for stat, most in maximums.items() if most is not None},
            "effects": effects,
        }

    def facts(self) -> dict[str, str]:
        """Describe the tables in words. A figure in a group is given with its label."""
        facts = super().facts()
        for name in ("hero_advances", "soldier_advances"):
            if len(thresholds := self.row.get(name, ())) == 1:
                facts[str(self[name].label)] = gettext("every %(points)s experience") % {"points": thresholds[0]}
        for title, fields in self.groups:
            facts[title] = " · ".join(describe_field(field) for field in fields if field.initial)
        return facts


def describe_field(field: forms.BoundField) -> str:
    """Put a filled field of a group into words."""
    if field.initial is True:
        return str(field.label)
    if isinstance(field.field, forms.ChoiceField):
        stat, by = field.initial.split(":")
        return label_change(stat, int(by))
    return at(str(field.label), str(field.initial))


def describe_tables(tables: Tables, catalogue: WarbandCatalogue) -> list[tuple[str, str]]:
    """List what a set of tables holds, as labels and values."""
    facts = CampaignTablesForm(catalogue, tables.as_json()).facts()
    return [(label, value) for label, value in list(facts.items())[1:] if value]
