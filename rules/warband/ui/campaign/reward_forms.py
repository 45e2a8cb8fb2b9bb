"""After the fates: injuries' effects, experience and income. With tables, they are one step that is filled in."""

import re
from collections.abc import Iterator

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext

from rules.document import MAX_BUDGET, MAX_NAME
from rules.ui.step_forms import StepWarning
from rules.warband.campaign import experience, records, rewards
from rules.warband.campaign.step import CampaignStep
from rules.warband.campaign.tables import InjuryEffect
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

MOST_DICE = 200
MOST_EXPERIENCE = 99
NO_DICE = gettext_noop("No income die: they come from heroes left standing, and from a victory.")


class OwnDiceField(forms.CharField):
    """A field for all the dice that a player rolled himself."""

    def __init__(self) -> None:
        hint = _("All of them, as in “3 5 6”")
        super().__init__(label=_("Or your own dice"), required=False, max_length=200, help_text=hint)

    def clean(self, value: str) -> list[int]:
        """Read the dice as a list of figures from 1 to 6."""
        if re.search(r"[^1-6\s,;+]", typed := super().clean(value)):
            raise forms.ValidationError(_("Each die is a figure from 1 to 6."))
        return [int(figure) for figure in re.findall(r"[1-6]", typed)]


def describe_effect(man: Fighter, effect: InjuryEffect) -> Iterator[str]:
    """Say what an injury's effect does to a member, one fact at a time."""
    record, profile = man.member.record, man.kit.faction_profile.profile
    if effect.stat and effect.by and records.may_change(record, profile, effect.stat, effect.by):
        now = record.changes.get(effect.stat, 0)
        yield records.describe_stat_change(profile, effect.stat, now, now + effect.by)
    if effect.misses:
        yield ngettext("Misses %(count)s game", "Misses %(count)s games", effect.misses) % {"count": effect.misses}
    if effect.robbed:
        yield _("Loses his gear")


class RewardForm(WarbandForm):
    """The questions that the joined step shares with the separate ones."""

    button = gettext_lazy("Continue")

    def describe_kills(self, man: Fighter) -> str:
        """Say how many kills a member made in the last battle, or return "" if he made none."""
        kills = self.standing.kills.get(man.member.id, 0)
        return ngettext("%(count)s kill", "%(count)s kills", kills) % {"count": kills} if kills else ""

    def build_injury_fields(self, man: Fighter, effect: InjuryEffect) -> dict[str, forms.Field]:
        """Build the fields that ask what a member's injury does, filled in with its effect in the tables."""
        n, record, profile = man.number, man.member.record, man.kit.faction_profile.profile
        given = [(effect.stat, effect.by)] if effect.stat and effect.by else []
        by_one = [(stat, step * records.improvement_step(stat)) for step in (-1, 1) for stat in records.stat_labels()]
        choices = {}
        for stat, by in by_one + given:
            if records.may_change(record, profile, stat, by):
                now = record.changes.get(stat, 0)
                choices[f"{stat}:{by}"] = records.describe_stat_change(profile, stat, now, now + by)
        label = _("A stat changes") if self.tables else _("The injury’s effect, from your rulebook")
        change = menu_field(label, choices.items())
        change.initial = f"{effect.stat}:{effect.by}"
        return {
            f"change_{n}": change,
            f"misses_{n}": count_field(_("Games to miss"), 99, initial=effect.misses or None),
            f"learned_{n}": forms.CharField(label=_("A note"), required=False, max_length=MAX_NAME, help_text=SHARED),
            f"robbed_{n}": tick_field(_("Loses his gear"), initial=effect.robbed),
            f"lost_{n}": tick_field(_("Lost to the band")),
        }

    def read_gains(self) -> dict[str, rewards.Gain]:
        """Read from the answers what each member has gained or suffered, by his id."""
        answers = self.cleaned_data
        return {
            man.member.id: rewards.Gain(
                experience=answers.get(f"experience_{n}") or 0,
                advances=answers.get(f"earns_{n}", False),
                changes=parse_stat_changes(answers.get(f"change_{n}", "")),
                learned=answers.get(f"learned_{n}", ""),
                misses=answers.get(f"misses_{n}") or 0,
                robbed=answers.get(f"robbed_{n}", False),
                lost=answers.get(f"lost_{n}", False),
            )
            for n, man in self.men.items()
        }

    def build_skill_fields(self) -> dict[str, forms.Field]:
        """Build a box to tick for each skill that can bring income dice."""
        label = _("%(name)s uses %(skill)s for more income, and looks for no rare item")
        rules = self.force.index.rules
        return {
            f"skill_{n}": tick_field(label % {"name": man, "skill": rules[skill].name}, initial=True)
            for n, (man, skill, _dice) in enumerate(rewards.list_income_skills(self.force))
        }

    def count_skill_dice(self) -> int:
        """Count the income dice of the skills that were ticked."""
        skills = enumerate(rewards.list_income_skills(self.force))
        return sum(dice for n, (_man, _skill, dice) in skills if self.cleaned_data[f"skill_{n}"])

    def add_spoils(self) -> None:
        """Ask for the weapons taken from the enemy, if the band may take any."""
        taken = {f"captured_{item.id}": count_field(item.name, 15) for item in rewards.list_spoils(self.force)}
        self.add_group(_("Weapons taken from the enemy’s dead"), taken, collapsed=True)

    def read_spoils(self) -> dict[str, int]:
        """Read from the answers how many of each weapon were taken."""
        return {item.id: self.cleaned_data[f"captured_{item.id}"] or 0 for item in rewards.list_spoils(self.force)}


class RewardsForm(RewardForm):
    slug, title = "rewards", gettext_lazy("Experience and income")
    button = gettext_lazy("Collect the income")
    uses_tables = True

    def prepare(self) -> None:
        """Show what the tables give, as figures that the player may change."""
        force, tables = self.force, self.tables
        assert tables, "the steps are joined only in a campaign with tables"
        awards = {}
        for man in force.fighters:
            effect = rewards.find_injury_effect(man, force, tables)
            if (fate := rewards.describe_fate(man, force)) is not None:
                title = " · ".join(filter(None, (str(man), fate, *describe_effect(man, effect))))
                self.add_group(title, self.build_injury_fields(man, effect), collapsed=effect != InjuryEffect())
            label = " · ".join(filter(None, (str(man), self.describe_kills(man))))
            award = experience.count_award(man, self.standing, tables) + effect.experience
            awards[f"experience_{man.number}"] = count_field(label, max(award, MOST_EXPERIENCE), initial=award)
        total = sum(field.initial for field in awards.values())
        self.add_group(_("Experience: +%(total)s in all") % {"total": total}, awards, collapsed=True)
        dice = min(rewards.count_income_dice(force, tables), MOST_DICE)
        amount = count_field(_("Or the amount"), MAX_BUDGET)
        amount.widget.attrs["placeholder"] = _("The dice’s total")
        income = {"dice": count_field(_("Number of dice to roll"), MOST_DICE, initial=dice), "amount": amount}
        if not dice:
            self.intro = [_(NO_DICE)]
        self.add_group(_("Income"), income | {"own": OwnDiceField()} | self.build_skill_fields())
        self.add_spoils()

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Give the experience and the injuries' effects, then roll the income unless its amount was typed."""
        rewards.give_experience(step, self.read_gains())
        typed = answers["amount"]
        count = (answers["dice"] or 0) + self.count_skill_dice() if typed is None else 0
        rewards.roll_income(step, count=count, own=answers["own"])
        if typed is None and not step.standing.rolled and not self.fields["dice"].initial:
            step.write_line("event", NO_DICE)
        amount = step.standing.rolled if typed is None else typed
        rewards.collect_income(step, amount=amount, captured=self.read_spoils())


class ExperienceForm(RewardForm):
    slug, title = "advances", gettext_lazy("Experience and advances")

    def prepare(self) -> None:
        """Ask for each member's experience, and for the effects of any injury."""
        self.intro = [_("Tick each man who earns an advance (see your rulebook). You roll it next.")]
        self.fields["everyone"] = count_field(_("Experience for all who fought"), MOST_EXPERIENCE)
        for man in self.force.fighters:
            n, kills = man.number, self.standing.kills.get(man.member.id, 0)
            earned = min(kills * self.catalogue.figure("experience-per-kill"), MOST_EXPERIENCE) or None
            label = _("Experience gained (has %(points)s)") % {"points": man.member.record.experience}
            fields = {
                f"experience_{n}": count_field(label, MOST_EXPERIENCE, initial=earned),
                f"earns_{n}": tick_field(_("Earns an advance")),
            }
            if (fate := rewards.describe_fate(man, self.force)) is not None:
                fields |= self.build_injury_fields(man, InjuryEffect())
            title = " · ".join(filter(None, (str(man), self.describe_kills(man), fate)))
            self.add_group(title, fields, aside=not kills and fate is None)

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Give each member what the answers say that he has gained."""
        rewards.give_experience(step, self.read_gains(), for_all=answers["everyone"] or 0)


class DiceForm(RewardForm):
    slug, title = "dice", gettext_lazy("Income dice")

    def prepare(self) -> None:
        """Ask how many income dice to roll, or for the player's own."""
        hint = _("As many as the base game’s rulebook gives")
        self.fields["dice"] = count_field(_("Dice for your heroes"), MOST_DICE, hint=hint)
        self.fields["own"] = OwnDiceField()
        self.fields |= self.build_skill_fields()
        if promoted := rewards.count_promoted_dice(self.force):
            message = ngettext(
                "Muster adds %(count)s die: a promoted soldier brings only one.",
                "Muster adds %(count)s dice: a promoted soldier brings only one.",
                promoted,
            )
            self.intro = [message % {"count": promoted}]

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Roll the income dice, or record the player's own."""
        count = (answers["dice"] or 0) + self.count_skill_dice() + rewards.count_promoted_dice(self.force)
        rewards.roll_income(step, count=count, own=answers["own"])


class IncomeForm(RewardForm):
    slug, title = "income", gettext_lazy("Income")

    def prepare(self) -> None:
        """Ask for the income, and for any weapons taken from the enemy."""
        hint = _("Income from these dice (see your rulebook and the scenario)")
        self.fields["amount"] = forms.IntegerField(
            label=_("Income"), min_value=0, max_value=MAX_BUDGET, initial=self.standing.rolled, help_text=hint
        )
        if not self.standing.rolled:
            self.warnings = [
                StepWarning(_("No die was rolled. Roll those that your rulebook gives, and enter the income."))
            ]
        self.add_spoils()

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Add the income and the captured weapons to the band."""
        rewards.collect_income(step, amount=answers["amount"], captured=self.read_spoils())
