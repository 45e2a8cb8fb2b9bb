"""What the views under a token have in common."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from builder import links
from builder.models import Link
from builder.reading import Reading, last_sound_revision, shown
from rules.document import NotAList
from rules.game import AnyGame
from rules.games import GAMES


def game_at(slug: str) -> AnyGame:
    for game in GAMES.values():
        if game.slug == slug:
            return game
    raise Http404


def editable(request: HttpRequest, token: str, *, deleted: bool = False) -> Link:
    """Return the live link with this token, if the visitor may edit its list. Raise `PermissionDenied` if not."""
    link = links.find(token, deleted=deleted)
    if not links.may_edit(request, link):
        raise PermissionDenied
    return link


def owned(request: HttpRequest, token: str) -> Link:
    """Return the live link with this token, if the visitor may put its list in the bin, take it out or erase it."""
    link = links.find(token, deleted=True)
    if not links.is_own(request, link):
        raise PermissionDenied
    return link


def shown_to(request: HttpRequest, link: Link) -> Reading:
    """Return the list as this browser may see it."""
    return shown(link, to_editor=links.may_edit(request, link))


def handles_damage(view: Callable[[HttpRequest, Link], HttpResponse]) -> Callable[[HttpRequest, str], HttpResponse]:
    """Finds the view's link. If its list cannot be read, offers its editors its data and its last good revision."""

    @wraps(view)
    def with_link(request: HttpRequest, token: str) -> HttpResponse:
        link = links.find_readable(token)
        try:
            return view(request, link)
        except NotAList as error:
            mine = links.may_edit(request, link)
            good = last_sound_revision(link.roster) if mine else None
            context = {"token": token, "cause": str(error), "mine": mine, "good": good and good[0]}
            context["shared"] = links.is_guest(request, link.roster)
            return render(request, "lists/damaged.html", context, status=409)

    return with_link


def for_editors(view: Callable[[HttpRequest, Link], HttpResponse]) -> Callable[[HttpRequest, str], HttpResponse]:
    """Give the view its link, and let only the list's editors reach it."""

    @wraps(view)
    def guarded(request: HttpRequest, link: Link) -> HttpResponse:
        if not links.may_edit(request, link):
            raise PermissionDenied
        return view(request, link)

    return handles_damage(guarded)
