"""Whether an event has been played to its end."""

from itertools import combinations

from builder.models import Event, Match
from rules.events.pairing import meetings


def all_have_met(event: Event) -> bool:
    playing = event.entries.filter(admitted=True, dropped=False).values_list("pk", flat=True)
    met = meetings(event.matches.values_list("first", "second"))
    return all(met[frozenset(pair)] for pair in combinations(playing, 2))


def is_played_out(event: Event) -> bool:
    """Tell whether the planned rounds, or the round robin, have all their results."""
    is_round_robin = event.pairing == Event.Pairing.ROUND_ROBIN
    is_last_round = event.planned_rounds is not None and event.rounds >= event.planned_rounds
    if not event.rounds or not (is_round_robin or is_last_round):
        return False
    if event.matches.exclude(state__in=Match.SETTLED).exists():
        return False
    return all_have_met(event) if is_round_robin else True


def store_ending(event_id: int) -> None:
    """End a locked event that has been played out, or let it go on if it no longer has. The organiser's word stands."""
    rows = Event.objects.filter(pk=event_id).exclude(ending=Event.Ending.DECLARED)
    if event := rows.defer("pack").first():
        ending = Event.Ending.PLAYED if is_played_out(event) else ""
        if ending != event.ending:
            rows.update(ending=ending)
