"""The wound chart.

It is inferred: the game's own was not found, and this is that of the Lord of the Rings game, on which it is built.
Whatever shows a figure from it must say so.
"""

CHART_RANGE = range(1, 8)
"""The Strengths and the Grits that the chart covers."""

SECOND_DIE = {7: 4, 8: 5}
"""A score above 6 takes a 6, then this or more on a second die."""


def to_wound(strength: int, grit: int) -> int | None:
    """The score that wounds, or None off the chart. 7 stands for "6/4" and 8 for "6/5": see `score_text`."""
    if strength not in CHART_RANGE or grit not in CHART_RANGE:
        return None
    gap = grit - strength
    if gap > 4:
        return gap + 2
    return max(3, 4 + (gap + 1) // 2)


def score_text(score: int) -> str:
    """A score as the chart prints it: "4+", "6", or "6/4" for a 6 and then 4 or more."""
    if score in SECOND_DIE:
        return f"6/{SECOND_DIE[score]}"
    return "6" if score == 6 else f"{score}+"
