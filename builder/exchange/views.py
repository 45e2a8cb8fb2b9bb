"""Exporting a list. No export writes to the database or knows the edit link."""

from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from builder import links
from builder.exports import list_bbcode, list_csv, list_markdown, list_text
from builder.exports.pages import document_to_export
from builder.exports.posts import posts_of
from builder.links.access import handles_damage, shown_to
from builder.models import Link
from builder.pdf.photos import embed_photo
from builder.pdf.printing import Printable, PrintOptions, roster
from builder.pdf.responses import pdf_download, pdf_in_advance, print_ready_page
from builder.photos.services import held_by, large_photos
from builder.reading import Reading
from builder.web.downloads import download, file_name
from rules.document import NotAList


def roster_to_print(request: HttpRequest, reading: Reading, photos: dict[str, str]) -> Printable:
    """Return the printable roster, without the entries that the query leaves out."""
    return roster(reading.game, reading.sheet.without(request.GET.getlist("without")), photos)


def photos_to_print(request: HttpRequest, reading: Reading) -> frozenset[str]:
    """Return the ids of the photos that the print has a place for. A roster has none."""
    return reading.document.photos if PrintOptions.from_query(request.GET).cards else frozenset()


def to_print(request: HttpRequest, link: Link) -> tuple[str, object, Callable[[], Printable], Callable[[], bool], int]:
    """The print is made from the very values that name it in the cache, the ledger among them."""
    reading = shown_to(request, link)
    # A PDF is made to be handed to others, so the list inside it never holds what its player owns.
    attached = document_to_export(link, reading.public).as_text()
    left_out = tuple(sorted(set(request.GET.getlist("without"))))
    content = attached, reading.document.belongings, reading.hides_shortages, link.catalogue_id, link.record, left_out
    address, standing = links.absolute(request, "share", link.token), Link.objects.filter(pk=link.pk, revoked=False)
    pieces = reading.document.pieces
    photos = large_photos(link.roster, photos_to_print(request, reading))

    def printable() -> Printable:
        embedded = {photo_id: embed_photo(jpeg) for photo_id, jpeg in photos.items()}
        return replace(roster_to_print(request, reading, embedded), attached=attached)

    def still_exists() -> bool:
        return standing.exists() and held_by(link.roster, photos).count() == len(photos)

    return address, (content, sorted(photos)), printable, still_exists, pieces


@require_safe
@handles_damage
def pdf(request: HttpRequest, link: Link) -> HttpResponse:
    return pdf_download(request, *to_print(request, link))


@csrf_exempt
@require_POST
@handles_damage
def prepare_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    """Start making a PDF before it is asked for.

    A POST, which no crawler sends and no service worker keeps. It does no more than the PDF's own address does.
    """
    return pdf_in_advance(request, *to_print(request, link))


@require_safe
@handles_damage
def print_ready(request: HttpRequest, link: Link) -> HttpResponse:
    reading = shown_to(request, link)
    held = held_by(link.roster, photos_to_print(request, reading)).values_list("id", flat=True)
    photos = {photo_id: reverse("photo", args=[link.token, photo_id, "jpg"]) for photo_id in held}
    address = links.absolute(request, "share", link.token)
    return print_ready_page(request, address, roster_to_print(request, reading, photos))


@require_safe
@handles_damage
def line_up(request: HttpRequest, link: Link) -> HttpResponse:
    """Asks whom to leave out of a print, and passes on the Print box's other options."""
    sheet = shown_to(request, link).sheet
    options = [(name, value) for name, value in request.GET.items() if name != "without"]
    context = {"token": link.token, "head": sheet.heading, "line_up": sheet.line_up(), "options": options}
    return render(request, "exchange/line_up.html", context | {"left_out": request.GET.getlist("without")})


@require_safe
@handles_damage
def text(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_text(shown_to(request, link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
@handles_damage
def markdown(request: HttpRequest, link: Link) -> HttpResponse:
    """Send the list in Markdown, as plain text, so that a browser shows it for copying."""
    content = list_markdown(shown_to(request, link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
@handles_damage
def bbcode(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_bbcode(shown_to(request, link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


def post_view(place: str) -> Callable[[HttpRequest, str], HttpResponse]:
    """Return the view that shows a list's post for a chat or a forum, for copying by hand."""

    @require_safe
    @handles_damage
    def post(request: HttpRequest, link: Link) -> HttpResponse:
        posts = posts_of(link, links.absolute(request, "share", link.token))
        return HttpResponse(posts[place], "text/plain; charset=utf-8")

    return post


@require_safe
@handles_damage
def spreadsheet(request: HttpRequest, link: Link) -> HttpResponse:
    reading = shown_to(request, link)
    content = list_csv(reading, links.absolute(request, "share", link.token))
    return download(content, "text/csv; charset=utf-8", file_name(reading.sheet.heading.title, "csv"))


@require_safe
@handles_damage
def data(request: HttpRequest, link: Link) -> HttpResponse:
    """Send the document. A damaged one is for its editors only, since what they own cannot be taken out of it."""
    try:
        reading = shown_to(request, link)
        title, text = reading.sheet.heading.title, document_to_export(link, reading).as_text()
    except NotAList:
        if not links.may_edit(request, link):
            raise
        title, text = "", link.shows.document
    return download(text, "application/json", file_name(title, "json"))
