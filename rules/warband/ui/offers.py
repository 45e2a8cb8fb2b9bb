"""What a member can take or give up, before any of it is judged."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Offer, mark_taken, offer_toggle
from rules.common.caches import cache_per_owner
from rules.common.text import unnamed
from rules.edits import AnyEdit, join_ids
from rules.warband import edits, figures
from rules.warband.campaign import edits as campaign_edits
from rules.warband.campaign.records import list_removable_lines
from rules.warband.catalogue import Item, Rule
from rules.warband.document import Member, Stored
from rules.warband.faction_index import FactionIndex
from rules.warband.kit import Kit

MemberEdit = edits.Carry | edits.SetGear | edits.SetSkill


class Buyer(NamedTuple):
    """A member, or several alike, with all that his offers depend on. As a tuple, it is also their cache key."""

    member: Member
    ids: tuple[str, ...]
    kit: Kit
    on_sale: frozenset[str]
    options: tuple[str, ...]
    waived: tuple[str, ...]
    in_campaign: bool
    stash: tuple[Stored, ...]
    # The id and name of each who could load for him.
    loaders: tuple[tuple[str, str], ...]

    def for_each(self, edit: AnyEdit) -> AnyEdit:
        """Return an edit that applies to all the members in this row."""
        return edits.ForEach(join_ids(self.ids), str(edit)) if len(self.ids) > 1 else edit

    def offer_toggle(self, choice: Choice, on: AnyEdit, off: AnyEdit, *, taken: bool) -> Offer:
        """Offer a choice that turns on and off for all the members in this row, at their total price."""
        priced = choice._replace(cost=(choice.price or 0) * len(self.ids))
        return offer_toggle(priced, self.for_each(on), self.for_each(off), taken=taken)

    def offer_to_one(self, choice: Choice, on: MemberEdit, off: MemberEdit, *, crewed: bool = False) -> Offer:
        """Offer what a band may have few of to this row's last man alone. Taking it opens his own panel."""
        man = self.ids[-1]
        who = _("For one man, with a loader") if crewed else _("For one man")
        detail = " · ".join(filter(None, [who, choice.detail]))
        single = choice._replace(cost=choice.price or 0, detail=detail, then=man)
        return offer_toggle(single, replace(on, member=man), replace(off, member=man), taken=False)


def is_scarce(goods: Item | Rule, buyer: Buyer, index: FactionIndex) -> bool:
    """Tell whether the buyer is a row of men, of whom only one at a time should get this item or skill."""
    if len(buyer.ids) == 1:
        return False
    if isinstance(goods, Item):
        return index.is_limited(goods) or "crewed" in goods.all_tags
    return not buyer.kit.skills and index.has_limit(buyer.kit.faction_profile, "skilled")


@cache_per_owner(lru_cache(32))
def build_price_list(index: FactionIndex, profile: str, _language: str) -> dict[str, Choice]:
    """Build a choice for every item at this profile's price. The result is cached for each language."""
    faction_profile = index.faction_profiles[profile]
    return {
        name: Choice(
            name,
            str(item.name),
            price=faction_profile.prices[name],
            list_price=item.price,
            detail=figures.summarise_item(item, faction_profile.profile.strength, index),
            picture=index.picture(item),
        )
        for name, item in index.items.items()
    }


def offer_item(buyer: Buyer, item: Item, index: FactionIndex) -> Iterator[Offer]:
    """Offer each copy of an item that he has, and one more if he could want it."""
    member, kit, kind = buyer.member.id, buyer.kit, index.kinds[item.kind]
    plain = build_price_list(index, buyer.member.profile, get_language())[item.id]
    bought = kit.bought(item.id)
    unlimited = "carry-limit" in buyer.waived
    free = any(one.free and one.item.id == item.id for one in kit.gear)
    if free:
        name = str(index.issued_items[item.id].name)
        yield Offer(plain._replace(key=f"{item.id}-free", name=name, taken=True, free=True))
    wants_one = item.id in buyer.on_sale and (kind.stacks or unlimited or not (bought or free))
    for copy in range(bought + 1 if wants_one else bought):
        choice = plain._replace(key=f"{item.id}-{copy}")
        on: MemberEdit = edits.SetGear(member, item.id, copy + 1)
        if copy:
            choice = choice._replace(name=f"{item.name} ×\N{NO-BREAK SPACE}{copy + 1}", detail="")
        elif kind.exclusive and not unlimited:
            choice = choice._replace(one_of=kind.id)
            on = edits.Carry(member, item.id)
        off = edits.SetGear(member, item.id, max(bought - 1, copy))
        if copy == bought and is_scarce(item, buyer, index):
            yield buyer.offer_to_one(choice, on, off, crewed="crewed" in item.all_tags)
        else:
            yield buyer.offer_toggle(choice, on, off, taken=copy < bought)


def is_further_copy(offer: Offer) -> bool:
    """Tell whether an offer is for a second or later copy of an item."""
    return not offer.choice.key.endswith(("-0", "-free"))


def offer_gear(buyer: Buyer, index: FactionIndex) -> dict[str, list[Offer]]:
    """Offer a member's gear, grouped as his panel shows it: `gun`, `extras` and `heavy`."""
    found: dict[str, list[Offer]] = {"gun": [], "extras": [], "heavy": []}
    for item in index.items.values():
        if item.id in buyer.on_sale or item.id in buyer.kit.gear_tags:
            place = "heavy" if "burden" in item.all_tags else "gun" if item.kind == "individual" else "extras"
            found[place] += offer_item(buyer, item, index)
    # Further copies go last, so that buying a grenade moves no other button.
    return {place: sorted(some, key=is_further_copy) for place, some in found.items()}


def offer_skills(buyer: Buyer, index: FactionIndex) -> Iterator[Offer]:
    """Offer the skills that a member has or may buy."""
    member, skills = buyer.member, buyer.kit.skills
    swaps = len(skills) <= 1 and "skill-limit" not in buyer.waived
    for name, skill in index.skills.items():
        if name in member.skills or name in buyer.on_sale:
            plain = Choice(f"skill-{name}", str(skill.name), price=skill.price, list_price=skill.price)
            on = edits.SetSkill(member.id, name, True, skills[0].id if skills and swaps else None)
            choice = plain._replace(detail=str(skill.text), one_of="skill" if swaps else "")
            off = edits.SetSkill(member.id, name, False)
            if is_scarce(skill, buyer, index):
                yield buyer.offer_to_one(choice, on, off)
            else:
                yield buyer.offer_toggle(choice, on, off, taken=name in member.skills)


def offer_formation_skills(buyer: Buyer, index: FactionIndex) -> Iterator[Offer]:
    """Offer the skills of the band's formation, and any other formation skill that he has."""
    member = buyer.member
    formation = index.formation(buyer.options)
    price = index.formation_skill_price
    own = [] if member.formation_skill is None else [member.formation_skill]
    for number, skill in enumerate(dict.fromkeys([*(formation.skills if formation else ()), *own])):
        rule = index.rules.get(skill)
        name, detail = (str(rule.name), str(rule.text)) if rule else (skill, "")
        choice = Choice(f"formation-{number}", name, price=price, list_price=price, detail=detail, one_of="formation")
        on = edits.SetFormationSkill(member.id, skill)
        off = edits.SetFormationSkill(member.id)
        yield buyer.offer_toggle(choice, on, off, taken=skill in own)


def offer_loaders(buyer: Buyer) -> Iterator[Offer]:
    """Offer each member who could load his weapon."""
    member = buyer.member
    for number, (loader, name) in enumerate(buyer.loaders):
        on = edits.SetLoader(member.id, loader)
        off = edits.SetLoader(member.id)
        yield offer_toggle(Choice(f"loader-{number}", name, one_of="loader"), on, off, taken=loader == member.loader)


def offer_command(buyer: Buyer) -> Iterator[Offer]:
    """Offer to make him the leader, if he may lead or already does."""
    member = buyer.member
    if len(buyer.ids) == 1 and (buyer.kit.faction_profile.rank.may_lead or member.leader or "leader" in buyer.waived):
        on = edits.SetLeader(member.id, True)
        off = edits.SetLeader(member.id, False)
        yield offer_toggle(Choice("leader", _("Leads the band")), on, off, taken=member.leader)


def offer_dropping_unknown(buyer: Buyer) -> Iterator[Offer]:
    """Offer to drop each of his items and skills that the catalogue lacks."""
    member = buyer.member.id
    for number, name in enumerate(buyer.kit.unknown_gear):
        yield Offer(
            mark_taken(
                Choice(f"unknown-gear-{number}", str(unnamed(name))), buyer.for_each(edits.SetGear(member, name, 0))
            )
        )
    for number, name in enumerate(buyer.kit.unknown_skills):
        yield Offer(
            mark_taken(Choice(f"unknown-skill-{number}", name), buyer.for_each(edits.SetSkill(member, name, False)))
        )


def offer_stash_items(buyer: Buyer, index: FactionIndex) -> Iterator[Offer]:
    """Offer to give him each item that is in the stash."""
    for number, ((name, paid), count) in enumerate(Counter((one.item, one.paid) for one in buyer.stash).items()):
        if item := (index.items if paid else index.issued_items).get(name):
            edit = campaign_edits.Issue(buyer.member.id, name, paid)
            detail = f"× {count}" if count > 1 else ""
            yield Offer(
                Choice(f"issue-{number}", str(item.name), str(edit), detail=detail, picture=index.picture(item)), edit
            )


def offer_stowing(buyer: Buyer, index: FactionIndex) -> Iterator[Offer]:
    """Offer to put each of his bought or found items in the stash."""
    if buyer.in_campaign or buyer.member.found:
        for item in {one.item.id: one.item for one in buyer.kit.gear if one.found or not one.free}.values():
            edit = campaign_edits.Stow(buyer.member.id, item.id)
            yield Offer(Choice(f"stow-{item.id}", str(item.name), str(edit), picture=index.picture(item)))


def offer_record_removals(buyer: Buyer, index: FactionIndex) -> Iterator[Offer]:
    """Offer to take each line off his record."""
    for number, (part, key, text) in enumerate(list_removable_lines(buyer.member.record, buyer.kit, index.catalogue)):
        yield Offer(mark_taken(Choice(f"record-{number}", text), campaign_edits.Forget(buyer.member.id, part, key)))
