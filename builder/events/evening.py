"""The desk's forms for a round's scenario and clock, and for the end of the event."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.events.access import for_organisers
from builder.events.services import evening
from builder.models import Event
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import whole_number


def keep_scenario(request: HttpRequest, event: Event, number: int) -> None:
    """Store the scenario that a round's form shows, whichever of its buttons was pressed."""
    if "scenario" in request.POST:
        evening.set_scenario(event=event, number=number, scenario=request.POST.get("scenario", ""))


@require_POST
@for_organisers
def set_scenario(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    keep_scenario(request, event, number)
    return redirect("desk", event.token)


@require_POST
@for_organisers
def set_clock(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    keep_scenario(request, event, number)
    minutes = None if "stop" in request.POST else whole_number(request.POST.get("minutes", ""))
    evening.set_clock(event=event, number=number, minutes=minutes)
    return redirect("desk", event.token)


@require_POST
@for_organisers
def set_ending(request: HttpRequest, event: Event) -> HttpResponse:
    if "resume" in request.POST:
        evening.resume(event=event)
    elif not is_confirmed(request) and (unplayed := evening.unplayed_matches(event)):
        names = ", ".join(f"{match.first.name} – {match.second.name}" for match in unplayed if match.second)
        return ask_first(
            request,
            question=_("Call off the matches that have no result?"),
            consequence=_("They are deleted, and give nobody any points: %(matches)s.") % {"matches": names},
            action=_("Call them off and name the winner"),
            back=reverse("desk", args=[event.token]),
        )
    else:
        evening.end(event=event, call_off=is_confirmed(request))
    return redirect("desk", event.token)


@require_safe
@never_cache
def tell_time(request: HttpRequest) -> HttpResponse:
    """Give the server's time in milliseconds. A page that shows a round's clock asks once, then counts by itself."""
    return HttpResponse(str(round(timezone.now().timestamp() * 1000)), content_type="text/plain")
