"""Plain pages for what goes wrong, each with a way on. Under /api/ they are JSON."""

import errno
import logging
import sys

from django.core.exceptions import DisallowedHost, ObjectDoesNotExist, RequestDataTooBig
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from builder.web.rate_limits import OverLimit

logger = logging.getLogger(__name__)
# PostgreSQL's code for a full disk, and SQLite's.
DISK_FULL = ("53100", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
# Their codes for a reference to a row that is not there.
DANGLING = ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")


def problem(
    request: HttpRequest,
    status: int,
    title: str,
    text: str,
    way_on: tuple[str, str] | None = None,
    *,
    offers_key: bool = False,
) -> HttpResponse:
    """Return a page, or JSON under /api/, that says what went wrong.

    `way_on` is a button's label and address. `offers_key` is for a visitor who may have lost his cookie.
    """
    if request.path.startswith("/api/"):
        return JsonResponse({"error": text}, status=status)
    context = {"title": title, "text": text, "way_on": way_on, "offers_key": offers_key}
    return render(request, "web/problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return problem(request, 413, _("Too large"), _("The list is too large: the limit is 1 MB."))
    if isinstance(exception, DisallowedHost):
        logger.warning("To answer at another address, start Muster with --lan or set MUSTER_BASE_URL.")
        text = _("Muster does not answer at this address. Ask whoever runs it for the right one.")
        return problem(request, 400, _("Wrong address"), text)
    return problem(request, 400, _("Not understood"), _("Muster could not read this request. Nothing was changed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("This browser may not change this list. If it is yours, use your key or open its secret edit link here.")
    return problem(request, 403, _("Read only"), text, offers_key=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.COOKIES:
        text = _("The page you came from is out of date, perhaps since you signed in. Reload it and try again.")
    else:
        text = _("Muster needs cookies to save lists. Allow them, reload the page you came from, and try again.")
    return problem(request, 403, _("Nothing was changed"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("There is nothing at this address. The link may be cut short or mistyped, or its list deleted.")
    return problem(request, 404, _("Not found"), text)


def disk_is_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return any(getattr(error.__cause__, name, "") in DISK_FULL for name in ("sqlstate", "sqlite_errorname"))


def temporary_error_response(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The page for a rate limit, a full disk or a lost database, or None for any other error."""
    if isinstance(error, OverLimit):
        response = problem(request, 429, _("One moment"), str(error))
        response["Retry-After"] = error.seconds
        return response
    if error and disk_is_full(error):
        text = _("The disk that Muster saves to is full. Your saved lists are safe. Tell the host, then try again.")
    elif isinstance(error, OperationalError | InterfaceError):
        text = _("Muster cannot reach its database. Your saved lists are safe. Try again in a moment.")
    else:
        return None
    logger.error("%s: %s", type(error).__name__, error)
    response = problem(request, 503, _("Not available just now"), text)
    response["Retry-After"] = 10
    return response


def is_missing_row(error: BaseException) -> bool:
    """Whether the error means that a row which the request found has been erased since."""
    codes = (getattr(error.__cause__, name, "") for name in ("sqlstate", "sqlite_errorname"))
    return isinstance(error, ObjectDoesNotExist) or (
        isinstance(error, IntegrityError) and any(c in DANGLING for c in codes)
    )


class ExplainTrouble(MiddlewareMixin):
    """Turns expected errors of a view into plain pages."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if is_missing_row(exception):
            logger.warning("Gone during a request to %s: %s", request.path, exception)
            text = _("This has just been deleted, or moved to an account, in another tab or on another device.")
            return problem(request, 404, _("No longer here"), text)
        return temporary_error_response(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    # What fails in a middleware, such as saving a session, comes straight here.
    if response := temporary_error_response(request, sys.exception()):
        return response
    text = _("Something went wrong on our side. Your saved lists are safe. Try again in a moment.")
    return problem(request, 500, _("Something went wrong"), text)
