"""The advances that experience has earned."""

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.warband.campaign import advances, records
from rules.warband.campaign.step import CampaignStep
from rules.warband.catalogue import SkillTable
from rules.warband.document import Advance, Record
from rules.warband.force import Fighter
from rules.warband.ui.campaign.fields import (
    Answers,
    WarbandForm,
    die_field,
)


class ImproveForm(WarbandForm):
    slug, title, button = "improve", gettext_lazy("Advances"), gettext_lazy("Continue")
    comes_first = True

    def prepare(self) -> None:
        """Ask for the roll or the choice that each waiting advance needs."""
        self.waiting = [
            (advance, man, advances.find_next_need(advance, man, self.force))
            for advance, man in advances.list_waiting(self.force)
        ]
        self.sourcing = _("Unconfirmed: check your rulebook.")
        self.prominent = True
        for advance, man, need in self.waiting:
            result = advances.find_result(advance, self.catalogue)
            title = _("%(who)s: %(gear)s") % {"who": man, "gear": result.name} if result and need != "roll" else man
            self.add_group(title, self.build_fields(advance, man, need))

    def build_fields(self, advance: Advance, man: Fighter, need: advances.Need) -> dict[str, forms.Field]:
        """Build the fields for what an advance needs next: a weapon, a skill table, a stat or a roll."""
        n, catalogue = man.number, self.force.catalogue
        if need == "weapon":
            guns = [(item.id, str(item.name)) for item in advances.list_guns_for_skill(man, self.force)]
            label = _("The weapon for %(skill)s") % {"skill": records.skill_name(advance.skill, Record(), catalogue)}
            return {f"weapon_{n}": forms.ChoiceField(label=label, choices=guns, required=bool(guns))}
        if need == "skill":
            tables = advances.list_open_tables(man, catalogue)
            choices = [(table.id, self.label_skill_table(table)) for table in tables]
            table = forms.ChoiceField(label=_("The table"), choices=choices, widget=forms.RadioSelect)
            return {f"table_{n}": table, f"skill_{n}": die_field("D6")}
        if need == "stat" and (result := advances.find_result(advance, catalogue)):
            now, profile = man.member.record.changes, man.kit.faction_profile.profile
            choices = [
                (
                    stat,
                    records.describe_stat_change(
                        profile, stat, now.get(stat, 0), now.get(stat, 0) + records.improvement_step(stat)
                    ),
                )
                for stat in advances.list_improvable_stats(man, result, self.force)
            ]
            return {f"stat_{n}": forms.ChoiceField(label=_("Choose one"), choices=choices, widget=forms.RadioSelect)}
        rolled = catalogue.table(advances.find_table_to_roll(advance, man, catalogue))
        return {f"roll_{n}": die_field(rolled.name, rolled.dice)}

    def label_skill_table(self, table: SkillTable) -> str:
        """Write a skill table's name and its numbered skills, as the label of a radio button."""
        skills = (
            f"{n}\N{NO-BREAK SPACE}{self.force.index.rules[skill].name}" for n, skill in enumerate(table.skills, 1)
        )
        return format_html("<span><b>{}</b> <small>{}</small></span>", table.name, " · ".join(skills))

    def chosen_table(self, man: Fighter) -> SkillTable | None:
        """Return the skill table that the player chose for a member, if any."""
        chosen = self.cleaned_data.get(f"table_{man.number}")
        return next((table for table in self.force.catalogue.skill_tables if table.id == chosen), None)

    def clean(self) -> None:
        """Refuse a roll that gives a member a skill that he already has."""
        for _advance, man, _need in self.waiting:
            table = self.chosen_table(man)
            given = self.cleaned_data.get(f"skill_{man.number}")
            if table and given and advances.has_skill(man, skill := table.skills[given - 1]):
                values = {"name": man, "skill": self.force.index.rules[skill].name}
                self.add_error(f"skill_{man.number}", _("%(name)s already has %(skill)s. Roll again.") % values)

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Take each waiting advance one step further, by its roll or choice."""
        for advance, man, need in self.waiting:
            n = man.number
            if need == "roll":
                advances.roll_advance(step, advance, man, answers[f"roll_{n}"])
            elif need == "stat":
                advances.improve_stat(step, advance, man, answers[f"stat_{n}"])
            elif table := self.chosen_table(man):
                advances.roll_skill(step, advance, man, table, answers[f"skill_{n}"])
            elif item := self.force.index.items.get(answers[f"weapon_{n}"]):
                advances.choose_weapon(step, advance, man, item)
            else:
                advances.replace_advance(step, advance)
