"""All that a read-only link opens. None of it writes to the database or knows the edit link."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from builder import links
from builder.exports import file_name
from builder.models import Link
from builder.qr import qr_svg
from builder.reading import read
from builder.views.access import handles_damage
from builder.views.downloads import cache_key, download
from rules.document import NotAList


@require_safe
@handles_damage
def share(request: HttpRequest, link: Link) -> HttpResponse:
    key = cache_key(link.roster.latest.document)
    if (shown := cache.get(key)) is None:
        reading = read(link.roster.latest)
        head = reading.sheet.heading
        context = {"game": reading.game, "sheet": reading.sheet, "head": head, "anchored": True}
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
