"""The Games and Club pages, which lead to all that a player has outside his lists."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from builder import links
from builder.battles.services import recent_battles
from builder.events.services import recent_events
from builder.play.services import games_of, summarise_games
from builder.web.owners import key_hash
from rules import store
from rules.games import GAMES
from rules.play.booklets import mission_cards, rally_modules

GAMES_A_PAGE = 10


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    """Show the visitor's games and battles, and every way to start one."""
    visitor, lists = key_hash(request), links.editable_by(request)
    plays = games_of(visitor, lists).order_by("left", "-pk")
    page = Paginator(plays, GAMES_A_PAGE).get_page(request.GET.get("page"))
    summaries = summarise_games(page)
    with_battles = [game for game in GAMES.values() if game.briefing]
    context = {
        "page": page,
        "in_play": [game for game in summaries if game.in_play],
        "earlier": [game for game in summaries if not game.in_play],
        "battles": recent_battles(visitor=visitor, lists=lists) if visitor else [],
        "battle_games": with_battles,
        "scenarios": [
            (game, offer)
            for game in with_battles
            if game.scenarios
            for offer in game.scenarios.list_offers(store.current(game))
        ],
        "missions": mission_cards(),
        "rally": rally_modules(),
    }
    return render(request, "site/games.html", context)


@require_safe
@never_cache
def club(request: HttpRequest) -> HttpResponse:
    """Show the visitor's events and leagues, and the way to organise one."""
    visitor = key_hash(request)
    context = {"events": recent_events(visitor) if visitor else [], "games": GAMES.values()}
    return render(request, "site/club.html", context)
