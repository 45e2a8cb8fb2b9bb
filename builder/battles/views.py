"""Planning a battle, joining it, and reading its briefing."""

import contextlib
import json
from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder.battles import rounds
from builder.battles import services as battle_services
from builder.battles.forms import NameForm
from builder.battles.matchup import Matchup, matchup_of
from builder.battles.previews import battle_preview
from builder.links.access import editable, game_at
from builder.models import Battle, Link, Seat
from builder.pdf.printing import Printable
from builder.pdf.responses import pdf_download, print_ready_page
from builder.play import services as play_services
from builder.reading import Reading, read
from builder.reading.overview import lists_to_choose_from
from builder.web.errors import problem
from builder.web.owners import key_hash, owner_for_writing
from builder.web.questions import ask_first, is_confirmed, show_secret_link
from builder.web.requests import one_use_key
from rules import store
from rules.document import NotAList
from rules.edits import Refused
from rules.game import AnyGame
from rules.games import GAMES, read_stored
from rules.play.battles import BadTerms, Briefing

# The planning form's fields that say nothing of the battle.
PLUMBING = ("csrfmiddlewaretoken", "key", "side")


def require_known_faction(game: AnyGame, faction: str) -> str:
    if all(row.id != faction for row in store.current(game).factions):
        raise Http404
    return faction


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, game_slug: str) -> HttpResponse:
    """Show the form that plans a battle.

    The terms are posted, or else in the query. With `side`, as `<number>[:<faction>]`, the battle opens.
    """
    game = game_at(game_slug)
    if game.briefing is None:
        raise Http404
    typed = {name: value for name, value in request.POST.dict().items() if name not in PLUMBING} or request.GET.dict()
    # A scenario has a page of its own, which loads its armies.
    typed.pop("scenario", None)
    if request.method == "POST" and "side" not in request.POST:
        return redirect(f"{request.path}?{urlencode(typed)}")
    catalogue, form = store.current(game), NameForm(typed)
    context = {"game": game, "catalogue": catalogue, "form": form, "terms": typed}
    try:
        briefing = game.briefing(typed, catalogue)
    except BadTerms as error:
        context |= {"refusal": error, "sides": (None, None)}
        return render(request, "battles/plan.html", context, status=400)
    if form.is_valid() and request.method == "POST":
        return open_planned(request, game, briefing, form.cleaned_data["name"])
    context |= {"terms": typed | briefing.terms, "briefing": briefing, "sides": briefing.sides}
    return render(request, "battles/plan.html", context, status=400 if form.errors else 200)


def open_planned(request: HttpRequest, game: AnyGame, briefing: Briefing, name: str) -> HttpResponse:
    side, _colon, faction = request.POST["side"].partition(":")
    if side not in ("0", "1"):
        raise Http404
    faction = faction and require_known_faction(game, faction)
    owner, key = owner_for_writing(request), one_use_key(request, side, faction, name, *briefing.terms.values())
    with transaction.atomic():
        mine = battle_services.open_battle(game=game, briefing=briefing, name=name, side=int(side), host=owner, key=key)
        if not faction:
            return redirect("seat", mine.token)
        link = battle_services.build_side(seat=mine, faction=faction, game=game, owner=owner, key=key)
    return redirect("editor", link.token)


def at_seat(view: Callable[[HttpRequest, Seat], HttpResponse]) -> Callable[[HttpRequest, str], HttpResponse]:
    """Finds the view's seat, and explains what is refused there."""

    @wraps(view)
    @never_cache
    def with_seat(request: HttpRequest, token: str) -> HttpResponse:
        found = Seat.objects.select_related("battle").filter(token=token).first()
        if found is None:
            text = _("This invitation does not work. Ask your opponent for a new one.")
            return problem(request, 404, _("Not found"), text)
        try:
            return view(request, found)
        except (battle_services.Refused, NotAList) as error:
            way_on = (_("See the battle"), reverse("battle", args=[found.battle.token]))
            status = 400 if isinstance(error, NotAList) else 409
            return problem(request, status, _("Nothing was changed"), str(error), way_on)

    return with_seat


def battle_context(matchup: Matchup) -> dict[str, object]:
    """Return what all of a battle's pages show."""
    return {"matchup": matchup, "game": matchup.game, "briefing": matchup.briefing}


@require_safe
@at_seat
def seat(request: HttpRequest, found: Seat) -> HttpResponse:
    matchup = matchup_of(found.battle, key_hash(request))
    camp = matchup.camps[found.side]
    if camp.seat.document and (camp.opponents or not matchup.is_open(camp)):
        return redirect("battle", found.battle.token)
    lists, faction = links.editable_by(request), camp.side.faction
    if faction:
        lists = lists.filter(roster__head__document__contains=f'"faction":{json.dumps(faction)}')
    offers = [] if camp.seat.document else lists_to_choose_from(lists, matchup.game, camp.judged)
    context = {
        "camp": camp,
        "factions": [row for row in store.current(matchup.game).factions if faction in ("", row.id)],
        "offers": sorted(offers, key=lambda offer: (offer.seat != found.pk, offer.fitness)),
        "final": bool(matchup.facing(camp).seat.document),
        "preview": battle_preview(request, found.battle, inviting=True),
    }
    return render(request, "battles/seat.html", battle_context(matchup) | context)


@require_POST
@at_seat
def accept(request: HttpRequest, found: Seat) -> HttpResponse:
    """Take a seat. If a scenario has given it its army, the game starts at once."""
    battle_services.take_seat(seat=found, player=owner_for_writing(request))
    matchup = matchup_of(found.battle, key_hash(request))
    if matchup.can_start and matchup.camps[found.side].mine:
        with contextlib.suppress(Refused):
            return redirect("game", battle_services.game_at_seat(found).token)
    return redirect("seat", found.token)


def named_list(request: HttpRequest, found: Seat) -> tuple[Link, Reading]:
    """Return the visitor's list that the request names."""
    token = request.POST.get("list") or request.GET.get("list", "")
    link = editable(request, links.replacement_token(request, token) or token)
    reading = read(link.roster.latest)
    if reading.document.game != found.battle.game:
        raise NotAList(_("This list is for another game."))
    return link, reading


@require_POST
@at_seat
def build(request: HttpRequest, found: Seat) -> HttpResponse:
    """Starts an army for the seat: an empty one of a `faction`, or a copy of a `list`."""
    game = GAMES[found.battle.game]
    key = one_use_key(request, found.token, request.POST.get("faction", ""), request.POST.get("list", ""))
    if "list" in request.POST:
        source, original = named_list(request, found)
        owner, own = owner_for_writing(request), links.is_own(request, source)
        link = battle_services.copy_for_side(seat=found, original=original, owner=owner, key=key, own=own)
    else:
        faction, owner = require_known_faction(game, request.POST.get("faction", "")), owner_for_writing(request)
        link = battle_services.build_side(seat=found, faction=faction, game=game, owner=owner, key=key)
    return redirect("editor", link.token)


@require_http_methods(["GET", "HEAD", "POST"])
@at_seat
def hand_in(request: HttpRequest, found: Seat) -> HttpResponse:
    """Hand in one of the visitor's armies.

    An illegal army is asked about first, and so is one sent as `revocable` when it no longer would be.

    `confirmed` is the revision that was asked about: a list that has changed since is asked about again.
    """
    link, reading = named_list(request, found)
    if request.method != "POST":
        return review_army(request, found, link, reading)
    player = owner_for_writing(request)
    camp = battle_services.take_seat(seat=found, player=player)
    confirmed = request.POST.get("confirmed") == str(link.roster.latest.number)
    if (
        confirmed
        or camp.seat.document
        or ("confirmed" not in request.POST and camp.judged(reading).sheet.heading.legal)
    ):
        with contextlib.suppress(battle_services.WouldBeFinal):
            may_be_final = "revocable" not in request.POST
            battle_services.hand_in(seat=found, document=reading.document, player=player, may_be_final=may_be_final)
            return redirect("battle", found.battle.token)
    return redirect(f"{request.path}?list={link.token}")


def review_army(request: HttpRequest, found: Seat, link: Link, reading: Reading) -> HttpResponse:
    """Show an army under the side's terms, and ask whether to hand it in."""
    matchup = matchup_of(found.battle, key_hash(request))
    camp = matchup.camps[found.side]
    if camp.seat.document or camp.barred:
        return redirect("seat", found.token)
    sheet = camp.judged(reading).sheet
    context = {
        "camp": camp,
        "link": link,
        "head": sheet.heading,
        "composition": sheet.composition,
        "final": bool(matchup.facing(camp).seat.document),
    }
    return render(request, "battles/confirm.html", battle_context(matchup) | context)


@require_POST
@at_seat
def withdraw(request: HttpRequest, found: Seat) -> HttpResponse:
    battle_services.withdraw(seat=found, player=owner_for_writing(request))
    return redirect("seat", found.token)


@require_safe
@never_cache
def show(request: HttpRequest, token: str) -> HttpResponse:
    matchup = matchup_of(get_object_or_404(Battle, token=token), key_hash(request))
    if "seating" in request.GET:
        return HttpResponse(matchup.seating, "text/plain")
    url = links.absolute(request, "battle", token)
    context: dict[str, object] = {"token": token, "url": url, "reach": links.reach(url)}
    context["preview"] = battle_preview(request, matchup.battle)
    context["scores"] = play_services.scores_at(matchup.battle)
    context["grade"] = context["scores"] and play_services.grade_at(matchup.battle)
    context["playable"] = matchup.own and (
        matchup.can_start or play_services.side_at(matchup.battle, matchup.own.seat.side)
    )
    context["ways_on"] = rounds.list_ways_on(matchup)
    context["next_seat"] = matchup.own and rounds.find_next_seat(matchup.own.seat)
    return render(request, "battles/battle.html", battle_context(matchup) | context)


@require_safe
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    matchup = matchup_of(get_object_or_404(Battle, token=token), key_hash(request))
    if matchup.invited is None or matchup.own is None:
        return redirect("battle", token)
    url = links.absolute(request, "seat", matchup.invited.seat.token)
    context = {"title": _("Invite your opponent"), "own_seat": matchup.own.seat, "reach": links.reach(url)}
    context |= {"gives_armies": matchup.briefing.gives_armies, "matchup": matchup}
    return show_secret_link(request, "battles/invitation_link.html", url, **context)


@require_POST
def free(request: HttpRequest, token: str) -> HttpResponse:
    """Free the guest's seat, after asking."""
    matchup = matchup_of(get_object_or_404(Battle, token=token), key_hash(request))
    back = reverse("battle", args=[token])
    if matchup.freeable is None:
        return redirect(back)
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Free your opponent’s seat?") if matchup.hosts else _("Leave this battle?"),
            consequence=_("His army is withdrawn unseen, and you can invite someone else."),
            action=_("Free the seat"),
            back=back,
        )
    try:
        battle_services.free_seat(battle=matchup.battle, by=owner_for_writing(request))
    except battle_services.Refused as error:
        return problem(request, 409, _("Nothing was changed"), str(error), (_("See the battle"), back))
    return redirect(back if matchup.hosts else "home")


@require_POST
def play(request: HttpRequest, token: str) -> HttpResponse:
    """Opens the player's side of the battle's game, which the first of the two to ask starts."""
    matchup = matchup_of(get_object_or_404(Battle, token=token), key_hash(request))
    way_on = (_("See the battle"), reverse("battle", args=[token]))
    if matchup.own is None:
        return problem(request, 403, _("No access"), _("Only its two players can play this game."), way_on)
    try:
        mine = battle_services.game_at_seat(matchup.own.seat)
    except Refused as error:
        if matchup.ready and matchup.invited:
            return redirect("battle", token)
        return problem(request, 409, _("Nothing was changed"), str(error), way_on)
    return redirect("game", mine.token)


@require_POST
def next_round(request: HttpRequest, token: str) -> HttpResponse:
    """Open the next round in the posted `way`, unless the opponent has, and lead to the player's army for it."""
    matchup = matchup_of(get_object_or_404(Battle, token=token), key_hash(request))
    ways = {str(number): way for number, way in enumerate(rounds.list_ways_on(matchup))}
    if way := ways.get(request.POST.get("way", "")):
        rounds.open_next_round(matchup, way)
    following = rounds.find_next_seat(matchup.own.seat) if matchup.own else None
    if following is None:
        return redirect("battle", token)
    draft = rounds.find_draft(following)
    return redirect("editor", draft.token) if draft else redirect("seat", following.token)


def printable(matchup: Matchup) -> Printable:
    context = {"matchup": matchup, "game": matchup.game, "briefing": matchup.briefing}
    camps = matchup.camps if matchup.ready else []
    return Printable(matchup.title, "battles/print.html", context | {"camps": camps}, has_rosters=True)


@require_safe
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    matchup = matchup_of(get_object_or_404(Battle, token=token), None)
    armies = [seat.document for seat in matchup.seats] if matchup.ready else []
    content = matchup.battle.name, matchup.battle.terms, armies
    address, standing = links.absolute(request, "battle", token), Battle.objects.filter(token=token)
    pieces = sum(read_stored(army).pieces for army in armies)
    return pdf_download(request, address, content, lambda: printable(matchup), standing.exists, pieces)


@require_safe
def print_ready(request: HttpRequest, token: str) -> HttpResponse:
    matchup = matchup_of(get_object_or_404(Battle, token=token), None)
    return print_ready_page(request, links.absolute(request, "battle", token), printable(matchup))
