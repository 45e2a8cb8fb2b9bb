"""The forms of a warband's campaign. Each asks its questions, and hands the answers to a step in `campaign`."""

import random
import re
from abc import abstractmethod
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.campaigns import LogLine
from rules.document import MAX_BUDGET, MAX_NAME
from rules.ui.step_forms import StepForm
from rules.warband.campaign import battle, camp, rewards
from rules.warband.campaign.records import stat_labels
from rules.warband.campaign.turn import D66_TABLES, Turn, calling_of, is_hero
from rules.warband.document import Standing, Warband
from rules.warband.force import Force

SHARED = gettext_lazy("Anyone with the share link can read this.")

Answers = dict[str, Any]
MOST_DICE = 60


def is_d66(roll: int) -> None:
    if not all(digit in "123456" for digit in f"{roll:02}") or roll > 66:
        raise forms.ValidationError(_("A D66 is two dice read as tens and units, from 11 to 66."))


def die(label: object, *, d66: bool = False) -> forms.Field:
    widget = forms.NumberInput({"placeholder": gettext_lazy("Muster rolls"), "inputmode": "numeric"})
    least, most, validators = (11, 66, [is_d66]) if d66 else (1, 6, [])
    return forms.IntegerField(
        label=str(label), required=False, min_value=least, max_value=most, validators=validators, widget=widget
    )


def tick(label: object, *, initial: bool = False) -> forms.Field:
    return forms.BooleanField(label=str(label), required=False, initial=initial)


def count(label: object, most: int, *, hint: object = "") -> forms.Field:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(
        label=str(label), required=False, min_value=0, max_value=most, help_text=str(hint), widget=widget
    )


class WarbandForm(StepForm):
    @cached_property
    def force(self) -> Force:
        return Force(self.document, self.catalogue)

    @property
    def standing(self) -> Standing:
        return self.force.document.standing or Standing()

    def take(self, dice: random.Random) -> tuple[Warband, list[LogLine]]:
        turn = Turn(self.document, self.catalogue, dice)
        self.play(turn, self.cleaned_data)
        return turn.document, turn.notes

    @abstractmethod
    def play(self, turn: Turn, answers: Answers) -> None: ...


class FoundingForm(WarbandForm):
    slug, title, button = "found", gettext_lazy("Start a campaign"), gettext_lazy("Start the campaign")

    def prepare(self) -> None:
        self.intro = [
            _("The band keeps its losses, its experience and its money from game to game."),
            _("What it has not spent becomes its treasury: %(left)s.") % {"left": camp.unspent(self.force)},
        ]
        self.obstacles = camp.obstacles_to_founding(self.force)
        if any(member.record.experience for member in self.document.members):
            self.intro.append(_("Its members keep the experience that they have."))
            return
        self.fields["experience"] = forms.IntegerField(
            label=_("The leader’s starting experience"),
            min_value=0,
            max_value=99,
            initial=self.catalogue.figure("leader-experience"),
            help_text=_("Unconfirmed: from one player’s summary of the base game. Your rulebook has the last word."),
        )

    def clean(self) -> None:
        if self.obstacles:
            raise forms.ValidationError(self.obstacles)

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.found(turn, leader_experience=answers.get("experience"))


class ReadyForm(WarbandForm):
    slug, title, button = "ready", gettext_lazy("Before the game"), gettext_lazy("Pay the upkeep and go to battle")

    def prepare(self) -> None:
        self.intro = [_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": self.force.upkeep}]

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.pay_upkeep(turn)


class CampForm(WarbandForm):
    slug, title, button = "camp", gettext_lazy("Recruiting and buying"), ReadyForm.button

    def prepare(self) -> None:
        self.intro = [_("Recruit and buy in the editor: the treasury pays. Then come back here.")]
        self.rare, dropped = camp.rare_orders(self.force), camp.by_airdrop(self.force)
        answers = [("", "–"), ("yes", _("Found")), ("no", _("Not found, and refunded"))]
        labels = (_("%(item)s, rarity %(rarity)s") % {"item": item.name, "rarity": item.rarity} for item in self.rare)
        searches = {f"rare_{n}": forms.ChoiceField(label=label, choices=answers) for n, label in enumerate(labels)}
        self.group(_("Special equipment: roll for its rarity as your rulebook says"), dict(searches))
        if dropped:
            items = ", ".join(str(item.name) for item in dropped)
            self.group(_("By airdrop: %(items)s") % {"items": items}, {"airdrop": die("D6")})
        if self.rare or dropped:
            self.button = gettext_lazy("Take delivery")
        else:
            self.intro.append(_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": self.force.upkeep})

    def play(self, turn: Turn, answers: Answers) -> None:
        not_found = [item for n, item in enumerate(self.rare) if answers[f"rare_{n}"] == "no"]
        camp.take_delivery(turn, not_found=not_found, airdrop=answers.get("airdrop"))


class ContainerForm(WarbandForm):
    slug, title, button = "container", gettext_lazy("The container"), gettext_lazy("Continue")

    def prepare(self) -> None:
        if items := camp.container_choices(self.force):
            label = _("The extra weapon") if camp.holds_an_extra(self.force) else _("The firearm that is unusable")
            self.fields["item"] = forms.ChoiceField(label=label, choices=[(item.id, str(item.name)) for item in items])

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.open_container(turn, self.force.index.items.get(answers.get("item", "")))


class ResultForm(WarbandForm):
    slug, title, button = "result", gettext_lazy("The result"), gettext_lazy("Continue")
    reads_play = True

    outcome = forms.ChoiceField(label=gettext_lazy("Result"), choices=list(battle.OUTCOMES.items()))
    opponent = forms.CharField(label=gettext_lazy("Opponent"), required=False, max_length=MAX_NAME, help_text=SHARED)

    def prepare(self) -> None:
        played, force = self.played, self.force
        self.fields["outcome"].initial = "lost" if played.fled else "won"
        if force.index.faction.flee_test != "never":
            self.fields["fled"] = tick(_("My band fled"), initial=played.fled)
        self.fields["enemy_fled"] = tick(_("The enemy fled"), initial=played.enemy_fled)
        self.treatments = battle.treatments(force)
        casualties: dict[str, forms.Field] = {}
        spent = {}
        for man in force.present:
            name, states = man.member.id, [("", _("Came through")), ("fallen", _("Out of action"))]
            if calling_of(man, "radio", self.catalogue):
                states.append(("wounded", _("Wounded")))
            if self.treatments and not calling_of(man, "medic", self.catalogue):
                states.append(("treated", _("Treated by the medic")))
            state = "fallen" if name in played.fallen else "wounded" if name in played.wounded else ""
            casualties[f"state_{man.number}"] = forms.ChoiceField(
                label=str(man), choices=states, initial=state, required=False
            )
            for item, label in battle.expendables(man).items():
                spent[f"spent_{man.number}_{item}"] = tick(
                    f"{label} ({man})", initial=item in played.spent.get(name, ())
                )
        self.group(_("Casualties"), casualties)
        self.group(_("Single-use weapons that were used"), spent)

    def casualties(self) -> dict[str, str]:
        men = self.force.present
        return {man.member.id: state for man in men if (state := self.cleaned_data.get(f"state_{man.number}"))}

    def clean(self) -> None:
        if list(self.casualties().values()).count("treated") > self.treatments:
            raise forms.ValidationError(
                _("The medic treats at most %(count)s men a game.") % {"count": self.treatments}
            )

    def play(self, turn: Turn, answers: Answers) -> None:
        spent = [
            (man.member.id, item)
            for man in self.force.present
            for item in battle.expendables(man)
            if answers[f"spent_{man.number}_{item}"]
        ]
        told = {name: answers[name] for name in ("outcome", "opponent", "fled", "enemy_fled") if name in answers}
        battle.enter_result(turn, **told, casualties=self.casualties(), spent=spent)


class FatesForm(WarbandForm):
    slug, title, button = "fates", gettext_lazy("Fates"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.intro = [_("Enter your own dice, or leave a box empty and Muster rolls.")]
        self.due = list(battle.rolls_due(self.force, self.standing))
        for table in self.catalogue.roll_tables:
            men = (man for man, name in self.due if name == table.id)
            self.group(table.name, {f"{table.id}_{man.number}": die(man, d66=table.id in D66_TABLES) for man in men})

    def play(self, turn: Turn, answers: Answers) -> None:
        battle.roll_fates(turn, {(man.member.id, table): answers[f"{table}_{man.number}"] for man, table in self.due})


class AdvancesForm(WarbandForm):
    slug, title, button = "advances", gettext_lazy("Experience and advances"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.intro = [
            _("Experience, advances and the effects of injuries are in the base game’s rulebook. Enter what it gives.")
        ]
        men = self.force.troopers
        self.group(_("Experience gained"), {f"experience_{man.number}": count(man, 99) for man in men})
        changes = [("", "–")]
        for stat, label in stat_labels().items():
            changes += [(f"{stat}:1", f"{label} +1"), (f"{stat}:-1", f"{label} −1")]
        for man in men:
            n = man.number
            fields = {
                f"advance_{n}": forms.ChoiceField(
                    label=_("A stat changes"), choices=changes, required=False, help_text=_("From 4+ to 3+ is −1")
                ),
                f"second_{n}": forms.ChoiceField(label=_("And another"), choices=changes, required=False),
                f"learned_{n}": forms.CharField(
                    label=_("A skill, or a note"), required=False, max_length=MAX_NAME, help_text=SHARED
                ),
                f"misses_{n}": count(_("Games to miss"), 99),
                **({} if is_hero(man) else {f"promoted_{n}": tick(_("Promoted to hero"))}),
                f"lost_{n}": tick(_("He is lost to the band")),
            }
            hurt = self.standing.casualties.get(man.member.id) in ("fallen", "treated") and is_hero(man)
            self.group(man, fields, collapsed=not hurt)

    def advance_of(self, n: int) -> rewards.Advance:
        answers = self.cleaned_data
        changes = (answers[name].split(":") for name in (f"advance_{n}", f"second_{n}") if answers[name])
        return rewards.Advance(
            experience=answers[f"experience_{n}"] or 0,
            changes=[(stat, int(by)) for stat, by in changes],
            learned=answers[f"learned_{n}"],
            misses=answers[f"misses_{n}"] or 0,
            promoted=answers.get(f"promoted_{n}", False),
            lost=answers[f"lost_{n}"],
        )

    def play(self, turn: Turn, answers: Answers) -> None:
        rewards.advance(turn, {man.member.id: self.advance_of(man.number) for man in self.force.troopers})


class DiceForm(WarbandForm):
    slug, title, button = "dice", gettext_lazy("Income dice"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.fields["dice"] = count(
            _("Dice for your heroes"), MOST_DICE, hint=_("As many as the base game’s rulebook gives")
        )
        self.fields["own"] = forms.CharField(
            label=_("Or your own dice"), required=False, max_length=200, help_text=_("All of them, as in “3 5 6”")
        )
        if promoted := rewards.promoted_dice(self.force):
            message = ngettext(
                "Muster adds %(count)s die: a promoted soldier brings only one.",
                "Muster adds %(count)s dice: a promoted soldier brings only one.",
                promoted,
            )
            self.intro = [message % {"count": promoted}]

    def clean_own(self) -> list[int]:
        if re.search(r"[^1-6\s,;+]", typed := self.cleaned_data["own"]):
            raise forms.ValidationError(_("Each die is a figure from 1 to 6."))
        return [int(figure) for figure in re.findall(r"[1-6]", typed)]

    def play(self, turn: Turn, answers: Answers) -> None:
        rewards.roll_income(turn, for_heroes=answers["dice"] or 0, own=answers["own"])


class IncomeForm(WarbandForm):
    slug, title, button = "income", gettext_lazy("Income"), gettext_lazy("Continue")

    def prepare(self) -> None:
        hint = _("What your rulebook and the scenario make of the dice")
        self.fields["amount"] = forms.IntegerField(
            label=_("Income"), min_value=0, max_value=MAX_BUDGET, initial=self.standing.rolled, help_text=hint
        )
        taken = {f"captured_{item.id}": count(item.name, 15) for item in rewards.spoils(self.force)}
        self.group(_("Weapons taken from the enemy’s dead"), taken, collapsed=True)

    def play(self, turn: Turn, answers: Answers) -> None:
        captured = {item.id: answers[f"captured_{item.id}"] or 0 for item in rewards.spoils(self.force)}
        rewards.collect_income(turn, amount=answers["amount"], captured=captured)


class AdjustForm(WarbandForm):
    slug, title, button = "adjust", gettext_lazy("Write a line in the ledger"), gettext_lazy("Write it")

    amount = forms.IntegerField(
        label=gettext_lazy("Amount"),
        min_value=-MAX_BUDGET,
        max_value=MAX_BUDGET,
        help_text=gettext_lazy("Negative for an expense"),
    )
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_NAME, help_text=SHARED)

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.adjust(turn, amount=answers["amount"], reason=answers["reason"])


class DischargeForm(WarbandForm):
    slug, title, button = "discharge", gettext_lazy("Discharge a member"), gettext_lazy("Discharge him")

    def prepare(self) -> None:
        self.intro = [
            _("He leaves with his gear, for no refund, and stays in the diary. Removing him in the editor refunds him.")
        ]
        self.men = {str(man.number): man for man in self.force.troopers}
        self.fields["member"] = forms.ChoiceField(
            label=_("Member"), choices=[(n, str(man)) for n, man in self.men.items()]
        )

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.discharge(turn, self.men[answers["member"]])


FORMS = {form.slug: form for form in WarbandForm.__subclasses__()}
