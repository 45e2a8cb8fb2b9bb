"""Who may open an event's views, and how a refusal is explained."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from builder.events import services as event_services
from builder.models import Event
from builder.web.errors import problem
from builder.web.owners import key_hash
from rules import edits
from rules.document import NotAList

View = Callable[..., HttpResponse]


def refusal(request: HttpRequest, event: Event, status: int, text: object, back: str = "event") -> HttpResponse:
    title = _("No access") if status == 403 else _("Nothing was changed")
    way_on = _("Back to the event"), reverse(back, args=[event.token])
    return problem(request, status, title, str(text), way_on, offers_key=status == 403)


def refuse_non_organiser(request: HttpRequest, event: Event) -> HttpResponse:
    text = _("This is for the organiser. If that is you, use your key or open your secret link here.")
    return refusal(request, event, 403, text)


def explain_deletion(request: HttpRequest, event: Event) -> HttpResponse:
    runs = event_services.is_organiser(event, key_hash(request))
    text = _("This event is in the bin. Its organiser has 30 days to restore it.")
    return problem(request, 404, _("No longer here"), text, (_("Bin"), reverse("bin")) if runs else None)


def for_anyone(view: View, back: str = "event") -> View:
    """Give the view its event, and explain any change that is refused."""

    @wraps(view)
    def with_event(request: HttpRequest, token: str, **rest: Any) -> HttpResponse:
        event = get_object_or_404(Event, token=token)
        if event.deleted:
            return explain_deletion(request, event)
        try:
            return view(request, event, **rest)
        except (event_services.Refused, edits.Refused, NotAList) as error:
            return refusal(request, event, 400 if isinstance(error, NotAList) else 409, error, back)

    return with_event


def for_players(view: View) -> View:
    """Gives the view the visitor's entry."""

    @wraps(view)
    def guarded(request: HttpRequest, event: Event, **rest: Any) -> HttpResponse:
        if entry := event_services.entry_of(event, key_hash(request)):
            return view(request, entry, **rest)
        text = _("You have no seat in this event. If you had one, ask the organiser for it.")
        return refusal(request, event, 403, text)

    return for_anyone(guarded)


def for_organisers(view: View) -> View:
    """Let only the event's organisers reach the view."""

    @wraps(view)
    def guarded(request: HttpRequest, event: Event, **rest: Any) -> HttpResponse:
        if event_services.is_organiser(event, key_hash(request)):
            return view(request, event, **rest)
        return refuse_non_organiser(request, event)

    return for_anyone(guarded, back="desk")
