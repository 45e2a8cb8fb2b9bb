"""What is legal, but not what a player would field. Completion asks this before it asks the validators."""

from collections import Counter

from rules.warband.faction_index import Post
from rules.warband.force import Force
from rules.warband.kit import Kit

# In a band that its collection keeps small.
MEN_PER_HERO = 2
MOST_SMALL_GEAR = 2


def has_place(post: Post, force: Force, *, short: bool) -> bool:
    """A band has one of each commander. One that is `short` of miniatures is not made up with officers."""
    # A collection counts miniatures by their guns, so it cannot say that there is a medic or a piper.
    if post.section == "special" and force.owned:
        return False
    if post.rank.may_lead and any(man.kit.post is post for man in force.troopers):
        return False
    if short and post.section != "soldier":
        sections = Counter(man.kit.post.section for man in force.troopers)
        return sections["soldier"] > MEN_PER_HERO * (sections["hero"] + sections["special"] + 1)
    return True


def is_absurd(new: Kit, old: Kit, *, chosen: bool) -> bool:
    """Whether a change is never made, whatever is left to spend. `chosen` if the player recruited the man."""
    # One man does not work two support weapons.
    if new.upkeep > old.upkeep and sum(bool(held.item.upkeep) for held in new.gear) > 1:
        return True
    if old.main_weapon is None:
        return new.main_weapon is None and new.post.profile.fights
    # A man whom the player armed keeps his miniature, and an officer with a pistol takes no rifle as well.
    if new.main_weapon is old.main_weapon:
        return False
    return chosen or (old.main_weapon.kind == "handgun" and new.post.section == "hero" and "handgun" in new.gear_tags)


def is_odd(new: Kit, old: Kit, *, loads: bool) -> bool:
    """Whether a change is not what a player would do while he has better uses for the points."""
    return {"heavy", "individual"} <= new.gear_tags or (loads and new.post is not old.post)


def is_padding(new: Kit, old: Kit) -> bool:
    """Whether small gear is bought only to use up points."""
    if new.purchases == old.purchases:
        return False
    small = [held.item for held in new.gear if not held.free and held.item not in (new.main_weapon, new.gun)]
    kinds = [item.kind for item in small]
    spare = new.post.section != "hero" and any(not item.fits and item.kind != "thrown" for item in small)
    return spare or len(small) > MOST_SMALL_GEAR or len(set(kinds)) < len(kinds)
