"""The wound chart. The catalogue's is inferred, and whatever shows a figure from it must say so."""

from functools import lru_cache

from rules.warband.catalogue import WoundRow

# The Strengths and the Grits that the chart covers.
CHART_RANGE = range(1, 8)
OUT_OF_REACH = 7

# The score needed on each die in turn.
Scores = tuple[int, ...]
Chart = tuple[WoundRow, ...]


@lru_cache(64)
def parse_row(scores: str) -> list[Scores]:
    """Read a row of the wound chart into the scores needed against each Grit."""
    return [(OUT_OF_REACH,) if cell == "-" else tuple(map(int, cell.split("/"))) for cell in scores.split()]


def to_wound(chart: Chart, strength: int, grit: int) -> Scores | None:
    """Look up the scores that a Strength needs to wound a Grit. Return None if either is off the chart."""
    row = next((row for row in chart if row.id == str(strength)), None)
    return parse_row(row.scores)[grit - 1] if row and grit in CHART_RANGE else None


def format_row(row: WoundRow) -> list[str]:
    """Write a row of the wound chart as it is printed, one cell for each Grit."""
    return [f"{cell}+" if cell in tuple("2345") else cell.replace("-", "–") for cell in row.scores.split()]
