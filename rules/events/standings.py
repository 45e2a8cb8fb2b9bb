"""From results to a ranking. A player is known by a number."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.events.results import FIRST, SECOND, MatchResult

WIN, DRAW = 3, 1


class Outcome(NamedTuple):
    """A match that is over. A bye has no second player."""

    first: int
    second: int | None
    scores: tuple[int, int] = (0, 0)
    # As in `MatchResult`. If empty, the higher score wins.
    winner: str = ""


@dataclass
class PlayerStanding:
    """One player's results so far, and his rank."""

    player: int
    # Players whom nothing separates share a rank.
    rank: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    opponents_points: int = 0
    difference: int = 0

    @property
    def points(self) -> int:
        """His points for wins and draws. A bye is worth a win."""
        return WIN * (self.won + self.byes) + DRAW * self.drawn

    @property
    def merit(self) -> tuple[int, int, int]:
        """What ranks the player: his points, then his opponents' points, then his score difference."""
        return self.points, self.opponents_points, self.difference


def standings(players: Sequence[int], outcomes: Iterable[Outcome]) -> list[PlayerStanding]:
    """Rank the players from their matches' outcomes, the best first. Equals keep the order given."""
    rows = {player: PlayerStanding(player) for player in players}
    meetings = []
    for first, second, (one, other), winner in outcomes:
        if second is None:
            rows[first].byes += 1
            continue
        winner = winner or MatchResult.from_scores(one, other).winner
        victor = {FIRST: first, SECOND: second}.get(winner)
        for row, opponent, lead in ((rows[first], rows[second], one - other), (rows[second], rows[first], other - one)):
            row.won += victor == row.player
            row.drawn += victor is None
            row.lost += victor == opponent.player
            row.difference += lead
            meetings.append((row, opponent))
    for row, opponent in meetings:
        row.opponents_points += opponent.points
    ranked = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    ranks: dict[tuple[int, int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault(row.merit, place)
    return ranked


def ladder(rows: Iterable[PlayerStanding], ratings: Mapping[int, int | None]) -> list[PlayerStanding]:
    """Rank the same rows again, by wins and then by rating. Equals keep their order, and share a rank."""

    def merit(row: PlayerStanding) -> tuple[int, int]:
        """Return what ranks a player on the ladder: his wins, then his rating."""
        return row.won, ratings.get(row.player) or 0

    ranked = sorted(rows, key=merit, reverse=True)
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault(merit(row), place)
    return ranked
