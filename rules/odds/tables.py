"""Every answer to some actions, worked out in advance, so that a page needs no network to show any of them."""

from collections.abc import Iterable
from itertools import product
from math import prod
from typing import NamedTuple

from django.utils.translation import get_language

from rules.common.caches import sized_cache
from rules.odds.questions import Action, Line, Verdict

AnyLine = Line[Verdict | str]
Axes = tuple[tuple[int, ...], ...]


class Table(NamedTuple):
    reads: tuple[str, ...]
    # The values of each total.
    axes: Axes
    texts: list[Verdict | str]
    # Places in `texts`, for each combination of totals. The last total varies fastest.
    cells: list[int]


def reachable(action: Action, total: str) -> set[int]:
    sums = {0}
    for question in action.questions:
        adds = {dict(one.adds).get(total, 0) for one in question.options if not one.bars}
        sums = {so_far + more for so_far in sums for more in (adds | {0} if question.when else adds)}
    return sums


@sized_cache(1_000_000, lambda table, *_asked: 100 + len(table.cells) + 40 * len(table.texts))
def tabulated(line: AnyLine, axes: Axes, _language: str) -> Table:
    places: dict[Verdict | str, int] = {}
    cells = [places.setdefault(line.words(*line.given, *totals), len(places)) for totals in product(*axes)]
    return Table(line.reads, axes, list(places), cells)


class Tables:
    """Actions that have a line in common share its table."""

    def __init__(self) -> None:
        self.values: dict[AnyLine, list[set[int]]] = {}

    def add(self, actions: Iterable[Action]) -> None:
        for action in actions:
            sums = {total: reachable(action, total) for total in {name for one in action.lines for name in one.reads}}
            for line in action.lines:
                axes = self.values.setdefault(line, [set() for _total in line.reads])
                for axis, total in zip(axes, line.reads, strict=True):
                    axis |= sums[total]

    @property
    def size(self) -> int:
        return sum(prod(map(len, axes)) for axes in self.values.values())

    def worked_out(self) -> dict[AnyLine, Table]:
        return {
            line: tabulated(line, tuple(tuple(sorted(axis)) for axis in axes), get_language())
            for line, axes in self.values.items()
        }
