"""The mission cards to cut out, and a game's sheet. The sheet lies under the follow link, and shows what that shows."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder import links
from builder.models import Play
from builder.pdf.printing import Printable
from builder.pdf.responses import pdf_download, print_ready_page
from builder.play.services import find, tracker_of, view_of
from rules.play.booklets import mission_cards, rally_modules
from rules.play.missions.deck import deck
from rules.ui.trackers import find_tracker_kind


def cards() -> Printable:
    return Printable(str(mission_cards().name), "scoresheets/mission_cards.html", {"cards": deck()})


@require_safe
def cards_pdf(request: HttpRequest) -> HttpResponse:
    return pdf_download(request, links.absolute(request, "missions"), mission_cards(), cards)


@require_safe
def cards_page(request: HttpRequest) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "missions"), cards())


def sheet(play: Play) -> Printable:
    tracker, template = tracker_of(play), find_tracker_kind(play.kind).templates.score_sheet
    if not template:
        raise Http404
    context = {"tracker": tracker, "view": view_of(play, follower=True)}
    return Printable(f"{tracker.subtitle} · {tracker.title}", template, context)


@require_safe
def sheet_pdf(request: HttpRequest, token: str) -> HttpResponse:
    play = find(follow_token=token)
    content = play.version, mission_cards(), rally_modules()
    standing = Play.objects.filter(follow_token=token, roster__deleted=None)
    return pdf_download(
        request, links.absolute(request, "follow", token), content, lambda: sheet(play), standing.exists
    )


@require_safe
def sheet_page(request: HttpRequest, token: str) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "follow", token), sheet(find(follow_token=token)))
