"""What is settled about a request before any view reads it."""

from collections.abc import Callable

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponseBase, QueryDict

from builder.web.requests import is_form


class Utf8Request(WSGIRequest):
    """Our pages send UTF-8. Other charsets can spell lone surrogates, and some that Python knows decode no text."""

    @property
    def encoding(self) -> str:
        return "utf-8"

    @encoding.setter
    def encoding(self, _claimed: str | None) -> None:
        return


def without_nul(fields: QueryDict) -> QueryDict:
    if not any("\0" in text for name, values in fields.lists() for text in (name, *values)):
        return fields
    mended = QueryDict(mutable=True)
    for name, values in fields.lists():
        mended.setlist(name.replace("\0", "\ufffd"), [value.replace("\0", "\ufffd") for value in values])
    return mended


def storable_text(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Queries and forms hold only text that both databases take. A NUL becomes U+FFFD, as a broken byte does."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.GET = without_nul(request.GET)  # type: ignore[assignment]
        if request.method == "POST" and not request.path.startswith("/api/"):
            request.POST = without_nul(request.POST)  # type: ignore[assignment]
        return respond(request)

    return middleware


def trust_own_pages(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Signing in outdates the CSRF token of every open page. The browser's word that the page is ours is as good.

    Not so for the account's forms, which must never act on another account than the one that they showed.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.COOKIES and is_form(request) and not request.path.startswith("/account/"):
            ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
            request.csrf_processing_done = request.headers.get("Origin") in ours  # type: ignore[attr-defined]
        return respond(request)

    return middleware
