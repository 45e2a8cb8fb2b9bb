"""The organiser's pages."""

from dataclasses import dataclass

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder.events import services as event_services
from builder.events.access import for_organisers, refusal, refuse_non_organiser
from builder.events.board import Board
from builder.events.formats import Format
from builder.events.forms import EventForm, PlayerForm, ProxyForm, SettingsForm
from builder.events.ladder import Ladder
from builder.events.services.now import CurrentRound
from builder.events.tables import draft_round, latest_round
from builder.events.views import invitation_context, state_of
from builder.links.access import game_at
from builder.models import Entry, Event, Match, Play
from builder.reading.overview import lists_to_choose_from
from builder.web import rate_limits
from builder.web.errors import problem
from builder.web.owners import key_hash, owner_for_writing, owner_of
from builder.web.questions import ask_first, is_confirmed, show_secret_link
from builder.web.requests import one_use_key, whole_number
from rules.common.caches import sized_cache
from rules.games import GAMES
from rules.sheet import Heading

FORM = require_http_methods(["GET", "HEAD", "POST"])


@FORM
def plan(request: HttpRequest, game_slug: str) -> HttpResponse:
    game = game_at(game_slug)
    form = EventForm(request.POST if request.method == "POST" else None, game, owner_of(request))
    form.initial["pairing"] = request.GET.get("pairing")
    if form.is_valid():
        key = one_use_key(request, game.id, repr(form.cleaned_data))
        event = event_services.create(game=game, organiser=owner_for_writing(request), key=key, **form.cleaned_data)
        return redirect("desk", event.token)
    context = {"game": game, "form": form, "other_games": [other for other in GAMES.values() if other is not game]}
    return render(request, "events/plan.html", context, status=400 if form.errors else 200)


@require_safe
def organiser_link(request: HttpRequest, token: str) -> HttpResponse:
    """Make this browser an organiser, and lead to an address that can be shown on a projector."""
    event = Event.objects.filter(organiser_token=token, deleted=None).first()
    if event is None:
        text = _("This link has been replaced, or its event deleted. Ask the organiser for the new one.")
        return problem(request, 404, _("Not found"), text)
    event_services.add_organiser(event=event, owner=owner_for_writing(request))
    return redirect("desk", event.token)


@FORM
@for_organisers
def secret_link(request: HttpRequest, event: Event) -> HttpResponse:
    """Show the organiser's secret link. A post reissues it."""
    if request.method != "POST":
        url, title = links.absolute(request, "organiser-link", event.organiser_token), _("The organiser’s secret link")
        return show_secret_link(request, "events/secret.html", url, title=title, event=event, reach=links.reach(url))
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Replace the organiser’s link?"),
            consequence=_(
                "The old link stops working. Those who opened it lose the desk, except you and the first organiser."
            ),
            action=_("Revoke and replace"),
            back=request.path,
        )
    event_services.reissue_organiser_link(event=event, by=owner_for_writing(request))
    return redirect(request.path)


@sized_cache(1_000_000, lambda _head, _event, _digest, document, _language: 1000 + len(document))
def heading_of(event_token: str, digest: str, document: str, _language: str) -> Heading:
    """Return an entry's name, points and verdict. It is cached, since the desk is drawn again at every change."""
    terms = Format(Event.objects.get(token=event_token))
    return terms.reading_of(Entry(document=document, catalogue_id=digest)).sheet.heading


@dataclass(frozen=True)
class Entrant:
    entry: Entry
    paired: bool

    @property
    def head(self) -> Heading | None:
        entry = self.entry
        if not (entry.has_list and entry.catalogue_id):
            return None
        if entry.followed:
            return Format(entry.event).reading_of(entry).sheet.heading
        return heading_of(entry.event.token, entry.catalogue_id, entry.document, get_language())


def desk_state(event: Event) -> str:
    """Return a text that changes with the desk. A game on two phones ends with no change to its event."""
    games = Play.objects.filter(match__event=event, match__state__in=Match.BEGUN)
    return f"{state_of(event)}-{games.aggregate(taps=Sum('version', default=0))['taps']}"


@require_safe
@for_organisers
def show(request: HttpRequest, event: Event) -> HttpResponse:
    state = desk_state(event)
    if request.GET.get("seen") == state:
        return HttpResponse(status=204)
    board = Board(event, whole_number(request.GET.get("round", "")))
    paired = {side for match in board.matches for side in (match.first_id, match.second_id)}
    context = {
        "event": event,
        "state": state,
        "board": board,
        "ladder": Ladder(board, whole_number(request.GET.get("page", "")) or 1),
        "format": board.format,
        "entrants": [Entrant(entry, entry.pk in paired) for entry in board.entries.values()],
        "left_out": sum(not entry.admitted and not entry.dropped for entry in board.entries.values()),
        "now": CurrentRound(event),
        "podium": board.render_podium(),
        "draft": None if event.is_over else draft_round(board),
        "latest": latest_round(board),
        "public_url": links.absolute(request, "event", event.token),
    }
    return render(request, "events/desk.html", {**context, **invitation_context(request, event)})


@FORM
@for_organisers
def amend(request: HttpRequest, event: Event) -> HttpResponse:
    form = SettingsForm.for_event(request.POST if request.method == "POST" else None, event)
    if form.is_valid():
        event_services.amend(event=event, **form.cleaned_data)
        return redirect("desk", event.token)
    context = {"event": event, "format": Format(event), "form": form}
    return render(request, "events/settings.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def set_open(request: HttpRequest, event: Event) -> HttpResponse:
    event_services.set_open(event=event, wanted="open" in request.POST)
    return redirect("desk", event.token)


@FORM
@for_organisers
def add(request: HttpRequest, event: Event) -> HttpResponse:
    """Enters a new player or, with `entry`, a list for one who has given his name."""
    entry, terms = event.entries.filter(pk=whole_number(request.GET.get("entry", ""))).first(), Format(event)
    own = lists_to_choose_from(links.editable_by(request), terms.game)
    form = ProxyForm(request.POST if request.method == "POST" else None, terms, own, entry.name if entry else "")
    if request.POST.get("text"):
        rate_limits.IMPORTS.spend()
    if form.is_valid():
        player, judged = form.cleaned_data["player"], form.cleaned_data["judged"]
        try:
            if entry:
                event_services.hand_in(entry=entry, judged=judged, by_organiser=True)
            else:
                entry = event_services.enter(event=event, player=player, judged=judged, by_organiser=True)
        except event_services.Refused as error:
            form.add_error("player", str(error))
        else:
            legal = judged.sheet.heading.legal
            return redirect("desk", event.token) if legal else redirect("entry-list", event.token, entry.pk)
    context = {"event": event, "format": terms, "form": form}
    return render(request, "events/add.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def decide(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    """Admit, remove, drop or bring back a player. `admit` holds the fingerprint of the list that he was shown."""
    if entry := event.entries.filter(pk=number).first():
        if "admit" in request.POST:
            event_services.admit(entry=entry, seen=request.POST.get("admit", ""))
        elif "remove" in request.POST and not is_confirmed(request):
            return ask_first(
                request,
                question=_("Remove %(name)s from the event?") % {"name": entry.name},
                consequence=_("His name and the list that he handed in leave the event. This cannot be undone."),
                action=_("Remove"),
                back=reverse("desk", args=[event.token]),
            )
        elif "remove" in request.POST:
            event_services.withdraw(entry=entry)
        else:
            event_services.set_dropped(entry=entry, dropped="drop" in request.POST)
    return redirect(f"{reverse('desk', args=[event.token])}#players")


@FORM
@for_organisers
def rename(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.exclude(player=""), pk=number)
    form = PlayerForm(request.POST if request.method == "POST" else None, initial={"player": entry.player})
    form.fields["player"].label = _("The player’s name")
    if form.is_valid():
        try:
            event_services.rename(entry=entry, player=form.cleaned_data["player"])
            return redirect(f"{reverse('desk', args=[event.token])}#players")
        except event_services.Refused as error:
            form.add_error("player", str(error))
    context = {"event": event, "format": Format(event), "form": form}
    return render(request, "events/rename.html", context, status=400 if form.errors else 200)


@require_POST
@for_organisers
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    event_services.set_deleted(event=event, deleted=True)
    return redirect("bin")


@require_POST
def take_out_of_bin(request: HttpRequest, token: str) -> HttpResponse:
    """Bring a deleted event back or, with `erase`, erase it for good."""
    visitor = key_hash(request)
    event = get_object_or_404(Event, token=token)
    if not event_services.is_organiser(event, visitor):
        return refuse_non_organiser(request, event)
    if "erase" not in request.POST:
        event_services.set_deleted(event=event, deleted=False)
        return redirect("desk", event.token)
    if not event_services.is_founder(event, visitor):
        return refusal(request, event, 403, _("Only its first organiser can erase an event for good."))
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Erase “%(name)s” for good?") % {"name": event.name},
            consequence=_("Its entries and results go for good, for everyone. Players keep their own lists."),
            action=_("Erase for good"),
            back=reverse("bin"),
        )
    event_services.erase(event)
    return redirect("bin")
