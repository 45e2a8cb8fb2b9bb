"""How far each member is from his next advance."""

from typing import NamedTuple

from rules.warband.campaign.step import is_hero
from rules.warband.campaign.tables import Tables
from rules.warband.document import Warband
from rules.warband.force import Fighter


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
