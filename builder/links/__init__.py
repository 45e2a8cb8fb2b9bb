"""From a token to its list, and from a list to the addresses that others can open."""

import ipaddress
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from builder.models import Grant, Link, Roster
from builder.web.owners import key_hash

Reach = Literal["computer", "network", "everywhere"]


def usable(kind: Link.Kind) -> QuerySet[Link]:
    """Return the links of this kind that are not revoked."""
    return Link.objects.filter(kind=kind, revoked=False)


def find(token: str, *kinds: Link.Kind, deleted: bool = False) -> Link:
    """Return the link with this token, or raise `Http404`.

    It must be a live link, unless other kinds are named. A frozen one outlives its list.
    """
    # Filtered here, not in SQL: building a longer query takes Django more time than running this one.
    found = Link.objects.select_related("roster__head", "roster__owner").filter(token=token) if token.isalnum() else []
    for link in found:
        standing = deleted or link.roster.deleted is None or link.kind == Link.Kind.FROZEN
        if link.kind in (kinds or [Link.Kind.LIVE]) and not link.revoked and standing:
            return link
    raise Http404


def find_readable(token: str) -> Link:
    """Return the share link or frozen link with this token, or raise `Http404`."""
    return find(token, Link.Kind.LIVE, Link.Kind.FROZEN)


def editable_by(request: HttpRequest) -> QuerySet[Link]:
    """The live links of the lists that this browser may edit."""
    owner = key_hash(request)
    if owner is None:
        return Link.objects.none()
    granted = Grant.objects.filter(owner__key_hash=owner, link__revoked=False).values("link__roster")
    # A union, since an OR would read every list in the store.
    return usable(Link.Kind.LIVE).filter(
        roster__in=Roster.objects.filter(owner__key_hash=owner).values("pk").union(granted)
    )


def may_edit(request: HttpRequest, link: Link) -> bool:
    owner = key_hash(request)
    if owner is None or link.kind != Link.Kind.LIVE:
        return False
    if link.roster.owner is not None and link.roster.owner.key_hash == owner:
        return True
    return Grant.objects.filter(owner__key_hash=owner, link__roster=link.roster_id, link__revoked=False).exists()


def replacement_token(request: HttpRequest, token: str) -> str | None:
    """Return the token of the share link that has replaced this one, if the visitor may edit its list."""
    revoked = Link.objects.filter(token=token, kind=Link.Kind.LIVE, revoked=True)
    current = usable(Link.Kind.LIVE).filter(roster__in=revoked.values("roster")).first()
    return current.token if current and may_edit(request, current) else None


def is_guest(request: HttpRequest, roster: Roster) -> bool:
    """Whether the list is someone else's. One with no owner belongs to those who hold its edit link."""
    return roster.owner is not None and roster.owner.key_hash != key_hash(request)


def is_owner(request: HttpRequest, roster: Roster) -> bool:
    """Whether the list has an owner, and the visitor is he."""
    return roster.owner is not None and not is_guest(request, roster)


def is_own(request: HttpRequest, link: Link) -> bool:
    return not is_guest(request, link.roster) and may_edit(request, link)


def owned_by(request: HttpRequest) -> QuerySet[Link]:
    """Of the lists that this browser may edit, those that are not someone else's."""
    return editable_by(request).filter(Q(roster__owner=None) | Q(roster__owner__key_hash=key_hash(request)))


def absolute(request: HttpRequest, view: str, *arguments: str) -> str:
    """Return a view's whole address, as other people must open it."""
    return public_root(request) + reverse(view, args=arguments)


def public_root(request: HttpRequest) -> str:
    root: str = settings.BASE_URL or f"{request.scheme}://{request.get_host()}"
    return root


def reach(url: str) -> Reach:
    """Who can open an address, as far as its host tells."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith((".local", ".lan", ".home.arpa")) else "everywhere"
    if address.is_loopback:
        return "computer"
    return "everywhere" if address.is_global else "network"
