"""Rules out what is legal but no player would field. Completion asks this before it asks the validators."""

from collections import Counter

from rules.warband.faction_index import FactionProfile
from rules.warband.force import Force
from rules.warband.kit import Kit

# A band that is short of miniatures keeps at least this many soldiers for each hero.
MEN_PER_HERO = 2
MOST_SMALL_GEAR = 2


def has_room_for(faction_profile: FactionProfile, force: Force, *, short: bool) -> bool:
    """Tell whether a player would add a man of this profile.

    A band has one of each commander, and one that is `short` of miniatures is not filled up with officers.
    """
    # A collection counts miniatures by their guns, so it cannot say that there is a medic or a piper.
    if faction_profile.section == "special" and force.owned:
        return False
    if faction_profile.rank.may_lead and any(man.kit.faction_profile is faction_profile for man in force.fighters):
        return False
    if short and faction_profile.section != "soldier":
        sections = Counter(man.kit.faction_profile.section for man in force.fighters)
        return sections["soldier"] > MEN_PER_HERO * (sections["hero"] + sections["special"] + 1)
    return True


def is_absurd(new: Kit, old: Kit, *, chosen: bool) -> bool:
    """Tell whether a player would never make this upgrade. `chosen` says that he recruited the man himself."""
    # One man does not work two support weapons.
    if new.upkeep > old.upkeep and sum(bool(held.item.upkeep) for held in new.gear) > 1:
        return True
    if old.main_weapon is None:
        return new.main_weapon is None and new.faction_profile.profile.fights
    # A man whom the player armed keeps his miniature, and an officer with a pistol takes no rifle as well.
    if new.main_weapon is old.main_weapon:
        return False
    return chosen or (
        old.main_weapon.kind == "handgun" and new.faction_profile.section == "hero" and "handgun" in new.gear_tags
    )


def is_odd(new: Kit, old: Kit, *, loads: bool) -> bool:
    """Tell whether a player would skip this upgrade while he has better uses for the points."""
    return {"heavy", "individual"} <= new.gear_tags or (loads and new.faction_profile is not old.faction_profile)


def is_padding(new: Kit, old: Kit) -> bool:
    """Tell whether this upgrade buys small gear only to use up points."""
    if new.purchases == old.purchases:
        return False
    small = [held.item for held in new.gear if not held.free and held.item not in (new.main_weapon, new.gun)]
    kinds = [item.kind for item in small]
    spare = new.faction_profile.section != "hero" and any(not item.fits and item.kind != "thrown" for item in small)
    return spare or len(small) > MOST_SMALL_GEAR or len(set(kinds)) < len(kinds)
