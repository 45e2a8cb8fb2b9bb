"""What a campaign's tables say of a member: his experience, his next advance and his maximums."""

from typing import NamedTuple

from rules.warband.campaign.edits import with_record
from rules.warband.campaign.records import improvement_step, stat_after_change
from rules.warband.campaign.step import is_hero
from rules.warband.campaign.tables import Stat, Tables
from rules.warband.document import Standing, Warband
from rules.warband.force import Fighter, Force


class Progress(NamedTuple):
    """A member's way to his next advance: he has `earned` so many of the points `needed`."""

    earned: int
    needed: int


def tables_of(document: Warband) -> Tables | None:
    """Return the tables of a band's campaign, or None if its player has picked none."""
    return document.standing.tables if document.standing else None


def count_advances_due(man: Fighter, document: Warband) -> int:
    """Count the advances that a member has earned and not yet settled."""
    waiting = document.standing.advances if document.standing else ()
    return sum(advance.member == man.member.id for advance in waiting)


def counted_from(man: Fighter) -> int:
    """Return the experience from which a member's next advance is counted."""
    record = man.member.record
    return record.experience if record.counted_from is None else record.counted_from


def find_next_threshold(man: Fighter, tables: Tables, after: int) -> int | None:
    """Return the first total above `after` that earns a member an advance, or None if there is no more."""
    thresholds = tables.hero_advances if is_hero(man) else tables.soldier_advances
    if len(thresholds) == 1:
        return after + thresholds[0]
    return min((total for total in thresholds if total > after), default=None)


def find_progress(man: Fighter, document: Warband) -> Progress | None:
    """Return a member's way to his next advance, or None if there are no tables or they give him no more."""
    tables = tables_of(document)
    start = counted_from(man)
    goal = find_next_threshold(man, tables, start) if tables else None
    if goal is None:
        return None
    earned = max(man.member.record.experience - start, 0)
    return Progress(earned=min(earned, goal - start), needed=goal - start)


def count_award(man: Fighter, standing: Standing, tables: Tables) -> int:
    """Count the experience that the tables give a member for the last battle."""
    if not man.member.record.streak:
        return 0
    for_kills = standing.kills.get(man.member.id, 0) * tables.for_kill
    for_leading = tables.for_winning_leader if standing.won and man.member.leader else 0
    return tables.for_surviving + for_kills + for_leading


def list_thresholds_reached(man: Fighter, tables: Tables, experience: int) -> list[int]:
    """List the totals that earn a member an advance on his way to so much experience."""
    reached = []
    goal = find_next_threshold(man, tables, counted_from(man))
    while goal is not None and goal <= experience:
        reached.append(goal)
        goal = find_next_threshold(man, tables, goal)
    return reached


def with_tables(force: Force, tables: Tables | None) -> Warband:
    """Return the band on these tables. Nobody is owed an advance for the experience that he already has."""
    document = force.document
    for man in force.fighters:
        if tables and list_thresholds_reached(man, tables, man.member.record.experience):
            document = document.replacing(with_record(man.member, counted_from=None))
    return document.but(standing=(document.standing or Standing()).but(tables=tables))


def is_within_maximum(man: Fighter, stat: Stat, by: int, tables: Tables | None) -> bool:
    """Tell whether a change leaves a member's stat no better than the tables allow."""
    better = improvement_step(stat)
    if tables is None or by * better < 0:
        return True
    change = man.member.record.changes.get(stat, 0) + by
    if stat in tables.maximums:
        figure = stat_after_change(man.kit.faction_profile.profile, stat, change)
        return figure * better <= tables.maximums[stat] * better
    return tables.most_steps is None or change * better <= tables.most_steps
