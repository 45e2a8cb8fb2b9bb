"""Which game played in Muster fills in a battle."""

import json

from builder.models import Play, Roster
from rules.document import Document
from rules.games import game_of, typed

MOST_OFFERED = 5


def games_since_last_battle(roster: Roster, in_league: Play | None) -> list[Play]:
    """Return the band's games since its last battle in which something has happened: the league's, then the latest
    first.
    """
    plays = roster.plays.filter(version__gt=0).order_by("-pk")
    if last := roster.lines.filter(kind="battle", undone=False).order_by("-pk").first():
        plays = plays.filter(created__gt=last.created)
    return [*filter(None, [in_league]), *plays[:MOST_OFFERED]]


def is_for_next_battle(play: Play, document: Document) -> bool:
    """Whether it was started once the band had gone to this battle. Any other may have been for practice."""
    campaigning = game_of(document).campaigning
    assert campaigning
    then, now = (
        (campaigning.battles(one), campaigning.steps(one)[0])
        for one in (typed(json.loads(play.setup)["list"]), document)
    )
    if play.meeting:
        # A league's game is never for practice, and earlier releases let it start before the upkeep.
        return then[0] == now[0]
    return then == now


def choose_game(plays: list[Play], document: Document, token: str | None) -> Play | None:
    """Return the game that fills in the battle: the one that the player names, who may name none, or else the battle's
    own.
    """
    if token is not None:
        return next((play for play in plays if play.token == token), None)
    return next((play for play in plays if is_for_next_battle(play, document)), None)
