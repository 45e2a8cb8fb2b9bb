"""A form that is sent twice is acted on once, and the repeat gets the first one's redirect and cookies.

A view has nothing to do for this but redirect when it succeeds. Any other answer is worked out again, in turn.
"""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from builder.models import Receipt
from builder.web.requests import is_form

# In seconds: how long an answer is kept, how long one is waited for (its server may be dead), and between two looks.
KEPT, PATIENCE, PAUSE = 600, 30, 0.05
# Receipts are not charged to a visitor, who must be able to sign out or delete at his limit. This bounds them.
MAX_ANSWER = 4000


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def content_of(request: HttpRequest) -> str:
    """All that was sent. The CSRF token is masked afresh for each page shown, so only a true repeat is equal."""
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            files.append((name, hashlib.sha256(file.read()).hexdigest()))
            file.seek(0)
    return digest(request.get_full_path(), list(request.POST.lists()), files)


def sealed(data: bytes, secret: str) -> bytes:
    """Hides data, or shows it again. Answers hold cookies, which the database alone must not give away."""
    pad = hashlib.shake_256(secret.encode()).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, pad, strict=True))


def turn_or_answer(key: str, turn: str) -> Receipt:
    """Waits until the receipt is this turn's, or holds an answer."""
    while True:
        now = int(time.time())
        receipt = Receipt.objects.filter(key=key, until__gt=now).first()
        if receipt is None:
            with transaction.atomic():
                forget_past_answers()
                Receipt.objects.bulk_create([Receipt(key=key, turn=turn, until=now + PATIENCE)], ignore_conflicts=True)
        elif receipt.turn == turn or receipt.answer:
            return receipt
        else:
            time.sleep(PAUSE)


@transaction.atomic
def settle(turn: str, content: str, browser: str, response: HttpResponseBase) -> None:
    Receipt.objects.filter(key=digest(content, browser), turn=turn).delete()
    if not isinstance(response, HttpResponseRedirect) or response.status_code != HTTPStatus.FOUND:
        return
    # Signing in changes the cookie, and a repeat may bring either.
    renewed = response.cookies[settings.CSRF_COOKIE_NAME].value if settings.CSRF_COOKIE_NAME in response.cookies else ""
    names, sender = {browser, renewed or browser}, digest(renewed or browser)
    # Only his last form can be a slip: to delete, undelete and delete again is to mean it.
    Receipt.objects.filter(sender__in=[digest(name) for name in names]).delete()
    answer = json.dumps([response["Location"], *(one.OutputString() for one in response.cookies.values())]).encode()
    if len(answer) <= MAX_ANSWER:
        kept = {"turn": turn, "sender": sender, "until": int(time.time()) + KEPT}
        Receipt.objects.bulk_create(
            [Receipt(key=digest(content, n), answer=sealed(answer, digest(content, n, turn)), **kept) for n in names],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["answer", *kept],
        )


def replayed(receipt: Receipt, content: str, browser: str) -> HttpResponseBase:
    location, *cookies = json.loads(sealed(bytes(receipt.answer), digest(content, browser, receipt.turn)))
    response = HttpResponseRedirect(location, headers={"Cache-Control": "private, no-store"})
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def act_once(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        # A script wants the page as it is now, and may retry hours later: its key is stored with its edit or tap.
        if not (browser and is_form(request)) or "HX-Request" in request.headers:
            return respond(request)
        content, turn = content_of(request), secrets.token_hex(16)
        receipt = turn_or_answer(digest(content, browser), turn)
        if receipt.answer:
            return replayed(receipt, content, browser)
        response = respond(request)
        # What was done is done, and the player must hear so.
        with suppress(DatabaseError):
            settle(turn, content, browser, response)
        return response

    return middleware


def forget_past_answers() -> None:
    Receipt.objects.filter(until__lte=time.time()).delete()
