"""The mission cards to cut out, and a game's sheet. The sheet lies under the follow link, and shows what that shows."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder import links
from builder.pdf.printing import Printable
from builder.play.models import Play
from builder.play.tables import table_of, view_of
from builder.play.views import find
from builder.views.downloads import pdf_download, print_ready_page
from rules.booklets import mission_cards, rally_modules
from rules.missions.deck import deck


def cards() -> Printable:
    return Printable(str(mission_cards().name), "missions/cards.html", {"cards": deck()})


@require_safe
def cards_pdf(request: HttpRequest) -> HttpResponse:
    return pdf_download(request, links.absolute(request, "missions"), mission_cards(), cards)


@require_safe
def cards_page(request: HttpRequest) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "missions"), cards())


def sheet(play: Play) -> Printable:
    table = table_of(play)
    if not table.print_template:
        raise Http404
    context = {"table": table, "view": view_of(play, follower=True)}
    return Printable(f"{table.subtitle} · {table.title}", table.print_template, context)


@require_safe
def sheet_pdf(request: HttpRequest, token: str) -> HttpResponse:
    play = find(follow_token=token)
    content = play.version, mission_cards(), rally_modules()
    return pdf_download(request, links.absolute(request, "follow", token), content, lambda: sheet(play))


@require_safe
def sheet_page(request: HttpRequest, token: str) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "follow", token), sheet(find(follow_token=token)))
