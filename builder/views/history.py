"""A list's past, and its links. Both are for those who may edit it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from builder import links, publishing, services
from builder.models import Link
from builder.owners import owner_for_writing
from builder.reading import read_as_of
from builder.timeline import timeline
from builder.views.access import editable, for_editors
from builder.views.errors import problem
from builder.views.forms import whole_number
from rules.document import NotAList


@require_safe
def history(request: HttpRequest, token: str) -> HttpResponse:
    roster = editable(request, token).roster
    moments = timeline(roster, whole_number(request.GET.get("from", "")) or roster.latest.number)
    context = {"token": token, "moments": moments, "latest": roster.latest.number, "older": moments[-1].number - 1}
    return render(request, "lists/history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def revision(request: HttpRequest, token: str, number: int) -> HttpResponse:
    """Posting restores it."""
    roster = editable(request, token).roster
    if number > roster.latest.number:
        raise Http404
    found = get_object_or_404(roster.revisions, number=number)
    try:
        if request.method == "POST":
            services.restore(roster=roster, number=number)
            return redirect("editor", token)
        html = publishing.sheet_html(read_as_of(found, found.catalogue_id))
    except NotAList as error:
        return problem(request, 409, _("This revision cannot be read."), str(error))
    return render(request, "lists/revision.html", {**html, "token": token, "revision": found})


def change_links(request: HttpRequest, link: Link) -> None:
    standing = link.roster.links.filter(revoked=False)
    if "freeze" in request.POST:
        publishing.freeze(roster=link.roster)
    elif target := standing.filter(pk=whole_number(request.POST.get("revoke", "")), kind=Link.Kind.FROZEN).first():
        publishing.revoke(link=target)
    elif target := standing.filter(pk=whole_number(request.POST.get("reissue", ""))).first():
        publishing.reissue(link=target, by=owner_for_writing(request))


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def manage_links(request: HttpRequest, link: Link) -> HttpResponse:
    if request.method == "POST":
        change_links(request, link)
        return redirect("links", links.usable(Link.Kind.LIVE).get(roster=link.roster_id).token)
    rows: dict[str, list[tuple[Link, str]]] = {kind: [] for kind in Link.Kind.values}
    for row in link.roster.links.filter(revoked=False).order_by("-created"):
        view = "edit-link" if row.kind == Link.Kind.EDIT else "share"
        rows[row.kind].append((row, links.absolute(request, view, row.token)))
    context = {"token": link.token, "links": rows, "reach": links.reach(links.public_root(request))}
    return render(request, "lists/links.html", context)
