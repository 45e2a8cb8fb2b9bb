"""Planning a battle, joining it, and reading its briefing."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.battles import services as battle_services
from builder.battles.services import Camp
from builder.lists import links
from builder.lists import services as list_services
from builder.lists.access import editable, game_at
from builder.lists.overview import overviews
from builder.lists.reading import read
from builder.models import Battle, Seat
from builder.pdf.printing import Printable
from builder.pdf.responses import pdf_download, print_ready_page
from builder.web.errors import problem
from builder.web.owners import key_hash, owner_for_writing
from builder.web.requests import one_use_key
from rules import store
from rules.battles import BadTerms
from rules.game import AnyGame
from rules.games import GAMES


def known_faction(game: AnyGame, faction: str) -> str:
    if all(row.id != faction for row in store.current(game).factions):
        raise Http404
    return faction


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, game_slug: str) -> HttpResponse:
    """The terms are in the query. Posting `side`, as `<number>` or `<number>:<faction>`, opens the battle."""
    game = game_at(game_slug)
    if game.briefing is None:
        raise Http404
    context = {"game": game, "catalogue": store.current(game), "terms_form": f"{game.slug}/battle_terms.html"}
    try:
        briefing = game.briefing({name: request.GET.get(name, "") for name in request.GET}, store.current(game))
    except BadTerms as error:
        return render(request, "battles/plan.html", {**context, "terms": request.GET, "refusal": error}, status=400)
    if request.method != "POST":
        return render(request, "battles/plan.html", {**context, "terms": briefing.terms, "briefing": briefing})

    side, _colon, faction = request.POST.get("side", "").partition(":")
    if side not in ("0", "1"):
        raise Http404
    owner, key = owner_for_writing(request), one_use_key(request, side, faction)
    with transaction.atomic():
        if made := list_services.made_with(owner=owner, key=key):
            return redirect("editor", made.token)
        seat = battle_services.open_battle(game=game, briefing=briefing, side=int(side), host=owner)
        if not faction:
            return redirect("seat", seat.token)
        link = battle_services.build_side(seat=seat, faction=known_faction(game, faction), owner=owner, key=key)
    return redirect("editor", link.token)


def seat_at(token: str) -> Seat:
    return get_object_or_404(Seat.objects.select_related("battle__host"), token=token)


def invitation(request: HttpRequest, battle: Battle, camps: list[Camp]) -> dict[str, object]:
    """The link to the other seat, for the host alone and while that seat is free."""
    free = [camp for camp in camps if not camp.seat.document and camp.seat.player_id is None]
    if not free or battle.host is None or battle.host.key_hash != key_hash(request):
        return {}
    url = links.absolute(request, "seat", free[0].seat.token)
    return {"invitation_url": url, "reach": links.reach(url)}


@require_safe
def seat(request: HttpRequest, token: str) -> HttpResponse:
    found = seat_at(token)
    battle, briefing = found.battle, battle_services.briefing_of(found.battle)
    if found.document:
        return redirect("battle", battle.token)
    game = GAMES[battle.game]
    context = {
        "seat": found,
        "briefing": briefing,
        "side": briefing.sides[found.side],
        "factions": store.current(game).factions,
        "lists": sorted(
            (
                overview
                for overview in overviews(links.editable_by(request).filter(roster__deleted=None))
                if overview.game is game
            ),
            key=lambda overview: overview.seat != found.pk,
        ),
        **(invitation(request, battle, battle_services.camps(battle, briefing)) if found.player_id else {}),
    }
    return render(request, "battles/seat.html", context)


@require_POST
def build(request: HttpRequest, token: str) -> HttpResponse:
    found = seat_at(token)
    faction = known_faction(GAMES[found.battle.game], request.POST.get("faction", ""))
    key = one_use_key(request, token, faction)
    link = battle_services.build_side(seat=found, faction=faction, owner=owner_for_writing(request), key=key)
    return redirect("editor", link.token)


@require_POST
def hand_in(request: HttpRequest, token: str) -> HttpResponse:
    found, document = seat_at(token), read(editable(request, request.POST.get("list", "")).roster.latest).document
    if document.game != found.battle.game:
        return problem(request, 400, _("Nothing was changed"), _("This list is for another game."))
    taken = not battle_services.hand_in(seat=found, document=document, player=owner_for_writing(request))
    if taken and seat_at(token).document != document.as_text():
        way_on = (_("See the battle"), reverse("battle", args=[found.battle.token]))
        return problem(request, 409, _("Nothing was changed"), _("This side already has its army."), way_on)
    return redirect("battle", found.battle.token)


@require_safe
def show(request: HttpRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(Battle.objects.select_related("host"), token=token)
    briefing = battle_services.briefing_of(battle)
    camps, me = battle_services.camps(battle, briefing), key_hash(request)
    url = links.absolute(request, "battle", token)
    context = {
        "token": token,
        "game": GAMES[battle.game],
        "briefing": briefing,
        "camps": camps,
        "ready": all(camp.seat.document for camp in camps),
        "my_seat": me and battle.seats.filter(document="", player__key_hash=me).first(),
        "url": url,
        "reach": links.reach(url),
        **invitation(request, battle, camps),
    }
    return render(request, "battles/battle.html", context)


def printable(battle: Battle) -> Printable:
    briefing = battle_services.briefing_of(battle)
    camps = battle_services.camps(battle, briefing)
    shown = camps if all(camp.seat.document for camp in camps) else []
    context = {"game": GAMES[battle.game], "briefing": briefing, "camps": shown}
    return Printable(briefing.title, "battles/print.html", context)


@require_safe
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(Battle, token=token)
    content = [seat.document for seat in battle.seats.all()]
    return pdf_download(request, links.absolute(request, "battle", token), content, lambda: printable(battle))


@require_safe
def print_ready(request: HttpRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(Battle, token=token)
    return print_ready_page(request, links.absolute(request, "battle", token), printable(battle))
