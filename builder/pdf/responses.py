"""Files and prints, for lists and battles alike."""

import contextlib
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from builder.pdf.jobs import Job
from builder.pdf.pool import PdfError
from builder.pdf.printing import Printable, PrintOptions
from builder.web.downloads import download, file_name
from builder.web.errors import problem
from builder.web.owners import cookie_of
from builder.web.rate_limits import OverLimit

# Men, gear, tiles and options. The largest army whose options all fit has 1,200.
MOST_PIECES = 1500


def refusal(request: HttpRequest, status: int, text: str) -> HttpResponse:
    page = f"{request.path.rpartition('/')[0]}/print/?{request.GET.urlencode()}"
    return problem(request, status, _("No PDF this time"), text, (_("Open the print-ready page"), page))


def pdf_download(
    request: HttpRequest,
    link: str,
    content: object,
    printable: Callable[[], Printable],
    stands: Callable[[], bool] | None = None,
    pieces: int = 0,
) -> HttpResponse:
    """`content` is all that the print depends on. Its print-ready page is `print/`, beside the request's address."""
    if pieces > MOST_PIECES:
        return refusal(
            request, 413, _("This is too large for a PDF: the limit is 1,500 men, tiles and pieces of gear.")
        )
    try:
        job = Job(link, content, PrintOptions.from_query(request.GET), printable, stands)
        pdf, title = job.result(cookie_of(request) or "")
    except (PdfError, OverLimit) as error:
        status, seconds = (429, error.seconds) if isinstance(error, OverLimit) else (503, 10)
        response = refusal(request, status, str(error))
        response["Retry-After"] = str(seconds)
        return response
    return download(pdf, "application/pdf", file_name(title, "pdf"))


def pdf_in_advance(
    request: HttpRequest,
    link: str,
    content: object,
    printable: Callable[[], Printable],
    stands: Callable[[], bool],
    pieces: int,
) -> HttpResponse:
    """Makes the PDF that `pdf_download` is about to be asked for. If it cannot, the download will say why."""
    if pieces <= MOST_PIECES:
        with contextlib.suppress(PdfError, OverLimit):
            job = Job(link, content, PrintOptions.from_query(request.GET), printable, stands)
            job.result(cookie_of(request) or "", in_advance=True)
    return HttpResponse(status=204)


def print_ready_page(request: HttpRequest, link: str, printable: Printable) -> HttpResponse:
    return HttpResponse(printable.html(PrintOptions.from_query(request.GET), link=link, in_browser=True))
