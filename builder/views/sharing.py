"""All that a read-only link opens. None of it writes to the database or knows the edit link."""

import contextlib
import hashlib

from django.conf import settings
from django.core.cache import cache, caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import file_name, list_text
from builder.models import Link
from builder.pdf.printing import PrintOptions, print_page, render_pdf
from builder.pdf.workers import PdfError
from builder.qr import qr_svg
from builder.reading import catalogue_version, read
from builder.views.access import handles_damage
from builder.views.errors import problem
from rules.document import NotAList


def cache_key(link: Link, *more: object) -> str:
    shown = (link.token, link.roster.latest.document, catalogue_version(), get_language(), settings.RELEASE, *more)
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@require_safe
@handles_damage
def share(request: HttpRequest, link: Link) -> HttpResponse:
    key = cache_key(link)
    if (shown := cache.get(key)) is None:
        reading = read(link.roster.latest)
        head = reading.sheet.heading
        context = {"game": reading.game, "sheet": reading.sheet, "head": head}
        shown = {
            "title": head.title,
            "summary": " · ".join([head.faction, head.points, head.verdict, *head.house_rules]),
            "top": render_to_string("sheet/top.html", context),
            "body": render_to_string(f"{reading.game.slug}/sheet.html", context),
        }
        cache.set(key, shown)
    context = {
        **shown,
        "token": link.token,
        "root": links.public_root(request),
        "mine": links.may_edit(request, link),
    }
    return render(request, "share.html", context)


@require_safe
@handles_damage
def pdf(request: HttpRequest, link: Link) -> HttpResponse:
    options, share_url = PrintOptions.from_query(request.GET), links.absolute(request, "share", link.token)
    key = cache_key(link, options, share_url)
    if (made := caches["pdf"].get(key)) is None:
        reading = read(link.roster.latest)
        try:
            made = render_pdf(reading.game, reading.sheet, options, link=share_url), reading.sheet.heading.title
        except PdfError as error:
            page = f"{reverse('print', args=[link.token])}?{request.GET.urlencode()}"
            response = problem(request, 503, _("No PDF this time"), str(error), (_("Open the print-ready page"), page))
            response["Retry-After"] = "10"
            return response
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(key, made)
    return download(made[0], "application/pdf", file_name(made[1], "pdf"))


@require_safe
@handles_damage
def print_ready(request: HttpRequest, link: Link) -> HttpResponse:
    reading, share_url = read(link.roster.latest), links.absolute(request, "share", link.token)
    options = PrintOptions.from_query(request.GET)
    return HttpResponse(print_page(reading.game, reading.sheet, options, link=share_url, in_browser=True))


@require_safe
@handles_damage
def text(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_text(read(link.roster.latest).sheet, links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")


@require_safe
def data(request: HttpRequest, token: str) -> HttpResponse:
    """The document as stored, even a damaged one."""
    revision = links.find(token).roster.latest
    try:
        title = read(revision).sheet.heading.title
    except NotAList:
        title = ""
    return download(revision.document, "application/json", file_name(title, "json"))


@require_safe
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(qr_svg(links.absolute(request, "share", links.find(token).token)), "image/svg+xml")
