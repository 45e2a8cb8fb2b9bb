"""The HTTP responses for a PDF, its refusal and its print-ready page."""

import contextlib
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from builder.pdf.errors import PdfError, TooLarge
from builder.pdf.jobs import FileAndTitle, Job
from builder.pdf.printing import Printable, PrintOptions
from builder.web.downloads import download, file_name
from builder.web.errors import problem
from builder.web.rate_limits import OverLimit

# Men, gear, tiles and options. Past this, even filling the template would take seconds.
MOST_PIECES = 1500


def refuse_pdf(request: HttpRequest, error: PdfError | OverLimit) -> HttpResponse:
    """Say why there is no PDF, and offer the print-ready page, which is `print/` beside the request's address."""
    page = f"{request.path.rpartition('/')[0]}/print/?{request.GET.urlencode()}"
    response = problem(request, 503, _("PDF unavailable"), str(error), (_("Open the print-ready page"), page))
    if isinstance(error, TooLarge):
        response.status_code = 413
    elif isinstance(error, OverLimit):
        response.status_code = 429
        response["Retry-After"] = error.seconds
    else:
        response["Retry-After"] = 10
    return response


def pdf_job(
    request: HttpRequest,
    link: str,
    content: object,
    printable: Callable[[], Printable],
    still_exists: Callable[[], bool] | None,
) -> Job:
    """Return the job that prints with the request's options."""
    options = PrintOptions.from_query(request.GET)

    def make() -> FileAndTitle:
        made = printable()
        return made.pdf(options, link=link), made.title

    return Job(link, (content, options), make, still_exists)


def pdf_download(
    request: HttpRequest,
    link: str,
    content: object,
    printable: Callable[[], Printable],
    still_exists: Callable[[], bool] | None = None,
    pieces: int = 0,
) -> HttpResponse:
    """Answer with a PDF or a refusal. `pieces` is the size of the list, and `Job` describes the other arguments."""
    if pieces > MOST_PIECES:
        return refuse_pdf(request, TooLarge())
    job = pdf_job(request, link, content, printable, still_exists)
    try:
        pdf, title = job.get_file()
    except (PdfError, OverLimit) as error:
        return refuse_pdf(request, error)
    return download(pdf, "application/pdf", file_name(title, "pdf"))


def pdf_in_advance(
    request: HttpRequest,
    link: str,
    content: object,
    printable: Callable[[], Printable],
    still_exists: Callable[[], bool],
    pieces: int,
) -> HttpResponse:
    """Make the PDF that `pdf_download` is about to be asked for. If that fails, the download will say why."""
    if pieces <= MOST_PIECES:
        job = pdf_job(request, link, content, printable, still_exists)
        with contextlib.suppress(PdfError, OverLimit):
            job.get_file(in_advance=True)
    return HttpResponse(status=204)


def print_ready_page(request: HttpRequest, link: str, printable: Printable) -> HttpResponse:
    """Answer with the page that the PDF is made from, for the browser to print."""
    return HttpResponse(printable.html(PrintOptions.from_query(request.GET), link=link, in_browser=True))
