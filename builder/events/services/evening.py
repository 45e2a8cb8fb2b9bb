"""What the organiser says as the evening goes on: each round's scenario, its clock, and the end."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from builder.events.formats import Format
from builder.events.services import MOST_MINUTES, MOST_ROUNDS, Refused, lock_event, mark_changed, redraw_games
from builder.events.services.rounds import unpair
from builder.models import Event, Match


def set_scenario(*, event: Event, number: int, scenario: str) -> None:
    """Choose what a round is played for, or nothing with "". Games that have started keep their terms."""
    if scenario and scenario not in Format(event).scenarios:
        raise Refused(_("Choose one of the scenarios offered."))
    with lock_event(event) as event:
        if not event.round_rows.filter(number=number).update(scenario=scenario):
            raise Refused(_("This round is no longer being played."))
        mark_changed(event)


def set_clock(*, event: Event, number: int, minutes: int | None) -> None:
    """Give the round in play this many minutes from now, or stop its clock with None."""
    if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
        raise Refused(_("A round lasts from 1 to %(most)s minutes.") % {"most": MOST_MINUTES})
    with lock_event(event) as event:
        if event.is_over or number != event.rounds:
            raise Refused(_("This round is no longer being played."))
        row = event.round_rows.filter(number=number)
        if minutes is None:
            row.update(clock_ends=None)
        else:
            # Pages give the end in whole seconds.
            ends = timezone.now().replace(microsecond=0) + timedelta(minutes=minutes)
            row.update(minutes=minutes, clock_ends=ends)
        mark_changed(event)
        redraw_games(event.matches.filter(round=number))


def unplayed_matches(event: Event) -> list[Match]:
    """Return the matches that ending the event would call off. Refuse if one that has begun has no final result."""
    unsettled = list(event.matches.exclude(state__in=Match.SETTLED).select_related("first", "second"))
    if any(match.state in Match.BEGUN for match in unsettled):
        raise Refused(_("A result is still missing, or not confirmed."))
    return [match for match in unsettled if match.state == Match.State.READY]


def end(*, event: Event, call_off: bool = False) -> None:
    """End an event, and withdraw its proposed battles. With `call_off`, the matches that have not begun go too."""
    with lock_event(event) as event:
        if event.is_over:
            return
        if unplayed_matches(event) and not call_off:
            raise Refused(_("A result is still missing, or not confirmed."))
        event.matches.exclude(state__in=Match.SETTLED).delete()
        # A bye is worth nothing in a round that nobody has played.
        if event.rounds and not event.matches.filter(round=event.rounds, state=Match.State.CONFIRMED).exists():
            unpair(event=event, number=event.rounds)
        mark_changed(event, ending=Event.Ending.DECLARED)


def resume(*, event: Event) -> None:
    """Take back the organiser's ending, or plan one more Swiss round after the last."""
    with lock_event(event) as event:
        if event.ending == Event.Ending.DECLARED:
            mark_changed(event, ending="")
        elif event.is_over and event.planned_rounds:
            mark_changed(event, planned_rounds=min(event.rounds + 1, MOST_ROUNDS))
