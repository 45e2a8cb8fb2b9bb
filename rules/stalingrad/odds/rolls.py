"""The exact chances of fire, suppression and assault. A `bonus` is all that is added to the die."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.odds.dice import FACES, Spread, added, at_least, best_of, reaching

TargetClass = Literal["infantry", "light", "heavy"]
CLASSES: tuple[TargetClass, ...] = ("infantry", "light", "heavy")
SHORT_RANGE = 7
LONG_RANGE_PENALTY = -2
SUPPRESSED_PENALTY = -2
ASSAULT_DICE = 2
# On the damage roll of a heavy vehicle that is hit.
HEAVY_DESTROYED = 6


class Fire(NamedTuple):
    hit: Fraction
    # Infantry that is hit but not destroyed outright is flipped or removed, as its counter shows.
    destroyed: Fraction


class Assault(NamedTuple):
    won: Fraction
    tied: Fraction
    lost: Fraction


@lru_cache(4096)
def multiples(bonus: int, defence: int, reroll: bool = False) -> Spread:
    """How many times the total reaches the defence. A re-roll is spent on a miss."""
    missed = 1 - at_least(defence - bonus) if reroll else 0
    spread: Spread = defaultdict(Fraction)
    for face in FACES:
        times = max((face + bonus) // defence, 0)
        stands = bool(times) or not reroll
        spread[times] += Fraction(stands + missed, 6)
    return dict(spread)


def fire(bonus: int, defence: int, target: TargetClass, reroll: bool = False) -> Fire:
    spread = multiples(bonus, defence, reroll)
    hit = reaching(spread, 1)
    doubled = reaching(spread, 2)
    if target == "heavy":
        return Fire(hit, doubled + (hit - doubled) * at_least(HEAVY_DESTROYED))
    return Fire(hit, hit if target == "light" else doubled)


@lru_cache(1024)
def assault(edge: int, defender_dice: int = 1, reroll: bool = False) -> Assault:
    """`edge` is the attacker's bonus less the defender's. Re-rolling his lower die when he must is a third die."""
    theirs = {edge - face: chance for face, chance in best_of(defender_dice).items()}
    gap = added(best_of(ASSAULT_DICE + reroll), theirs)
    won = reaching(gap, 1)
    held = reaching(gap, 0)
    return Assault(won, held - won, 1 - held)
