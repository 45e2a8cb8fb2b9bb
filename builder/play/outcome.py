"""What a campaign takes from play mode."""

from dataclasses import dataclass

from builder.models import Roster
from builder.play.tables import table_of
from rules.play import Casualties


@dataclass(frozen=True)
class Outcome(Casualties):
    play_id: int


def last_outcome(roster: Roster) -> Outcome | None:
    """Of the game started last, as it stands."""
    if (play := roster.plays.order_by("-pk").first()) is None:
        return None
    table = table_of(play)
    casualties = table.casualties(table.position(play.state))
    return Outcome(play_id=play.pk, **vars(casualties)) if casualties else None
