"""After the fates: experience and advances, then income. The base rulebook knows these, so the player enters them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from rules.campaigns import LogLine
from rules.warband.campaign.turn import Turn, purchases
from rules.warband.catalogue import Item
from rules.warband.document import Stat, Stored
from rules.warband.force import Force


@dataclass(frozen=True)
class Advance:
    """What the rulebook has given one member."""

    experience: int = 0
    # To the figure as written, so a better Shoot of 4+ to 3+ is −1.
    changes: Sequence[tuple[Stat, int]] = ()
    learned: str = ""
    misses: int = 0
    promoted: bool = False
    lost: bool = False


def advance(turn: Turn, advances: Mapping[str, Advance]) -> None:
    """Writes each member's advance, given by his id, into his record."""
    for man in turn.force.troopers:
        gained, record = advances.get(man.member.id, Advance()), man.member.record
        if gained.lost:
            turn.lose(man, gettext_noop("%(name)s (%(profile)s) is lost to the band."))
            continue
        changes = dict(record.changes)
        for stat, by in gained.changes:
            changes[stat] = max(-9, min(9, changes.get(stat, 0) + by))
        turn.record(
            man,
            experience=record.experience + gained.experience,
            changes={stat: by for stat, by in changes.items() if by},
            learned=(*record.learned, gained.learned) if gained.learned else record.learned,
            misses=record.misses + gained.misses,
            promoted=record.promoted or gained.promoted,
        )
        if gained.promoted:
            turn.write("event", gettext_noop("%(name)s is promoted to hero."), name=man)
    turn.stand(phase="dice", casualties={})


def promoted_dice(force: Force) -> int:
    return sum(man.member.record.promoted for man in force.troopers)


def roll_income(turn: Turn, *, for_heroes: int = 0, own: Sequence[int] = ()) -> None:
    dice = own or [turn.dice.randint(1, 6) for _die in range(for_heroes + promoted_dice(turn.force))]
    if dice:
        message = gettext_noop("Income dice: %(dice)s, which makes %(total)s.")
        turn.write("event", message, dice=" + ".join(map(str, dice)), total=sum(dice))
    turn.stand(phase="income", rolled=sum(dice))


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
    turn.stand(phase="camp", container=(), rolled=0, enemy_fled=False, had=dict(purchases(turn.force)))
    treasury = (force.treasury or 0) + amount
    turn.notes.append(LogLine(kind="tally", battle=standing.battles, rating=turn.force.rating, treasury=treasury))
