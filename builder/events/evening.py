"""The desk's forms for a round's scenario and clock, and for the end of the event."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.events.access import for_organisers
from builder.events.services import evening
from builder.models import Event
from builder.web.requests import whole_number


@require_POST
@for_organisers
def set_scenario(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    evening.set_scenario(event=event, number=number, scenario=request.POST.get("scenario", ""))
    return redirect("desk", event.token)


@require_POST
@for_organisers
def set_clock(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    minutes = None if "stop" in request.POST else whole_number(request.POST.get("minutes", ""))
    evening.set_clock(event=event, number=number, minutes=minutes)
    return redirect("desk", event.token)


@require_POST
@for_organisers
def set_ending(request: HttpRequest, event: Event) -> HttpResponse:
    if "resume" in request.POST:
        evening.resume(event=event)
    else:
        evening.end(event=event)
    return redirect("desk", event.token)


@require_safe
@never_cache
def tell_time(request: HttpRequest) -> HttpResponse:
    """Give the server's time in milliseconds. A page that shows a round's clock asks once, then counts by itself."""
    return HttpResponse(str(round(timezone.now().timestamp() * 1000)), content_type="text/plain")
