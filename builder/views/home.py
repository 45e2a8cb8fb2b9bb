"""The home page, and a list's beginning and end."""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder import links, services
from builder.models import Link
from builder.owners import owner_for_writing
from builder.reading import read
from builder.views.access import editable, handles_damage
from builder.views.forms import one_use_key
from rules import store
from rules.document import FORMAT
from rules.games import GAMES, typed
from rules.sheet import Heading

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shelved:
    token: str
    changed: datetime
    # None if the list is damaged.
    head: Heading | None


def shelved(link: Link) -> Shelved:
    revision = link.roster.latest
    try:
        head = read(revision).sheet.heading
    except Exception:
        # Whatever is wrong with one list, the others must still show.
        logger.exception("List %s cannot be read", link.roster_id)
        head = None
    return Shelved(link.token, revision.created, head)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    mine = links.editable_by(request).select_related("roster__head").order_by("-roster__head__created")
    just_deleted = request.GET.get("deleted", "")
    shelves = []
    for game in GAMES.values():
        catalogue = store.current(game)
        starters = {starter.faction: starter for starter in catalogue.starters}
        shelves.append((game, [(faction, starters.get(faction.id)) for faction in catalogue.factions]))
    context = {
        "lists": [shelved(link) for link in mine.filter(roster__deleted=None)],
        "deleted": [shelved(link) for link in mine.filter(token=just_deleted).exclude(roster__deleted=None)]
        if just_deleted.isalnum()
        else [],
        "games": shelves,
    }
    return render(request, "home.html", context)


@require_POST
def new(request: HttpRequest, game_slug: str) -> HttpResponse:
    """`blank` names a faction; `starter`, a ready-made list."""
    game = next((game for game in GAMES.values() if game.slug == game_slug), None)
    if game is None:
        raise Http404
    catalogue, blank, wanted = store.current(game), request.POST.get("blank", ""), request.POST.get("starter", "")
    if starter := next((starter for starter in catalogue.starters if starter.id == wanted), None):
        content = {"name": str(starter.name), "faction": starter.faction, **starter.document}
    elif any(faction.id == blank for faction in catalogue.factions):
        content = {"faction": blank}
    else:
        raise Http404
    document = typed({"format": FORMAT, "game": game.id, **content})
    key = one_use_key(request, game.id, blank, wanted)
    return redirect("editor", services.create(document=document, owner=owner_for_writing(request), key=key).token)


@require_POST
@handles_damage
def copy(request: HttpRequest, link: Link) -> HttpResponse:
    reading = read(link.roster.latest)
    made = services.copy(
        document=reading.document,
        title=reading.sheet.heading.title,
        owner=owner_for_writing(request),
        key=one_use_key(request, link.token),
    )
    return redirect("editor", made.token)


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    services.set_deleted(roster=editable(request, token, deleted=True).roster, deleted=True)
    return redirect(f"{reverse('home')}?deleted={token}")


@require_POST
def undelete(request: HttpRequest, token: str) -> HttpResponse:
    services.set_deleted(roster=editable(request, token, deleted=True).roster, deleted=False)
    return redirect("home")


@require_POST
def repair(request: HttpRequest, token: str) -> HttpResponse:
    services.repair(roster=editable(request, token).roster)
    return redirect("editor", token)
