"""What a read-only link opens. None of it writes to the database or knows the edit link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import file_name
from builder.models import Link, Revision
from builder.publishing import sheet_html, whole
from builder.qr import qr_svg
from builder.reading import catalogue_version, drift_since, read, shown
from builder.views.access import handles_damage
from builder.views.downloads import download
from rules.document import NotAList
from rules.memory import remembered


@remembered(200)
def drawn(document: str, digest: str, _language: str, _catalogues: str) -> dict[str, str]:
    revision = Revision(document=document, catalogue_id=digest)
    reading = read(revision)
    return sheet_html(reading, drift_since(revision, reading))


def live_sheet(link: Link) -> dict[str, str]:
    return drawn(link.shows.document, link.shows.catalogue_id, get_language(), catalogue_version())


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
