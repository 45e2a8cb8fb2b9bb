from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder.views.access import game_at
from rules import store
from rules.game import AnyGame, Page
from rules.games import GAMES


def pages_of(game: AnyGame) -> list[Page]:
    catalogue = store.current(game)
    checks = [(check, catalogue.rulings_about(check.id)) for check in catalogue.checks]
    return [
        *game.pages(catalogue),
        Page("checks", _("What makes a list legal"), "rules/checks.html", lambda: {"checks": checks}),
        Page("rulings", _("Our rulings"), "rules/rulings.html", lambda: {"rulings": catalogue.rulings}),
    ]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": [(game, pages_of(game)) for game in GAMES.values()]})


@require_safe
def page(request: HttpRequest, game_slug: str, slug: str) -> HttpResponse:
    game = game_at(game_slug)
    pages = pages_of(game)
    for found in pages:
        if found.slug == slug:
            return render(request, found.template, {"game": game, "page": found, "pages": pages, **found.context()})
    raise Http404
