"""A list's past, for those who may edit it."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import services as list_services
from builder.exports.pages import sheet_html
from builder.history import services as history_services
from builder.history.timeline import timeline
from builder.links.access import editable
from builder.links.header import header_for
from builder.reading import read_as_of
from builder.services.belongings import last_own_revision
from builder.web.errors import problem
from builder.web.requests import whole_number
from rules.document import NotAList


@require_safe
def history(request: HttpRequest, token: str) -> HttpResponse:
    link = editable(request, token)
    roster = link.roster
    moments = timeline(roster, whole_number(request.GET.get("from", "")) or roster.latest.number)
    latest = last_own_revision(roster).number
    context = {"token": token, "moments": moments, "latest": latest, "older": moments[-1].number - 1}
    return render(request, "history/history.html", {**context, "header": header_for(request, link, "list")})


@require_http_methods(["GET", "HEAD", "POST"])
def revision(request: HttpRequest, token: str, number: int) -> HttpResponse:
    """Shows what restoring a revision will give or, with `then`, the revision as it stood. Posting restores it."""
    link = editable(request, token)
    roster = link.roster
    if number > roster.latest.number:
        raise Http404
    found = get_object_or_404(roster.revisions, number=number)
    posted = request.method == "POST"
    try:
        if posted:
            with suppress(list_services.Stale):
                history_services.restore_as_shown(roster=roster, number=number, digest=request.POST.get("shown", ""))
                return redirect("editor", token)
        preview = None if "then" in request.GET else history_services.preview(roster, found)
        reading = preview.reading if preview else read_as_of(found, found.catalogue_id)
        html = sheet_html(reading, photos="../../photos/")
    except NotAList as error:
        return problem(request, 409, _("This version cannot be read."), str(error))
    header = header_for(request, link, "list")
    context = {**html, "token": token, "header": header, "revision": found, "preview": preview, "stale": posted}
    return render(request, "history/revision.html", context, status=409 if posted else 200)


@require_POST
def repair(request: HttpRequest, token: str) -> HttpResponse:
    list_services.repair(roster=editable(request, token).roster)
    return redirect("editor", token)
