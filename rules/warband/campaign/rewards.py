"""After the fates: experience and advances, then income. The base rulebook knows these, so the player enters them."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext

from rules.campaigns import LogLine
from rules.document import MAX_BUDGET, MAX_NAME
from rules.warband.campaign.records import stat_labels
from rules.warband.campaign.turn import Turn, WarbandStep, is_hero, purchases, tick
from rules.warband.catalogue import Item
from rules.warband.document import Stored
from rules.warband.force import Force

MOST_DICE = 60


def count(label: object, most: int, *, least: int = 0, hint: object = "") -> forms.Field:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(
        label=str(label), required=False, min_value=least, max_value=most, help_text=str(hint), widget=widget
    )


class AdvancesStep(WarbandStep):
    slug, title, button = "advances", gettext_lazy("Experience and advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.intro = [
            _("Experience, advances and the effects of injuries are in the base game’s rulebook. Enter what it gives.")
        ]
        men = self.force.troopers
        self.group(_("Experience gained"), {f"experience_{man.number}": count(man, 99) for man in men})
        # The change is to the figure as written, so a better Shoot of 4+ to 3+ is −1.
        changes = [
            ("", "–"),
            *(
                (f"{s}:{by}", f"{label} {sign}1")
                for s, label in stat_labels().items()
                for by, sign in ((1, "+"), (-1, "−"))
            ),
        ]
        for man in men:
            n = man.number
            fields = {
                f"advance_{n}": forms.ChoiceField(
                    label=_("A stat changes"), choices=changes, required=False, help_text=_("From 4+ to 3+ is −1")
                ),
                f"second_{n}": forms.ChoiceField(label=_("And another"), choices=changes, required=False),
                f"learned_{n}": forms.CharField(label=_("A skill, or a note"), required=False, max_length=MAX_NAME),
                f"misses_{n}": count(_("Games to miss"), 99),
                **({} if is_hero(man) else {f"promoted_{n}": tick(_("Promoted to hero"))}),
                f"lost_{n}": tick(_("He is lost to the band")),
            }
            hurt = self.standing.casualties.get(man.member.id) in ("fallen", "treated") and is_hero(man)
            self.group(man, fields, collapsed=not hurt)

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        for man in self.force.troopers:
            n, record = man.number, man.member.record
            if answers[f"lost_{n}"]:
                turn.lose(man, gettext_noop("%(name)s (%(profile)s) is lost to the band."))
                continue
            changes: dict[Any, int] = dict(record.changes)
            for stat, by in (answers[name].split(":") for name in (f"advance_{n}", f"second_{n}") if answers[name]):
                changes[stat] = max(-9, min(9, changes.get(stat, 0) + int(by)))
            turn.record(
                man,
                experience=record.experience + (answers[f"experience_{n}"] or 0),
                changes={stat: by for stat, by in changes.items() if by},
                learned=(*record.learned, *filter(None, [answers[f"learned_{n}"]])),
                misses=record.misses + (answers[f"misses_{n}"] or 0),
                promoted=record.promoted or answers.get(f"promoted_{n}", False),
            )
            if answers.get(f"promoted_{n}"):
                turn.write("event", gettext_noop("%(name)s is promoted to hero."), name=man)
        turn.stand(phase="dice", casualties={})


class DiceStep(WarbandStep):
    slug, title, button = "dice", gettext_lazy("Income dice"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.promoted = sum(man.member.record.promoted for man in self.force.troopers)
        self.fields["dice"] = count(
            _("Dice for your heroes"), MOST_DICE, hint=_("As many as the base game’s rulebook gives")
        )
        self.fields["own"] = forms.CharField(
            label=_("Or your own dice"), required=False, max_length=200, help_text=_("All of them, as in “3 5 6”")
        )
        if self.promoted:
            message = ngettext(
                "Muster adds %(count)s die: a promoted soldier brings only one.",
                "Muster adds %(count)s dice: a promoted soldier brings only one.",
                self.promoted,
            )
            self.intro = [message % {"count": self.promoted}]

    def clean_own(self) -> list[int]:
        if re.search(r"[^1-6\s,;+]", typed := self.cleaned_data["own"]):
            raise forms.ValidationError(_("Each die is a figure from 1 to 6."))
        return [int(figure) for figure in re.findall(r"[1-6]", typed)]

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        dice = answers["own"] or [turn.dice.randint(1, 6) for _die in range((answers["dice"] or 0) + self.promoted)]
        if dice:
            message = gettext_noop("Income dice: %(dice)s, which makes %(total)s.")
            turn.write("event", message, dice=" + ".join(map(str, dice)), total=sum(dice))
        turn.stand(phase="income", rolled=sum(dice))


def spoils(force: Force) -> list[Item]:
    """The enemy's heavy and single-use weapons are no use."""
    standing = force.document.standing
    if not (force.index.faction.scavenges and standing and standing.enemy_fled):
        return []
    return [item for item in force.index.items.values() if "weapon" in item.all_tags and "burden" not in item.all_tags]


class IncomeStep(WarbandStep):
    slug, title, button = "income", gettext_lazy("Income"), gettext_lazy("Continue")

    def prepare(self) -> None:
        hint = _("What your rulebook and the scenario make of the dice")
        self.fields["amount"] = forms.IntegerField(
            label=_("Income"), min_value=0, max_value=MAX_BUDGET, initial=self.standing.rolled, help_text=hint
        )
        taken = {f"captured_{item.id}": count(item.name, 15) for item in spoils(self.force)}
        self.group(_("Weapons taken from the enemy’s dead"), taken, collapsed=True)

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        turn.write("coin", gettext_noop("Income"), amount=answers["amount"])
        for item in spoils(self.force):
            if number := answers[f"captured_{item.id}"]:
                turn.store(*[Stored(item=item.id)] * number)
                turn.write("event", gettext_noop("Captured: %(count)s × %(item)s."), count=number, item=item.name)
        if self.standing.container:
            turn.store(*self.standing.container)
            turn.write("event", gettext_noop("The missed container arrives. Its weapons are in the stash."))
        turn.stand(phase="camp", container=(), rolled=0, enemy_fled=False, had=dict(purchases(turn.force)))
        treasury = (self.force.treasury or 0) + answers["amount"]
        turn.notes.append(
            LogLine(kind="tally", battle=self.standing.battles, rating=turn.force.rating, treasury=treasury)
        )
