"""Erasing lists for good, with all that hangs on them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Q, QuerySet

from builder.lists.locks import hold
from builder.models import Entry, Event, Link, Match, Play, Roster
from builder.pdf.cache import forget_pdfs


def forget_prints(tokens: Iterable[str]) -> None:
    """Once the transaction is saved. A PDF that cannot be removed is logged, and no link opens it."""
    gone = list(tokens)
    transaction.on_commit(lambda: forget_pdfs(gone), robust=True)


def leagues_of(rosters: QuerySet[Roster]) -> QuerySet[Event]:
    return Event.objects.filter(pk__in=Entry.objects.filter(roster__in=rosters).values("event"))


def leave_leagues(doomed: QuerySet[Roster]) -> None:
    """A band's results stand, without its player's name. If it has none, he may enter another."""
    entries, leagues = Entry.objects.filter(roster__in=doomed), leagues_of(doomed)
    hold(leagues)
    forget_prints(leagues.values_list("token", flat=True))
    matches = Match.objects.filter(Q(first__in=entries) | Q(second__in=entries))
    matches.filter(first_score=None).delete()
    fought = Q(pk__in=matches.values("first")) | Q(pk__in=matches.values("second"))
    entries.exclude(fought).update(document="", faction="", illegal=False, admitted=False)
    entries.filter(fought).update(document="", player="", owner=None, dropped=True)
    leagues.update(version=F("version") + 1)


@transaction.atomic
def erase(rosters: QuerySet[Roster]) -> None:
    """Waits for their edits and taps under way. Those that come later find nothing."""
    doomed = Roster.objects.filter(pk__in=rosters.values("pk"))
    plays, links = Play.objects.filter(roster__in=doomed), Link.objects.filter(roster__in=doomed)
    leave_leagues(doomed)
    hold(doomed, plays, links)
    hold(doomed, links, to_erase=True)
    forget_prints([*links.values_list("token", flat=True), *plays.values_list("follow_token", flat=True)])
    doomed.delete()
