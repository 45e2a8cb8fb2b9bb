"""A heavy weapon that a comrade took up: in his hands for the game, and in the band if its first gunner dies."""

from django.utils.translation import gettext_noop

from rules.warband.campaign.edits import Issue, Stow
from rules.warband.campaign.orders import follow_moved_items
from rules.warband.campaign.step import CampaignStep
from rules.warband.document import Stored, Warband
from rules.warband.force import Fighter, Force


def hand_over(force: Force, first: str, taker: str, item: str) -> Warband:
    """Return the band with a gunner's weapon in a comrade's hands, if the list still has all three."""
    band, catalogue = force.document, force.catalogue
    gunner, comrade = force.find_fighter(first), force.find_fighter(taker)
    held = next((held for held in gunner.kit.gear if held.item.id == item), None) if gunner else None
    if held is None or comrade is None:
        return band
    if held.free and not held.found:
        # A weapon that comes with a profile cannot be taken off it.
        return band.replacing(comrade.member.but(found=(*comrade.member.found, item)))
    band = Stow(first, item).apply(band, catalogue)
    band = Issue(taker, item, held.price).apply(band, catalogue)
    if band.standing:
        band = band.but(standing=follow_moved_items(band.standing, force, Force(band, catalogue)))
    return band


def may_carry(force: Force, man: Fighter, item: str) -> bool:
    """Tell whether a member may keep a heavy weapon: it is open to him, and he serves no other."""
    loads = any(other.member.loader == man.member.id for other in force.fighters)
    return item in man.kit.faction_profile.open_to and "burden" not in man.kit.gear_tags and not loads


def issue_gun(step: CampaignStep, taker: Fighter, stored: Stored) -> bool:
    """Give a member a heavy weapon from the stash, with a loader if it needs one. Return False if he cannot have it."""
    force = step.force
    crewed = "crewed" in force.index.items[stored.item].all_tags
    loaders = force.list_possible_loaders(taker.member.id)
    if not may_carry(force, taker, stored.item) or (crewed and not loaders):
        return False
    step.document = Issue(taker.member.id, stored.item, stored.paid).apply(step.document, step.catalogue)
    if crewed and (member := step.find_member(taker)):
        step.document = step.document.replacing(member.but(loader=loaders[0].member.id))
    return True


def keep_guns_taken_up(step: CampaignStep, before: Force) -> None:
    """Pass each dead gunner's weapon to the comrade who took it up, or to the stash if he may not carry it.

    `before` is the band before the rolls. A gunner who lives keeps his weapon, and it is lost if both men die.
    """
    for first, taken in step.standing.taken_up.items():
        gunner, taker = before.find_fighter(first), step.force.find_fighter(taken.member)
        if gunner is None or taker is None or step.find_member(gunner):
            continue
        held = next((held for held in gunner.kit.gear if held.item.id == taken.item), None)
        if held is None:
            continue
        stored = Stored(item=held.item.id, paid=held.price)
        # A band that scavenges has recovered it already.
        if not (before.index.faction.scavenges and step.standing.enemy_fled):
            step.add_to_stash(stored)
        if stored in step.document.stash and issue_gun(step, taker, stored):
            message = gettext_noop("%(name)s took up the %(item)s, and keeps it.")
        else:
            message = gettext_noop("%(name)s brought back the %(item)s, which goes to the stash.")
        step.write_line("event", message, name=taker, item=held.item.in_text)
    step.update_standing(taken_up={})
