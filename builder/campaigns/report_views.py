"""A battle's report and its picture, for anyone with the share link."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from builder import links
from builder.campaigns.previews import report_picture_path, report_poster, report_preview
from builder.campaigns.reports import Report, find_report
from builder.links.header import header_for
from builder.models import Link
from builder.pictures.previews import preview_language
from builder.pictures.responses import picture_response
from builder.reading import read
from builder.services import ledger
from rules.document import NotAList
from rules.sheet import Heading


def require_report(link: Link, battle: int) -> tuple[Report, Heading]:
    """Return a report with its band's public heading, in the active language, or raise `Http404`."""
    try:
        reading = read(link.roster.latest).public
    except NotAList as error:
        raise Http404 from error
    if (report := find_report(link.roster, reading, battle)) is None:
        raise Http404
    return report, reading.sheet.heading


def report_context(request: HttpRequest, link: Link, report: Report) -> dict[str, object]:
    """Return what campaigns/report_body.html and campaigns/share_report.html need."""
    return {
        "report": report,
        "report_url": links.public_root(request) + reverse("report", args=[link.token, report.battle]),
        "photos": reverse("share", args=[link.token]) + "photos/" if settings.PHOTOS else "",
    }


@require_safe
def report_page(request: HttpRequest, token: str, battle: int) -> HttpResponse:
    link = links.find(token)
    report, head = require_report(link, battle)
    with translation.override(preview_language(request, link.roster.language)):
        preview = report_preview(request, token, *require_report(link, battle))
    lines = link.roster.lines.filter(battle=battle).exclude(kind="tally").order_by("pk")
    context = report_context(request, link, report) | {
        "token": token,
        "head": head,
        "header": header_for(request, link, "campaign") if links.may_edit(request, link) else None,
        "preview": preview,
        "picture_url": report_picture_path(token, report, head),
        "notes": ledger.as_log_lines(lines),
    }
    return render(request, "campaigns/report.html", context)


@require_safe
def report_picture(request: HttpRequest, token: str, battle: int) -> HttpResponse:
    link = links.find(token)
    with translation.override(preview_language(request, link.roster.language)):
        poster = report_poster(*require_report(link, battle))
        return picture_response(token, poster, lambda: poster, Link.objects.filter(pk=link.pk, revoked=False).exists)
