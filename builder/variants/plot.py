"""Two lists' expected wounds against range, as stepped lines and as a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import NamedTuple

from builder.reading import Reading
from rules.odds.dice import NEVER, hundredths
from rules.odds.firepower import Curve, at_range
from rules.odds.questions import Option, Question, chosen, totals_of

WIDTH, HEIGHT = 320, 140
MOST_TICKS = 6


class FlatRange(NamedTuple):
    """Ranges over which neither list's figure changes."""

    beyond: int
    up_to: int
    left: str
    right: str


@dataclass(frozen=True)
class Plot:
    picks: dict[Question, Option | None]
    assumptions: list[str]
    left: str
    right: str
    # Each is a place on the drawing, and its figure.
    ranges: list[tuple[int, int]]
    wounds: list[tuple[int, int]]
    stretches: list[FlatRange]


def ticks(most: Fraction | int) -> range:
    """Return the marks of an axis, from nought to at least `most`."""
    step = max(ceil(most / MOST_TICKS), 1)
    return range(0, max(ceil(most / step), 1) * step + 1, step)


def points(curve: Curve, far: int, top: int) -> str:
    corners: list[tuple[int, Fraction]] = []
    start = 0
    for reach, wounds in [*curve.items(), (far, NEVER)]:
        corners += [(start, wounds), (reach, wounds)]
        start = reach
    return " ".join(f"{x * WIDTH / far:.0f},{float(1 - y / top) * HEIGHT:.0f}" for x, y in corners)


def flat_ranges(ours: Curve, theirs: Curve) -> list[FlatRange]:
    found: list[FlatRange] = []
    for pair, reaches in groupby(sorted({*ours, *theirs}), lambda far: (at_range(ours, far), at_range(theirs, far))):
        found.append(FlatRange(found[-1].up_to if found else 0, max(reaches), hundredths(pair[0]), hundredths(pair[1])))
    return found


def plot(left: Reading, right: Reading, query: Mapping[str, str]) -> Plot | None:
    """Return the plot of two lists' expected wounds against range.

    It is None for a game with no such measure, or for lists with nothing to fire.
    """
    if (firepower := left.game.firepower) is None:
        return None
    questions = firepower.questions()
    picks = chosen(questions, {}) | {question: pick for question, pick in chosen(questions, query).items() if pick}
    # Today's rules even for a frozen link, as on the odds page.
    today = (Reading(reading.document) for reading in (left, right))
    ours, theirs = (firepower.curve(one.document, one.catalogue, totals_of(picks.values())) for one in today)
    if not (reaches := sorted({*ours, *theirs})):
        return None
    across, up = ticks(reaches[-1]), ticks(max([*ours.values(), *theirs.values()]))
    far, top = across[-1], up[-1]
    return Plot(
        picks,
        firepower.assumptions(),
        points(ours, far, top),
        points(theirs, far, top),
        [(round(tick * WIDTH / far), tick) for tick in across],
        [(round(HEIGHT - tick * HEIGHT / top), tick) for tick in up],
        flat_ranges(ours, theirs),
    )
