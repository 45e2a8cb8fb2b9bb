"""The small changes that fixes are made of, each with its words."""

from django.utils.translation import gettext_noop

from rules.assist.fixes import WordedEdit, worded
from rules.warband import edits
from rules.warband.campaign.edits import Stow
from rules.warband.catalogue import Item
from rules.warband.faction_index import Post
from rules.warband.force import Force, Stranger, Trooper
from rules.warband.kit import visibility


def drop(trooper: Trooper, item: Item, keeping: int = 0) -> WordedEdit:
    edit = edits.SetGear(trooper.member.id, item.id, keeping)
    if keeping:
        return worded(
            edit, gettext_noop("Leave %(name)s %(count)s × %(item)s"), name=trooper, count=keeping, item=item.name
        )
    return worded(edit, gettext_noop("Drop %(name)s’s %(item)s"), name=trooper, item=item.in_text)


def stow(trooper: Trooper, item: Item) -> WordedEdit:
    message = gettext_noop("Put %(name)s’s %(item)s in the stash")
    return worded(Stow(trooper.member.id, item.id), message, name=trooper, item=item.in_text)


def give(trooper: Trooper, item: Item) -> WordedEdit:
    edit = edits.SetGear(trooper.member.id, item.id, 1)
    return worded(edit, gettext_noop("Give %(name)s the %(item)s"), name=trooper, item=item.in_text)


def swap(trooper: Trooper, item: Item, other: Item) -> WordedEdit:
    edit = edits.SetGear(trooper.member.id, other.id, trooper.kit.bought(other.id) + 1, replacing=item.id)
    message = gettext_noop("Swap %(name)s’s %(item)s for the %(other)s")
    return worded(edit, message, name=trooper, item=item.in_text, other=other.in_text)


def unlearn(trooper: Trooper, skill: str, name: object) -> WordedEdit:
    edit = edits.SetSkill(trooper.member.id, skill, False)
    return worded(edit, gettext_noop("Drop %(name)s’s skill %(skill)s"), name=trooper, skill=name)


def retrain(man: Trooper | Stranger, post: Post) -> WordedEdit:
    edit = edits.SetProfile(man.member.id, post.profile.id)
    return worded(edit, gettext_noop("Change %(name)s’s profile to %(profile)s"), name=man, profile=post.profile.name)


def dismiss(man: Trooper | Stranger) -> WordedEdit:
    step = worded(edits.Dismiss(man.member.id), gettext_noop("Remove %(name)s"), name=man)
    return step._replace(removes=man.member.profile)


def appoint(trooper: Trooper) -> WordedEdit:
    return worded(edits.SetLeader(trooper.member.id, True), gettext_noop("Make %(name)s the leader"), name=trooper)


def recruit(post: Post) -> WordedEdit:
    step = worded(edits.Recruit(post.profile.id), gettext_noop("Recruit: %(profile)s"), profile=post.profile.name)
    return step._replace(adds=post.profile.id)


def leave_formation(option: str, force: Force) -> WordedEdit:
    name = next(row.name for row in force.index.formations if row.id == option)
    return worded(edits.SetBandOption(option, False), gettext_noop("Untick “%(option)s”"), option=name)


def stand_ins(trooper: Trooper, item: Item, force: Force) -> list[Item]:
    """What he may carry in its place, the nearest in price first. A man's only gun may give way to any other."""
    kit, index = trooper.kit, force.index
    alone = item is kit.main_weapon and sum(bool(visibility(index, held.item)) for held in kit.gear) == 1
    kinds = {item.kind, "individual"} if alone else {item.kind}
    others = (
        other
        for other in index.items.values()
        if other.kind in kinds and other.id in kit.post.open_to and other.id not in kit.gear_tags
        if "weapon" in other.all_tags and (other.kind == item.kind or not other.upkeep)
    )
    price = kit.post.prices
    return sorted(others, key=lambda other: (price[other.id] > price[item.id], abs(price[other.id] - price[item.id])))
