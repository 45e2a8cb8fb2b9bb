"""What do I roll?"""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from builder import links
from builder.links.access import handles_damage
from builder.links.header import header_for
from builder.models import Link
from builder.odds.screen import Screen, find_actor
from builder.odds.services import find_opposing_list
from builder.play import services as play_services
from builder.reading import Reading, shown
from builder.web.requests import path_in_query
from rules.edits import Refused
from rules.fixtures.reference import PlayRule, manual


def way_back(request: HttpRequest, link: Link) -> str:
    if back := path_in_query(request, "back"):
        return back
    if links.may_edit(request, link):
        opened = request.GET.get("open")
        return reverse("editor", args=[link.token], query={"open": opened} if opened else None)
    return reverse("share", args=[link.token])


def opposing_list(wanted: str, reading: Reading) -> tuple[Reading | None, str]:
    """Return the list that a token or a share link names, or why there is none. With no link there is neither."""
    try:
        return find_opposing_list(wanted, reading)[1] if wanted else None, ""
    except Refused as error:
        return None, str(error)


def rules_used(screen: Screen, slug: str) -> list[tuple[PlayRule, str]]:
    """Return the rules that the page's actions use, each with its address."""
    book, wanted = manual(slug), {rule for action in screen.places for rule in action.see}
    return [
        (rule, reverse("rule-page", args=[slug, book.chapter_of(rule)], fragment=rule.id))
        for rule in book.rules
        if rule.id in wanted
    ]


def render_odds(request: HttpRequest, reading: Reading, enemy: Reading | None, context: dict[str, Any]) -> HttpResponse:
    """Render the odds page. `entry` and `counter` in the query say who rolls."""
    if reading.game.odds is None:
        raise Http404
    query = {name: request.GET.get(name, "") for name in request.GET}
    participants = reading.game.odds(
        reading.document, reading.catalogue, (enemy.document, enemy.catalogue) if enemy else None
    )
    actor = find_actor(participants.actors, query.get("entry", ""), query.get("counter", ""))
    screen = Screen(participants, actor or participants.actors[0], query) if participants.actors else None
    shown_here = {
        "head": reading.sheet.heading,
        "enemy": enemy and enemy.sheet.heading.title,
        "missing": actor is None,
        "rulings": reading.catalogue.rulings_about("odds"),
        "screen": screen,
        "explaining": rules_used(screen, reading.game.slug) if screen else [],
    }
    return render(request, "odds/odds.html", context | shown_here)


@require_safe
@handles_damage
def odds(request: HttpRequest, link: Link) -> HttpResponse:
    """Show what a list's men or counters roll.

    `against` names an opposing list, and `game` a game in which gear may have changed hands.
    `back` is the path to return to.
    """
    document = shown(link).document
    named = request.GET.get("game", "")
    play = link.roster.plays.filter(token=named).first() if named.isalnum() else None
    if play:
        document = play_services.as_armed(play, document)
    # Today's rules even for a frozen link, whose catalogue may not say what skills and markers do to a roll.
    reading = Reading(document)
    against = request.GET.get("against", "").strip()
    enemy, refusal = opposing_list(against, reading)
    context = {
        "header": header_for(request, link, "play") if links.may_edit(request, link) else None,
        "back": way_back(request, link),
        "against": against,
        "game_token": play.token if play else "",
        "refusal": refusal,
    }
    return render_odds(request, reading, enemy, context)


@require_safe
def game_odds(request: HttpRequest, token: str) -> HttpResponse:
    """Show the odds of a game that knows its opponent: the other phone's side, or the list named at its set-up."""
    play = play_services.find_playable(request, token)
    against = play_services.opponent_token(play)
    if not (play.meeting or against):
        raise Http404
    reading = Reading(play_services.as_armed(play, play_services.document_of(play)))
    enemy, refusal = opposing_list(against, reading)
    if other := play_services.opposing_side(play):
        enemy = Reading(play_services.document_of(other))
    context = {"back": reverse("game", args=[token]), "enemy_is_fixed": True, "refusal": refusal}
    return render_odds(request, reading, enemy, context)
