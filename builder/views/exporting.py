"""A list as a file or a print. None of it writes to the database or knows the edit link."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import list_text
from builder.models import Link
from builder.reading import shown
from builder.views.access import handles_damage
from builder.views.downloads import pdf_download, print_ready_page


@require_safe
@handles_damage
def pdf(request: HttpRequest, link: Link) -> HttpResponse:
    share_url = links.absolute(request, "share", link.token)
    return pdf_download(request, share_url, link.shows.document, lambda: shown(link).printable)


@require_safe
@handles_damage
def print_ready(request: HttpRequest, link: Link) -> HttpResponse:
    return print_ready_page(request, links.absolute(request, "share", link.token), shown(link).printable)


@require_safe
@handles_damage
def text(request: HttpRequest, link: Link) -> HttpResponse:
    content = list_text(shown(link).sheet, links.absolute(request, "share", link.token))
    return HttpResponse(content, "text/plain; charset=utf-8")
