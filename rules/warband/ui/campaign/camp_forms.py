"""Between games: founding the campaign, the delivery, upkeep and the ledger."""

from collections import Counter
from itertools import accumulate

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules.document import MAX_BUDGET, MAX_NAME
from rules.ui.step_forms import StepWarning
from rules.warband.campaign import camp, orders, upkeep
from rules.warband.campaign.orders import Order
from rules.warband.campaign.step import CampaignStep
from rules.warband.ui.campaign.fields import (
    SHARED,
    Answers,
    WarbandForm,
    die_field,
    menu_field,
    roll_field,
    tick_field,
    warn_of_late_orders,
)
from rules.warband.ui.campaign.table_forms import TablesForm


class FoundingForm(TablesForm):
    slug, title, button = "found", gettext_lazy("Start a campaign"), gettext_lazy("Start the campaign")
    offers_copy = True

    def prepare(self) -> None:
        """Explain what starting a campaign does, and ask for its tables and the leader's experience."""
        left = camp.unspent(self.force)
        treasury = ngettext(
            "What it has not spent becomes its treasury: %(left)s point.",
            "What it has not spent becomes its treasury: %(left)s points.",
            left,
        )
        self.intro = [
            _("The band keeps its losses, its experience and its money from game to game."),
            treasury % {"left": left},
        ]
        if (due := self.force.upkeep) > left:
            shortfall = ngettext(
                "Upkeep is %(upkeep)s point a game. Free some points first, or what is unpaid misses the first game.",
                "Upkeep is %(upkeep)s points a game. Free some points first, or what is unpaid misses the first game.",
                due,
            )
            self.intro.append(shortfall % {"upkeep": due})
        self.add_tables_field(self.first_offer)
        self.obstacles = camp.obstacles_to_founding(self.force)
        if any(member.record.experience for member in self.document.members):
            self.intro.append(_("Its members keep the experience that they have."))
            return
        experience = forms.IntegerField(
            label=_("The leader’s starting experience"),
            min_value=0,
            max_value=99,
            initial=self.catalogue.figure("leader-experience"),
            help_text=format_html('<span class="sourcing">{}</span>', _("Unconfirmed: check your rulebook.")),
        )
        title = _("The leader starts with %(points)s experience") % {"points": experience.initial}
        self.add_group(title, {"experience": experience}, collapsed=True)

    def clean(self) -> None:
        """Refuse to start while the band is illegal or has no budget."""
        if self.obstacles:
            raise forms.ValidationError(self.obstacles)

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Start the campaign."""
        camp.found_campaign(step, leader_experience=answers.get("experience"))
        super().apply_answers(step, answers)


def warn_of_shortfall(short: int, unpaid: list[upkeep.Bill]) -> StepWarning:
    """Say how much the treasury lacks, and what stays out of the game as a result."""
    effects = []
    for man, item, _amount in unpaid:
        if item:
            effects.append(_("%(name)s’s %(item)s will not fire") % {"name": man, "item": item.in_text})
        else:
            effects.append(_("%(name)s will miss the game") % {"name": man})
    if all(bill.item for bill in unpaid):
        message = ngettext(
            "%(short)s point short for ammunition: %(effects)s.",
            "%(short)s points short for ammunition: %(effects)s.",
            short,
        )
    else:
        message = ngettext(
            "%(short)s point short for upkeep: %(effects)s.", "%(short)s points short for upkeep: %(effects)s.", short
        )
    return StepWarning(message % {"short": short, "effects": ", ".join(effects)}, ruling="unpaid-upkeep")


class ReadyForm(WarbandForm):
    slug, title, button = "ready", gettext_lazy("Before the game"), gettext_lazy("Pay the upkeep and go to battle")

    def prepare(self) -> None:
        """Show the upkeep and, if the treasury is short, ask what stays unpaid."""
        self.bills, self.purse = upkeep.list_bills(self.force), max(self.force.treasury or 0, 0)
        self.intro.append(_("Upkeep for the next game: %(upkeep)s.") % {"upkeep": upkeep.total_due(self.force)})
        self.warnings = warn_of_late_orders(self.force)
        if (short := upkeep.total_due(self.force) - self.purse) <= 0:
            return
        self.button = gettext_lazy("Go to battle")
        # The last bills are left unpaid at first, as many as it takes.
        paid = sum(total <= self.purse for total in accumulate(bill.amount for bill in self.bills))
        self.warnings.append(warn_of_shortfall(short, self.bills[paid:]))
        savings = {}
        for n, (man, item, amount) in enumerate(self.bills):
            words = (
                _("%(name)s leaves the %(item)s unused (%(saved)s)")
                if item
                else _("%(name)s misses the game (%(saved)s)")
            )
            label = words % {"name": man, "item": item and item.in_text, "saved": amount}
            savings[f"unpaid_{n}"] = tick_field(label, initial=n >= paid)
        self.add_group(_("Left unpaid"), savings)

    def read_unpaid(self) -> list[upkeep.Bill]:
        """Read from the answers the bills that the player leaves unpaid."""
        return [bill for n, bill in enumerate(self.bills) if self.cleaned_data.get(f"unpaid_{n}")]

    def clean(self) -> None:
        """Refuse to go to battle while the treasury cannot pay what is left."""
        owed = sum(bill.amount for bill in self.bills) - sum(bill.amount for bill in self.read_unpaid())
        if owed > self.purse and "over-treasury" not in self.force.document.waive:
            message = _("That leaves %(owed)s to pay, and the treasury holds %(purse)s. Leave more unpaid.")
            raise forms.ValidationError(message % {"owed": owed, "purse": self.purse})

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Pay the upkeep, except what was ticked as unpaid."""
        camp.pay_upkeep(step, unpaid=self.read_unpaid())


class CampForm(ReadyForm):
    """Takes delivery of what was bought. With nothing rare and nothing to drop, the band goes straight to battle."""

    slug, title = "camp", gettext_lazy("Recruiting and buying")

    def prepare(self) -> None:
        """Ask for the rarity rolls and the airdrop, or for the upkeep if no order needs a roll."""
        force = self.force
        self.intro = [_("Recruit and buy in the editor: the treasury pays. Then come back here.")]
        self.orders = orders.list_orders_to_roll(force)
        if not self.orders:
            super().prepare()
            return
        self.button = gettext_lazy("Take delivery")
        self.bills = []
        self.purse = 0
        buyers = {
            f"buyer_{n}": menu_field(order.item.name, self.list_possible_buyers(order), required=True)
            for n, order in enumerate(self.orders)
            if len(order.holders) > 1
        }
        self.add_group(_("Who ordered it?"), buyers)
        self.add_searches()
        if dropped := [
            str(camp.describe_order(order, force)) for order in self.orders if orders.is_dropped(order, force)
        ]:
            self.add_group(_("By airdrop: %(items)s") % {"items": ", ".join(dropped)}, {"airdrop": die_field("D6")})

    @property
    def rarity_dice(self) -> int:
        """The number of dice that find a rare item, or 0 if the player says whether it was found."""
        return self.tables.rarity_dice if self.tables else 0

    def add_searches(self) -> None:
        """Ask for each rare item's roll or, if the tables give no dice, whether it was found."""
        dice, answers = self.rarity_dice, [("yes", _("Found")), ("no", _("Not found, and refunded"))]
        searches = {}
        for n, order in enumerate(self.orders):
            if orders.is_rare(order, self.force):
                label = self.label_rarity_roll(order)
                field = roll_field(label, dice, 6 * dice) if dice else menu_field(label, answers, required=True)
                searches[f"rare_{n}"] = field
        self.uses_tables = bool(dice and searches)
        if dice:
            self.add_group(_("Special equipment (%(dice)sD6)") % {"dice": dice}, searches)
        else:
            self.add_group(_("Special equipment: roll for its rarity as your rulebook says"), searches)

    def is_found(self, step: CampaignStep, order: Order, name: str) -> bool:
        """Tell whether an order is found, rolling for it if need be. `name` is its field's, if it is rare."""
        if name in self.fields and self.rarity_dice:
            return camp.search_for(step, order, dice=self.rarity_dice, given=self.cleaned_data[name])
        return self.cleaned_data.get(name) != "no"

    def list_possible_buyers(self, order: Order) -> list[tuple[str, str]]:
        """List as choices those who may have placed an order whose buyer was not recorded."""
        return [(str(n), str(self.force.find_fighter(holder) or _("Stash"))) for n, holder in enumerate(order.holders)]

    def label_rarity_roll(self, order: Order) -> str:
        """Write the label of an order's rarity roll, with the lower roll if a member's skill helps."""
        rarity = order.item.rarity or 0
        label = _("%(item)s, rarity %(rarity)s") % {"item": camp.describe_order(order, self.force), "rarity": rarity}
        trader, bonus = camp.find_trader(self.force)
        if trader:
            values = {"order": label, "roll": rarity - bonus, "name": trader}
            return _("%(order)s (%(roll)s if %(name)s looks for it)") % values
        return label

    def read_orders(self) -> list[Order]:
        """Return the orders, each with the one buyer that the answers name."""
        places = (int(self.cleaned_data.get(f"buyer_{n}", 0)) for n in range(len(self.orders)))
        return [Order(order.item, (order.holders[place],)) for order, place in zip(self.orders, places, strict=True)]

    def clean(self) -> None:
        """Refuse to name a member as the buyer of more copies than he carries."""
        super().clean()
        claimed = Counter((order.holders[0], order.item.id) for order in self.read_orders())
        if not self.errors and claimed - orders.count_pending(self.force):
            raise forms.ValidationError(_("You have named someone for more copies than that member carries."))

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Take the delivery, and pay the upkeep at once if no order needed a roll."""
        searched = [(order, self.is_found(step, order, f"rare_{n}")) for n, order in enumerate(self.read_orders())]
        camp.take_delivery(
            step,
            found=[order for order, found in searched if found],
            not_found=[order for order, found in searched if not found],
            airdrop=answers.get("airdrop"),
        )
        if not self.orders:
            super().apply_answers(step, answers)


class ContainerForm(WarbandForm):
    slug, title, button = "container", gettext_lazy("The container"), gettext_lazy("Continue")

    def prepare(self) -> None:
        """Ask which weapon is the container's extra one, or which is unusable."""
        force, extra = self.force, camp.holds_an_extra(self.force)
        self.extras = {item.id: item for item in camp.list_extra_weapons(force) if extra}
        self.firearms = {f"{one.item.id}:{one.holders[0]}": one for one in camp.list_breakable(force) if not extra}
        choices = [(name, str(item.name)) for name, item in self.extras.items()]
        choices += [(name, str(camp.describe_order(order, force))) for name, order in self.firearms.items()]
        if choices:
            label = _("The extra weapon") if extra else _("The firearm that is unusable")
            self.fields["item"] = forms.ChoiceField(label=label, choices=choices)

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Stash the extra weapon, or remove the unusable one."""
        chosen = answers.get("item", "")
        camp.open_container(step, extra=self.extras.get(chosen), broken=self.firearms.get(chosen))


class AdjustForm(WarbandForm):
    slug, title, button = "adjust", gettext_lazy("Add a line to the ledger"), gettext_lazy("Add the line")

    amount = forms.IntegerField(
        label=gettext_lazy("Amount"),
        min_value=-MAX_BUDGET,
        max_value=MAX_BUDGET,
        help_text=gettext_lazy("Negative for an expense"),
    )
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_NAME, help_text=SHARED)

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Write the amount and its reason in the ledger."""
        camp.adjust_treasury(step, amount=answers["amount"], reason=answers["reason"])
