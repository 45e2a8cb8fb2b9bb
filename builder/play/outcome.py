"""What a campaign takes from play mode."""

from builder.models import Roster
from builder.play.tables import table_of
from rules.campaigns import Played


def played_since_last_battle(roster: Roster) -> Played:
    """The game started last, as it stands, unless a battle has been recorded since."""
    play = roster.plays.order_by("-pk").first()
    if play is None or roster.lines.filter(kind="battle", undone=False, created__gt=play.created).exists():
        return Played()
    table = table_of(play)
    return table.casualties(table.position(play.state))
