"""Exact chances on six-sided dice, and how they are printed."""

from collections import defaultdict
from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _

FACES = range(1, 7)
NEVER, ALWAYS = Fraction(0), Fraction(1)
# The chance of each result.
Spread = dict[int, Fraction]


def at_least(score: int) -> Fraction:
    return Fraction(sum(face >= score for face in FACES), 6)


def best_of(dice: int) -> Spread:
    return {face: Fraction(face**dice - (face - 1) ** dice, 6**dice) for face in FACES}


def once(chance: Fraction) -> Spread:
    return {0: 1 - chance, 1: chance}


def added(one: Spread, other: Spread) -> Spread:
    sums: Spread = defaultdict(Fraction)
    for first, chance in one.items():
        for second, other_chance in other.items():
            sums[first + second] += chance * other_chance
    return dict(sums)


def reaching(spread: Spread, least: int) -> Fraction:
    return sum((chance for result, chance in spread.items() if result >= least), NEVER)


def mean(spread: Spread) -> Fraction:
    return sum((result * chance for result, chance in spread.items()), NEVER)


def percent(chance: Fraction) -> str:
    """To a tenth. Only what is certain reads 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    shown = min(max(tenths, 1), 999) if 0 < chance < 1 else tenths
    sign = "<" if shown > tenths else ">" if shown < tenths else ""
    return _("%(number)s%%") % {"number": sign + number_format(shown / 10, 1 if shown % 10 else 0)}


def hundredths(value: Fraction) -> str:
    return number_format(int(value * 100 + Fraction(1, 2)) / 100, 2)
