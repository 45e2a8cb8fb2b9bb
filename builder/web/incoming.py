"""Makes a request's text safe to store, before any view reads it."""

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, QueryDict


class Utf8Request(WSGIRequest):
    """A request that is always read as UTF-8.

    Our pages send UTF-8. Other charsets can spell lone surrogates, and some that Python knows decode no text.
    """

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


def remove_nul(request: HttpRequest) -> None:
    """Leave only text that both databases take in the query and the form. NUL becomes U+FFFD, as a broken byte does."""
    request.GET = without_nul(request.GET)  # type: ignore[assignment]
    if request.method == "POST" and not request.path.startswith("/api/"):
        request.POST = without_nul(request.POST)  # type: ignore[assignment]
