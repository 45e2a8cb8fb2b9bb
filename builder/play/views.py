"""Starting a game, playing it and following it. A page's `board/` is the part of it that taps change.

A part of a board that other dials can change names them in `data-follows`, and is hatched while their taps wait.
"""

import json
import re
from functools import partial
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder.events.services import mark_changed
from builder.events.services.agreed import list_agreed_battles
from builder.events.services.cards import MatchCard
from builder.events.services.now import CurrentRound
from builder.links.access import for_editors
from builder.links.header import header_for
from builder.models import Link, Play
from builder.odds.services import find_opposing_list
from builder.play import services, taps
from builder.play.services import find, find_playable, tracker_of, view_of
from builder.reading import Reading, read
from builder.web.errors import problem
from builder.web.owners import key_hash, owner_for_writing
from builder.web.qr import qr_picture
from builder.web.requests import from_script, one_use_key, whole_number
from rules.edits import Refused
from rules.games import GAMES
from rules.play.tracker import Question
from rules.ui.trackers import find_tracker_kind

GAMES_A_PAGE = 5
MAX_ANSWER = 100
CHOSEN_TOKEN = re.compile(r"[0-9a-f]{32}")
# The script puts the token that it has chosen in place of this one.
UNSTARTED = "muster-unstarted-game"


def posted_answer(request: HttpRequest, question: Question) -> str:
    given = request.POST.get(question.name, question.default)
    if len(given) > MAX_ANSWER or (question.choices and given not in dict(question.choices)):
        raise Refused(_("“%(question)s” cannot take that answer.") % {"question": question.label})
    return given


def start_posted_game(request: HttpRequest, link: Link, reading: Reading, left_out: list[str]) -> Play:
    """Start the game that the lobby's form asks for."""
    if left_out and len(left_out) == len(reading.sheet.line_up()):
        raise Refused(_("You have left everyone out. Untick those who take the field."))
    questions = reading.game.tracker.questions(reading.sheet)
    terms = {question.name: posted_answer(request, question) for question in questions}
    pasted = request.POST.get("against", "").strip()
    against = find_opposing_list(pasted, reading)[0] if pasted else ""
    chosen = CHOSEN_TOKEN.fullmatch(request.POST.get("token", ""))
    return services.start(
        kind=reading.game.id,
        terms=terms,
        owner=owner_for_writing(request),
        roster=link.roster,
        key=None if chosen else one_use_key(request, repr((terms, left_out, against))),
        without=left_out,
        revision=link.roster.revisions.filter(number=whole_number(request.POST.get("revision", ""))).first(),
        token=chosen[0] if chosen else None,
        against=against,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def lobby(request: HttpRequest, link: Link) -> HttpResponse:
    """Show a list's games, and start a new one."""
    reading, refusal = read(link.roster.latest), ""
    if request.method == "POST":
        try:
            services.require_playable(reading.document)
        except Refused as error:
            way_on = _("Back to the list"), reverse("editor", args=[link.token])
            return problem(request, 422, _("Too large"), str(error), way_on)
    questions = reading.game.tracker.questions(reading.sheet)
    line_up, ticked = reading.sheet.line_up(), request.POST.getlist("without")
    left_out = [entry for entry, _name, _brings in line_up if entry in ticked]
    if request.method == "POST":
        try:
            play = start_posted_game(request, link, reading, left_out)
            if from_script(request):
                return HttpResponse(status=204, headers={"X-Version": 0})
            return redirect("game", play.token)
        except Refused as error:
            refusal = str(error)
    page = Paginator(link.roster.plays.order_by("-pk"), GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "token": link.token,
        "revision_number": link.roster.latest.number,
        "game": reading.game,
        "page": page,
        "head": reading.sheet.heading,
        "questions": [(question, request.POST.get(question.name, question.default)) for question in questions],
        "games": [(play, view_of(play, follower=False)) for play in page],
        "agreed": list_agreed_battles(link.roster, key_hash(request)),
        "refusal": refusal,
        "against": request.POST.get("against", ""),
        "has_odds": reading.game.odds is not None,
        "line_up": line_up,
        "left_out": left_out,
        "header": header_for(request, link, "play", reading),
    }
    return render(request, "play/lobby.html", context, status=422 if refusal else 200)


@require_safe
@for_editors
def ready_game(request: HttpRequest, link: Link) -> HttpResponse:
    """Show the game that the lobby's usual answers would start, and store nothing.

    The service worker keeps this page, so that a game can start with no network (static/js/play/lobby.js).
    """
    revision = link.roster.latest
    reading = read(revision)
    try:
        services.require_playable(reading.document)
        terms = {question.name: question.default for question in reading.game.tracker.questions(reading.sheet)}
        play = services.prepare_game(reading.game.id, terms, revision)
    except Refused:
        return HttpResponse(status=204)
    play.token = UNSTARTED
    context: dict[str, Any] = {"unstarted": True, "header": header_for(request, link, "play", reading)}
    if settings.PHOTOS:
        # This page will stand at the address of a game that the server does not know yet.
        context["photos"] = reverse("share", args=[link.token]) + "photos/"
    response = render(request, "play/game.html", board_context(play, follower=False) | context)
    response["X-Version"] = revision.number
    return response


def venue_links(play: Play) -> dict[str, str]:
    """The page that a shared game was started from, and the form that takes its result, while they exist."""
    if play.battle:
        return {"page": reverse("battle", args=[play.battle.token])}
    if play.match and not play.match.event.deleted:
        token = play.match.event.token
        return {"page": reverse("event", args=[token]), "report": reverse("report-result", args=[token, play.match.pk])}
    return {}


def match_card(play: Play) -> MatchCard | None:
    """Return the event's match that a game is played for, as this side's player sees it."""
    match = play.match
    if match is None or match.event.deleted:
        return None
    return MatchCard(match, match.second if play.side else match.first)


def own_sides(play: Play, other: Play | None) -> list[dict[str, Any]]:
    """Return both sides of a game in order, each with its address, if one player has them on one phone."""
    if other is None or other.owner_id != play.owner_id:
        return []
    sides = []
    for side in sorted((play, other), key=lambda side: side.side):
        heading = services.heading_of(side)
        sides.append({"head": heading, "address": reverse("game", args=[side.token]), "is_shown": side is play})
    return sides


def league_band_token(play: Play) -> str:
    """Return the token of the band that plays this side of a league's game, if the side's player entered it."""
    if play.match is None:
        return ""
    entry = play.match.second if play.side else play.match.first
    if entry is None or entry.band is None or (entry.band_owner_id or entry.owner_id) != play.owner_id:
        return ""
    return links.usable(Link.Kind.LIVE).get(roster=entry.band).token


def shared_context(play: Play) -> dict[str, Any]:
    """Return what a shared game adds to the board. A player sees of his opponent's side what a follower would."""
    other, result = services.opposing_side(play), services.result_of(play)
    return {
        "shared": True,
        "own_sides": own_sides(play, other),
        "goes_on": bool(result and services.list_next_rounds(play)),
        "venue": venue_links(play),
        "enemy": other and {"tracker": tracker_of(other), "view": view_of(other, follower=True)},
        "result": result,
        "card": (card := match_card(play)),
        "timed_round": CurrentRound(card.match.event).timed if card and not card.match.confirmed else None,
    }


def odds_address(play: Play, link: Link | None) -> str:
    """Return where a game's odds are. With no opponent they are its list's, which a device keeps in advance."""
    back = reverse("game", args=[play.token])
    if play.meeting or services.opponent_token(play):
        return reverse("game-odds", args=[play.token], query={"back": back})
    return reverse("odds", args=[link.token], query={"back": back, "game": play.token}) if link else ""


def board_context(play: Play, *, follower: bool) -> dict[str, Any]:
    """Return what the board shows.

    The game's row stays out of it, so that a follower's template cannot reach a token or the state.
    """
    live_links = links.usable(Link.Kind.LIVE)
    shared = live_links.filter(roster=play.roster_id).first() if play.roster_id and not follower else None
    band_token = "" if follower else shared.token if shared else league_band_token(play)
    return {
        "token": shared and shared.token,
        # The template calls this only once the game has ended.
        "is_entered": partial(services.is_entered, play, band_token),
        "band_token": band_token,
        "game_token": "" if follower else play.token,
        "odds": "" if follower else odds_address(play, shared),
        "tracker": tracker_of(play),
        "templates": find_tracker_kind(play.kind).templates,
        "rules_slug": GAMES[play.kind].slug if play.kind in GAMES else "",
        "view": view_of(play, follower=follower),
        "live": not follower,
        "photos": "photos/" if settings.PHOTOS else "",
        "version": play.version,
        "undoable": "" if follower else json.dumps(taps.undoable_taps(play)),
    } | (shared_context(play) if play.meeting and not follower else {})


def board_if_changed(request: HttpRequest, play: Play, *, follower: bool) -> HttpResponse:
    if request.GET.get("since") == str(play.version):
        response = HttpResponse(status=204)
    else:
        response = render(request, "play/board.html", board_context(play, follower=follower))
    response["X-Version"] = play.version
    return response


@require_safe
def game(request: HttpRequest, token: str) -> HttpResponse:
    play = find_playable(request, token)
    url = links.absolute(request, "follow", play.follow_token)
    link = play.roster and links.usable(Link.Kind.LIVE).select_related("roster__head", "roster__owner").get(
        roster=play.roster
    )
    context = {
        "header": link and header_for(request, link, "play"),
        "follow_url": url,
        "follow_path": reverse("follow", args=[play.follow_token]),
        "qr": qr_picture(url),
        "reach": links.reach(url),
    }
    return render(request, "play/game.html", board_context(play, follower=False) | context)


@require_http_methods(["GET", "HEAD", "POST"])
def board(request: HttpRequest, token: str) -> HttpResponse:
    """Take a tap if one is posted, and send the board."""
    play = find_playable(request, token)
    if request.method == "POST":
        result_before = play.match_id and services.result_of(play)
        try:
            move, key = request.POST.get("move", ""), request.POST.get("key", "")
            play = taps.store_tap(play=play, move=move, key=key, turn=taps.parse_turn(request.POST.get("turn", "")))
        except Refused as error:
            return HttpResponse(str(error), "text/plain; charset=utf-8", status=422)
        # The event's page offers a finished game's result to its players.
        if play.match_id and services.result_of(play) != result_before and play.match:
            mark_changed(play.match.event)
    return board_if_changed(request, play, follower=False)


@require_safe
def follow(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "play/game.html", board_context(find(follow_token=token), follower=True))


@require_safe
def followed_board(request: HttpRequest, token: str) -> HttpResponse:
    return board_if_changed(request, find(follow_token=token), follower=True)
