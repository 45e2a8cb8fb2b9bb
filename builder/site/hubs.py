"""The Games and Club pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.events import services as event_services
from builder.web.owners import key_hash


@require_safe
def club(request: HttpRequest) -> HttpResponse:
    visitor = key_hash(request)
    return render(request, "site/club.html", {"events": event_services.recent_events(visitor) if visitor else []})
