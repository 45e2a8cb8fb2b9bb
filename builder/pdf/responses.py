"""Files and prints, for lists and battles alike."""

import contextlib
import hashlib
from collections.abc import Callable

from django.conf import settings
from django.core.cache import caches
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.pdf import printing
from builder.pdf.pool import PdfError
from builder.pdf.printing import Printable, PrintOptions
from builder.web import rate_limits
from builder.web.downloads import download, file_name
from builder.web.errors import problem
from rules.store import catalogue_version


def cache_key(*shown: object) -> str:
    return hashlib.sha256(repr((shown, catalogue_version(), get_language(), settings.RELEASE)).encode()).hexdigest()


def pdf_download(request: HttpRequest, link: str, content: object, printable: Callable[[], Printable]) -> HttpResponse:
    """`content` is all that the print depends on. Its print-ready page is `print/`, beside the request's address."""
    options = PrintOptions.from_query(request.GET)
    key = cache_key(link, content, options)
    if (made := caches["pdf"].get(key)) is None:
        try:
            printing.POOL.require_room()
            # With the disk full nothing can be counted, and a print is then the best way to keep a list.
            with contextlib.suppress(OperationalError):
                rate_limits.PDFS.spend()
            printed = printable()
            made = printed.pdf(options, link=link), printed.title
        except (PdfError, rate_limits.OverLimit) as error:
            status, seconds = (429, error.seconds) if isinstance(error, rate_limits.OverLimit) else (503, 10)
            page = f"{request.path.rpartition('/')[0]}/print/?{request.GET.urlencode()}"
            response = problem(
                request, status, _("No PDF this time"), str(error), (_("Open the print-ready page"), page)
            )
            response["Retry-After"] = str(seconds)
            return response
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(key, made)
    return download(made[0], "application/pdf", file_name(made[1], "pdf"))


def print_ready_page(request: HttpRequest, link: str, printable: Printable) -> HttpResponse:
    return HttpResponse(printable.html(PrintOptions.from_query(request.GET), link=link, in_browser=True))
