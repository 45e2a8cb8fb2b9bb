"""Arranging a league's battles: by its players, or by the organiser for those who have no phone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from builder.events import services as event_services
from builder.events.access import for_organisers, for_players
from builder.events.services import results
from builder.models import Entry, Event
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import whole_number


def posted_entry(request: HttpRequest, event: Event, field: str) -> Entry:
    if not event.is_league:
        raise event_services.Refused(_("Only a league’s players arrange their own battles."))
    if entry := event.entries.filter(pk=whole_number(request.POST.get(field, ""))).first():
        return entry
    raise event_services.Refused(_("A match needs two players who are in the event."))


@require_POST
@for_players
def propose(request: HttpRequest, entry: Entry) -> HttpResponse:
    opponent = posted_entry(request, entry.event, "opponent")
    # A player with no browser could never accept.
    results.arrange(first=entry, second=opponent, proposed=opponent.owner_id is not None)
    return redirect("event", entry.event.token)


@require_POST
@for_players
def answer(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    match = results.find_match(entry.event, number)
    if "accept" in request.POST:
        results.accept(match=match, by=entry)
    else:
        results.call_off(match=match, by=entry)
    return redirect("event", entry.event.token)


@require_POST
@for_organisers
def arrange(request: HttpRequest, event: Event) -> HttpResponse:
    if "off" in request.POST and not is_confirmed(request):
        return ask_first(
            request,
            question=_("Call this battle off?"),
            consequence=_("It disappears for both players."),
            action=_("Call it off"),
            back=reverse("desk", args=[event.token]),
        )
    if "off" in request.POST:
        results.call_off(match=results.find_match(event, whole_number(request.POST.get("off", ""))), by=None)
    else:
        results.arrange(first=posted_entry(request, event, "one"), second=posted_entry(request, event, "other"))
    return redirect("desk", event.token)
