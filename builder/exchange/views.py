"""Importing a list, and exporting it. No export writes to the database or knows the edit link."""

import base64
from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.exchange.exports import list_bbcode, list_csv, list_markdown, list_text
from builder.exchange.services import MAX_UPLOAD, is_zip, too_large, understand
from builder.lists import links
from builder.lists import services as list_services
from builder.lists.access import handles_damage
from builder.lists.outputs import whole
from builder.lists.reading import Reading, shown
from builder.models import Link
from builder.pdf.printing import Printable, roster
from builder.pdf.responses import pdf_download, pdf_in_advance, print_ready_page
from builder.web import rate_limits
from builder.web.downloads import download, file_name
from builder.web.owners import owner_for_writing
from builder.web.requests import one_use_key
from rules.document import NotAList
from rules.exchange.decoding import text_of

# A longer file is not put in the box for correcting.
MAX_SHOWN = 50_000


def editable_text(raw: bytes) -> str:
    try:
        return text_of(raw) if len(raw) <= MAX_SHOWN and not raw.startswith(b"%PDF") else ""
    except NotAList:
        return ""


def save(request: HttpRequest) -> HttpResponse:
    """Saves the list that was shown. It travels in base 64, which a form cannot change or triple in size."""
    try:
        raw = base64.urlsafe_b64decode(request.POST["list"])
    except ValueError:
        raw = b""
    document = understand(raw).document
    link = list_services.create(document=document, owner=owner_for_writing(request), key=one_use_key(request))
    return redirect("editor", link.token)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/import.html")
    rate_limits.IMPORTS.spend()
    upload, typed = request.FILES.get("file"), request.POST.get("text", "")
    raw = upload.read(MAX_UPLOAD + 1) if upload else typed.encode()
    context = {"text": editable_text(raw) if upload else typed, "file_name": upload.name if upload else ""}
    try:
        if "list" in request.POST:
            return save(request)
        imported = understand(raw)
    except NotAList as error:
        refused = {"error": str(error), "archive": is_zip(raw) and "/account/" in str(error)}
        return render(request, "exchange/import.html", context | refused, status=413 if too_large(raw) else 400)
    reading = Reading(imported.document)
    understood = {
        "notes": imported.notes,
        "list": base64.urlsafe_b64encode(imported.document.as_text().encode()).decode(),
        "game": reading.game,
        "sheet": reading.sheet,
        "head": reading.sheet.heading,
    }
    return render(request, "exchange/import.html", context | understood)


def fielded(request: HttpRequest, reading: Reading) -> Printable:
    return roster(reading.game, reading.sheet.without(request.GET.getlist("without")))


def to_print(request: HttpRequest, link: Link) -> tuple[str, object, Callable[[], Printable], Callable[[], bool]]:
    """The print is made from the very values that name it in the cache, the ledger among them."""
    reading, attached = shown(link), whole(link).as_text()
    content = attached, link.catalogue_id, link.record, tuple(sorted(set(request.GET.getlist("without"))))
    address, standing = links.absolute(request, "share", link.token), Link.objects.filter(pk=link.pk, revoked=False)
    return address, content, lambda: replace(fielded(request, reading), attached=attached), standing.exists


@require_safe
@handles_damage
def pdf(request: HttpRequest, link: Link) -> HttpResponse:
    return pdf_download(request, *to_print(request, link))


@csrf_exempt
@require_POST
@handles_damage
def prepare_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    """A POST, which no crawler sends and no service worker keeps. It does no more than the PDF's own address does."""
    return pdf_in_advance(request, *to_print(request, link))


@require_safe
@handles_damage
def print_ready(request: HttpRequest, link: Link) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "share", link.token), fielded(request, shown(link)))


@require_safe
@handles_damage
def line_up(request: HttpRequest, link: Link) -> HttpResponse:
    """Asks whom to leave out of a print, and passes on the Print box's other options."""
    sheet = shown(link).sheet
    options = [(name, value) for name, value in request.GET.items() if name != "without"]
    context = {"token": link.token, "head": sheet.heading, "line_up": sheet.line_up(), "options": options}
    return render(request, "exchange/line_up.html", context | {"left_out": request.GET.getlist("without")})


@require_safe
@handles_damage
def text(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_text(shown(link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
@handles_damage
def markdown(request: HttpRequest, link: Link) -> HttpResponse:
    """As plain text, like BBCode, so that a browser shows it for copying."""
    content = list_markdown(shown(link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
@handles_damage
def bbcode(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_bbcode(shown(link), links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
@handles_damage
def spreadsheet(request: HttpRequest, link: Link) -> HttpResponse:
    reading = shown(link)
    content = list_csv(reading, links.absolute(request, "share", link.token))
    return download(content, "text/csv; charset=utf-8", file_name(reading.sheet.heading.title, "csv"))


@require_safe
def data(request: HttpRequest, token: str) -> HttpResponse:
    """The document as stored, even a damaged one."""
    link = links.find_readable(token)
    try:
        title, text = shown(link).sheet.heading.title, whole(link).as_text()
    except NotAList:
        title, text = "", link.shows.document
    return download(text, "application/json", file_name(title, "json"))
