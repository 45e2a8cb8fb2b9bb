"""What a visitor's events expect of him now.

An event may be left without an ending, so its date and those of its matches also tell whether it is going on.
"""

from datetime import datetime, timedelta

from django.db.models import Count, Max, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from builder.models import Entry, Event, Match, Round

LEFT_AFTER = timedelta(days=14)
# For this long after a pairing, the organiser may be about to pair the next round.
ONE_SITTING = timedelta(hours=6)


def select_clock(event_field: str, number_field: str) -> Subquery:
    """Select when a round's clock runs out, given the outer query's fields that name the round."""
    rows = Round.objects.filter(event=OuterRef(event_field), number=OuterRef(number_field), event__ending="")
    return Subquery(rows.values("clock_ends"))


def matches_to_play(visitor: str, most: int) -> list[tuple[Match, Entry, datetime | None]]:
    """Return the visitor's recent unsettled matches, the latest first, each with his opponent and its clock's end."""
    entries = Entry.objects.filter(owner__key_hash=visitor, event__deleted=None, dropped=False)
    matches = Match.objects.filter(
        Q(first__in=entries) | Q(second__in=entries),
        ~Q(state__in=Match.SETTLED),
        created__gte=timezone.now() - LEFT_AFTER,
    )
    matches = matches.select_related("event", "first__owner", "first__roster", "second__roster")
    timed = matches.annotate(clock_ends=select_clock("event", "round"))
    found: list[tuple[Match, Entry, datetime | None]] = []
    for match in timed.defer("event__pack", "first__document", "second__document").order_by("-pk")[:most]:
        is_first = match.first.owner is not None and match.first.owner.key_hash == visitor
        if opponent := match.second if is_first else match.first:
            found.append((match, opponent, match.clock_ends))
    return found


def events_lacking_list(visitor: str, most: int) -> list[Event]:
    """Return the events that the visitor has joined and that still wait for his list."""
    now = timezone.now()
    in_time = Q(event__deadline__gt=now) | Q(event__deadline=None, created__gte=now - LEFT_AFTER)
    in_time |= Q(event__deadline=None, event__date__gte=now.date())
    entries = Entry.objects.filter(in_time, owner__key_hash=visitor, document="", dropped=False, event__ending="")
    entries = entries.filter(event__deleted=None, event__closed=False).select_related("event").defer("event__pack")
    return [entry.event for entry in entries.order_by("-pk")[:most]]


def events_to_run(visitor: str, most: int) -> list[tuple[Event, datetime | None]]:
    """Return the events that need the visitor at their desk: about to begin, between rounds, or lacking results.

    Each comes with its clock's end, while a table is playing.
    """
    now = timezone.now()
    events = Event.objects.filter(organisers__owner__key_hash=visitor, deleted=None, ending="").defer("pack")
    counted = events.annotate(
        clock_ends=select_clock("pk", "rounds"),
        paired=Count("matches"),
        unsettled=Count("matches", filter=Q(matches__state__in=set(Match.State) - set(Match.SETTLED), rounds__gt=0)),
        active=Coalesce(Max("matches__created"), "deadline", "created"),
    )
    is_waiting = (Q(paired=0) | Q(unsettled__gt=0)) & (Q(active__gte=now - LEFT_AFTER) | Q(date__gte=now.date()))
    is_between_rounds = Q(rounds__gt=0, active__gte=now - ONE_SITTING)
    found = counted.filter(is_waiting | is_between_rounds).order_by("-rounds", "-created")[:most]
    return [(event, event.clock_ends if event.unsettled else None) for event in found]
