"""What every form goes through before its view. Above all, a form that is sent twice is acted on once.

A view has nothing to do for this but redirect when it succeeds: the repeat gets the same redirect. Any other answer is
worked out again. So is the repeat of a form that starts a session, if the browser missed that session's cookie.
"""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from builder.models import LastForm
from builder.web import owners
from builder.web.incoming import remove_nul
from builder.web.named_locks import named_lock
from builder.web.requests import from_script, is_form

REMEMBERED_SECONDS = 600
# These rows are not charged to a visitor, who must be able to sign out or delete at his limit. This bounds them.
MAX_LOCATION = 4000

Respond = Callable[[HttpRequest], HttpResponseBase]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def content_digest(request: HttpRequest) -> str:
    """A digest of all that was sent. Each page masks its CSRF token afresh, so only a true repeat is equal."""
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            files.append((name, hashlib.sha256(file.read()).hexdigest()))
            file.seek(0)
    return digest(request.get_full_path(), list(request.POST.lists()), files)


def browser_digest(request: HttpRequest) -> str:
    session = request.session.session_key if owners.signed_in(request) else None
    return digest(owners.cookie_of(request) or request.COOKIES.get(settings.CSRF_COOKIE_NAME), session)


@transaction.atomic
def remember_form(browser_before: str, browser: str, content: str, location: str) -> None:
    """Store where a browser's form led, in place of its previous form.

    Only a browser's last form can be a slip: to delete, undelete and delete again is to mean it.
    """
    now = int(time.time())
    LastForm.objects.filter(Q(browser__in=[browser_before, browser]) | Q(until__lte=now)).delete()
    if len(location) <= MAX_LOCATION:
        last = LastForm(browser=browser, content=content, location=location, until=now + REMEMBERED_SECONDS)
        LastForm.objects.bulk_create([last], ignore_conflicts=True)


def act_once(request: HttpRequest, respond: Respond) -> HttpResponseBase:
    """Pass a form to its view, unless it repeats the browser's last one. A repeat waits for the first to end."""
    content = content_digest(request)
    with named_lock(content):
        browser = browser_digest(request)
        last = LastForm.objects.filter(browser=browser, content=content, until__gt=time.time()).first()
        if last:
            return HttpResponseRedirect(last.location, headers={"Cache-Control": "private, no-store"})
        response = respond(request)
        if response.status_code == HTTPStatus.FOUND:
            # What was done is done, and the player must hear so.
            with suppress(DatabaseError):
                remember_form(browser, browser_digest(request), content, response["Location"])
        return response


def trust_own_page(request: HttpRequest) -> None:
    """Waive the CSRF token if the browser says that the page is ours, since signing in outdates every open page's
    token.

    It is not for the account's forms, which must never act on another account than the one that they showed.
    """
    if not request.path.startswith("/account/"):
        ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
        request.csrf_processing_done = request.headers.get("Origin") in ours  # type: ignore[attr-defined]


def receive_forms(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        remove_nul(request)
        if not (request.COOKIES and is_form(request)):
            return respond(request)
        trust_own_page(request)
        # A script wants the page as it is now, and may retry hours later: its key is stored with its edit or tap.
        if from_script(request):
            return respond(request)
        return act_once(request, respond)

    return middleware
