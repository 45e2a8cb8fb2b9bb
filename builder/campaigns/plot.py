"""A campaign's rating and treasury, as the points of two lines."""

from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 300, 110


@dataclass(frozen=True)
class Plot:
    rating: str
    treasury: str
    top: int
    bottom: int
    last_battle: int


def plot(tallies: Sequence[tuple[int, int, int]]) -> Plot | None:
    """Return the plot of a band's rating and treasury, on one scale, from rows of battle, rating and treasury."""
    if len(tallies) < 2:
        return None
    top, bottom = max(1, *(max(row[1:]) for row in tallies)), min(0, *(min(row[1:]) for row in tallies))

    def points(column: int) -> str:
        across, down = WIDTH / (len(tallies) - 1), HEIGHT / (top - bottom)
        return " ".join(f"{index * across:.0f},{(top - row[column]) * down:.0f}" for index, row in enumerate(tallies))

    return Plot(points(1), points(2), top, bottom, tallies[-1][0])
