"""Every answer to some actions, worked out in advance, so that a page needs no network to show any of them."""

from collections.abc import Iterable
from itertools import product
from math import prod
from typing import NamedTuple

from django.utils.translation import get_language

from rules.common.caches import sized_cache
from rules.odds.questions import Action, AnswerLine, RollSummary

AnyLine = AnswerLine[RollSummary | str]
Axes = tuple[tuple[int, ...], ...]


class AnswerTable(NamedTuple):
    """What one line of an answer says, for every combination of the totals that it reads."""

    reads: tuple[str, ...]
    # The values of each total.
    axes: Axes
    texts: list[RollSummary | str]
    # Places in `texts`, for each combination of totals. The last total varies fastest.
    cells: list[int]


def find_reachable_values(action: Action, total: str) -> set[int]:
    """Find every value that a total can take, over all the answers to an action's questions."""
    sums = {0}
    for question in action.questions:
        adds = {dict(one.adds).get(total, 0) for one in question.options if not one.bars}
        sums = {so_far + more for so_far in sums for more in (adds | {0} if question.when else adds)}
    return sums


@sized_cache(1_000_000, lambda table, *_asked: 100 + len(table.cells) + 40 * len(table.texts))
def tabulate_line(line: AnyLine, axes: Axes, _language: str) -> AnswerTable:
    """Work out a line for every combination of its totals. The result is cached for each language."""
    places: dict[RollSummary | str, int] = {}
    cells = [places.setdefault(line.words(*line.given, *totals), len(places)) for totals in product(*axes)]
    return AnswerTable(line.reads, axes, list(places), cells)


class Tables:
    """Collects the tables that a page needs. Actions that have a line in common share its table."""

    def __init__(self) -> None:
        self.values: dict[AnyLine, list[set[int]]] = {}

    def add(self, actions: Iterable[Action]) -> None:
        """Note the lines of these actions, and the values that their totals can take."""
        for action in actions:
            sums = {
                total: find_reachable_values(action, total)
                for total in {name for one in action.lines for name in one.reads}
            }
            for line in action.lines:
                axes = self.values.setdefault(line, [set() for _total in line.reads])
                for axis, total in zip(axes, line.reads, strict=True):
                    axis |= sums[total]

    @property
    def size(self) -> int:
        """The number of cells in all the tables."""
        return sum(prod(map(len, axes)) for axes in self.values.values())

    def worked_out(self) -> dict[AnyLine, AnswerTable]:
        """Build the table of each line that was noted."""
        return {
            line: tabulate_line(line, tuple(tuple(sorted(axis)) for axis in axes), get_language())
            for line, axes in self.values.items()
        }
