"""What can be done to a member at any time. It all goes in the diary."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.document import MAX_NAME
from rules.warband.campaign import advances, camp, records, rewards
from rules.warband.campaign.edits import Forget
from rules.warband.campaign.step import CampaignStep, is_hero
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.force import Fighter
from rules.warband.ui.campaign.fields import (
    SHARED,
    Answers,
    WarbandForm,
    count_field,
    menu_field,
    parse_stat_changes,
    tick_field,
)
from rules.warband.ui.tables_form import label_injury, list_injuries


def list_injury_choices(catalogue: WarbandCatalogue) -> list[tuple[str, str]]:
    """List a hero's lasting injuries as choices, each with the rolls that give it."""
    return [(str(row.least), label_injury(row)) for row in list_injuries(catalogue) if row.effect == "injury"]


class RecordForm(WarbandForm):
    slug, title, button = (
        "record",
        gettext_lazy("Add an injury, an advance or a note"),
        gettext_lazy("Add to the record"),
    )

    def prepare(self) -> None:
        """Ask for a member, and for what to add to his record."""
        catalogue, rules = self.force.catalogue, self.force.index.rules
        changes = [
            (f"{stat}:{step * records.improvement_step(stat)}", words % {"stat": label})
            for step, words in ((-1, _("%(stat)s: one worse")), (1, _("%(stat)s: one better")))
            for stat, label in records.stat_labels().items()
        ]
        skills = [
            (str(row.name), [(one, str(rules[one].name)) for one in row.skills]) for row in catalogue.skill_tables
        ]
        self.fields |= {
            "member": menu_field(_("Member"), [(n, str(man)) for n, man in self.men.items()], required=True),
            "injury": menu_field(_("An injury"), list_injury_choices(catalogue)),
            "change": menu_field(_("A stat changes"), changes),
            "skill": menu_field(_("Skill"), skills),
            "experience": count_field(_("Experience gained"), 99),
            "misses": count_field(_("Games to miss"), 99),
            "learned": forms.CharField(label=_("A note"), required=False, max_length=MAX_NAME, help_text=SHARED),
            "earns": tick_field(_("Earns an advance")),
        }
        if not all(map(is_hero, self.force.fighters)):
            self.fields["promoted"] = tick_field(_("Promoted to hero"))

    def clean(self) -> None:
        """Refuse an empty form, a skill that he has, the promotion of a hero, or a stat past its bounds."""
        told = self.cleaned_data
        if self.errors:
            return
        man = self.men[told["member"]]
        if not any(value for name, value in told.items() if name != "member"):
            raise forms.ValidationError(_("Say what to add to that member’s record."))
        if told["skill"] and advances.has_skill(man, told["skill"]):
            values = {"name": man, "skill": self.force.index.rules[told["skill"]].name}
            self.add_error("skill", _("%(name)s already has %(skill)s.") % values)
        if told.get("promoted") and is_hero(man):
            raise forms.ValidationError(_("Only a soldier can be promoted to hero."))
        for stat, by in parse_stat_changes(told["change"]):
            if not records.may_change(man.member.record, man.kit.faction_profile.profile, stat, by):
                self.add_error("change", _("That stat can go no further."))

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Add the answers to the member's record."""
        gain = rewards.Gain(
            experience=answers["experience"] or 0,
            advances=answers["earns"],
            injury=int(answers["injury"] or 0),
            changes=parse_stat_changes(answers["change"]),
            skill=answers["skill"],
            learned=answers["learned"],
            misses=answers["misses"] or 0,
            promoted=answers.get("promoted", False),
        )
        rewards.apply_gain(step, self.men[answers["member"]], gain)


class CorrectForm(WarbandForm):
    slug, title, button = "correct", gettext_lazy("Edit a record"), gettext_lazy("Save the record")

    def prepare(self) -> None:
        """Ask which line to strike off a record, and for any injury to put in its place."""
        self.lines: dict[str, tuple[Fighter, Forget]] = {}
        choices = []
        for man in self.force.fighters:
            for part, key, words in records.list_removable_lines(man.member.record, man.kit, self.catalogue):
                self.lines[name := f"{man.number}:{part}:{key}"] = man, Forget(man.member.id, part, key)
                choices.append((name, _("%(who)s: %(gear)s") % {"who": man, "gear": words}))
        if not choices:
            self.obstacles = [_("No member has an injury, an advance or a note yet.")]
        self.fields["line"] = menu_field(_("Strike off"), choices, required=True)
        self.fields["injury"] = menu_field(_("An injury in its place"), list_injury_choices(self.catalogue))

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Strike off the line, add any injury in its place, and note the correction in the diary."""
        man, forget = self.lines[answers["line"]]
        step.document = forget.apply(step.document, step.catalogue)
        if answers["injury"] and (member := step.find_member(man)):
            step.update_record(man, injuries=(*member.record.injuries, int(answers["injury"])))
        step.log_record_changes(man, gettext_noop("Correction for %(name)s: %(changes)s."))


class DischargeForm(WarbandForm):
    slug, title, button = "discharge", gettext_lazy("Discharge a member"), gettext_lazy("Discharge")

    def prepare(self) -> None:
        """Ask which member leaves."""
        self.intro = [
            _("He leaves with his gear, for no refund, and stays in the diary. For a refund, use Remove in the editor.")
        ]
        self.fields["member"] = forms.ChoiceField(
            label=_("Member"), choices=[(n, str(man)) for n, man in self.men.items()]
        )

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Remove the chosen member from the band."""
        camp.discharge(step, self.men[answers["member"]])
