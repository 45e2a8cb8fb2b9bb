"""The views by which a match gets its result, from a player or from the organiser."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from builder import links
from builder.events.access import for_organisers, for_players, refusal
from builder.events.services import Refused, results
from builder.events.services.cards import describe_result
from builder.events.views import round_address
from builder.models import Entry, Event, Match
from builder.play import services as play_services
from builder.web.questions import ask_first, is_confirmed
from rules.events.results import MatchResult


def read_result(code: str) -> MatchResult:
    if result := MatchResult.from_code(code):
        return result
    raise Refused(_("A score is a whole number from 0 to 9,999."))


def take_result(request: HttpRequest, match: Match, by: Entry | None) -> None:
    """Store what was posted. A button carries its whole result, so what is typed beside it never counts."""
    if "confirm" in request.POST:
        results.confirm(match=match, by=by, seen=read_result(request.POST.get("confirm", "")))
        return
    typed = "–".join(request.POST.get(name, "").strip() for name in ("first", "second"))
    results.report(match=match, by=by, result=read_result(request.POST.get("result", typed)))


def campaign_address(request: HttpRequest, match: Match, entry: Entry) -> str:
    """Return the campaign's page that takes in a match's game, if the visitor may edit the entry's band."""
    link = entry.band and links.editable_by(request).filter(roster=entry.band).first()
    play = play_services.side_at(match, int(entry.pk != match.first_id))
    return reverse("campaign", args=[link.token], query={"game": play.token}) if link and play else ""


@require_POST
@for_players
def report(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    event = entry.event
    match = results.find_match(event, number)
    by = event.entries.filter(pk__in=(match.first_id, match.second_id), owner=entry.owner_id).first()
    if by is None:
        return refusal(request, event, 403, _("Only its two players can report a match."))
    take_result(request, match, by)
    if "go_on" in request.POST and (address := campaign_address(request, match, by)):
        return redirect(address)
    return redirect("event", event.token)


@require_POST
@for_organisers
def set_result(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    match = results.find_match(event, number)
    back = f"{round_address('desk', event, match.round)}#match-{match.pk}"
    if "stop" in request.POST:
        if not is_confirmed(request):
            consequence = _("A game begun for it on two phones no longer counts.")
            return ask_first(
                request, question=_("Stop this game?"), consequence=consequence, action=_("Stop the game"), back=back
            )
        results.stop_game(match=match)
    elif "clear" in request.POST:
        if match.result and not is_confirmed(request):
            consequence = describe_result(match, match.result)
            return ask_first(
                request,
                question=_("Clear the result?"),
                consequence=consequence,
                action=_("Clear the result"),
                back=back,
            )
        results.clear(match=match)
    else:
        take_result(request, match, None)
    return redirect(back)
