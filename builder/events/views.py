"""An event's public page, and what a player does from it."""

from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder import links
from builder.events import league_page
from builder.events import services as event_services
from builder.events.access import for_anyone, refusal
from builder.events.board import Board, public_parts
from builder.events.formats import Format
from builder.events.previews import event_preview
from builder.events.services.cards import MatchCard
from builder.events.services.now import CurrentRound
from builder.events.services.rounds import standings_of
from builder.events.spreadsheet import standings_as_csv
from builder.models import Entry, Event, Match
from builder.web.downloads import download, file_name
from builder.web.owners import key_hash
from builder.web.qr import qr_svg
from builder.web.requests import whole_number


def state_of(event: Event) -> str:
    """Return a text that changes when the event's open pages are to be redrawn. They send it back as `seen`."""
    state = f"{event.version}{'+' if event.is_open else ''}"
    if event.is_league:
        return f"{state}-{league_page.mark_of_bands(event)}"
    return state


def round_address(view: str, event: Event, number: int | None) -> str:
    query = f"?{urlencode({'round': number})}" if number and number != event.rounds else ""
    return reverse(view, args=[event.token]) + query


def invitation_context(request: HttpRequest, event: Event) -> dict[str, str]:
    url = links.absolute(request, "enter-event", event.join_token)
    return {"join_url": url, "join_qr": qr_svg(url), "reach": links.reach(url)}


def player_context(event: Event, entry: Entry) -> dict[str, object]:
    mine = event_services.matches_of(entry).filter(Q(round=event.rounds) | ~Q(state__in=Match.SETTLED))
    return {
        "entry": entry,
        "my_matches": [MatchCard(match, entry) for match in mine.select_related("first", "second")],
        "may_replace": event_services.may_replace(event, entry),
    }


def place_of(entry: Entry) -> dict[str, int] | None:
    """Return a player's rank and the number of players, if he is in the standings."""
    rows = standings_of(list(entry.event.entries.defer("document")), list(entry.event.matches.all()))
    return next(({"rank": row.rank, "players": len(rows)} for row in rows if row.player == entry.pk), None)


def show_league(request: HttpRequest, event: Event, context: dict[str, object]) -> HttpResponse:
    parts = league_page.shared_parts(event, whole_number(request.GET.get("page", "")) or 1)
    if not context["screen"] and (entry := event_services.entry_of(event, key_hash(request))):
        context |= player_context(event, entry) | league_page.band_context(request, entry)
        context["opponents"] = league_page.list_opponents(entry, parts.players)
    return render(request, "events/league.html", context | {"parts": parts.html, "format": Format(event)})


@require_safe
@for_anyone
def show(request: HttpRequest, event: Event) -> HttpResponse:
    """Show the event's public page. With `screen`, it is for a projector."""
    if request.GET.get("seen") == state_of(event):
        return HttpResponse(status=204)
    visitor, screen = key_hash(request), "screen" in request.GET
    runs = event_services.is_organiser(event, visitor)
    context: dict[str, object] = {"event": event, "state": state_of(event), "screen": screen, "runs": runs}
    context["preview"] = event_preview(request, event)
    if event.is_league:
        return show_league(request, event, context)
    context |= public_parts(event, whole_number(request.GET.get("round", "")))
    context["now"] = CurrentRound(event)
    if screen and runs and event.is_open and not event.rounds:
        context |= invitation_context(request, event)
    if not screen and (entry := event_services.entry_of(event, visitor)):
        context |= player_context(event, entry)
        context["my_place"] = place_of(entry) if event.is_over else None
    return render(request, "events/event.html", context)


@require_safe
@for_anyone
def standings_file(request: HttpRequest, event: Event) -> HttpResponse:
    return download(standings_as_csv(Board(event)), "text/csv; charset=utf-8", file_name(event.name, "csv"))


@require_safe
@for_anyone
def entry_list(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry, visitor = get_object_or_404(event.entries.select_related("owner"), pk=number), key_hash(request)
    own, runs = entry.owner and entry.owner.key_hash == visitor, event_services.is_organiser(event, visitor)
    if not (own or runs or (event.shows_lists and entry.admitted)):
        return refusal(request, event, 403, _("Lists are hidden until round 1."))
    if not entry.has_list:
        raise Http404
    reading = Format(event).reading_of(entry)
    context = {"event": event, "entry": entry, "runs": runs, "game": reading.game}
    context["preview"] = event_preview(request, event)
    return render(request, "events/list.html", context | {"sheet": reading.sheet, "head": reading.sheet.heading})
