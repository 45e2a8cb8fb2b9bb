"""Files for the browser to save."""

import io
import re
import unicodedata
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

HELD_IN_MEMORY = 2**20


def download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def download_file(file: IO[bytes], content_type: str, name: str) -> HttpResponseBase:
    """Send an open file as a download, and close it. The server sends a large one from disk."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if size > HELD_IN_MEMORY:
        return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
    with file:
        return download(file.read(), content_type, name)


def file_name(title: str, extension: str) -> str:
    """Make a file name from a title.

    It keeps letters and digits of any script, since nothing else is safe everywhere.
    """
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title))[:60].strip("-")
    return f"{stem or 'muster'}.{extension}"
