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


def secret_of(user: User) -> str:
    return f"{user.pk}:{user.password}"


def proof(user: User, nonce: str) -> str:
    return f"{nonce}-{salted_hmac(COOKIE, f'{nonce}:{secret_of(user)}', algorithm='sha256').hexdigest()[:32]}"


def proofs_in(request: HttpRequest) -> list[str]:
    return [one[:64] for one in request.COOKIES.get(COOKIE, "").split(".") if one][:MOST_KNOWN]


def proof_held(request: HttpRequest, user: User) -> str | None:
    held = proofs_in(request)
    return next((one for one in held if constant_time_compare(one, proof(user, one.partition("-")[0]))), None)


def know_browser(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    """Its cookie opens nothing and names nobody, so it can outlast the session."""
    own = proof_held(request, user) or proof(user, secrets.token_hex(8))
    value = ".".join([own, *(one for one in proofs_in(request) if one != own)][:MOST_KNOWN])
    response.set_cookie(
        COOKIE, value, LIFETIME, path="/account/", httponly=True, samesite="Lax", secure=settings.SECURE_COOKIES
    )
    return response


def guess(request: HttpRequest, account: User | str, is_right: Callable[[], bool]) -> bool:
    """Raises `OverLimit` without asking. A name that no account has is counted alike, so that limits tell nothing."""
    target, own = account, None
    if isinstance(account, User):
        target = secret_of(account)
        own = proof_held(request, account) or (request.session.session_key if request.user == account else None)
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
