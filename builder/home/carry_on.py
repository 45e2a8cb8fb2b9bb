"""What a player is in the middle of, for the top of the home page."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from builder.events import services as event_services
from builder.web.owners import key_hash


@dataclass(frozen=True)
class Pending:
    """One thing to carry on with."""

    title: str
    address: str


def carry_on(request: HttpRequest) -> list[Pending]:
    """Return the rows that `home/carry_on.html` shows. It reads them from `carry_on` in its context."""
    visitor = key_hash(request)
    events = event_services.recent_events(visitor) if visitor else []
    return [Pending(event.name, reverse("event", args=[event.token])) for event in events]
