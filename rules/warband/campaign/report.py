"""What one battle made of each member, read from the band's states around it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.play.campaigns import Aftermath, BattleStates, Box, Survivor
from rules.warband.campaign.experience import count_advances_due, counted_from, find_next_threshold, tables_of
from rules.warband.campaign.records import describe_record_changes
from rules.warband.campaign.tables import Tables
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Standing, Warband
from rules.warband.force import Fighter, Force
from rules.warband.member_cards import choose_picture

# A phone's row has no room for more, and the figures stand beside them anyway.
MOST_BOXES = 20


def list_boxes(man: Fighter, experience: int, tables: Tables | None) -> tuple[Box, ...]:
    """List the boxes from a member's last advance to his next. `man` is as he went into the battle.

    Where no advance lies ahead, only the new experience has boxes.
    """
    had = man.member.record.experience
    start = counted_from(man)
    goals: list[int] = []
    end = start
    while tables and (not goals or end < experience) and end - start <= MOST_BOXES:
        if (goal := find_next_threshold(man, tables, end)) is None:
            break
        goals.append(goal)
        end = goal
    points = range((start if goals else had) + 1, max(end, experience) + 1)
    if len(points) > MOST_BOXES:
        return ()
    return tuple(
        Box("empty" if point > experience else "new" if point > had else "old", earns_advance=point in goals)
        for point in points
    )


def list_deeds(old: Fighter, new: Fighter, fought: Standing, force: Force) -> tuple[str, ...]:
    """List what a member did in the battle, then what it left on his record apart from experience."""
    deeds = [] if new.member.record.streak else [_("took no part")]
    if kills := fought.kills.get(old.member.id):
        deeds.append(ngettext("%(count)s kill", "%(count)s kills", kills) % {"count": kills})
    before, after = old.member.record, new.member.record
    # His boxes show the experience, and a game that he has sat out is no news.
    known = before.but(experience=after.experience, misses=after.misses)
    profile = new.kit.faction_profile.profile
    deeds += describe_record_changes(old.member.but(record=known), new.member, profile, force.catalogue)
    if after.misses:
        deeds.append(
            ngettext("Misses %(count)s game", "Misses %(count)s games", after.misses) % {"count": after.misses}
        )
    return tuple(deeds)


def find_veteran(force: Force, member: str) -> Fighter | None:
    """Find a member who was in the band at its last battle. A recruit may have been given a dead man's id."""
    man = force.find_fighter(member)
    return man if man and "streak" in man.member.record.model_fields_set else None


def build_aftermath(states: BattleStates[Warband], catalogue: WarbandCatalogue) -> Aftermath:
    """Work out what a battle made of each member who came through it."""
    before, closed, settled = (Force(band, catalogue) for band in (states.before, states.closed, states.settled))
    fought = states.entered.standing or Standing()
    tables = tables_of(states.closed)
    survivors = []
    for old in before.fighters:
        if (at_close := find_veteran(closed, old.member.id)) is None:
            continue
        # Advances and corrections follow the sequence. One who has left since stays as the sequence left him.
        new = find_veteran(settled, old.member.id) or at_close
        experience = new.member.record.experience
        survivor = Survivor(
            name=str(new),
            picture=choose_picture(new.kit, settled.index) or "person",
            photo=new.member.photo or "",
            deeds=list_deeds(old, new, fought, settled),
            experience_before=old.member.record.experience,
            experience=experience,
            boxes=list_boxes(old, experience, tables),
            advances_due=count_advances_due(new, states.settled),
        )
        survivors.append(survivor)
    return Aftermath(tuple(survivors), on_house_tables=bool(tables and tables.is_house))
