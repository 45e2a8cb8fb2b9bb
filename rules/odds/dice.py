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
    """Return the chance of rolling this score or more on one D6."""
    return Fraction(sum(face >= score for face in FACES), 6)


def best_of(dice: int) -> Spread:
    """Return the chance of each result when several dice are rolled and the highest is kept."""
    return {face: Fraction(face**dice - (face - 1) ** dice, 6**dice) for face in FACES}


def spread_one_try(chance: Fraction) -> Spread:
    """Return the chances of 0 and 1 successes in one try."""
    return {0: 1 - chance, 1: chance}


def add_spreads(one: Spread, other: Spread) -> Spread:
    """Return the chance of each sum of two independent results."""
    sums: Spread = defaultdict(Fraction)
    for first, chance in one.items():
        for second, other_chance in other.items():
            sums[first + second] += chance * other_chance
    return dict(sums)


def chance_of_reaching(spread: Spread, least: int) -> Fraction:
    """Return the chance of a result of `least` or more."""
    return sum((chance for result, chance in spread.items() if result >= least), NEVER)


def mean(spread: Spread) -> Fraction:
    """Return the average result."""
    return sum((result * chance for result, chance in spread.items()), NEVER)


def format_percent(chance: Fraction) -> str:
    """Write a chance as a percentage, to a tenth. Only what is certain reads 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    shown = min(max(tenths, 1), 999) if 0 < chance < 1 else tenths
    sign = "<" if shown > tenths else ">" if shown < tenths else ""
    return _("%(number)s%%") % {"number": sign + number_format(shown / 10, 1 if shown % 10 else 0)}


def hundredths(value: Fraction) -> str:
    """Write a value with two decimals, in the active language's format."""
    return number_format(int(value * 100 + Fraction(1, 2)) / 100, 2)
