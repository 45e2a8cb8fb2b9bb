"""Who may do what to a match in each of its states. Every button is drawn, and every write checked, from this table."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from builder.events.services import Refused
from builder.models import Entry, Match

State = Match.State


class Action(StrEnum):
    ACCEPT = "accept"
    # For a match in a round, this is to swap its players or to take the round back.
    CALL_OFF = "call_off"
    PLAY = "play"
    STOP = "stop"
    # A player's result waits for his opponent. The organiser's is final.
    REPORT = "report"
    CONFIRM = "confirm"
    CLEAR = "clear"


ACCEPT, CALL_OFF, PLAY, STOP, REPORT, CONFIRM, CLEAR = Action


class Allowed(NamedTuple):
    # The player whose proposal or report waits for an answer.
    asker: set[Action]
    player: set[Action]
    organiser: set[Action]


TABLE: dict[str, Allowed] = {
    State.PROPOSED: Allowed(asker={CALL_OFF}, player={ACCEPT, CALL_OFF}, organiser={REPORT, CALL_OFF}),
    State.READY: Allowed(asker=set(), player={PLAY, REPORT, CALL_OFF}, organiser={REPORT, CALL_OFF}),
    State.PLAYING: Allowed(asker=set(), player={PLAY, REPORT}, organiser={REPORT, STOP}),
    State.REPORTED: Allowed(asker={REPORT}, player={CONFIRM, REPORT}, organiser={CONFIRM, REPORT, CLEAR}),
    # Neither claim comes first. Either is taken by reporting it.
    State.DISPUTED: Allowed(asker={REPORT}, player={REPORT}, organiser={REPORT, CLEAR}),
    State.CONFIRMED: Allowed(asker=set(), player=set(), organiser={REPORT, CLEAR}),
    State.BYE: Allowed(asker=set(), player=set(), organiser={CALL_OFF}),
}


def can_answer(entry: Entry | None) -> bool:
    """Tell whether a player is still in the event, and has a phone of his own."""
    return entry is not None and entry.plays and entry.owner_id is not None


def allowed_actions(match: Match, by: Entry | None) -> set[Action]:
    """Return what a player may do to a match now. `by` is None for the organiser."""
    row = TABLE[match.state]
    if by is None:
        return row.organiser
    if by.pk not in (match.first_id, match.second_id) or not by.plays:
        return set()
    actions = row.asker if by.pk == match.asker_id else row.player
    opponent = match.opponent_of(by)
    if match.round:
        actions = actions - {CALL_OFF}
    if not (opponent and can_answer(opponent) and opponent.has_list and by.has_list):
        actions = actions - {PLAY}
    if not (opponent and opponent.plays):
        actions = actions - {ACCEPT}
    return actions


def explain_refusal(match: Match, by: Entry | None, action: Action) -> str:
    if by and by.pk not in (match.first_id, match.second_id):
        return _("Only its two players can report a match.")
    if by and not by.plays:
        return _("You are no longer playing in this event. Your results stand.")
    if by and action in TABLE[match.state].player and by.pk != match.asker_id:
        if action == CALL_OFF:
            return _("Only the organiser can change a round’s pairings.")
        if action == PLAY:
            return _("To play on two phones, each player hands in his list from his own.")
        return _("A match needs two players who are in the event.")
    has_result = _("A result has been entered. Only the organiser can clear it.")
    if by is None:
        has_result = _("A result has been entered. Clear it first.")
    reasons: dict[str, str] = {
        State.PROPOSED: _("This battle has not been accepted yet."),
        State.READY: _("This match has no result yet."),
        State.PLAYING: _("A game has begun on two phones. The organiser must stop it first."),
        State.DISPUTED: _("The two players disagree. The organiser decides."),
        State.CONFIRMED: _("This result is confirmed. Only the organiser can correct it.") if by else has_result,
        State.BYE: _("A bye has no score."),
    }
    return reasons.get(match.state, has_result)


def require_action(match: Match, by: Entry | None, action: Action) -> None:
    """Refuse an action that the table does not allow, and say why."""
    if action not in allowed_actions(match, by):
        raise Refused(explain_refusal(match, by, action))
