"""The small changes that fixes are made of, each with its words."""

from django.utils.translation import gettext_noop

from rules.assist.fixes import WordedEdit, word_edit
from rules.warband import edits
from rules.warband.campaign.edits import Stow
from rules.warband.catalogue import Item
from rules.warband.faction_index import FactionProfile
from rules.warband.force import Fighter, Force, ForeignMember
from rules.warband.kit import rank_visibility


def drop(fighter: Fighter, item: Item, keeping: int = 0) -> WordedEdit:
    """Build the edit that drops a member's item, or all but `keeping` copies of it."""
    edit = edits.SetGear(fighter.member.id, item.id, keeping)
    if keeping:
        return word_edit(
            edit, gettext_noop("Leave %(name)s %(count)s × %(item)s"), name=fighter, count=keeping, item=item.name
        )
    return word_edit(edit, gettext_noop("Drop %(name)s’s %(item)s"), name=fighter, item=item.in_text)


def stow(fighter: Fighter, item: Item) -> WordedEdit:
    """Build the edit that puts a member's item in the stash."""
    message = gettext_noop("Put %(name)s’s %(item)s in the stash")
    return word_edit(Stow(fighter.member.id, item.id), message, name=fighter, item=item.in_text)


def give(fighter: Fighter, item: Item) -> WordedEdit:
    """Build the edit that buys a member an item."""
    edit = edits.SetGear(fighter.member.id, item.id, 1)
    return word_edit(edit, gettext_noop("Give %(name)s the %(item)s"), name=fighter, item=item.in_text)


def swap(fighter: Fighter, item: Item, other: Item) -> WordedEdit:
    """Build the edit that swaps a member's item for another."""
    edit = edits.SetGear(fighter.member.id, other.id, fighter.kit.bought(other.id) + 1, replacing=item.id)
    message = gettext_noop("Swap %(name)s’s %(item)s for the %(other)s")
    return word_edit(edit, message, name=fighter, item=item.in_text, other=other.in_text)


def unlearn(fighter: Fighter, skill: str, name: object) -> WordedEdit:
    """Build the edit that drops a member's skill."""
    edit = edits.SetSkill(fighter.member.id, skill, False)
    return word_edit(edit, gettext_noop("Drop %(name)s’s skill %(skill)s"), name=fighter, skill=name)


def retrain(man: Fighter | ForeignMember, faction_profile: FactionProfile) -> WordedEdit:
    """Build the edit that changes a member's profile."""
    edit = edits.SetProfile(man.member.id, faction_profile.profile.id)
    return word_edit(
        edit, gettext_noop("Change %(name)s’s profile to %(profile)s"), name=man, profile=faction_profile.profile.name
    )


def dismiss(man: Fighter | ForeignMember) -> WordedEdit:
    """Build the edit that removes a member."""
    step = word_edit(edits.Dismiss(man.member.id), gettext_noop("Remove %(name)s"), name=man)
    return step._replace(removes=man.member.profile)


def appoint(fighter: Fighter) -> WordedEdit:
    """Build the edit that makes a member the leader."""
    return word_edit(edits.SetLeader(fighter.member.id, True), gettext_noop("Make %(name)s the leader"), name=fighter)


def recruit(faction_profile: FactionProfile) -> WordedEdit:
    """Build the edit that adds an unarmed member of this profile."""
    step = word_edit(
        edits.Recruit(faction_profile.profile.id),
        gettext_noop("Recruit: %(profile)s"),
        profile=faction_profile.profile.name,
    )
    return step._replace(adds=faction_profile.profile.id)


def leave_formation(option: str, force: Force) -> WordedEdit:
    """Build the edit that unticks a formation."""
    name = next(row.name for row in force.index.formations if row.id == option)
    return word_edit(edits.SetBandOption(option, False), gettext_noop("Untick “%(option)s”"), option=name)


def list_substitutes(fighter: Fighter, item: Item, force: Force) -> list[Item]:
    """List the weapons that a member may carry in place of this item, the nearest in price first."""
    kit, index = fighter.kit, force.index
    alone = item is kit.main_weapon and sum(bool(rank_visibility(index, held.item)) for held in kit.gear) == 1
    kinds = {item.kind, "individual"} if alone else {item.kind}
    others = (
        other
        for other in index.items.values()
        if other.kind in kinds and other.id in kit.faction_profile.open_to and other.id not in kit.gear_tags
        if "weapon" in other.all_tags and (other.kind == item.kind or not other.upkeep)
    )
    price = kit.faction_profile.prices
    return sorted(others, key=lambda other: (price[other.id] > price[item.id], abs(price[other.id] - price[item.id])))
