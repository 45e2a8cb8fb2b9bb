"""A list's expected wounds a turn, against range."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.odds.dice import NEVER
from rules.odds.questions import Question

# In order of range: the wounds from the range before, up to and including this one.
Curve = dict[int, Fraction]


@dataclass(frozen=True)
class Firepower:
    questions: Callable[[], tuple[Question, ...]]
    # Given a document, its catalogue and the questions' totals.
    curve: Callable[[Any, Any, Mapping[str, int]], Curve]
    assumptions: Callable[[], list[str]]


def at_range(curve: Curve, distance: int) -> Fraction:
    return next((wounds for reach, wounds in curve.items() if distance <= reach), NEVER)
