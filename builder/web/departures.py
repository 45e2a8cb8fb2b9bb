"""Tells a browser's scripts that its player has left, so that the next person finds nothing of his.

An *era* is a number in a cookie. It rises when he signs out or deletes everything, and when the browser is found to
have lost its session. Pages carry their era, and those of another are closed (site.js) and forgotten (worker.js).
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from builder.web import owners
from builder.web.requests import whole_number

ERA = "muster_era"
# Marks the account that was last seen here. It outlasts the session's cookie, which leaves no trace when it expires.
LAST_SEEN = "muster_seen"


def era_of(request: HttpRequest) -> int:
    return whole_number(request.COOKIES.get(ERA, ""))


@receiver(auth.user_logged_out)
def depart(request: HttpRequest, **_more: Any) -> None:
    request.COOKIES |= {ERA: str(era_of(request) + 1), LAST_SEEN: ""}


@receiver(auth.user_logged_in)
def notice(request: HttpRequest, user: Any, **_more: Any) -> None:
    mark = salted_hmac(LAST_SEEN, str(user.pk)).hexdigest()[:16] if user else ""
    if request.COOKIES.get(LAST_SEEN, "") not in ("", mark):
        depart(request)
    request.COOKIES[LAST_SEEN] = mark


def mark_era(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        sent = {name: request.COOKIES.get(name, "") for name in (ERA, LAST_SEEN)}
        notice(request, request.user if owners.signed_in(request) else None)
        response = respond(request)
        response["X-Era"] = era_of(request)
        for name, before in sent.items():
            # Never renewed: a slow answer would bring back the era that it left in.
            if (value := request.COOKIES.get(name, "")) != before:
                age = owners.LIFETIME if value else 0
                response.set_cookie(name, value, age, samesite="Lax", secure=settings.SECURE_COOKIES)
                response.headers.setdefault("Cache-Control", "private")
        return response

    return middleware
