"""A list as a file or a print. None of it writes to the database or knows the edit link."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import file_name, list_bbcode, list_csv, list_markdown, list_text
from builder.models import Link
from builder.publishing import whole
from builder.reading import shown
from builder.views.access import handles_damage
from builder.views.downloads import download, pdf_download, print_ready_page


@require_safe
@handles_damage
def pdf(request: HttpRequest, link: Link) -> HttpResponse:
    share_url = links.absolute(request, "share", link.token)
    return pdf_download(request, share_url, link.shows.document, lambda: shown(link).printable.carrying(whole(link)))


@require_safe
@handles_damage
def print_ready(request: HttpRequest, link: Link) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "share", link.token), shown(link).printable)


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
