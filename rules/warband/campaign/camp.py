"""Between games: founding the campaign, the delivery of what was bought, and upkeep."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.campaigns import LogLine
from rules.document import MAX_BUDGET, MAX_NAME
from rules.warband.campaign.battle import replace_radios
from rules.warband.campaign.edits import less_one, relieved
from rules.warband.campaign.turn import Turn, WarbandStep, die, purchases
from rules.warband.catalogue import Item
from rules.warband.checks import check_force
from rules.warband.document import Stored
from rules.warband.force import Force


class FoundingStep(WarbandStep):
    slug, title, button = "found", gettext_lazy("Start a campaign"), gettext_lazy("Start the campaign")

    def prepare(self) -> None:
        self.left = max((self.document.budget or 0) - self.force.cost, 0)
        self.intro = [
            _("The band keeps its losses, its experience and its money from game to game."),
            _("What it has not spent becomes its treasury: %(left)s.") % {"left": self.left},
        ]
        self.fields["experience"] = forms.IntegerField(
            label=_("The leader’s starting experience"),
            min_value=0,
            max_value=99,
            initial=self.catalogue.figure("leader-experience"),
            help_text=_("Unconfirmed: from one player’s summary of the base game. Your rulebook has the last word."),
        )

    def clean(self) -> None:
        if self.document.stage != "founding" or self.document.budget is None:
            raise forms.ValidationError(
                _("A campaign starts from a founding band with a budget. See the list’s settings.")
            )
        if errors := check_force(self.force).errors:
            raise forms.ValidationError([_("A campaign starts from a legal band."), *(e.message for e in errors[:3])])

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        turn.document = turn.document.but(stage="campaign", budget=None)
        turn.stand(phase="camp", had=dict(purchases(self.force)))
        for man in self.force.troopers:
            if man.member.leader:
                turn.record(man, experience=answers["experience"])
        turn.write("coin", gettext_noop("Founding budget"), amount=self.document.budget or 0)
        turn.write("coin", gettext_noop("The founding band"), amount=-self.force.cost)
        turn.notes.append(LogLine(kind="tally", rating=turn.force.rating, treasury=self.left))


def ordered(force: Force) -> list[Item]:
    """Each copy bought since the last delivery."""
    had = Counter(force.document.standing.had if force.document.standing else {})
    return [force.index.items[name] for name in (purchases(force) - had).elements() if name in force.index.items]


def by_airdrop(force: Force, items: list[Item]) -> list[Item]:
    local = force.index.faction.local_weapons
    return [item for item in items if local and "weapon" in item.all_tags and item.id not in local]


def is_rare(item: Item, force: Force) -> bool:
    """A scoped rifle is no special equipment for those who may always buy one."""
    owners = [man for man in force.troopers if man.kit.bought(item.id)]
    return item.rarity is not None and not (owners and all(item.id in man.kit.post.open_to for man in owners))


def withdraw(turn: Turn, item: Item) -> Stored:
    """Takes back one bought copy, from the stash or else from its latest buyer."""
    force = turn.force
    if stored := next((one for one in turn.document.stash if one.item == item.id and one.paid), None):
        turn.document = turn.document.but(stash=less_one(turn.document.stash, stored))
        return stored
    owners = [man for man in force.troopers if man.kit.bought(item.id)]
    member = min(reversed(owners), key=lambda man: man.member.record.streak).member
    bare, stored = relieved(member.but(found=()), item.id, force.index)
    turn.document = turn.document.replacing(bare.but(found=member.found) if member.found else bare.lacking("found"))
    return stored


def pay_upkeep(turn: Turn) -> None:
    force = turn.force
    if force.upkeep:
        number = turn.standing.battles + 1
        turn.write("coin", gettext_noop("Upkeep before battle %(number)s"), amount=-force.upkeep, number=number)
    turn.stand(phase="result", ammunition=turn.standing.ammunition - bool(force.free_ammunition))


class ReadyStep(WarbandStep):
    slug, title, button = "ready", gettext_lazy("Before the game"), gettext_lazy("Pay the upkeep and go to battle")

    def prepare(self) -> None:
        self.intro = [_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": self.force.upkeep}]

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        pay_upkeep(turn)


class CampStep(WarbandStep):
    slug, title, button = "camp", gettext_lazy("Recruiting and buying"), ReadyStep.button

    def prepare(self) -> None:
        force = self.force
        self.intro = [_("Recruit and buy in the editor: the treasury pays. Then come back here.")]
        bought = ordered(force)
        self.rare = [item for item in bought if is_rare(item, force)]
        self.dropped = by_airdrop(force, bought)
        answers = [("", "–"), ("yes", _("Found")), ("no", _("Not found, and refunded"))]
        labels = (_("%(item)s, rarity %(rarity)s") % {"item": item.name, "rarity": item.rarity} for item in self.rare)
        searches = {f"rare_{n}": forms.ChoiceField(label=label, choices=answers) for n, label in enumerate(labels)}
        self.group(_("Special equipment: roll for its rarity as your rulebook says"), dict(searches))
        if self.dropped:
            self.group(
                _("By airdrop: %(items)s") % {"items": ", ".join(str(item.name) for item in self.dropped)},
                {"airdrop": die("D6")},
            )
        if self.rare or self.dropped:
            self.button = gettext_lazy("Take delivery")
        else:
            self.intro.append(_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": force.upkeep})

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        for number, item in enumerate(self.rare):
            if answers[f"rare_{number}"] == "no":
                turn.write(
                    "coin", gettext_noop("Not found: %(item)s"), amount=withdraw(turn, item).paid, item=item.name
                )
        dropped, phase = by_airdrop(turn.force, ordered(turn.force)), "ready"
        if dropped:
            roll, result = turn.roll("airdrop", answers["airdrop"], gettext_lazy("Airdrop"))
            if result.effect == "late":
                turn.stand(container=(*self.standing.container, *[withdraw(turn, item) for item in dropped]))
            elif result.effect == "extra" or (result.effect == "damaged" and firearms(turn.force, dropped)):
                phase = "container"
                turn.stand(rolled=roll)
        replace_radios(turn)
        turn.stand(phase=phase, **({} if phase == "container" else {"had": dict(purchases(turn.force))}))
        if not self.rare and not self.dropped:
            pay_upkeep(turn)


def firearms(force: Force, items: list[Item]) -> list[Item]:
    return list({item.id: item for item in items if item.kind in ("individual", "handgun", "heavy")}.values())


class ContainerStep(WarbandStep):
    slug, title, button = "container", gettext_lazy("The container"), gettext_lazy("Continue")

    def prepare(self) -> None:
        force = self.force
        self.extra = self.catalogue.result_of("airdrop", min(max(self.standing.rolled, 1), 6)).effect == "extra"
        individual = [item for item in force.index.items.values() if item.kind == "individual"]
        if items := individual if self.extra else firearms(force, by_airdrop(force, ordered(force))):
            label = _("The extra weapon") if self.extra else _("The firearm that is unusable")
            self.fields["item"] = forms.ChoiceField(label=label, choices=[(item.id, str(item.name)) for item in items])

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        item = self.force.index.items.get(answers.get("item", ""))
        if item and self.extra:
            turn.store(Stored(item=item.id))
            turn.write("event", gettext_noop("Extra in the container: %(item)s."), item=item.name)
        elif item:
            withdraw(turn, item)
            turn.write("event", gettext_noop("Unusable: %(item)s."), item=item.name)
        turn.stand(phase="ready", rolled=0, had=dict(purchases(turn.force)))


class AdjustStep(WarbandStep):
    slug, title, button = "adjust", gettext_lazy("Write a line in the ledger"), gettext_lazy("Write it")

    amount = forms.IntegerField(
        label=gettext_lazy("Amount"),
        min_value=-MAX_BUDGET,
        max_value=MAX_BUDGET,
        help_text=gettext_lazy("Negative for an expense"),
    )
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_NAME)

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        turn.write("coin", "%(reason)s", amount=answers["amount"], reason=answers["reason"])


class DischargeStep(WarbandStep):
    slug, title, button = "discharge", gettext_lazy("Discharge a member"), gettext_lazy("Discharge him")

    def prepare(self) -> None:
        self.intro = [
            _("He leaves with his gear, for no refund, and stays in the diary. Removing him in the editor refunds him.")
        ]
        men = [(str(man.number), str(man)) for man in self.force.troopers]
        self.fields["member"] = forms.ChoiceField(label=_("Member"), choices=men)

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        man = next(man for man in self.force.troopers if str(man.number) == answers["member"])
        turn.lose(man, gettext_noop("%(name)s (%(profile)s) is discharged."))
