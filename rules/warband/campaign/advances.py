"""The advance tables. An advance waits in the band's standing until its dice are rolled and its choices made."""

from typing import Literal, get_args

from django.utils.translation import gettext_noop

from rules.warband.campaign.records import better, changed, may_change
from rules.warband.campaign.turn import Turn, is_hero
from rules.warband.catalogue import Item, RollResult, SkillTable, WarbandCatalogue
from rules.warband.document import Advance, Stat
from rules.warband.force import Force, Trooper

# What an advance waits for.
Need = Literal["roll", "stat", "skill", "weapon"]
SOLDIERS, HEROES = "soldier-advance", "hero-advance"


def table_for(man: Trooper) -> str:
    return HEROES if is_hero(man) else SOLDIERS


def earn(turn: Turn, member: str) -> None:
    if man := turn.force.trooper(member):
        turn.stand(advances=(*turn.standing.advances, Advance(member=member, table=table_for(man))))


def result_of(advance: Advance, catalogue: WarbandCatalogue) -> RollResult | None:
    rows = (row for row in catalogue.roll_results if row.table == advance.table)
    return next((row for row in rows if row.least <= advance.roll <= row.most), None)


def table_of(advance: Advance, man: Trooper, catalogue: WarbandCatalogue) -> str:
    """His own, unless a result has sent him to another."""
    return advance.table if any(row.then == advance.table for row in catalogue.roll_results) else table_for(man)


def improvable(man: Trooper, result: RollResult) -> list[Stat]:
    record, profile = man.member.record, man.kit.post.profile
    stats = (stat for name in result.raises for stat in get_args(Stat) if stat == name)
    return [stat for stat in stats if may_change(record, profile, stat, better(stat))]


def knows(man: Trooper, skill: str) -> bool:
    return skill in man.kit.rules or skill == man.member.formation_skill


def open_tables(man: Trooper, catalogue: WarbandCatalogue) -> list[SkillTable]:
    return [table for table in catalogue.skill_tables if not all(knows(man, skill) for skill in table.skills)]


def guns_for(man: Trooper, force: Force) -> list[Item]:
    """The types of weapon that he can choose for a skill, his own first."""
    own = [held.item.id for held in man.kit.gear]
    guns = (item for item in force.index.items.values() if item.shots and item.id in (*own, *force.index.issued))
    return sorted(guns, key=lambda item: item.id not in own)


def need_of(advance: Advance, man: Trooper, catalogue: WarbandCatalogue) -> Need:
    if advance.skill:
        return "weapon"
    result = result_of(advance, catalogue)
    if result and result.effect == "skill" and open_tables(man, catalogue):
        return "skill"
    return "stat" if result and improvable(man, result) else "roll"


def waiting(force: Force) -> list[tuple[Advance, Trooper]]:
    """Each member's first advance: a second one depends on what the first gives."""
    first: dict[str, Advance] = {}
    for advance in force.document.standing.advances if force.document.standing else ():
        first.setdefault(advance.member, advance)
    return [(advance, man) for member, advance in first.items() if (man := force.trooper(member))]


def replace(turn: Turn, advance: Advance, *following: Advance) -> None:
    queue = list(turn.standing.advances)
    queue[queue.index(advance) : queue.index(advance) + 1] = following
    turn.stand(advances=tuple(queue))


def improve(turn: Turn, advance: Advance, man: Trooper, stat: Stat) -> None:
    turn.record(man, changes=changed(man.member.record, stat, better(stat)))
    turn.report(man)
    replace(turn, advance)


def roll(turn: Turn, advance: Advance, man: Trooper, given: int | None) -> None:
    """Applies a result that leaves no choice."""
    table = table_of(advance, man, turn.catalogue)
    rolled, result = turn.roll(table, given, man)
    following = Advance(member=advance.member, table=table, roll=rolled)
    if result.then:
        replace(turn, advance, Advance(member=advance.member, table=result.then))
    elif result.effect == "promotion":
        turn.record(man, promoted=True)
        replace(turn, advance)
    elif len(stats := improvable(man, result)) == 1:
        improve(turn, advance, man, stats[0])
    elif need_of(following, man, turn.catalogue) == "roll":
        turn.write("event", gettext_noop("%(name)s can gain no more there, and rolls again."), name=man)
    else:
        replace(turn, advance, following)


def learn(turn: Turn, member: str, skill: str) -> list[Advance]:
    """Returns what is still to be settled."""
    man = turn.force.trooper(member)
    assert man, "only a member of the band learns"
    turn.record(man, skills=(*man.member.record.skills, skill))
    turn.write("event", gettext_noop("%(name)s learns %(skill)s."), name=man, skill=turn.force.index.rules[skill].name)
    asks = turn.catalogue.takes_a_weapon(skill)
    return [Advance(member=member, table=table_for(man), skill=skill)] if asks else []


def roll_skill(turn: Turn, advance: Advance, man: Trooper, table: SkillTable, given: int | None) -> None:
    """Muster's own die is rolled again until it gives a skill that he lacks."""
    die = given or turn.dice.choice([n for n, skill in enumerate(table.skills, 1) if not knows(man, skill)])
    message = gettext_noop("%(name)s rolls %(roll)s on the %(table)s table.")
    turn.write("event", message, name=man, roll=die, table=table.name)
    replace(turn, advance, *learn(turn, advance.member, table.skills[die - 1]))


def choose_weapon(turn: Turn, advance: Advance, man: Trooper, item: Item) -> None:
    turn.record(man, skill_weapon=item.id)
    turn.write("event", gettext_noop("%(name)s chooses the %(item)s for that skill."), name=man, item=item.in_text)
    replace(turn, advance)
