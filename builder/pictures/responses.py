"""The HTTP response for a picture."""

from collections.abc import Callable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from builder.pdf.errors import PdfError
from builder.pdf.jobs import FileAndTitle, Job
from builder.pictures.posters import Poster
from builder.web.downloads import file_name
from builder.web.rate_limits import OverLimit


def picture_response(
    token: str, content: object, poster: Callable[[], Poster], still_exists: Callable[[], bool]
) -> HttpResponse:
    """Answer with a link's picture in the active language, or with a refusal. `Job` describes the arguments."""

    def draw() -> FileAndTitle:
        made = poster()
        return made.draw(), made.title

    try:
        picture, title = Job(token, ("picture", content), draw, still_exists).get_file()
    except OverLimit as error:
        return refuse_picture(error, 429, error.seconds)
    except PdfError as error:
        return refuse_picture(error, 503, 10)
    disposition = content_disposition_header(as_attachment=False, filename=file_name(title, "jpg"))
    return HttpResponse(picture, "image/jpeg", headers={"Content-Disposition": disposition})


def refuse_picture(error: Exception, status: int, seconds: int) -> HttpResponse:
    return HttpResponse(str(error), "text/plain; charset=utf-8", status, headers={"Retry-After": seconds})
