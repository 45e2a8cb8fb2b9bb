"""After the fates: experience, then income. The campaign's tables give the amounts, or else the player does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from rules.play.campaigns import LogLine
from rules.warband.campaign.advances import claim_advances, earn_advance, learn_skill
from rules.warband.campaign.edits import take_item
from rules.warband.campaign.experience import is_within_maximum
from rules.warband.campaign.records import add_stat_change, may_change
from rules.warband.campaign.step import CampaignStep, is_hero
from rules.warband.campaign.tables import InjuryEffect, Tables
from rules.warband.campaign.upkeep import count_on_order
from rules.warband.catalogue import Item
from rules.warband.document import Standing, Stat, Stored
from rules.warband.force import Fighter, Force


@dataclass(frozen=True)
class Gain:
    """What the rulebook or an injury has given one member."""

    experience: int = 0
    advances: bool = False
    injury: int = 0
    # Each change is added to the figure as written, so improving Shoot from 4+ to 3+ is −1.
    changes: Sequence[tuple[Stat, int]] = ()
    skill: str = ""
    learned: str = ""
    misses: int = 0
    promoted: bool = False
    robbed: bool = False
    lost: bool = False


def rob(step: CampaignStep, man: Fighter) -> None:
    """Take from a member all that he bought or found. What comes with his profile, or is still on order, stays."""
    bought = Counter((man.member.id, item) for item in man.kit.purchases) - count_on_order(step.force)
    index = step.force.index
    for item in (*man.member.found, *(item for _member, item in bought.elements())):
        if (member := step.find_member(man)) and item in index.items:
            step.document = step.document.replacing(take_item(member, item, index)[0])
            message = gettext_noop("%(name)s loses the %(item)s.")
            step.write_line("event", message, name=man, item=index.items[item].in_text)


def apply_gain(step: CampaignStep, man: Fighter, gain: Gain) -> None:
    """Add what a member has gained or suffered to his record, and write it in the diary."""
    if gain.lost:
        step.remove_member(man, gettext_noop("%(name)s is lost to the band."))
        return
    record = man.member.record
    for stat, by in gain.changes:
        if may_change(record, man.kit.faction_profile.profile, stat, by):
            record = record.but(changes=add_stat_change(record, stat, by))
    added = {
        "experience": gain.experience and record.experience + gain.experience,
        "changes": record.changes,
        "injuries": gain.injury and (*record.injuries, gain.injury),
        "learned": gain.learned and (*record.learned, gain.learned),
        "misses": gain.misses and record.misses + gain.misses,
        "promoted": gain.promoted,
    }
    step.update_record(
        man, **{name: value for name, value in added.items() if value or (name == "changes" and gain.changes)}
    )
    step.log_record_changes(man)
    if gain.robbed:
        rob(step, man)
    claim_advances(step, man)
    if gain.skill:
        step.update_standing(advances=(*step.standing.advances, *learn_skill(step, man.member.id, gain.skill)))
    if gain.advances:
        earn_advance(step, man.member.id)


def list_participants(force: Force) -> list[Fighter]:
    """List the members who fought in the last battle."""
    return [man for man in force.fighters if man.member.record.streak]


def describe_fate(man: Fighter, force: Force) -> str | None:
    """Name what the last battle did to a hero, if the player must enter its effect.

    Return "" if the roll was not kept, and None if there is nothing to enter.
    """
    standing = force.document.standing or Standing()
    if (roll := standing.fates.get(man.member.id)) is None:
        return "" if is_hero(man) and standing.casualties.get(man.member.id) in ("fallen", "treated") else None
    rows = (row for row in force.catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    return next((str(row.name) for row in rows if row.effect != "none"), None)


def find_injury_effect(man: Fighter, force: Force, tables: Tables) -> InjuryEffect:
    """Return what the tables make of a hero's roll after the last battle. It takes no stat past its maximum."""
    standing = force.document.standing or Standing()
    roll = standing.fates.get(man.member.id, 0)
    rows = (row for row in force.catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    effect = next((tables.effects.get(str(row.least)) for row in rows), None) or InjuryEffect()
    if effect.stat and not is_within_maximum(man, effect.stat, effect.by, tables):
        return effect.but(stat=None)
    return effect


def give_experience(step: CampaignStep, gains: Mapping[str, Gain], *, for_all: int = 0) -> None:
    """Give each member his `gains`, which are by member's id, and `for_all` experience to all who fought."""
    if for_all:
        step.write_line("event", gettext_noop("Experience for all who fought: +%(points)s."), points=for_all)
        for man in list_participants(step.force):
            step.update_record(man, experience=man.member.record.experience + for_all)
    for man in step.force.fighters:
        apply_gain(step, man, gains.get(man.member.id, Gain()))
    step.update_standing(phase="dice", kills={}, fates={})


def count_promoted_dice(force: Force) -> int:
    """Count the income dice that promoted soldiers bring: one each."""
    return sum(man.member.record.promoted for man in force.fighters)


def list_left_standing(force: Force) -> list[Fighter]:
    """List the members who fought in the last battle and were not taken out."""
    casualties = force.document.standing.casualties if force.document.standing else {}
    return [man for man in list_participants(force) if casualties.get(man.member.id, "wounded") == "wounded"]


def count_income_dice(force: Force, tables: Tables) -> int:
    """Count the income dice that the tables give for the last battle. A promoted soldier brings only one."""
    heroes = filter(is_hero, list_left_standing(force))
    for_heroes = sum(1 if man.member.record.promoted else tables.hero_dice for man in heroes)
    won = force.document.standing and force.document.standing.won
    return for_heroes + (tables.victory_dice if won else 0)


def list_income_skills(force: Force) -> list[tuple[Fighter, str, int]]:
    """List the members who fought, were not taken out, and have a skill that brings income dice.

    Each comes with that skill and its number of dice.
    """
    return [
        (man, row.rule, row.amount)
        for man in list_left_standing(force)
        for row in force.catalogue.modifiers_of(man.kit.rules, "earn", "dice")
        if row.rule
    ]


def roll_income(step: CampaignStep, *, count: int, own: Sequence[int] = ()) -> None:
    """Roll so many income dice, or take the player's `own`, and write their total in the diary."""
    dice = own or [step.dice.randint(1, 6) for _die in range(count)]
    if len(dice) == 1:
        step.write_line("event", gettext_noop("Income die: %(total)s."), total=dice[0])
    elif dice:
        message = gettext_noop("Income dice: %(dice)s = %(total)s.")
        step.write_line("event", message, dice=" + ".join(map(str, dice)), total=sum(dice))
    step.update_standing(phase="income", rolled=sum(dice), casualties={})


def list_spoils(force: Force) -> list[Item]:
    """List the weapons that the band can take from the enemy's dead, if it may take any."""
    standing = force.document.standing
    if not (force.index.faction.scavenges and standing and standing.enemy_fled):
        return []
    return [item for item in force.index.items.values() if "weapon" in item.all_tags and "burden" not in item.all_tags]


def collect_income(step: CampaignStep, *, amount: int, captured: Mapping[str, int]) -> None:
    """End the sequence: add the income, and stash the `captured` weapons, which are counted by item."""
    force, standing = step.force, step.standing
    step.write_line("coin", gettext_noop("Income"), amount=amount)
    for item in list_spoils(force):
        if count := captured.get(item.id):
            step.add_to_stash(*[Stored(item=item.id)] * count)
            step.write_line("event", gettext_noop("Captured: %(count)s × %(item)s."), count=count, item=item.name)
    if standing.container:
        step.add_to_stash(*standing.container)
        step.write_line("event", gettext_noop("The missed container arrives. Its weapons are in the stash."))
    step.update_standing(phase="camp", container=(), awaited=(), rolled=0, enemy_fled=False, won=False)
    treasury = (force.treasury or 0) + amount
    step.notes.append(LogLine(kind="tally", battle=standing.battles, rating=step.force.rating, treasury=treasury))
