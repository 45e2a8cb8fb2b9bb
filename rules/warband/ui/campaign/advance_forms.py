"""Experience, and the advances that it earns."""

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.document import MAX_NAME
from rules.warband.campaign import advances, records, rewards
from rules.warband.campaign.step import CampaignStep
from rules.warband.catalogue import SkillTable
from rules.warband.document import Advance, Record
from rules.warband.force import Fighter
from rules.warband.ui.campaign.fields import (
    SHARED,
    Answers,
    WarbandForm,
    count_field,
    die_field,
    menu_field,
    parse_stat_changes,
    tick_field,
)


class ExperienceForm(WarbandForm):
    slug, title, button = "advances", gettext_lazy("Experience and advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        """Ask for each member's experience, and for the effects of any injury."""
        self.intro = [_("Tick each man who earns an advance (see your rulebook). You roll it next.")]
        self.fields["everyone"] = count_field(_("Experience for all who fought"), 99)
        for man in self.force.fighters:
            n, kills = man.number, self.standing.kills.get(man.member.id, 0)
            earned = min(kills * self.catalogue.figure("experience-per-kill"), 99) or None
            label = _("Experience gained (has %(points)s)") % {"points": man.member.record.experience}
            fields = {
                f"experience_{n}": count_field(label, 99, initial=earned),
                f"earns_{n}": tick_field(_("Earns an advance")),
            }
            if (fate := rewards.describe_fate(man, self.force)) is not None:
                fields |= self.build_injury_fields(man)
            news = [kills and ngettext("%(count)s kill", "%(count)s kills", kills) % {"count": kills}, fate]
            title = " · ".join(part for part in (str(man), *news) if isinstance(part, str) and part)
            self.add_group(title, fields, aside=not kills and fate is None)

    def build_injury_fields(self, man: Fighter) -> dict[str, forms.Field]:
        """Build the fields that ask what a member's injury does, which only the rulebook knows."""
        n, record, profile = man.number, man.member.record, man.kit.faction_profile.profile
        changes = [
            (
                f"{stat}:{by}",
                records.describe_stat_change(
                    profile, stat, record.changes.get(stat, 0), record.changes.get(stat, 0) + by
                ),
            )
            for step in (-1, 1)
            for stat in records.stat_labels()
            if records.may_change(record, profile, stat, by := step * records.improvement_step(stat))
        ]
        return {
            f"change_{n}": menu_field(_("The injury’s effect, from your rulebook"), changes),
            f"misses_{n}": count_field(_("Games to miss"), 99),
            f"learned_{n}": forms.CharField(label=_("A note"), required=False, max_length=MAX_NAME, help_text=SHARED),
            f"lost_{n}": tick_field(_("Lost to the band")),
        }

    def read_gain(self, man: Fighter) -> rewards.Gain:
        """Read what one member has gained or suffered from the answers."""
        answers, n = self.cleaned_data, man.number
        return rewards.Gain(
            experience=answers[f"experience_{n}"] or 0,
            advances=answers[f"earns_{n}"],
            changes=parse_stat_changes(answers.get(f"change_{n}", "")),
            learned=answers.get(f"learned_{n}", ""),
            misses=answers.get(f"misses_{n}") or 0,
            lost=answers.get(f"lost_{n}", False),
        )

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Give each member what the answers say that he has gained."""
        gains = {man.member.id: self.read_gain(man) for man in self.force.fighters}
        rewards.give_experience(step, gains, for_all=answers["everyone"] or 0)


class ImproveForm(WarbandForm):
    slug, title, button = "improve", gettext_lazy("Advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        """Ask for the roll or the choice that each waiting advance needs."""
        self.waiting = [
            (advance, man, advances.find_next_need(advance, man, self.catalogue))
            for advance, man in advances.list_waiting(self.force)
        ]
        self.intro = [_("Unconfirmed: check your rulebook.")]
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
                for stat in advances.list_improvable_stats(man, result)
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
