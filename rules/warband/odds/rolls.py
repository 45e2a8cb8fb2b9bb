"""The exact chances of a shot, a blow or a grenade."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from math import prod
from typing import NamedTuple

from rules.odds.dice import ALWAYS, Spread, add_spreads, at_least, spread_one_try
from rules.warband.catalogue import Deed, DiceEffect
from rules.warband.odds.wounds import Chart, to_wound

GRENADE_WORKS = 2
# A 1, then a 1 or a 2.
GRENADE_BACKFIRES = Fraction(1, 6) * Fraction(2, 6)
# Between a blast and its victim, obstacles of these values take 1 off its Strength, or stop it.
WEAKENS, STOPS = 4, 5


class Change(NamedTuple):
    """One modifier to a roll."""

    effect: DiceEffect
    amount: int = 0
    # The rule or the weapon that it comes from.
    source: str = ""


@dataclass(frozen=True)
class Attack:
    """The figures of one shot, blow or throw, with its modifiers."""

    chart: Chart
    deed: Deed
    # The score is his Shoot or his Fight.
    score: int
    # The Strength is None where the player must give it.
    strength: int | None
    dice: int = 1
    changes: tuple[Change, ...] = ()

    def having(self, effect: DiceEffect) -> list[Change]:
        """List the modifiers that have this effect."""
        return [change for change in self.changes if change.effect == effect]

    def total(self, effect: DiceEffect) -> int:
        """Add up the modifiers that have this effect."""
        return sum(change.amount for change in self.having(effect))

    def with_changes(self, *changes: Change, strength: int | None = None) -> "Attack":
        """Return the attack with more modifiers, and with this Strength if it has none."""
        return replace(self, changes=self.changes + changes, strength=self.strength or strength)

    @property
    def rolled(self) -> int:
        """The number of dice rolled to hit."""
        return self.dice + self.total("dice")

    @property
    def to_hit(self) -> int:
        """The score that each die needs to hit."""
        return GRENADE_WORKS if self.deed == "throw" else self.score - self.total("hit")

    def to_pass(self, obstacles: tuple[int, ...]) -> tuple[int, ...]:
        """Return the score needed to pass each of these obstacles."""
        return () if self.having("no-obstacles") else tuple(value + self.total("obstacles") for value in obstacles)

    def strength_past(self, shelter: int) -> int:
        """Return the Strength that is left once a blast has passed this obstacle."""
        return (self.strength or 0) - (shelter >= WEAKENS)

    def to_wound(self, grit: int, shelter: int = 0) -> tuple[int, ...] | None:
        """Return the scores to roll in turn to wound this Grit, or None if it is off the chart."""
        scores = to_wound(self.chart, self.strength_past(shelter), grit)
        if scores is None:
            return None
        dice = tuple(die - self.total("wound") for die in scores)
        return max([dice, *((change.amount,) for change in self.having("wounds-on"))], key=chance_of_all)


class Victim(NamedTuple):
    grit: int
    obstacles: tuple[int, ...] = ()
    # The best obstacle between a blast and him.
    shelter: int = 0
    # The roll on which he ignores a wound, if any.
    save: int = 0


@lru_cache(1024)
def chance_of_all(scores: tuple[int, ...]) -> Fraction:
    """Return the chance of reaching each of these scores in turn on a D6."""
    return prod(map(at_least, scores), start=ALWAYS)


@lru_cache(4096)
def compute_wound_spread(
    dice: int, to_hit: int, rerolls: bool, to_pass: tuple[int, ...], scores: tuple[int, ...], save: int, again: bool
) -> Spread:
    """Work out the chance of each number of wounds. With `again`, a 6 to wound gives one more blow."""
    hit = 1 - (1 - at_least(to_hit)) ** 2 if rerolls else at_least(to_hit)
    lands = hit * chance_of_all(to_pass)
    unsaved = 1 - at_least(save) if save else ALWAYS
    blow = lands * chance_of_all(scores) * unsaved
    each = spread_one_try(blow)
    if again:
        six = lands / 6
        wounds_on_six = chance_of_all(scores[1:]) * unsaved if scores[0] <= 6 else Fraction(0)
        after_six = add_spreads(spread_one_try(wounds_on_six), spread_one_try(blow))
        one = blow - six * wounds_on_six + six * after_six[1]
        two = six * after_six[2]
        each = {0: 1 - one - two, 1: one, 2: two}
    return reduce(add_spreads, [each] * dice, {0: ALWAYS})


def wounds(attack: Attack, victim: Victim) -> Spread | None:
    """Return the chance of each number of wounds on one man, or None if the attack is off the chart."""
    if victim.shelter >= STOPS:
        return {0: ALWAYS}
    if (scores := attack.to_wound(victim.grit, victim.shelter)) is None:
        return None
    rerolls = bool(attack.having("reroll-misses"))
    again = bool(attack.having("strikes-again"))
    to_pass = tuple(sorted(attack.to_pass(victim.obstacles)))
    return compute_wound_spread(attack.rolled, attack.to_hit, rerolls, to_pass, scores, victim.save, again)
