"""What a visitor's events expect of him now.

An event never says that it is over, so only its unsettled matches and their dates tell that it is going on.
"""

from datetime import timedelta

from django.db.models import Count, Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from builder.models import Entry, Event, Match

LEFT_AFTER = timedelta(days=14)
# For this long after a pairing, the organiser may be about to pair the next round.
ONE_SITTING = timedelta(hours=6)


def matches_to_play(visitor: str, most: int) -> list[tuple[Match, Entry]]:
    """Return the visitor's recent matches that have no final result, the latest first, each with his opponent."""
    entries = Entry.objects.filter(owner__key_hash=visitor, event__deleted=None, dropped=False)
    matches = Match.objects.filter(
        Q(first__in=entries) | Q(second__in=entries),
        ~Q(state__in=Match.SETTLED),
        created__gte=timezone.now() - LEFT_AFTER,
    )
    matches = matches.select_related("event", "first__owner", "first__roster", "second__roster")
    found = []
    for match in matches.defer("event__pack", "first__document", "second__document").order_by("-pk")[:most]:
        is_first = match.first.owner is not None and match.first.owner.key_hash == visitor
        if opponent := match.second if is_first else match.first:
            found.append((match, opponent))
    return found


def events_lacking_list(visitor: str, most: int) -> list[Event]:
    """Return the events that the visitor has joined and that still wait for his list."""
    now = timezone.now()
    in_time = Q(event__deadline__gt=now) | Q(event__deadline=None, created__gte=now - LEFT_AFTER)
    entries = Entry.objects.filter(in_time, owner__key_hash=visitor, document="", dropped=False)
    entries = entries.filter(event__deleted=None, event__closed=False).select_related("event").defer("event__pack")
    return [entry.event for entry in entries.order_by("-pk")[:most]]


def events_to_run(visitor: str, most: int) -> list[Event]:
    """Return the events that need the visitor at their desk: about to begin, between rounds, or lacking results."""
    now = timezone.now()
    events = Event.objects.filter(organisers__owner__key_hash=visitor, deleted=None).defer("pack")
    events = events.alias(
        paired=Count("matches"),
        unsettled=Count("matches", filter=Q(matches__state__in=set(Match.State) - set(Match.SETTLED), rounds__gt=0)),
        active=Coalesce(Max("matches__created"), "deadline", "created"),
    )
    is_waiting = (Q(paired=0) | Q(unsettled__gt=0)) & Q(active__gte=now - LEFT_AFTER)
    is_between_rounds = Q(rounds__gt=0, active__gte=now - ONE_SITTING)
    return list(events.filter(is_waiting | is_between_rounds).order_by("-rounds", "-created")[:most])
