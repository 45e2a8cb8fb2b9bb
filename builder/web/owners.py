"""Who is asking.

A browser has its own owner, known by a cookie. A player's key, and then an account,
each lie on top of that and hide what is under them until he signs out. Nothing moves from one to another by itself.
"""

import hashlib
import re
import secrets
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from builder.models import KeyUse, Owner
from builder.web import rate_limits

COOKIE = "muster_owner"
# In a session: the hash of the account's owner, and the day on which it was last renewed.
SESSION_KEY, RENEWED = "owner", "renewed"
# The longest that browsers allow.
LIFETIME = 400 * 24 * 3600
# Nearly every request runs this, and Django takes several times longer to build such a query than to run it.
KEY_OWNERS = """
    SELECT builder_owner.* FROM builder_owner JOIN builder_keyuse ON builder_keyuse.owner_id = builder_owner.id
    WHERE builder_keyuse.browser_hash = %s ORDER BY builder_keyuse.id DESC
"""
WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


def cookie_of(request: HttpRequest) -> str | None:
    key = request.COOKIES.get(COOKIE, "")
    return key if WELL_FORMED.fullmatch(key) else None


def require_cookie(request: HttpRequest) -> None:
    """Give the browser a cookie with this request's answer, if it has none."""
    if cookie_of(request) is None:
        request.COOKIES[COOKIE] = secrets.token_urlsafe(32)


def browser_hash(request: HttpRequest) -> str | None:
    key = cookie_of(request)
    return hashlib.sha256(key.encode()).hexdigest() if key else None


def signed_in(request: HttpRequest) -> bool:
    """Whether an account is signed in, with its password."""
    # Reading a session that does not exist would make every answer vary by cookie.
    return request.session.session_key is not None and request.user.is_authenticated


def key_owners(request: HttpRequest) -> list[Owner]:
    """The owners whose keys this browser has used, the latest first. They are looked up once for a request."""
    if "key_owners" not in vars(request):
        browser = browser_hash(request)
        vars(request)["key_owners"] = list(Owner.objects.raw(KEY_OWNERS, [browser])) if browser else []
    owners: list[Owner] = vars(request)["key_owners"]
    return owners


def remember_key(request: HttpRequest, owner: Owner) -> None:
    require_cookie(request)
    forget_key(request, owner)
    KeyUse.objects.get_or_create(owner=owner, browser_hash=browser_hash(request))


def forget_key(request: HttpRequest, owner: Owner) -> None:
    KeyUse.objects.filter(owner=owner.pk, browser_hash=browser_hash(request) or "").delete()
    vars(request).pop("key_owners", None)


def key_hash(request: HttpRequest) -> str | None:
    """Return the hash that names who is asking: the account that is signed in, or else the last key used, or else this
    browser.
    """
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
    """Return the current owner, and create him if this is the browser's first write."""
    if can_sign_out(request):
        # An owner who is being erased must not come back.
        return Owner.objects.get(key_hash=key_hash(request))
    require_cookie(request)
    if owner := owner_of(request):
        return owner
    rate_limits.BYTES.spend(rate_limits.row_bytes())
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


def today() -> str:
    return timezone.now().date().isoformat()


def renew_session(request: HttpRequest) -> None:
    """Save a signed-in player's session once a day, which restarts its 90 days."""
    if signed_in(request) and request.session.get(RENEWED) != today():
        request.session[RENEWED] = today()
        request.session.modified = False
        # With the disk full, lists can still be read.
        with suppress(DatabaseError):
            request.session.save()
            request.session.modified = True


def renew_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    # A page with a form brings the cookie, so what the form makes is the browser's even if its answer is lost.
    if settings.CSRF_COOKIE_NAME in response.cookies:
        require_cookie(request)
    if key := cookie_of(request):
        response.set_cookie(COOKIE, key, LIFETIME, httponly=True, samesite="Lax", secure=settings.SECURE_COOKIES)
        response.headers.setdefault("Cache-Control", "private")
