"""The owner cookie: set at a browser's first write, renewed on each visit."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from builder.models import Owner

COOKIE = "muster_owner"
SESSION_KEY = "owner"
# The longest that browsers allow.
LIFETIME = 400 * 24 * 3600
WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


def cookie_of(request: HttpRequest) -> str | None:
    key = request.COOKIES.get(COOKIE, "")
    return key if WELL_FORMED.fullmatch(key) else None


def key_hash(request: HttpRequest) -> str | None:
    """Who is asking: the account that is signed in, or else this browser."""
    if signed_in(request):
        return str(request.session[SESSION_KEY])
    return browser_hash(request)


def signed_in(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated


def browser_hash(request: HttpRequest) -> str | None:
    key = cookie_of(request)
    return hashlib.sha256(key.encode()).hexdigest() if key else None


def owner_of(request: HttpRequest) -> Owner | None:
    return Owner.objects.filter(key_hash=key).first() if (key := key_hash(request)) else None


def owner_for_writing(request: HttpRequest) -> Owner:
    if signed_in(request):
        # An account that is being erased must not come back.
        return Owner.objects.get(key_hash=key_hash(request))
    if key_hash(request) is None:
        request.COOKIES[COOKIE] = secrets.token_urlsafe(32)
    return Owner.objects.get_or_create(key_hash=key_hash(request))[0]


def remember_owner(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if key := cookie_of(request):
            response.set_cookie(
                COOKIE, key, max_age=LIFETIME, httponly=True, samesite="Lax", secure=settings.SECURE_COOKIES
            )
            response.headers.setdefault("Cache-Control", "private")
        return response

    return middleware
