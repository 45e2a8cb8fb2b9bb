"""Who is asking.

A browser has its own owner, known by a cookie that is set at its first write. A player's key, and then an account,
each lie on top of that and hide what is under them until he signs out. Nothing moves from one to another by itself.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from builder.models import Owner

COOKIE = "muster_owner"
# The month in which it was last sent, then the keys that were used in this browser, the latest first.
KEYS_COOKIE = "muster_keys"
MOST_KEYS = 8
SESSION_KEY = "owner"
# The longest that browsers allow.
LIFETIME = 400 * 24 * 3600
WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


def cookie_of(request: HttpRequest) -> str | None:
    key = request.COOKIES.get(COOKIE, "")
    return key if WELL_FORMED.fullmatch(key) else None


def browser_hash(request: HttpRequest) -> str | None:
    key = cookie_of(request)
    return hashlib.sha256(key.encode()).hexdigest() if key else None


def signed_in(request: HttpRequest) -> bool:
    """Whether an account is signed in, with its password."""
    # Reading a session that does not exist would make every answer vary by cookie.
    return request.session.session_key is not None and request.user.is_authenticated


def key_owners(request: HttpRequest) -> list[Owner]:
    """The owners whose keys were used in this browser and still work, the latest first."""
    if "key_owners" not in vars(request):
        keys = [key for key in request.COOKIES.get(KEYS_COOKIE, "").split(".")[1:] if key.isalnum()][:MOST_KEYS]
        found = Owner.objects.in_bulk(keys, field_name="key")
        set_key_owners(request, [found[key] for key in keys if key in found])
    owners: list[Owner] = vars(request)["key_owners"]
    return owners


def set_key_owners(request: HttpRequest, owners: list[Owner]) -> None:
    vars(request)["key_owners"] = list(dict.fromkeys(owners))[:MOST_KEYS]


def key_hash(request: HttpRequest) -> str | None:
    """Who is asking: the account that is signed in, or else the last key used, or else this browser."""
    if signed_in(request):
        return str(request.session[SESSION_KEY])
    if keyed := key_owners(request):
        return keyed[0].key_hash
    return browser_hash(request)


def can_sign_out(request: HttpRequest) -> bool:
    """Whether the player came by a password or a key, and so is not the browser's own."""
    return signed_in(request) or bool(key_owners(request))


def owner_of(request: HttpRequest) -> Owner | None:
    return Owner.objects.filter(key_hash=key).first() if (key := key_hash(request)) else None


def owner_for_writing(request: HttpRequest) -> Owner:
    if can_sign_out(request):
        # An owner who is being erased must not come back.
        return Owner.objects.get(key_hash=key_hash(request))
    if key_hash(request) is None:
        request.COOKIES[COOKIE] = secrets.token_urlsafe(32)
    return Owner.objects.get_or_create(key_hash=key_hash(request))[0]


def hidden_owner(request: HttpRequest) -> Owner | None:
    """The owner without an account that this browser would be once its player had signed out, if any."""
    if not can_sign_out(request):
        return None
    current = key_hash(request)
    for owner in key_owners(request):
        if owner.key_hash != current and owner.user_id is None:
            return owner
    own = browser_hash(request)
    return Owner.objects.filter(key_hash=own).first() if own and own != current else None


def player_mark(request: HttpRequest) -> str:
    """A short text that tells one player from another, and opens nothing."""
    return salted_hmac("player", key_hash(request) or "").hexdigest()[:16]


def meant_owner(request: HttpRequest) -> Owner | None:
    """The current owner, unless `?as=` says that the page was shown to another."""
    mark = player_mark(request)
    return owner_of(request) if request.GET.get("as", mark) == mark else None


def renew_session(request: HttpRequest) -> None:
    """Saving a session restarts its 90 days. Once a day is enough."""
    today = timezone.now().date().isoformat()
    if signed_in(request) and request.session.get("renewed") != today:
        request.session["renewed"] = today
        request.session.modified = False
        # With the disk full, lists can still be read.
        with suppress(DatabaseError):
            request.session.save()
            request.session.modified = True


def set_secret_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    age = LIFETIME if value else 0
    response.set_cookie(name, value, age, httponly=True, samesite="Lax", secure=settings.SECURE_COOKIES)
    response.headers.setdefault("Cache-Control", "private")


def remember_owner(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        renew_session(request)
        response = respond(request)
        if key := cookie_of(request):
            set_secret_cookie(response, COOKIE, key)
        keys = [str(owner.key) for owner in key_owners(request)]
        value = ".".join([f"{timezone.now():%Y%m}", *keys]) if keys else ""
        # It is sent again only when it changes, or a slow answer could bring back a key after its player has left.
        if value != request.COOKIES.get(KEYS_COOKIE, ""):
            set_secret_cookie(response, KEYS_COOKIE, value)
        return response

    return middleware
