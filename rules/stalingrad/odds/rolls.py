"""The exact chances of fire, suppression and assault. A `bonus` is all that is added to the die."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.odds.dice import FACES, Spread, add_spreads, at_least, best_of, chance_of_reaching
from rules.stalingrad.catalogue import SniperResult

TargetClass = Literal["infantry", "light", "heavy"]
CLASSES: tuple[TargetClass, ...] = ("infantry", "light", "heavy")
SHORT_RANGE = 7
LONG_RANGE_PENALTY = -2
SUPPRESSED_PENALTY = -2
ASSAULT_DICE = 2
# This damage roll destroys a heavy vehicle that is hit.
HEAVY_DESTROYED = 6
FLAME_MOVING_PENALTY = -1
SniperTable = tuple[SniperResult | None, ...]
USUAL_SNIPER_TABLE: SniperTable = ("nothing", "suppressed", "suppressed", "hit", "hit", "both")


class Fire(NamedTuple):
    hit: Fraction
    # Infantry that is hit but not destroyed outright is flipped or removed, as its counter shows.
    destroyed: Fraction


class Assault(NamedTuple):
    won: Fraction
    tied: Fraction
    lost: Fraction


@lru_cache(4096)
def spread_of_multiples(bonus: int, defence: int, reroll: bool = False, dice: int = 1) -> Spread:
    """Return the chance of each number of times that the best die's total reaches the defence.

    A re-roll is spent on a miss, and is of one die.
    """
    first = best_of(dice)
    missed = 1 - chance_of_reaching(first, defence - bonus) if reroll else 0
    spread: Spread = defaultdict(Fraction)
    for face in FACES:
        times = max((face + bonus) // defence, 0)
        stands = bool(times) or not reroll
        spread[times] += stands * first[face] + Fraction(missed, 6)
    return dict(spread)


def fire(bonus: int, defence: int, target: TargetClass, reroll: bool = False, dice: int = 1, pierce: int = 0) -> Fire:
    """Work out the chances that a shot hits, and that it destroys its target outright.

    `pierce` is added to the damage roll against a heavy vehicle.
    """
    spread = spread_of_multiples(bonus, defence, reroll, dice)
    hit = chance_of_reaching(spread, 1)
    doubled = chance_of_reaching(spread, 2)
    if target == "heavy":
        return Fire(hit, doubled + (hit - doubled) * at_least(HEAVY_DESTROYED - pierce))
    return Fire(hit, hit if target == "light" else doubled)


def snipe(table: SniperTable, bonus: int, wanted: SniperResult, reroll: bool = False) -> Fraction:
    """Work out the chance that a sniper's shot has this result, alone or with the other.

    A total that is off the table is read at its nearest end. A re-roll is spent on a roll that does not hit.
    """
    results = [table[min(max(face + bonus, 1), len(table)) - 1] for face in FACES]
    each = Fraction(sum(result in (wanted, "both") for result in results), 6)
    if not reroll:
        return each
    hits = [result for result in results if result in ("hit", "both")]
    kept = Fraction(sum(result in (wanted, "both") for result in hits), 6)
    return kept + (1 - Fraction(len(hits), 6)) * each


@lru_cache(1024)
def assault(edge: int, defender_dice: int = 1, reroll: bool = False) -> Assault:
    """Work out the chances to win, tie and lose an assault.

    `edge` is the attacker's bonus less the defender's. Re-rolling his lower die when he must is the same as a third
    die.
    """
    theirs = {edge - counter: chance for counter, chance in best_of(defender_dice).items()}
    gap = add_spreads(best_of(ASSAULT_DICE + reroll), theirs)
    won = chance_of_reaching(gap, 1)
    held = chance_of_reaching(gap, 0)
    return Assault(won, held - won, 1 - held)
