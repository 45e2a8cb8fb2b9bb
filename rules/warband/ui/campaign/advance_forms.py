"""Experience, and the advances that it earns."""

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.document import MAX_NAME
from rules.warband.campaign import advances, records, rewards
from rules.warband.campaign.turn import Turn
from rules.warband.catalogue import SkillTable
from rules.warband.document import Advance, Record
from rules.warband.force import Trooper
from rules.warband.ui.campaign.fields import SHARED, Answers, WarbandForm, count, die, pick, stat_changes, tick


class ExperienceForm(WarbandForm):
    slug, title, button = "advances", gettext_lazy("Experience and advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.intro = [_("Your rulebook says how much experience earns an advance. Tick it, and you roll it next.")]
        self.fields["everyone"] = count(_("Experience for all who fought"), 99)
        for man in self.force.troopers:
            n, kills = man.number, self.standing.kills.get(man.member.id, 0)
            earned = min(kills * self.catalogue.figure("experience-per-kill"), 99) or None
            label = _("Experience gained (has %(points)s)") % {"points": man.member.record.experience}
            fields = {f"experience_{n}": count(label, 99, initial=earned), f"earns_{n}": tick(_("Earns an advance"))}
            if (fate := rewards.fate_of(man, self.force)) is not None:
                fields |= self.effects(man)
            news = [kills and ngettext("%(count)s kill", "%(count)s kills", kills) % {"count": kills}, fate]
            title = " · ".join(part for part in (str(man), *news) if isinstance(part, str) and part)
            self.group(title, fields, aside=not kills and fate is None)

    def effects(self, man: Trooper) -> dict[str, forms.Field]:
        """What his injury does, which only the rulebook knows."""
        n, record, profile = man.number, man.member.record, man.kit.post.profile
        changes = [
            (
                f"{stat}:{by}",
                records.shift(profile, stat, record.changes.get(stat, 0), record.changes.get(stat, 0) + by),
            )
            for step in (-1, 1)
            for stat in records.stat_labels()
            if records.may_change(record, profile, stat, by := step * records.better(stat))
        ]
        return {
            f"change_{n}": pick(_("The injury’s effect, from your rulebook"), changes),
            f"misses_{n}": count(_("Games to miss"), 99),
            f"learned_{n}": forms.CharField(label=_("A note"), required=False, max_length=MAX_NAME, help_text=SHARED),
            f"lost_{n}": tick(_("Lost to the band")),
        }

    def gain_of(self, man: Trooper) -> rewards.Gain:
        answers, n = self.cleaned_data, man.number
        return rewards.Gain(
            experience=answers[f"experience_{n}"] or 0,
            advances=answers[f"earns_{n}"],
            changes=stat_changes(answers.get(f"change_{n}", "")),
            learned=answers.get(f"learned_{n}", ""),
            misses=answers.get(f"misses_{n}") or 0,
            lost=answers.get(f"lost_{n}", False),
        )

    def play(self, turn: Turn, answers: Answers) -> None:
        gains = {man.member.id: self.gain_of(man) for man in self.force.troopers}
        rewards.give_experience(turn, gains, for_all=answers["everyone"] or 0)


class ImproveForm(WarbandForm):
    slug, title, button = "improve", gettext_lazy("Advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.waiting = [
            (advance, man, advances.need_of(advance, man, self.catalogue))
            for advance, man in advances.waiting(self.force)
        ]
        self.intro = [_("From players’ summaries of the base game. Your rulebook has the last word.")]
        for advance, man, need in self.waiting:
            result = advances.result_of(advance, self.catalogue)
            title = _("%(who)s: %(gear)s") % {"who": man, "gear": result.name} if result and need != "roll" else man
            self.group(title, self.questions(advance, man, need))

    def questions(self, advance: Advance, man: Trooper, need: advances.Need) -> dict[str, forms.Field]:
        n, catalogue = man.number, self.force.catalogue
        if need == "weapon":
            guns = [(item.id, str(item.name)) for item in advances.guns_for(man, self.force)]
            label = _("The weapon for %(skill)s") % {"skill": records.skill_name(advance.skill, Record(), catalogue)}
            return {f"weapon_{n}": forms.ChoiceField(label=label, choices=guns, required=bool(guns))}
        if need == "skill":
            tables = advances.open_tables(man, catalogue)
            choices = [(table.id, self.listed(table)) for table in tables]
            table = forms.ChoiceField(label=_("The table"), choices=choices, widget=forms.RadioSelect)
            return {f"table_{n}": table, f"skill_{n}": die("D6")}
        if need == "stat" and (result := advances.result_of(advance, catalogue)):
            now, profile = man.member.record.changes, man.kit.post.profile
            choices = [
                (stat, records.shift(profile, stat, now.get(stat, 0), now.get(stat, 0) + records.better(stat)))
                for stat in advances.improvable(man, result)
            ]
            return {f"stat_{n}": forms.ChoiceField(label=_("Choose one"), choices=choices, widget=forms.RadioSelect)}
        rolled = catalogue.table(advances.table_of(advance, man, catalogue))
        return {f"roll_{n}": die(rolled.name, rolled.dice)}

    def listed(self, table: SkillTable) -> str:
        skills = (
            f"{n}\N{NO-BREAK SPACE}{self.force.index.rules[skill].name}" for n, skill in enumerate(table.skills, 1)
        )
        return format_html("<span><b>{}</b> <small>{}</small></span>", table.name, " · ".join(skills))

    def chosen_table(self, man: Trooper) -> SkillTable | None:
        chosen = self.cleaned_data.get(f"table_{man.number}")
        return next((table for table in self.force.catalogue.skill_tables if table.id == chosen), None)

    def clean(self) -> None:
        for _advance, man, _need in self.waiting:
            table = self.chosen_table(man)
            given = self.cleaned_data.get(f"skill_{man.number}")
            if table and given and advances.knows(man, skill := table.skills[given - 1]):
                values = {"name": man, "skill": self.force.index.rules[skill].name}
                self.add_error(f"skill_{man.number}", _("%(name)s already has %(skill)s. Roll again.") % values)

    def play(self, turn: Turn, answers: Answers) -> None:
        for advance, man, need in self.waiting:
            n = man.number
            if need == "roll":
                advances.roll(turn, advance, man, answers[f"roll_{n}"])
            elif need == "stat":
                advances.improve(turn, advance, man, answers[f"stat_{n}"])
            elif table := self.chosen_table(man):
                advances.roll_skill(turn, advance, man, table, answers[f"skill_{n}"])
            elif item := self.force.index.items.get(answers[f"weapon_{n}"]):
                advances.choose_weapon(turn, advance, man, item)
            else:
                advances.replace(turn, advance)
