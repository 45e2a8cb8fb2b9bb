"""Moves a match from one state to the next. `by` is one of its players, or None for the organiser."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from builder.events.services import (
    MOST_MATCHES,
    MOST_SCORE,
    Refused,
    lock_event,
    mark_changed,
    redraw_games,
    require_running,
)
from builder.events.services.actions import Action, State, require_action
from builder.models import Entry, Event, Match
from builder.services.locks import lock_rows
from builder.web import rate_limits
from rules.events.results import MatchResult


def find_match(event: Event, number: int) -> Match:
    if match := event.matches.select_related("first", "second").filter(pk=number).first():
        return match
    if event.is_league:
        raise Refused(_("This battle has been called off."))
    raise Refused(_("The tables have changed, and this match is gone."))


@contextmanager
def lock_match(match: Match, by: Entry | None) -> Iterator[tuple[Match, Entry | None]]:
    """Lock a match's event, and yield the match and the player as they stand now."""
    with lock_event(match.event) as event:
        match = find_match(event, match.pk)
        sides = {side.pk: side for side in (match.first, match.second) if side}
        yield match, sides.get(by.pk, by) if by else None


def move_to(match: Match, state: str) -> None:
    """Store a match in its new state, and have every page that shows it drawn again."""
    match.state = state
    match.fought = None if state == State.READY else match.fought or timezone.now()
    match.save()
    mark_changed(match.event)
    redraw_games(match.event.matches.filter(pk=match.pk))


def arrange(*, first: Entry, second: Entry, proposed: bool = False) -> Match:
    """Create a match outside any round. Two players have one unfinished match at a time.

    If `proposed`, it waits for the second player to accept, unless he has proposed it too.
    """
    with lock_event(first.event) as event:
        require_running(event)
        both = (first.pk, second.pk)
        if sum(entry.plays for entry in event.entries.filter(pk__in=both)) != 2:
            raise Refused(_("A match needs two players who are in the event."))
        if match := event.matches.filter(first__in=both, second__in=both).exclude(state__in=Match.SETTLED).first():
            if match.state == State.PROPOSED and (not proposed or match.asker_id == second.pk):
                move_to(match, State.READY)
            return match
        if event.matches.count() >= MOST_MATCHES:
            raise Refused(_("An event has at most %(most)s matches.") % {"most": MOST_MATCHES})
        mark_changed(event)
        state = State.PROPOSED if proposed else State.READY
        return rate_limits.create_counted(Match(event=event, first=first, second=second, state=state))


def accept(*, match: Match, by: Entry) -> None:
    with lock_match(match, by) as (match, player):
        # A second tap finds it accepted.
        if match.state != State.READY:
            require_action(match, player, Action.ACCEPT)
            move_to(match, State.READY)


def call_off(*, match: Match, by: Entry | None) -> None:
    """Delete a league's battle that has not begun."""
    with lock_match(match, by) as (match, by):
        if match.round:
            raise Refused(_("Only a league’s players arrange their own battles."))
        require_action(match, by, Action.CALL_OFF)
        mark_changed(match.event)
        match.delete()


def mark_playing(*, match: Match) -> None:
    """Record that a match's game has begun on two phones, unless it has had a result meanwhile."""
    with lock_match(match, None) as (match, _organiser):
        if match.state == State.READY:
            move_to(match, State.PLAYING)


def stop_game(*, match: Match) -> None:
    """Part a match from its game on two phones, for the organiser. The phones then say that it no longer counts."""
    with lock_match(match, None) as (match, _organiser):
        if match.state != State.READY:
            require_action(match, None, Action.STOP)
            lock_rows(match.plays.all())
            match.plays.update(match=None, version=F("version") + 1)
            move_to(match, State.READY)


def store_result(match: Match, result: MatchResult | None, state: str, reporter: Entry | None = None) -> None:
    if state != State.DISPUTED:
        match.disputed = ""
    match.winner = result.winner if result else ""
    match.first_score, match.second_score = (result and result.scores) or (None, None)
    match.reporter = reporter
    move_to(match, state)


def report(*, match: Match, by: Entry | None, result: MatchResult) -> Match:
    """Take a result. The organiser's is final, and so is a player's that agrees with his opponent's.

    A player's scores are never final on his word alone: if his opponent gave only the winner, they wait for him.
    """
    if result.scores and max(result.scores) > MOST_SCORE:
        raise Refused(_("A score is a whole number from 0 to 9,999."))
    with lock_match(match, by) as (match, by):
        stored = match.result
        # A page that has not heard of the confirmed result yet must not take its scores away.
        if match.confirmed and stored and result in (stored, MatchResult(stored.winner)):
            return match
        require_action(match, by, Action.REPORT)
        if by is None:
            store_result(match, result, State.CONFIRMED)
        elif stored is None:
            store_result(match, result, State.REPORTED, by)
        elif by.pk == match.reporter_id:
            correct_report(match, by, result)
        else:
            answer_report(match, by, result, stored)
        return match


def answer_report(match: Match, by: Entry, result: MatchResult, theirs: MatchResult) -> None:
    """Store a player's result, given the one that his opponent has reported."""
    if not result.agrees_with(theirs):
        match.disputed = theirs.code
        store_result(match, result, State.DISPUTED, by)
    elif result.scores and not theirs.scores:
        store_result(match, result, State.REPORTED, by)
    else:
        store_result(match, theirs, State.CONFIRMED)


def correct_report(match: Match, by: Entry, result: MatchResult) -> None:
    """Replace a player's own report. In a dispute, he may be coming round to his opponent's."""
    if theirs := match.disputed_result:
        answer_report(match, by, result, theirs)
    else:
        store_result(match, result, State.REPORTED, by)


def confirm(*, match: Match, by: Entry | None, seen: MatchResult) -> None:
    """Make the reported result final, if it is still the one that the page showed."""
    with lock_match(match, by) as (match, by):
        if match.result != seen:
            raise Refused(_("This result has just changed. Look at it again."))
        if not match.confirmed:
            require_action(match, by, Action.CONFIRM)
            store_result(match, seen, State.CONFIRMED)


def clear(*, match: Match) -> None:
    """Take a match's result away, for the organiser."""
    with lock_match(match, None) as (match, _organiser):
        if match.result:
            require_action(match, None, Action.CLEAR)
            store_result(match, None, State.PLAYING if match.plays.exists() else State.READY)
