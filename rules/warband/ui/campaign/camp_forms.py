"""Between games: founding the campaign, the delivery, upkeep and the ledger."""

from collections import Counter

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import MAX_BUDGET, MAX_NAME
from rules.warband.campaign import camp, orders, upkeep
from rules.warband.campaign.orders import Order
from rules.warband.campaign.turn import Turn
from rules.warband.ui.campaign.fields import (
    SHARED,
    Answers,
    WarbandForm,
    die,
    late_orders,
    pick,
    tick,
)


class FoundingForm(WarbandForm):
    slug, title, button = "found", gettext_lazy("Start a campaign"), gettext_lazy("Start the campaign")

    def prepare(self) -> None:
        self.intro = [
            _("The band keeps its losses, its experience and its money from game to game."),
            _("What it has not spent becomes its treasury: %(left)s.") % {"left": camp.unspent(self.force)},
            _("A band cannot leave its campaign. To keep the list as it is today, copy it first."),
        ]
        if self.force.upkeep > (left := camp.unspent(self.force)):
            warning = _(
                "Its upkeep is %(upkeep)s before each game, and it would have %(left)s. Free some points in the editor"
                " first, or what it cannot pay for will stay out of the first game."
            )
            self.warnings = [warning % {"upkeep": self.force.upkeep, "left": left}]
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
        self.bills, self.purse = upkeep.bills(self.force), max(self.force.treasury or 0, 0)
        self.intro.append(_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": upkeep.due(self.force)})
        self.warnings = late_orders(self.force)
        if (short := upkeep.due(self.force) - self.purse) <= 0:
            return
        self.warnings.append(
            _(
                "The treasury is %(short)s short. Our ruling, since the adaptation is silent:"
                " what is not paid for stays out of this game."
            )
            % {"short": short}
        )
        self.button = gettext_lazy("Go to battle")
        savings = {}
        for n, (man, item, amount) in enumerate(self.bills):
            words = (
                _("%(name)s leaves the %(item)s unused (%(saved)s)")
                if item
                else _("%(name)s misses the game (%(saved)s)")
            )
            label = words % {"name": man, "item": item and item.in_text, "saved": amount}
            # The last ones are ticked, as many as it takes.
            savings[f"unpaid_{n}"] = tick(label, initial=sum(bill.amount for bill in self.bills[: n + 1]) > self.purse)
        self.group(_("Left unpaid"), savings)

    def unpaid(self) -> list[upkeep.Bill]:
        return [bill for n, bill in enumerate(self.bills) if self.cleaned_data.get(f"unpaid_{n}")]

    def clean(self) -> None:
        owed = sum(bill.amount for bill in self.bills) - sum(bill.amount for bill in self.unpaid())
        if owed > self.purse and "over-treasury" not in self.force.document.waive:
            message = _("That leaves %(owed)s to pay, and the treasury holds %(purse)s. Leave more unpaid.")
            raise forms.ValidationError(message % {"owed": owed, "purse": self.purse})

    def play(self, turn: Turn, answers: Answers) -> None:
        camp.pay_upkeep(turn, unpaid=self.unpaid())


class CampForm(ReadyForm):
    """With nothing rare and nothing to drop, the band goes straight to battle."""

    slug, title = "camp", gettext_lazy("Recruiting and buying")

    def prepare(self) -> None:
        force = self.force
        self.intro = [_("Recruit and buy in the editor: the treasury pays. Then come back here.")]
        self.orders = orders.awaited(force)
        if not self.orders:
            super().prepare()
            return
        self.button = gettext_lazy("Take delivery")
        self.bills = []
        self.purse = 0
        buyers = {
            f"buyer_{n}": pick(order.item.name, self.suspects(order), required=True)
            for n, order in enumerate(self.orders)
            if len(order.holders) > 1
        }
        self.group(_("Who ordered it?"), buyers)
        answers = [("yes", _("Found")), ("no", _("Not found, and refunded"))]
        rare = {n: order for n, order in enumerate(self.orders) if orders.is_rare(order, force)}
        searches = {f"rare_{n}": pick(self.rarity(order), answers, required=True) for n, order in rare.items()}
        self.group(_("Special equipment: roll for its rarity as your rulebook says"), searches)
        if dropped := [str(camp.whose(order, force)) for order in self.orders if orders.is_dropped(order, force)]:
            self.group(_("By airdrop: %(items)s") % {"items": ", ".join(dropped)}, {"airdrop": die("D6")})

    def suspects(self, order: Order) -> list[tuple[str, str]]:
        return [(str(n), str(self.force.trooper(holder) or _("Stash"))) for n, holder in enumerate(order.holders)]

    def rarity(self, order: Order) -> str:
        rarity = order.item.rarity or 0
        label = _("%(item)s, rarity %(rarity)s") % {"item": camp.whose(order, self.force), "rarity": rarity}
        for man in self.force.troopers:
            for bonus in self.force.catalogue.modifiers_of(man.kit.rules, "search", "hit"):
                values = {"order": label, "roll": rarity - bonus.amount, "name": man}
                return _("%(order)s (%(roll)s if %(name)s looks for it)") % values
        return label

    def named_orders(self) -> list[Order]:
        places = (int(self.cleaned_data.get(f"buyer_{n}", 0)) for n in range(len(self.orders)))
        return [Order(order.item, (order.holders[place],)) for order, place in zip(self.orders, places, strict=True)]

    def clean(self) -> None:
        super().clean()
        claimed = Counter((order.holders[0], order.item.id) for order in self.named_orders())
        if not self.errors and claimed - orders.pending(self.force):
            raise forms.ValidationError(_("You have named someone for more copies than that member carries."))

    def play(self, turn: Turn, answers: Answers) -> None:
        named = list(enumerate(self.named_orders()))
        camp.take_delivery(
            turn,
            found=[order for n, order in named if answers.get(f"rare_{n}") != "no"],
            not_found=[order for n, order in named if answers.get(f"rare_{n}") == "no"],
            airdrop=answers.get("airdrop"),
        )
        if not self.orders:
            super().play(turn, answers)


class ContainerForm(WarbandForm):
    slug, title, button = "container", gettext_lazy("The container"), gettext_lazy("Continue")

    def prepare(self) -> None:
        force, extra = self.force, camp.holds_an_extra(self.force)
        self.extras = {item.id: item for item in camp.extras(force) if extra}
        self.firearms = {f"{one.item.id}:{one.holders[0]}": one for one in camp.breakable(force) if not extra}
        choices = [(name, str(item.name)) for name, item in self.extras.items()]
        choices += [(name, str(camp.whose(order, force))) for name, order in self.firearms.items()]
        if choices:
            label = _("The extra weapon") if extra else _("The firearm that is unusable")
            self.fields["item"] = forms.ChoiceField(label=label, choices=choices)

    def play(self, turn: Turn, answers: Answers) -> None:
        chosen = answers.get("item", "")
        camp.open_container(turn, extra=self.extras.get(chosen), broken=self.firearms.get(chosen))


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
