"""Wrong passwords are counted by who tries them, so that a stranger's cost the owner nothing.

A session, and a browser that has proved its right before, each have a count of their own. Any other is counted with its
network, and then with all unknown browsers. Counts and proofs are bound to the password, so a new one starts afresh.
"""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from builder.web import rate_limits
from builder.web.owners import LIFETIME

COOKIE = "muster_known"
# A club's computer knows several accounts.
MOST_KNOWN = 8


def password_state(user: User) -> str:
    """Return a text that changes whenever the account's password does."""
    return f"{user.pk}:{user.password}"


def make_proof(user: User, nonce: str) -> str:
    """Return a token which shows that a browser once knew this account's password."""
    return f"{nonce}-{salted_hmac(COOKIE, f'{nonce}:{password_state(user)}', algorithm='sha256').hexdigest()[:32]}"


def proofs_in_cookie(request: HttpRequest) -> list[str]:
    return [one[:64] for one in request.COOKIES.get(COOKIE, "").split(".") if one][:MOST_KNOWN]


def find_proof(request: HttpRequest, user: User) -> str | None:
    """Return this browser's valid proof for the account, if it has one."""
    held = proofs_in_cookie(request)
    return next((one for one in held if constant_time_compare(one, make_proof(user, one.partition("-")[0]))), None)


def mark_known_browser(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    """Set the cookie that shows that this browser has known the account's password.

    Its cookie opens nothing and names nobody, so it can outlast the session.
    """
    own = find_proof(request, user) or make_proof(user, secrets.token_hex(8))
    value = ".".join([own, *(one for one in proofs_in_cookie(request) if one != own)][:MOST_KNOWN])
    response.set_cookie(
        COOKIE, value, LIFETIME, path="/account/", httponly=True, samesite="Lax", secure=settings.SECURE_COOKIES
    )
    return response


def try_password(request: HttpRequest, account: User | str, is_right: Callable[[], bool]) -> bool:
    """Call `is_right`, and count the try if it fails.

    Past a limit, raise `OverLimit` without calling it. A name that no account has is counted alike, so that the limits
    tell nothing.
    """
    target, own = account, None
    if isinstance(account, User):
        target = password_state(account)
        own = find_proof(request, account) or (request.session.session_key if request.user == account else None)
    counts = [(rate_limits.TRIES, f"{own or rate_limits.VISITOR.get()} {target}")]
    if not own:
        counts.append((rate_limits.GUESSES, f"{target}"))
    # Counted first and given back, since guesses may come all at once.
    for limit, by in counts:
        limit.spend(by=by)
    if right := is_right():
        for limit, by in counts:
            limit.refund(by=by)
    return right
