"""What a read-only link opens, and a list's Share tab."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder.exports.pages import sheet_html
from builder.exports.posts import posts_of
from builder.links.access import for_editors, handles_damage
from builder.links.header import header_for
from builder.models import Link, Revision, Roster
from builder.pictures.previews import Preview, page_preview, preview_language
from builder.reading import catalogue_changes_since, read, shown
from builder.sharing import services as sharing_services
from builder.sharing.pictures import list_picture_path
from builder.web.owners import owner_for_writing
from builder.web.qr import qr_picture, qr_svg
from builder.web.questions import ask_first, is_confirmed, show_secret_link
from builder.web.requests import whole_number
from rules.common.caches import sized_cache
from rules.games import GAMES
from rules.store import catalogue_version


@sized_cache(3_000_000, lambda html, document, *_rest: len(document) + sum(map(len, html.values())))
def render_sheet(document: str, digest: str, _language: str, _catalogues: str) -> dict[str, str]:
    revision = Revision(document=document, catalogue_id=digest)
    reading = read(revision).public
    return sheet_html(reading, catalogue_changes_since(revision, reading))


def live_sheet(link: Link) -> dict[str, str]:
    return render_sheet(link.shows.document, link.shows.catalogue_id, get_language(), catalogue_version())


def frozen_sheet(link: Link, record: dict[str, Any]) -> dict[str, Any]:
    """Return the recorded page. Earlier releases recorded shortages in it: such a page is drawn again without them."""
    shortages = {code for game in GAMES.values() for code in game.shortages}
    if any(finding["code"] in shortages for finding in record["result"]["findings"]):
        return sheet_html(shown(link))
    return record


def sheet_of(link: Link) -> dict[str, Any]:
    """Return the HTML and the titles of a link's page, in the active language."""
    return frozen_sheet(link, link.record[get_language()]) if link.record else live_sheet(link)


def list_preview(request: HttpRequest, link: Link) -> Preview:
    with translation.override(preview_language(request, link.roster.language)):
        sheet = sheet_of(link)
        return page_preview(request, sheet["title"], sheet["summary"], list_picture_path(link))


@require_safe
@handles_damage
def share(request: HttpRequest, link: Link) -> HttpResponse:
    """Show the list as others see it, even to its editors."""
    context = {
        **sheet_of(link),
        "token": link.token,
        "frozen": link.created if link.record else None,
        "preview": list_preview(request, link),
        "posts": posts_of(link, links.absolute(request, "share", link.token)),
        "mine": links.may_edit(request, link),
    }
    return render(request, "sharing/share.html", context)


@require_safe
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(qr_svg(links.absolute(request, "share", links.find_readable(token).token)), "image/svg+xml")


def link_to_revoke(request: HttpRequest, roster: Roster) -> Link | None:
    """Return the link that the form revokes or reissues, unless it is revoked already."""
    standing = roster.links.filter(revoked=False)
    if "revoke" in request.POST:
        target = standing.filter(pk=whole_number(request.POST["revoke"]), kind=Link.Kind.FROZEN).first()
    else:
        target = standing.filter(pk=whole_number(request.POST.get("reissue", ""))).first()
    if target and target.kind == Link.Kind.FROZEN and links.is_guest(request, roster):
        raise PermissionDenied
    return target


def ask_before_revoking(request: HttpRequest, target: Link) -> HttpResponse:
    if target.kind == Link.Kind.EDIT:
        question = _("Revoke the secret edit link?")
        consequence = _("Other devices that opened it can no longer change the list. Whoever made the list always can.")
    elif target.kind == Link.Kind.LIVE:
        question = _("Revoke the share link?")
        consequence = _("This link and the QR codes already printed stop working for good.")
    else:
        question = _("Revoke the link frozen on %(date)s (UTC)?") % {
            "date": date_format(target.created, "DATETIME_FORMAT")
        }
        consequence = _("This link and the QR codes already printed stop working for good.")
    action = _("Revoke") if "revoke" in request.POST else _("Revoke and replace")
    return ask_first(request, question=question, consequence=consequence, action=action, back=request.path)


def change_links(request: HttpRequest, roster: Roster) -> HttpResponse:
    made: Link | None = None
    if "freeze" in request.POST:
        made = sharing_services.freeze(roster=roster)
    elif target := link_to_revoke(request, roster):
        if not is_confirmed(request):
            return ask_before_revoking(request, target)
        if "revoke" in request.POST:
            sharing_services.revoke(link=target)
        else:
            made = sharing_services.reissue(link=target, by=owner_for_writing(request))
    page = reverse("links", args=[links.usable(Link.Kind.LIVE).get(roster=roster).token])
    # At the top of the page, Copy would give him the live link.
    return redirect(f"{page}#link-{made.pk}" if made and made.kind == Link.Kind.FROZEN else page)


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def manage_links(request: HttpRequest, link: Link) -> HttpResponse:
    if request.method == "POST":
        return change_links(request, link.roster)
    frozen = links.usable(Link.Kind.FROZEN).filter(roster=link.roster).defer("record").order_by("-created")
    frozen = frozen.annotate(summary=KT(f"record__{get_language()}__summary"))
    share_url = links.absolute(request, "share", link.token)
    context = {
        "token": link.token,
        "frozen": [(row, links.absolute(request, "share", row.token)) for row in frozen],
        "share_url": share_url,
        "posts": posts_of(link, share_url),
        "share_link_id": link.pk,
        "edit_link_id": links.usable(Link.Kind.EDIT).get(roster=link.roster).pk,
        "reach": links.reach(share_url),
        "header": header_for(request, link, "share"),
        "qr": qr_picture(share_url),
        "picture_url": list_picture_path(link),
    }
    return render(request, "sharing/links.html", context)


@require_safe
@for_editors
def show_edit_link(request: HttpRequest, link: Link) -> HttpResponse:
    url = links.absolute(request, "edit-link", links.usable(Link.Kind.EDIT).get(roster=link.roster).token)
    context = {"title": _("Secret edit link"), "token": link.token, "reach": links.reach(url)}
    return show_secret_link(request, "sharing/edit_link.html", url, **context)
