"""The result of a match: who won it and, if the players counted them, their victory points."""

import re
from typing import NamedTuple

FIRST, DRAW, SECOND = "first", "draw", "second"
# A result as a form sends it and as a dispute stores it: "second", or "7–0".
CODE = f"{FIRST}|{DRAW}|{SECOND}|[0-9]{{1,9}}–[0-9]{{1,9}}"


class MatchResult(NamedTuple):
    """Which side won, and the scores in the match's order. With no scores, it adds nothing to a score difference."""

    winner: str
    scores: tuple[int, int] | None = None

    @classmethod
    def from_scores(cls, first: int, second: int) -> "MatchResult":
        """Return the result in which the higher score wins."""
        return cls(FIRST if first > second else SECOND if first < second else DRAW, (first, second))

    @classmethod
    def from_code(cls, code: str) -> "MatchResult | None":
        """Read a result's `code`. Any other text gives None."""
        if not re.fullmatch(CODE, code):
            return None
        return cls.from_scores(*map(int, code.split("–"))) if "–" in code else cls(code)

    @property
    def code(self) -> str:
        """The result as a short text, which `from_code` reads."""
        return f"{self.scores[0]}–{self.scores[1]}" if self.scores else self.winner

    def agrees_with(self, other: "MatchResult") -> bool:
        """Tell whether the two name the same winner and, if both give scores, the same scores."""
        return self == other if self.scores and other.scores else self.winner == other.winner
