"""What every request goes through. Forms have a step of their own, in forms.py."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from builder.web import owners, rate_limits, sign_outs

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# All that lies under a token.
UNLISTED = (
    "/l/",
    "/edit/",
    "/b/",
    "/g/",
    "/follow/",
    "/join/",
    "/account/",
    "/packs/",
    "/api/v1/lists",
    "/e/",
    "/enter/",
    "/organise/",
    "/api/v1/events",
)
# Pages that show a secret. Back takes a page from the cache without asking, whoever is at the keyboard by then.
NEVER_STORED = re.compile(r"/l/\w+/(edit|links)/|/join/|/e/|/enter/|/organise/|/account/")


def security_headers(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        if request.path.startswith(UNLISTED):
            response["X-Robots-Tag"] = "noindex, nofollow"
            response["Cache-Control"] = "private, no-store" if NEVER_STORED.match(request.path) else "private, no-cache"
        return response

    return middleware


class CompressText(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg"))
        if is_text and "Content-Range" not in response:
            return super().process_response(request, response)
        return response


class Language(LocaleMiddleware):
    """Picks the language: `?lang=` first, then the player's choice, then the browser's."""

    def process_request(self, request: HttpRequest) -> None:
        language = request.GET.get("lang") if request.META.get("QUERY_STRING") else None
        if language in dict(settings.LANGUAGES):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        else:
            super().process_request(request)


def identify_visitor(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Note the network that limits are counted against, and keep up the cookies that say who the player is."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        received = dict(request.COOKIES)
        if received.get(sign_outs.LAST_SEEN):
            sign_outs.note_player(request)
        owners.renew_session(request)
        # Waitress has already put a trusted proxy's X-Forwarded-For here, and dropped anyone else's.
        with rate_limits.counting_for(request.META.get("REMOTE_ADDR", "")):
            response = respond(request)
        owners.renew_cookie(request, response)
        sign_outs.send_changes(request, response, received)
        return response

    return middleware
