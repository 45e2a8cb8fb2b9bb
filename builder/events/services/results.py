"""Arranging a match, and scoring one."""

from django.utils.translation import gettext as _

from builder.events.services import MOST_MATCHES, MOST_SCORE, Refused, lock_event, mark_changed
from builder.models import Entry, Match
from builder.web import rate_limits


def arrange(*, first: Entry, second: Entry, proposed: bool = False) -> Match:
    """Create a match outside any round. Two players have one unfinished match at a time.

    If `proposed`, it waits for the second player to accept, unless he has proposed it too.
    """
    with lock_event(first.event) as event:
        both = (first.pk, second.pk)
        if sum(entry.plays for entry in event.entries.filter(pk__in=both)) != 2:
            raise Refused(_("A match needs two players who are in the event."))
        if match := event.matches.filter(first__in=both, second__in=both, confirmed=False).first():
            if match.proposer_id and (not proposed or match.proposer_id == second.pk):
                match.proposer = None
                match.save()
                mark_changed(event)
            return match
        if event.matches.count() >= MOST_MATCHES:
            raise Refused(_("An event has at most %(most)s matches.") % {"most": MOST_MATCHES})
        mark_changed(event)
        return rate_limits.create_counted(
            Match(event=event, first=first, second=second, proposer=first if proposed else None)
        )


def store_scores(match: Match, scores: tuple[int, int] | None, *, reporter: Entry | None) -> Match:
    """Store a match's scores, in a locked event. Scores with no reporter are final."""
    if match.second_id is None:
        raise Refused(_("A bye has no score."))
    if scores and not all(0 <= one <= MOST_SCORE for one in scores):
        raise Refused(_("A score is a whole number from 0 to 9,999."))
    confirmed = scores is not None and reporter is None
    if (match.scores, match.reporter, match.confirmed) != (scores, reporter, confirmed):
        if reporter is None:
            match.disputed = ""
        elif match.scores and match.reporter != reporter:
            match.disputed = f"{match.first_score}–{match.second_score}"
        match.first_score, match.second_score = scores or (None, None)
        match.reporter, match.confirmed, match.proposer = reporter, confirmed, None
        match.save()
        mark_changed(match.event)
    return match


def report(*, match: Match, by: Entry, scores: tuple[int, int]) -> Match:
    """Take the scores that a player reports, in the match's order.

    They confirm the same scores from his opponent, and replace any others.
    """
    with lock_event(match.event) as event:
        match = event.matches.get(pk=match.pk)
        if by.pk not in (match.first_id, match.second_id):
            raise Refused(_("Only its two players can report a match."))
        if match.proposer_id:
            raise Refused(_("This battle has not been accepted yet."))
        if match.confirmed and match.scores != scores:
            raise Refused(_("This result is confirmed. Only the organiser can correct it."))
        agreed = match.confirmed or (match.scores == scores and match.reporter_id != by.pk)
        return store_scores(match, scores, reporter=None if agreed else by)


def set_result(*, match: Match, scores: tuple[int, int] | None) -> Match:
    """Store the organiser's final scores. None clears the result."""
    with lock_event(match.event) as event:
        return store_scores(event.matches.get(pk=match.pk), scores, reporter=None)
