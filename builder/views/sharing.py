"""What a read-only link opens. None of it writes to the database or knows the edit link."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import file_name
from builder.models import Link
from builder.publishing import sheet_html, whole
from builder.qr import qr_svg
from builder.reading import drift_since, read, shown
from builder.views.access import handles_damage
from builder.views.downloads import cache_key, download
from rules.document import NotAList


def live_sheet(link: Link) -> dict[str, str]:
    revision = link.shows
    key = cache_key(revision.document, revision.catalogue_id)
    if (html := cache.get(key)) is None:
        reading = read(revision)
        cache.set(key, html := sheet_html(reading, drift_since(revision, reading)))
    return dict(html)


@require_safe
@handles_damage
def share(request: HttpRequest, link: Link) -> HttpResponse:
    context = {
        **(link.record[get_language()] if link.record else live_sheet(link)),
        "token": link.token,
        "frozen": link.created if link.record else None,
        "root": links.public_root(request),
        "mine": links.may_edit(request, link),
    }
    return render(request, "share.html", context)


@require_safe
def data(request: HttpRequest, token: str) -> HttpResponse:
    """The document as stored, even a damaged one."""
    link = links.find_readable(token)
    try:
        title, text = shown(link).sheet.heading.title, whole(link).as_text()
    except NotAList:
        title, text = "", link.shows.document
    return download(text, "application/json", file_name(title, "json"))


@require_safe
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(qr_svg(links.absolute(request, "share", links.find_readable(token).token)), "image/svg+xml")
