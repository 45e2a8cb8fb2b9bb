"""What a read-only link opens, and the page on which an editor manages his links."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods, require_safe

from builder.lists import links
from builder.lists.access import for_editors, handles_damage
from builder.lists.outputs import sheet_html
from builder.lists.reading import drift_since, read
from builder.models import Link, Revision
from builder.sharing import services as sharing_services
from builder.web.owners import owner_for_writing
from builder.web.qr import qr_svg
from builder.web.requests import whole_number
from rules.caches import sized_cache
from rules.store import catalogue_version


@sized_cache(3_000_000, lambda html, document, *_rest: len(document) + sum(map(len, html.values())))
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
    return render(request, "sharing/share.html", context)


@require_safe
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(qr_svg(links.absolute(request, "share", links.find_readable(token).token)), "image/svg+xml")


def change_links(request: HttpRequest, link: Link) -> None:
    standing = link.roster.links.filter(revoked=False)
    if "freeze" in request.POST:
        sharing_services.freeze(roster=link.roster)
        return
    revoked = standing.filter(pk=whole_number(request.POST.get("revoke", "")), kind=Link.Kind.FROZEN).first()
    target = revoked or standing.filter(pk=whole_number(request.POST.get("reissue", ""))).first()
    if target and target.kind == Link.Kind.FROZEN and links.is_guest(request, link.roster):
        raise PermissionDenied
    if revoked:
        sharing_services.revoke(link=revoked)
    elif target:
        sharing_services.reissue(link=target, by=owner_for_writing(request))


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def manage_links(request: HttpRequest, link: Link) -> HttpResponse:
    if request.method == "POST":
        change_links(request, link)
        return redirect("links", links.usable(Link.Kind.LIVE).get(roster=link.roster_id).token)
    rows: dict[str, list[tuple[Link, str]]] = {kind: [] for kind in Link.Kind.values}
    for row in link.roster.links.filter(revoked=False).defer("record").order_by("-created"):
        view = "edit-link" if row.kind == Link.Kind.EDIT else "share"
        rows[row.kind].append((row, links.absolute(request, view, row.token)))
    reach, shared = links.reach(links.public_root(request)), links.is_guest(request, link.roster)
    context = {"token": link.token, "links": rows, "reach": reach, "shared": shared}
    return render(request, "sharing/links.html", context)
