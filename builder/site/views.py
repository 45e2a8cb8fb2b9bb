"""The pages that need no list: the rules, the language switch, and what crawlers and monitors ask for."""

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder.lists.access import game_at
from rules import store
from rules.game import AnyGame
from rules.games import GAMES
from rules.ui.pages import Page


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM rules_snapshot LIMIT 1")
    except Error:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Share pages stay open, for chats to preview and for crawlers to see their `noindex`."""
    return HttpResponse(
        "User-agent: *\nDisallow: /edit/\nDisallow: /organise/\nDisallow: /l/*/roster.pdf\n", "text/plain"
    )


@require_safe
def switch_language(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "/")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back if ours else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        samesite="Lax",
        secure=settings.SECURE_COOKIES,
    )
    return response


def pages_of(game: AnyGame) -> list[Page]:
    catalogue = store.current(game)
    checks = [(check, catalogue.rulings_about(check.id)) for check in catalogue.checks]
    return [
        *game.pages(catalogue),
        Page("checks", _("What makes a list legal"), "site/rules/checks.html", lambda: {"checks": checks}),
        Page("rulings", _("Our rulings"), "site/rules/rulings.html", lambda: {"rulings": catalogue.rulings}),
    ]


@require_safe
def rule_index(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules/index.html", {"games": [(game, pages_of(game)) for game in GAMES.values()]})


@require_safe
def rule_page(request: HttpRequest, game_slug: str, slug: str) -> HttpResponse:
    game = game_at(game_slug)
    pages = pages_of(game)
    for found in pages:
        if found.slug == slug:
            return render(request, found.template, {"game": game, "page": found, "pages": pages, **found.context()})
    raise Http404
