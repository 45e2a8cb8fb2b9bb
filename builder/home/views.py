"""The home page, and a list's beginning and end."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.battles.services import engagements
from builder.lists import bin, links, removal
from builder.lists import services as list_services
from builder.lists.access import editable, game_at, handles_damage
from builder.lists.overview import matching, overviews
from builder.lists.reading import shown
from builder.models import Link, Roster
from builder.web.owners import key_hash, owner_for_writing
from builder.web.requests import one_use_key, whole_number
from rules import store
from rules.document import MAX_BUDGET
from rules.game import AnyGame
from rules.games import GAMES

PAGE = 12


def ways_in(game: AnyGame) -> dict[str, Any]:
    catalogue = store.current(game)
    starters = {starter.id: starter for starter in catalogue.starters}
    return {
        "game": game,
        "factions": [(faction, starters.get(faction.id)) for faction in catalogue.factions],
        "battles": game.briefing is not None,
        "pages": [page for page in game.pages(catalogue) if page.featured],
    }


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    mine, just_deleted, me = links.editable_by(request), request.GET.get("deleted", ""), key_hash(request)
    search, page = request.GET.get("q", ""), max(whole_number(request.GET.get("page", "")), 1)
    # One more than a page tells whether there is a next.
    lists = overviews(matching(mine.filter(roster__deleted=None), search), (page - 1) * PAGE, PAGE + 1)
    context = {
        "lists": lists[:PAGE],
        "search": search,
        "page": page,
        "more": len(lists) > PAGE,
        "deleted": overviews(mine.filter(token=just_deleted).exclude(roster__deleted=None))
        if just_deleted.isalnum()
        else [],
        "battles": engagements(visitor=me, lists=mine) if me else [],
        "games": [ways_in(game) for game in GAMES.values()],
    }
    return render(request, "home/home.html", context)


@require_POST
def new(request: HttpRequest, game_slug: str) -> HttpResponse:
    """`blank` names a faction, and may come with a `budget`; `starter` names a ready-made list."""
    game = game_at(game_slug)
    catalogue, blank, wanted = store.current(game), request.POST.get("blank", ""), request.POST.get("starter", "")
    budget = min(whole_number(request.POST.get("budget", "")), MAX_BUDGET)
    if starter := next((starter for starter in catalogue.starters if starter.id == wanted), None):
        content = starter.content()
    elif any(faction.id == blank for faction in catalogue.factions):
        content = {"faction": blank, "budget": budget} if budget else {"faction": blank}
    else:
        raise Http404
    key = one_use_key(request, game.id, blank, wanted)
    return redirect(
        "editor", list_services.begin(game=game, content=content, owner=owner_for_writing(request), key=key).token
    )


@require_POST
@handles_damage
def copy(request: HttpRequest, link: Link) -> HttpResponse:
    reading = shown(link)
    made = list_services.copy(
        document=reading.document,
        title=reading.sheet.heading.title,
        owner=owner_for_writing(request),
        key=one_use_key(request, link.token),
    )
    return redirect("editor", made.token)


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    bin.set_deleted(roster=editable(request, token, deleted=True).roster, deleted=True)
    return redirect(f"{reverse('home')}?deleted={token}")


@require_POST
def undelete(request: HttpRequest, token: str) -> HttpResponse:
    bin.set_deleted(roster=editable(request, token, deleted=True).roster, deleted=False)
    return redirect("home")


@require_POST
def erase(request: HttpRequest, token: str) -> HttpResponse:
    """Erases a list for good, if it is in the bin."""
    roster = editable(request, token, deleted=True).roster
    removal.erase(Roster.objects.filter(pk=roster.pk).exclude(deleted=None))
    return redirect("bin")


@require_safe
@never_cache
def show_bin(request: HttpRequest) -> HttpResponse:
    deleted = links.editable_by(request).exclude(roster__deleted=None).exclude(roster__in=bin.expired())
    return render(request, "home/bin.html", {"lists": overviews(deleted, count=500)})
