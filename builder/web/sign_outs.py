"""Tells a browser's scripts that its player has left, so that the next person finds nothing of his.

A cookie counts the times that a player has left this browser: he signed out, deleted everything, or was shut out from
elsewhere. Each page carries the count. Pages with an older one are closed (site.js) and forgotten (worker.js).
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from builder.web import owners
from builder.web.requests import whole_number

COUNT = "muster_era"
# Marks the player who came by a password or a key. It outlasts his session, which leaves no trace when it expires.
LAST_SEEN = "muster_seen"


def sign_out_count(request: HttpRequest) -> int:
    return whole_number(request.COOKIES.get(COUNT, ""))


def count_sign_out(request: HttpRequest) -> None:
    request.COOKIES |= {COUNT: str(sign_out_count(request) + 1), LAST_SEEN: ""}


def note_player(request: HttpRequest) -> None:
    """Mark who is signed in, and count a sign-out if that was someone else before."""
    mark = owners.player_mark(request) if owners.can_sign_out(request) else ""
    if request.COOKIES.get(LAST_SEEN, "") not in ("", mark):
        count_sign_out(request)
    request.COOKIES[LAST_SEEN] = mark


def send_changes(request: HttpRequest, response: HttpResponseBase, received: dict[str, str]) -> None:
    """Set the two cookies if they have changed. Renewing them would let a slow answer bring back an old count."""
    response["X-Era"] = sign_out_count(request)
    for name in (COUNT, LAST_SEEN):
        value = request.COOKIES.get(name, "")
        if value != received.get(name, ""):
            age = owners.LIFETIME if value else 0
            response.set_cookie(name, value, age, samesite="Lax", secure=settings.SECURE_COOKIES)
            response.headers.setdefault("Cache-Control", "private")
