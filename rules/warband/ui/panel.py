"""A member's panel. The page holds one for every row, so that it opens at once, but only the open one is judged."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Judge, Offer
from rules.common.caches import cache_per_owner, sized_cache
from rules.edits import Move
from rules.sheet import Summary
from rules.warband import edits
from rules.warband.campaign.edits import SetRecord
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force, Trooper
from rules.warband.permissions import refusal
from rules.warband.ui import offers
from rules.warband.ui.offers import Buyer

WarbandJudge = Judge[Warband, WarbandCatalogue]


class Group(NamedTuple):
    key: str
    name: str
    choices: tuple[Choice, ...]

    @property
    def in_use(self) -> bool:
        return any(choice.taken for choice in self.choices)


@dataclass(frozen=True, eq=False)
class Stall:
    """All that is on offer to a buyer, in groups. It is cached, and so compared by identity."""

    offers: tuple[tuple[Offer, ...], ...]
    groups: tuple[Group, ...]
    weapon_rules: tuple[Summary, ...]

    def judged(self, judge: WarbandJudge, left: int | None) -> tuple[Group, ...]:
        return tuple(
            group._replace(choices=tuple(judge.settle(offer, left) for offer in some))
            for group, some in zip(self.groups, self.offers, strict=True)
        )


NO_STALL = Stall((), (), ())


def titled_offers(buyer: Buyer, index: FactionIndex) -> Iterator[tuple[str, str, Iterable[Offer]]]:
    gear = offers.gear_offers(buyer, index)
    yield "unknown", _("Not in the catalogue"), offers.unknown_offers(buyer)
    yield "gun", _("His gun"), gear["gun"]
    yield "extras", _("Extras"), gear["extras"]
    yield "heavy", _("Heavy weapons"), gear["heavy"]
    yield "loader", _("Loader"), offers.loader_offers(buyer)
    yield "leader", _("Command"), offers.leader_offers(buyer)
    yield "skills", _("Skill"), offers.skill_offers(buyer, index)
    yield "formation", _("Formation skill"), offers.formation_offers(buyer, index)
    if len(buyer.ids) == 1:
        yield "issue", _("Take from the stash"), offers.issue_offers(buyer, index)
        yield "stow", _("Put in the stash"), offers.stow_offers(buyer, index)
        yield "record", _("His record"), offers.record_offers(buyer, index)


def stall_size(stall: Stall, buyer: Buyer, _language: str) -> int:
    return sum(map(len, stall.offers)) * len(buyer.ids) + len(buyer.member.notes) // 200 + buyer.kit.size


@cache_per_owner(sized_cache(10_000, stall_size))
def stall_of(index: FactionIndex, buyer: Buyer, _language: str) -> Stall:
    filled = [(key, name, some) for key, name, found in titled_offers(buyer, index) if (some := tuple(found))]
    rules = dict.fromkeys(rule for held in buyer.kit.gear for rule in held.item.rules)
    return Stall(
        offers=tuple(some for _key, _name, some in filled),
        groups=tuple(Group(key, name, tuple(offer.choice for offer in some)) for key, name, some in filled),
        weapon_rules=tuple(Summary.of(index.rules[rule]) for rule in rules),
    )


def loaders_for(trooper: Trooper, force: Force) -> tuple[tuple[str, str], ...]:
    member, men = trooper.member, []
    if "crewed" in trooper.kit.gear_tags:
        men = force.troopers if "loader" in force.document.waive else force.free_hands(member.id)
    loader = force.trooper(member.loader)
    if loader:
        men = [*men, loader]
    named = {man.member.id: str(man) for man in sorted(men, key=lambda man: (not man.kit.post.is_plain, man.number))}
    if member.loader is not None and loader is None:
        named[member.loader] = _("Someone who is not in the band")
    return tuple(named.items())


def buyer_of(trooper: Trooper, ids: tuple[str, ...], on_sale: frozenset[str], force: Force) -> Buyer:
    document = force.document
    in_campaign = document.stage == "campaign"
    loaders = loaders_for(trooper, force)
    return Buyer(
        trooper.member,
        ids,
        trooper.kit,
        on_sale,
        document.options,
        document.waive,
        in_campaign,
        document.stash,
        loaders,
    )


def closed_goods(trooper: Trooper, buyer: Buyer, force: Force) -> Iterator[Choice]:
    """What he may not buy, each with the reason and the edit that takes it anyway."""
    member, index = trooper.member, force.index
    prices = offers.price_list(index, member.profile, get_language())
    for name, item in index.items.items():
        if name not in buyer.on_sale and name not in trooper.kit.gear_tags and (why := refusal(force, trooper, item)):
            edit = (
                edits.Carry(member.id, name) if index.kinds[item.kind].exclusive else edits.SetGear(member.id, name, 1)
            )
            yield prices[name]._replace(key=f"{name}-0", edit=str(buyer.each(edit)), state="aside", reason=why())
    for name, skill in index.skills.items():
        if name not in buyer.on_sale and name not in member.skills and (why := refusal(force, trooper, skill)):
            learn = str(buyer.each(edits.SetSkill(member.id, name, True)))
            yield Choice(
                f"skill-{name}", str(skill.name), learn, "aside", why(), price=skill.price, list_price=skill.price
            )


class Particulars(NamedTuple):
    """The fields and buttons under a panel's choices."""

    member: Member
    ids: tuple[str, ...]
    profiles: tuple[tuple[str, str], ...]
    in_campaign: bool
    bare_comrades: int

    @property
    def edit(self) -> dict[str, str]:
        member = self.member.id
        everyone = edits.joined_ids(self.ids)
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
        """Each one's label, field and value."""
        member = self.member
        return [
            (_("Experience"), SetRecord(member.id, "experience", None).field, member.record.experience),
            (_("Games to miss"), SetRecord(member.id, "misses", None).field, member.record.misses),
        ]
