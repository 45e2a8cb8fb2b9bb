"""Whether an event has been played to its end."""

from itertools import combinations

from builder.models import Event, Match
from rules.events.pairing import meetings


def all_have_met(event: Event) -> bool:
    playing = event.entries.filter(admitted=True, dropped=False).values_list("pk", flat=True)
    met = meetings(event.matches.values_list("first", "second"))
    return all(met[frozenset(pair)] for pair in combinations(playing, 2))


def is_in_last_round(event: Event) -> bool:
    """Tell whether the last of the planned rounds, or of the round robin, has been published."""
    if not event.rounds:
        return False
    if event.pairing == Event.Pairing.ROUND_ROBIN:
        return all_have_met(event)
    return event.planned_rounds is not None and event.rounds >= event.planned_rounds


def ending_of(event: Event) -> str:
    """Return why an event is over, or "". It never is while a result is awaited, whatever the organiser has said."""
    is_last = is_in_last_round(event)
    if not (is_last or event.ending == Event.Ending.DECLARED):
        return ""
    if event.matches.exclude(state__in=Match.SETTLED).exists():
        return ""
    return Event.Ending.PLAYED if is_last else Event.Ending.DECLARED


def store_ending(event_id: int) -> None:
    """End a locked event that has been played out, or let it go on if a result or a round is to come."""
    rows = Event.objects.filter(pk=event_id)
    if (event := rows.defer("pack").first()) and (ending := ending_of(event)) != event.ending:
        rows.update(ending=ending)
