"""After the fates: experience, then income. The base rulebook knows the amounts, so the player enters them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from rules.play.campaigns import LogLine
from rules.warband.campaign.advances import earn, learn
from rules.warband.campaign.records import changed, may_change
from rules.warband.campaign.turn import Turn, is_hero
from rules.warband.catalogue import Item
from rules.warband.document import Standing, Stat, Stored
from rules.warband.force import Force, Trooper


@dataclass(frozen=True)
class Gain:
    """What the rulebook or an injury has given one member."""

    experience: int = 0
    advances: bool = False
    injury: int = 0
    # To the figure as written, so a better Shoot of 4+ to 3+ is −1.
    changes: Sequence[tuple[Stat, int]] = ()
    skill: str = ""
    learned: str = ""
    misses: int = 0
    promoted: bool = False
    lost: bool = False


def write_up(turn: Turn, man: Trooper, gain: Gain) -> None:
    if gain.lost:
        turn.lose(man, gettext_noop("%(name)s is lost to the band."))
        return
    record = man.member.record
    for stat, by in gain.changes:
        if may_change(record, man.kit.post.profile, stat, by):
            record = record.but(changes=changed(record, stat, by))
    added = {
        "experience": gain.experience and record.experience + gain.experience,
        "changes": record.changes,
        "injuries": gain.injury and (*record.injuries, gain.injury),
        "learned": gain.learned and (*record.learned, gain.learned),
        "misses": gain.misses and record.misses + gain.misses,
        "promoted": gain.promoted,
    }
    turn.record(man, **{name: value for name, value in added.items() if value or (name == "changes" and gain.changes)})
    turn.report(man)
    if gain.skill:
        turn.stand(advances=(*turn.standing.advances, *learn(turn, man.member.id, gain.skill)))
    if gain.advances:
        earn(turn, man.member.id)


def took_part(force: Force) -> list[Trooper]:
    """In the last battle."""
    return [man for man in force.troopers if man.member.record.streak]


def fate_of(man: Trooper, force: Force) -> str | None:
    """What the last battle did to a hero, if its effect is for the player to enter. "" if that was not kept."""
    standing = force.document.standing or Standing()
    if (roll := standing.fates.get(man.member.id)) is None:
        return "" if is_hero(man) and standing.casualties.get(man.member.id) in ("fallen", "treated") else None
    rows = (row for row in force.catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    return next((str(row.name) for row in rows if row.effect != "none"), None)


def give_experience(turn: Turn, gains: Mapping[str, Gain], *, for_all: int = 0) -> None:
    """`gains` are by member's id."""
    if for_all:
        turn.write("event", gettext_noop("Experience for all who fought: +%(points)s."), points=for_all)
        for man in took_part(turn.force):
            turn.record(man, experience=man.member.record.experience + for_all)
    for man in turn.force.troopers:
        write_up(turn, man, gains.get(man.member.id, Gain()))
    turn.stand(phase="dice", kills={}, fates={})


def promoted_dice(force: Force) -> int:
    return sum(man.member.record.promoted for man in force.troopers)


def gamblers(force: Force) -> list[tuple[Trooper, str, int]]:
    """Those whose skill may bring more dice, with that skill and those dice: they fought, and were not taken out."""
    casualties = force.document.standing.casualties if force.document.standing else {}
    standing = (man for man in took_part(force) if casualties.get(man.member.id, "wounded") == "wounded")
    return [
        (man, row.rule, row.amount)
        for man in standing
        for row in force.catalogue.modifiers_of(man.kit.rules, "earn", "dice")
        if row.rule
    ]


def roll_income(turn: Turn, *, for_heroes: int = 0, own: Sequence[int] = ()) -> None:
    dice = own or [turn.dice.randint(1, 6) for _die in range(for_heroes + promoted_dice(turn.force))]
    if len(dice) == 1:
        turn.write("event", gettext_noop("Income die: %(total)s."), total=dice[0])
    elif dice:
        message = gettext_noop("Income dice: %(dice)s = %(total)s.")
        turn.write("event", message, dice=" + ".join(map(str, dice)), total=sum(dice))
    turn.stand(phase="income", rolled=sum(dice), casualties={})


def spoils(force: Force) -> list[Item]:
    """The weapons that can be taken from the enemy's dead: all but heavy and single-use ones."""
    standing = force.document.standing
    if not (force.index.faction.scavenges and standing and standing.enemy_fled):
        return []
    return [item for item in force.index.items.values() if "weapon" in item.all_tags and "burden" not in item.all_tags]


def collect_income(turn: Turn, *, amount: int, captured: Mapping[str, int]) -> None:
    """Ends the sequence with the income, and the spoils counted by item."""
    force, standing = turn.force, turn.standing
    turn.write("coin", gettext_noop("Income"), amount=amount)
    for item in spoils(force):
        if count := captured.get(item.id):
            turn.store(*[Stored(item=item.id)] * count)
            turn.write("event", gettext_noop("Captured: %(count)s × %(item)s."), count=count, item=item.name)
    if standing.container:
        turn.store(*standing.container)
        turn.write("event", gettext_noop("The missed container arrives. Its weapons are in the stash."))
    turn.stand(phase="camp", container=(), rolled=0, enemy_fled=False)
    treasury = (force.treasury or 0) + amount
    turn.notes.append(LogLine(kind="tally", battle=standing.battles, rating=turn.force.rating, treasury=treasury))
