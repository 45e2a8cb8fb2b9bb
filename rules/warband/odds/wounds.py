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
def cells(scores: str) -> list[Scores]:
    return [(OUT_OF_REACH,) if cell == "-" else tuple(map(int, cell.split("/"))) for cell in scores.split()]


def to_wound(chart: Chart, strength: int, grit: int) -> Scores | None:
    """None off the chart."""
    row = next((row for row in chart if row.id == str(strength)), None)
    return cells(row.scores)[grit - 1] if row and grit in CHART_RANGE else None


def printed(row: WoundRow) -> list[str]:
    return [f"{cell}+" if cell in tuple("2345") else cell.replace("-", "–") for cell in row.scores.split()]
