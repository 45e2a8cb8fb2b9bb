"""The advance tables. An advance waits in the band's standing until its dice are rolled and its choices made."""

from typing import Literal, get_args

from django.utils.translation import gettext_noop

from rules.document import MAX_ENTRIES
from rules.warband.campaign.experience import counted_from, is_within_maximum, list_thresholds_reached, tables_of
from rules.warband.campaign.records import add_stat_change, improvement_step, may_change
from rules.warband.campaign.step import CampaignStep, is_hero
from rules.warband.catalogue import Item, RollResult, SkillTable, WarbandCatalogue
from rules.warband.document import Advance, Stat
from rules.warband.force import Fighter, Force

# What an advance waits for.
Need = Literal["roll", "stat", "skill", "weapon"]
SOLDIERS, HEROES = "soldier-advance", "hero-advance"


def choose_table(man: Fighter) -> str:
    """Return the id of the advance table that a member rolls on: the heroes' or the soldiers'."""
    return HEROES if is_hero(man) else SOLDIERS


def earn_advance(step: CampaignStep, member: str) -> None:
    """Queue an advance for a member, to be rolled later."""
    if man := step.force.find_fighter(member):
        queue = (*step.standing.advances, Advance(member=member, table=choose_table(man)))
        step.update_standing(advances=queue[:MAX_ENTRIES])


def claim_advances(step: CampaignStep, man: Fighter) -> None:
    """Queue the advances that the tables give a member for the experience gained since `man` was read."""
    member, tables = step.find_member(man), step.standing.tables
    if member is None or tables is None or not member.record.experience:
        return
    reached = list_thresholds_reached(man, tables, member.record.experience)
    step.update_record(man, counted_from=reached[-1] if reached else counted_from(man))
    for _total in reached[:MAX_ENTRIES]:
        step.write_line("event", gettext_noop("%(name)s earns an advance."), name=man)
        earn_advance(step, member.id)


def find_result(advance: Advance, catalogue: WarbandCatalogue) -> RollResult | None:
    """Return what an advance's roll gives on its table, or None if it is not rolled yet."""
    rows = (row for row in catalogue.roll_results if row.table == advance.table)
    return next((row for row in rows if row.least <= advance.roll <= row.most), None)


def find_table_to_roll(advance: Advance, man: Fighter, catalogue: WarbandCatalogue) -> str:
    """Return the id of the table to roll an advance on: the member's own, unless a result sent him to another."""
    return advance.table if any(row.then == advance.table for row in catalogue.roll_results) else choose_table(man)


def list_improvable_stats(man: Fighter, result: RollResult, force: Force) -> list[Stat]:
    """List the stats that a result can improve and that the member has not yet raised as far as they go."""
    record, profile = man.member.record, man.kit.faction_profile.profile
    stats = (stat for name in result.raises for stat in get_args(Stat) if stat == name)
    possible = (stat for stat in stats if may_change(record, profile, stat, improvement_step(stat)))
    tables = tables_of(force.document)
    return [stat for stat in possible if is_within_maximum(man, stat, improvement_step(stat), tables)]


def has_skill(man: Fighter, skill: str) -> bool:
    """Tell whether a member already has a skill."""
    return skill in man.kit.rules or skill == man.member.formation_skill


def list_open_tables(man: Fighter, catalogue: WarbandCatalogue) -> list[SkillTable]:
    """List the skill tables that still hold a skill that the member lacks."""
    return [table for table in catalogue.skill_tables if not all(has_skill(man, skill) for skill in table.skills)]


def list_guns_for_skill(man: Fighter, force: Force) -> list[Item]:
    """List the weapons that a member can choose for a skill, his own first."""
    own = [held.item.id for held in man.kit.gear]
    guns = (item for item in force.index.items.values() if item.shots and item.id in (*own, *force.index.available))
    return sorted(guns, key=lambda item: item.id not in own)


def find_next_need(advance: Advance, man: Fighter, force: Force) -> Need:
    """Tell what an advance waits for: a roll, or the choice of a stat, a skill or a weapon."""
    if advance.skill:
        return "weapon"
    result = find_result(advance, force.catalogue)
    if result and result.effect == "skill" and list_open_tables(man, force.catalogue):
        return "skill"
    return "stat" if result and list_improvable_stats(man, result, force) else "roll"


def list_waiting(force: Force) -> list[tuple[Advance, Fighter]]:
    """List each member's first waiting advance. A second one depends on what the first gives."""
    first: dict[str, Advance] = {}
    for advance in force.document.standing.advances if force.document.standing else ():
        first.setdefault(advance.member, advance)
    return [(advance, man) for member, advance in first.items() if (man := force.find_fighter(member))]


def replace_advance(step: CampaignStep, advance: Advance, *following: Advance) -> None:
    """Take an advance out of the queue, and put any that follow from it in its place."""
    queue = list(step.standing.advances)
    queue[queue.index(advance) : queue.index(advance) + 1] = following
    step.update_standing(advances=tuple(queue))


def improve_stat(step: CampaignStep, advance: Advance, man: Fighter, stat: Stat) -> None:
    """Settle an advance by improving one stat."""
    step.update_record(man, changes=add_stat_change(man.member.record, stat, improvement_step(stat)))
    step.log_record_changes(man)
    replace_advance(step, advance)


def roll_advance(step: CampaignStep, advance: Advance, man: Fighter, given: int | None) -> None:
    """Roll an advance, or use the player's `given` roll, and apply the result if it leaves no choice."""
    table = find_table_to_roll(advance, man, step.catalogue)
    rolled, result = step.roll_on_table(table, given, man)
    following = Advance(member=advance.member, table=table, roll=rolled)
    if result.then:
        replace_advance(step, advance, Advance(member=advance.member, table=result.then))
    elif result.effect == "promotion":
        step.update_record(man, promoted=True)
        replace_advance(step, advance)
    elif len(stats := list_improvable_stats(man, result, step.force)) == 1:
        improve_stat(step, advance, man, stats[0])
    elif find_next_need(following, man, step.force) == "roll":
        step.write_line("event", gettext_noop("%(name)s can gain no more there, and rolls again."), name=man)
    else:
        replace_advance(step, advance, following)


def learn_skill(step: CampaignStep, member: str, skill: str) -> list[Advance]:
    """Add a skill to a member's record. Return an advance to settle if he must choose a weapon for it."""
    man = step.force.find_fighter(member)
    assert man, "only a member of the band learns"
    step.update_record(man, skills=(*man.member.record.skills, skill))
    step.write_line(
        "event", gettext_noop("%(name)s learns %(skill)s."), name=man, skill=step.force.index.rules[skill].name
    )
    asks = step.catalogue.takes_a_weapon(skill)
    return [Advance(member=member, table=choose_table(man), skill=skill)] if asks else []


def roll_skill(step: CampaignStep, advance: Advance, man: Fighter, table: SkillTable, given: int | None) -> None:
    """Give a member a skill from a table, by the player's `given` roll or at random among those that he lacks."""
    die = given or step.dice.choice([n for n, skill in enumerate(table.skills, 1) if not has_skill(man, skill)])
    message = gettext_noop("%(name)s rolls %(roll)s on the %(table)s table.")
    step.write_line("event", message, name=man, roll=die, table=table.name)
    replace_advance(step, advance, *learn_skill(step, advance.member, table.skills[die - 1]))


def choose_weapon(step: CampaignStep, advance: Advance, man: Fighter, item: Item) -> None:
    """Settle an advance by recording the weapon that a member's new skill applies to."""
    step.update_record(man, skill_weapon=item.id)
    step.write_line("event", gettext_noop("%(name)s chooses the %(item)s for that skill."), name=man, item=item.in_text)
    replace_advance(step, advance)
