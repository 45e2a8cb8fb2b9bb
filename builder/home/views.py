"""The home page, and a list's beginning and end."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder import services as list_services
from builder.battles.services import recent_battles
from builder.events import services as event_services
from builder.links.access import editable, game_at, handles_damage, owned, shown_to
from builder.models import Link
from builder.reading.overview import Allowance, filter_by_search, overview, overviews
from builder.services import bin
from builder.web.owners import hidden_owner, key_hash, key_owners, owner_for_writing, signed_in
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import one_use_key, whole_number
from rules import store
from rules.document import MAX_BUDGET
from rules.game import AnyGame
from rules.games import GAMES

PAGE = 12


def start_options(game: AnyGame) -> dict[str, Any]:
    """Return the factions, ready-made lists and pages that the home page offers for a game."""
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
    lists = overviews(filter_by_search(mine.filter(roster__deleted=None), search), (page - 1) * PAGE, PAGE + 1)
    with_owner = Link.objects.filter(token__in=[one.token for one in lists], roster__owner__isnull=False)
    left = bin.link_of_receipt(request.GET.get("removed", ""), me)
    context = {
        "lists": lists[:PAGE],
        "shared": set(with_owner.exclude(roster__owner__key_hash=me).values_list("token", flat=True)),
        "removed": overviews(links.usable(Link.Kind.LIVE).filter(roster=left.roster_id)) if left else [],
        "search": search,
        "page": page,
        "more": len(lists) > PAGE,
        "deleted": overviews(links.owned_by(request).filter(token=just_deleted).exclude(roster__deleted=None))
        if just_deleted.isalnum()
        else [],
        "account_name": request.user.get_username() if signed_in(request) else "",
        "by_key": bool(key_owners(request)),
        "hides_some": hidden_owner(request) is not None,
        "battles": recent_battles(visitor=me, lists=mine) if me else [],
        "events": event_services.recent_events(me) if me else [],
        "games": [start_options(game) for game in GAMES.values()],
    }
    return render(request, "home/home.html", context)


@require_POST
def new(request: HttpRequest, game_slug: str) -> HttpResponse:
    """Start a list. `blank` names a faction, and may come with a `budget`; `starter` names a ready-made list."""
    game = game_at(game_slug)
    catalogue, blank, wanted = store.current(game), request.POST.get("blank", ""), request.POST.get("starter", "")
    budget = min(whole_number(request.POST.get("budget", "")), MAX_BUDGET)
    if starter := next((starter for starter in catalogue.starters if starter.id == wanted), None):
        content = starter.content()
    elif any(faction.id == blank for faction in catalogue.factions):
        content = {"faction": blank, "budget": budget} if budget else {"faction": blank}
    else:
        raise Http404
    key = one_use_key(request, game.id, blank, wanted, str(budget))
    return redirect(
        "editor", list_services.begin(game=game, content=content, owner=owner_for_writing(request), key=key).token
    )


@require_POST
@handles_damage
def copy(request: HttpRequest, link: Link) -> HttpResponse:
    reading = shown_to(request, link)
    made = list_services.copy(
        document=reading.document,
        title=reading.sheet.heading.title,
        owner=owner_for_writing(request),
        key=one_use_key(request, link.token),
        own=links.is_own(request, link),
    )
    return redirect("editor", made.token)


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    """Puts one's own list in the bin. Someone else's only leaves one's page."""
    if "remove" in request.POST and not links.may_edit(request, links.find(token, deleted=True)):
        return redirect("home")
    roster = editable(request, token, deleted=True).roster
    if links.is_guest(request, roster):
        return redirect(reverse("home", query={"removed": bin.leave(roster=roster, guest=owner_for_writing(request))}))
    bin.set_deleted(roster=roster, deleted=True)
    return redirect(f"{reverse('home')}?deleted={token}")


@require_POST
def undelete(request: HttpRequest, token: str) -> HttpResponse:
    if edit_link := bin.link_of_receipt(request.POST.get("receipt", ""), key_hash(request)):
        list_services.grant(owner=owner_for_writing(request), link=edit_link)
    else:
        bin.set_deleted(roster=owned(request, token).roster, deleted=False)
    return redirect("home")


@require_POST
def revoke(request: HttpRequest, token: str) -> HttpResponse:
    roster = owned(request, token).roster
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Revoke this frozen link?"),
            consequence=_("It stops working for good, for an organiser too."),
            action=_("Revoke"),
            back=reverse("bin"),
        )
    bin.revoke_frozen(roster=roster, link_id=whole_number(request.POST.get("frozen", "")))
    return redirect("bin")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def erase(request: HttpRequest, token: str) -> HttpResponse:
    """Asks before a binned list is erased for good. `frozen` repeats the frozen links that the question named."""
    link, posted = owned(request, token), request.method == "POST"
    named = set(map(whole_number, request.POST.getlist("frozen")))
    if link.roster.deleted is None or (posted and bin.erase(roster=link.roster, named=named)):
        return redirect("bin")
    context = {"list": overview(link, Allowance()), "frozen": bin.frozen_links(link.roster)}
    return render(request, "home/erase.html", context, status=409 if posted else 200)


@require_safe
@never_cache
def show_bin(request: HttpRequest) -> HttpResponse:
    deleted = links.owned_by(request).exclude(roster__deleted=None).exclude(roster__in=bin.expired())
    tokens, frozen = dict(deleted.values_list("roster", "token")), defaultdict(list)
    standing = links.usable(Link.Kind.FROZEN).filter(roster__in=deleted.values("roster"))
    for link in standing.defer("record").order_by("-created", "-pk"):
        frozen[tokens.get(link.roster_id)].append(link)
    lists = [(one, frozen[one.token]) for one in overviews(deleted, count=500)]
    me = key_hash(request)
    events = [(event, event_services.is_founder(event, me)) for event in event_services.deleted_events(me)]
    return render(request, "home/bin.html", {"lists": lists, "events": events})
