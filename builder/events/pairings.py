"""What the organiser does to a round: he draws it, changes its tables, publishes it or takes it back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from builder.events.access import for_organisers
from builder.events.evening import keep_scenario
from builder.events.services import by_hand, drafts, rounds
from builder.models import Event
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import whole_number


def posted_number(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name, ""))


@require_POST
@for_organisers
def pair(request: HttpRequest, event: Event) -> HttpResponse:
    if posted_number(request, "round") == event.rounds + 1:
        drafts.draw(event=event)
    return redirect("desk", event.token)


@require_POST
@for_organisers
def publish(request: HttpRequest, event: Event) -> HttpResponse:
    keep_scenario(request, event, posted_number(request, "round"))
    drafts.publish(event=event, number=posted_number(request, "round"), seen=request.POST.get("seen", ""))
    return redirect("desk", event.token)


@require_POST
@for_organisers
def discard(request: HttpRequest, event: Event) -> HttpResponse:
    keep_scenario(request, event, posted_number(request, "round"))
    drafts.discard(event=event, number=posted_number(request, "round"))
    return redirect("desk", event.token)


@require_POST
@for_organisers
def unpair(request: HttpRequest, event: Event) -> HttpResponse:
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Cancel this round?"),
            consequence=_("Its pairings are deleted. The lists stay visible."),
            action=_("Cancel this round"),
            back=reverse("desk", args=[event.token]),
        )
    rounds.unpair(event=event, number=posted_number(request, "round"))
    return redirect("desk", event.token)


@require_POST
@for_organisers
def pair_by_hand(request: HttpRequest, event: Event) -> HttpResponse:
    keep_scenario(request, event, posted_number(request, "round"))
    other = None if request.POST.get("other") == "bye" else posted_number(request, "other")
    by_hand.pair(event=event, number=posted_number(request, "round"), one=posted_number(request, "one"), other=other)
    return redirect("desk", event.token)


@require_POST
@for_organisers
def swap(request: HttpRequest, event: Event) -> HttpResponse:
    keep_scenario(request, event, posted_number(request, "round"))
    number = posted_number(request, "round") or event.rounds
    by_hand.swap(event=event, number=number, one=posted_number(request, "one"), other=posted_number(request, "other"))
    return redirect("desk", event.token)
