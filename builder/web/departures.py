"""Tells a browser's scripts that its player has left, so that the next person finds nothing of his.

An *era* is a number in a cookie. It rises when he signs out or deletes everything, and when the browser is found to
have lost its session. Pages carry their era, and those of another are closed (site.js) and forgotten (worker.js).
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from builder.web import owners
from builder.web.requests import whole_number

ERA = "muster_era"
# Marks the player that was last seen here. It outlasts the session's cookie, which leaves no trace when it expires.
LAST_SEEN = "muster_seen"


def era_of(request: HttpRequest) -> int:
    return whole_number(request.COOKIES.get(ERA, ""))


def notice(request: HttpRequest) -> None:
    """Start a new era if the player who was last seen here, by a password or a key, is no longer the current one."""
    mark = owners.player_mark(request) if owners.can_sign_out(request) else ""
    if request.COOKIES.get(LAST_SEEN, "") not in ("", mark):
        depart(request)
    request.COOKIES[LAST_SEEN] = mark


def depart(request: HttpRequest) -> None:
    request.COOKIES |= {ERA: str(era_of(request) + 1), LAST_SEEN: ""}


def mark_era(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        sent = {name: request.COOKIES.get(name, "") for name in (ERA, LAST_SEEN)}
        notice(request)
        response = respond(request)
        # The view may have signed him in or out.
        notice(request)
        response["X-Era"] = era_of(request)
        for name, before in sent.items():
            # Never renewed: a slow answer would bring back the era that it left in.
            if (value := request.COOKIES.get(name, "")) != before:
                age = owners.LIFETIME if value else 0
                response.set_cookie(name, value, age, samesite="Lax", secure=settings.SECURE_COOKIES)
                response.headers.setdefault("Cache-Control", "private")
        return response

    return middleware
