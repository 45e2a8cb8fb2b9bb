"""A member's panel. The page holds one for every row, so that it opens at once, but only the open one is judged."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, ChoiceJudge, Offer
from rules.common.caches import cache_per_owner, sized_cache
from rules.edits import Move, join_ids
from rules.sheet import Summary
from rules.warband import edits
from rules.warband.campaign.edits import SetRecord
from rules.warband.catalogue import Item, Rule, WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Fighter, Force
from rules.warband.permissions import Refusal, find_refusal
from rules.warband.ui import offers
from rules.warband.ui.offers import Buyer

WarbandJudge = ChoiceJudge[Warband, WarbandCatalogue]


class Group(NamedTuple):
    key: str
    name: str
    choices: tuple[Choice, ...]

    @property
    def in_use(self) -> bool:
        """Whether any of the group's choices is taken."""
        return any(choice.taken for choice in self.choices)


@dataclass(frozen=True, eq=False)
class MemberOffers:
    """All that is on offer to a buyer, in groups. It is cached, and so compared by identity."""

    offers: tuple[tuple[Offer, ...], ...]
    groups: tuple[Group, ...]
    weapon_rules: tuple[Summary, ...]

    def judge_groups(self, judge: WarbandJudge, left: int | None) -> tuple[Group, ...]:
        """Return the groups, with each choice marked with what the check says of taking it."""
        return tuple(
            group._replace(choices=tuple(judge.judge_offer(offer, left) for offer in some))
            for group, some in zip(self.groups, self.offers, strict=True)
        )


NO_OFFERS = MemberOffers((), (), ())


def list_offer_groups(buyer: Buyer, index: FactionIndex) -> Iterator[tuple[str, str, Iterable[Offer]]]:
    """List the groups of a member's panel, each as its key, its title and its offers."""
    gear = offers.offer_gear(buyer, index)
    yield "unknown", _("Not in the catalogue"), offers.offer_dropping_unknown(buyer)
    yield "gun", _("His gun"), gear["gun"]
    yield "extras", _("Extras"), gear["extras"]
    yield "heavy", _("Heavy weapons"), gear["heavy"]
    yield "loader", _("Loader"), offers.offer_loaders(buyer)
    yield "leader", _("Command"), offers.offer_command(buyer)
    yield "skills", _("Skill"), offers.offer_skills(buyer, index)
    yield "formation", _("Formation skill"), offers.offer_formation_skills(buyer, index)
    if len(buyer.ids) == 1:
        yield "issue", _("Take from the stash"), offers.offer_stash_items(buyer, index)
        yield "stow", _("Put in the stash"), offers.offer_stowing(buyer, index)
        yield "record", _("His record"), offers.offer_record_removals(buyer, index)


def weigh_offers(on_offer: MemberOffers, buyer: Buyer, _language: str) -> int:
    """Estimate the weight of a member's offers in the cache."""
    return sum(map(len, on_offer.offers)) * len(buyer.ids) + len(buyer.member.notes) // 200 + buyer.kit.size


@cache_per_owner(sized_cache(10_000, weigh_offers))
def gather_offers(index: FactionIndex, buyer: Buyer, _language: str) -> MemberOffers:
    """Gather all that is on offer to a member, without judging it. The result is cached for each language."""
    filled = [(key, name, some) for key, name, found in list_offer_groups(buyer, index) if (some := tuple(found))]
    rules = dict.fromkeys(rule for held in buyer.kit.gear for rule in held.item.rules)
    return MemberOffers(
        offers=tuple(some for _key, _name, some in filled),
        groups=tuple(Group(key, name, tuple(offer.choice for offer in some)) for key, name, some in filled),
        weapon_rules=tuple(Summary.of(index.rules[rule]) for rule in rules),
    )


def list_loader_choices(fighter: Fighter, force: Force) -> tuple[tuple[str, str], ...]:
    """List the ids and names of those who could load for a member, with his present loader."""
    member, men = fighter.member, []
    if "crewed" in fighter.kit.gear_tags:
        men = force.fighters if "loader" in force.document.waive else force.list_possible_loaders(member.id)
    loader = force.find_fighter(member.loader)
    if loader:
        men = [*men, loader]
    named = {
        man.member.id: str(man)
        for man in sorted(men, key=lambda man: (not man.kit.faction_profile.is_plain, man.number))
    }
    if member.loader is not None and loader is None:
        named[member.loader] = _("Someone who is not in the band")
    return tuple(named.items())


def build_buyer(fighter: Fighter, ids: tuple[str, ...], on_sale: frozenset[str], force: Force) -> Buyer:
    """Gather all that a member's offers depend on."""
    document = force.document
    in_campaign = document.stage == "campaign"
    loaders = list_loader_choices(fighter, force)
    return Buyer(
        fighter.member,
        ids,
        fighter.kit,
        on_sale,
        document.options,
        document.waive,
        in_campaign,
        document.stash,
        loaders,
    )


def list_forbidden_goods(fighter: Fighter, buyer: Buyer, force: Force) -> Iterator[Choice]:
    """List what a member may not buy, each with the reason and the edit that takes it anyway."""
    member, index = fighter.member, force.index
    prices = offers.build_price_list(index, member.profile, get_language())

    def set_aside(choice: Choice, goods: Item | Rule, edit: offers.MemberEdit, why: Refusal) -> Choice:
        """Mark a choice as forbidden. Taken anyway, it goes to the whole row, or to one man if it is scarce."""
        men = buyer.ids[-1:] if offers.is_scarce(goods, buyer, index) else buyer.ids
        taking = buyer._replace(ids=men).for_each(replace(edit, member=men[0]))
        return choice._replace(
            edit=str(taking), state="aside", reason=why.reason(), cost=len(men) * (choice.price or 0)
        )

    for name, item in index.items.items():
        if (
            name not in buyer.on_sale
            and name not in fighter.kit.gear_tags
            and (why := find_refusal(force, fighter, item))
        ):
            edit = (
                edits.Carry(member.id, name) if index.kinds[item.kind].exclusive else edits.SetGear(member.id, name, 1)
            )
            yield set_aside(prices[name]._replace(key=f"{name}-0"), item, edit, why)
    for name, skill in index.skills.items():
        if name not in buyer.on_sale and name not in member.skills and (why := find_refusal(force, fighter, skill)):
            choice = Choice(f"skill-{name}", str(skill.name), price=skill.price, list_price=skill.price)
            yield set_aside(choice, skill, edits.SetSkill(member.id, name, True), why)


class MemberFields(NamedTuple):
    """The fields and buttons under a panel's choices."""

    member: Member
    ids: tuple[str, ...]
    profiles: tuple[tuple[str, str], ...]
    in_campaign: bool
    bare_comrades: int

    @property
    def edit(self) -> dict[str, str]:
        """The edit or field name behind each of the panel's buttons and fields."""
        member = self.member.id
        everyone = join_ids(self.ids)
        several = len(self.ids) > 1
        profile = edits.SetProfile(member, "").field
        dismiss = str(edits.Dismiss(member))
        return {
            "name": edits.NameMember(member, "").field,
            "notes": edits.SetMemberNotes(member, "").field,
            "profile": edits.ForEach(everyone, profile.removeprefix("set:"), "").field if several else profile,
            "suggest": str(edits.SuggestNames(member)),
            "alike": str(edits.EquipAlike(member)),
            "duplicate": str(edits.Duplicate(member)),
            "up": str(Move(member, -1)),
            "down": str(Move(member, 1)),
            "dismiss": str(edits.ForEach(everyone, dismiss)) if several else dismiss,
        }

    @property
    def figures(self) -> list[tuple[str, str, int]]:
        """The figures of his record that can be typed, each as its label, its field's name and its value."""
        member = self.member
        return [
            (_("Experience"), SetRecord(member.id, "experience", None).field, member.record.experience),
            (_("Games to miss"), SetRecord(member.id, "misses", None).field, member.record.misses),
        ]
