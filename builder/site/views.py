"""The pages that need no list: the rules, the language switch, and what crawlers and monitors ask for."""

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder import links
from builder.links.access import game_at
from builder.pdf import printing
from builder.pdf.responses import pdf_download, print_ready_page
from builder.site import search
from builder.site.pages import group_by_topic, pages_of
from builder.web.requests import path_in_query
from rules.games import GAMES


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
    """Send robots.txt. Share pages stay open, for chats to preview and for crawlers to see their `noindex`."""
    return HttpResponse(
        "User-agent: *\nDisallow: /edit/\nDisallow: /organise/\nDisallow: /l/*/roster.pdf\n", "text/plain"
    )


@require_safe
def switch_language(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponseRedirect(path_in_query(request) or "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        samesite="Lax",
        secure=settings.SECURE_COOKIES,
    )
    return response


@require_safe
def rule_index(request: HttpRequest) -> HttpResponse:
    games = [(game, group_by_topic(pages_of(game))) for game in GAMES.values()]
    return render(request, "site/rules/index.html", {"games": games})


@require_safe
def rule_page(request: HttpRequest, game_slug: str, slug: str) -> HttpResponse:
    game = game_at(game_slug)
    pages = pages_of(game)
    for found in pages:
        if found.slug == slug:
            context = {"game": game, "page": found, "topics": group_by_topic(pages), "titles": search.titles}
            return render(request, found.template, {**context, **found.context()})
    raise Http404


@require_safe
def rule_search(request: HttpRequest) -> HttpResponse:
    """Search the rules. With `only=results`, send just the part that the script shows under the box."""
    typed = request.GET.get("q", "").strip()[: search.MOST_CHARACTERS]
    template = "site/rules/results.html" if request.GET.get("only") == "results" else "site/rules/search.html"
    return render(request, template, {"typed": typed, "found": search.search(typed)})


@require_safe
def aid_pdf(request: HttpRequest, game_slug: str) -> HttpResponse:
    game = game_at(game_slug)
    link = links.absolute(request, "rule-page", game.slug, "aid")
    return pdf_download(request, link, game.id, lambda: printing.play_aid(game))


@require_safe
def aid_page(request: HttpRequest, game_slug: str) -> HttpResponse:
    game = game_at(game_slug)
    return print_ready_page(request, links.absolute(request, "rule-page", game.slug, "aid"), printing.play_aid(game))
