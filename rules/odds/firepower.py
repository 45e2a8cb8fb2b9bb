"""A list's expected wounds a turn, against range."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.odds.dice import NEVER
from rules.odds.questions import Question

# Maps each range, in order, to the wounds expected from the range before up to and including it.
Curve = dict[int, Fraction]


@dataclass(frozen=True)
class Firepower:
    """What a game gives for the firepower chart: its questions, its curve, and what the curve assumes."""

    questions: Callable[[], tuple[Question, ...]]
    # This works out the curve from a document, its catalogue and the questions' totals.
    curve: Callable[[Any, Any, Mapping[str, int]], Curve]
    assumptions: Callable[[], list[str]]


def at_range(curve: Curve, distance: int) -> Fraction:
    """Return the expected wounds at a distance, or none beyond the longest range."""
    return next((wounds for reach, wounds in curve.items() if distance <= reach), NEVER)
