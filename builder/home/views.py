"""The home page, and a list's beginning and end."""

from collections import defaultdict
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder import services as list_services
from builder.events import services as event_services
from builder.exports.pages import sheet_html
from builder.home.carry_on import carry_on
from builder.home.shelf import Query, build_shelf
from builder.home.starters import find_starter, offers, read_starter
from builder.links.access import editable, game_at, owned
from builder.models import Link
from builder.reading.overview import Allowance, Overview, overview, overviews
from builder.services import bin, filing
from builder.web.owners import hidden_owner, key_hash, key_owners, owner_for_writing, signed_in
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import one_use_key, whole_number
from rules import store
from rules.document import MAX_BUDGET


def named_in_notice(request: HttpRequest, parameter: str, among: QuerySet[Link]) -> list[Overview]:
    """Return the list whose token is in this parameter, if any, for the notice that offers to undo."""
    token = request.GET.get(parameter, "")
    return overviews(among.filter(token=token)) if token.isalnum() else []


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    mine, me, query = links.editable_by(request), key_hash(request), Query.read(request.GET)
    shelf = build_shelf(mine, me, query)
    left = bin.link_of_receipt(request.GET.get("removed", ""), me)
    context = {
        "carry_on": carry_on(request),
        "shelf": shelf,
        "query": query,
        "view": f"?{urlencode(query.parameters)}" if query.parameters else "",
        "removed": overviews(links.usable(Link.Kind.LIVE).filter(roster=left.roster_id)) if left else [],
        "deleted": named_in_notice(request, "deleted", links.owned_by(request).exclude(roster__deleted=None)),
        "put_away": named_in_notice(request, "put_away", mine.filter(roster__deleted=None)),
        "account_name": request.user.get_username() if signed_in(request) else "",
        "by_key": bool(key_owners(request)),
        "hides_some": hidden_owner(request) is not None,
        "offers": [] if shelf.count else offers(),
    }
    return render(request, "home/home.html", context)


def back_home(request: HttpRequest, **notice: str) -> HttpResponse:
    """Return to the home page, with the search, filters and order that the form was sent from."""
    return redirect(reverse("home", query=Query.read(request.GET).parameters | notice))


@require_POST
def file_list(request: HttpRequest, token: str) -> HttpResponse:
    """Pin a list, tag it or put it away, for this player alone."""
    link = editable(request, token)
    changes: dict[str, bool | list[str]] = {
        name: request.POST[name] == "1" for name in ("pinned", "put_away") if name in request.POST
    }
    if "tags" in request.POST:
        try:
            changes["tags"] = filing.read_tags(request.POST["tags"])
        except filing.BadTags as error:
            context = {"list": overview(link, Allowance()), "typed": request.POST["tags"], "refusal": str(error)}
            return render(request, "home/tags.html", context, status=400)
    if changes:
        filing.file_list(owner=owner_for_writing(request), roster=link.roster, changes=changes)
    return back_home(request, put_away=token) if changes.get("put_away") else back_home(request)


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """Offer every faction and every ready-made list."""
    return render(request, "home/new.html", {"offers": offers()})


@require_safe
def preview(request: HttpRequest, game_slug: str, starter_id: str) -> HttpResponse:
    """Show a ready-made list. Nothing is stored until the player takes it."""
    game = game_at(game_slug)
    starter = find_starter(game, starter_id)
    context = {**sheet_html(read_starter(game, starter)), "game": game, "starter": starter}
    return render(request, "home/preview.html", context)


@require_POST
def new(request: HttpRequest, game_slug: str) -> HttpResponse:
    """Start a list. `blank` names a faction, and may come with a `budget`; `starter` names a ready-made list."""
    game = game_at(game_slug)
    catalogue, blank, wanted = store.current(game), request.POST.get("blank", ""), request.POST.get("starter", "")
    budget = min(whole_number(request.POST.get("budget", "")), MAX_BUDGET)
    if wanted:
        content = find_starter(game, wanted).content()
    elif any(faction.id == blank for faction in catalogue.factions):
        content = {"faction": blank, "budget": budget} if budget else {"faction": blank}
    else:
        raise Http404
    key = one_use_key(request, game.id, blank, wanted, str(budget))
    return redirect(
        "editor", list_services.begin(game=game, content=content, owner=owner_for_writing(request), key=key).token
    )


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    """Puts one's own list in the bin. Someone else's only leaves one's page."""
    if "remove" in request.POST and not links.may_edit(request, links.find(token, deleted=True)):
        return redirect("home")
    roster = editable(request, token, deleted=True).roster
    if links.is_guest(request, roster):
        return back_home(request, removed=bin.leave(roster=roster, guest=owner_for_writing(request)))
    bin.set_deleted(roster=roster, deleted=True)
    return back_home(request, deleted=token)


@require_POST
def undelete(request: HttpRequest, token: str) -> HttpResponse:
    if edit_link := bin.link_of_receipt(request.POST.get("receipt", ""), key_hash(request)):
        list_services.grant(owner=owner_for_writing(request), link=edit_link)
    else:
        bin.set_deleted(roster=owned(request, token).roster, deleted=False)
    return back_home(request)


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
