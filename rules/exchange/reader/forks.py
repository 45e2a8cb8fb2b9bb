"""The places where a block's words could mean two things.

Reading the block again with other answers gives its other readings. A way that a player may well mean becomes a doubt.
"""

from collections.abc import Hashable
from typing import TypeVar

# How odd a way is: the plain one; one that a player may well mean; one to take only if the prices demand it.
PLAIN, LIKELY, FORCED = 0, 1, 2
T = TypeVar("T")


class Forks:
    """The choices of one reading. Each takes its plainest way, unless `answers` gives the place of another."""

    def __init__(self, answers: dict[Hashable, int]) -> None:
        self.answers = answers
        # By fork, how odd each of its ways is.
        self.met: dict[Hashable, list[int]] = {}

    def pick(self, fork: Hashable, *ways: tuple[T, int]) -> T:
        ordered = sorted(ways, key=lambda way: way[1])
        self.met[fork] = [odd for _value, odd in ordered]
        return ordered[self.answers.get(fork, 0) % len(ordered)][0]

    @property
    def oddities(self) -> list[int]:
        return [odds[self.answers.get(fork, 0) % len(odds)] for fork, odds in self.met.items()]
