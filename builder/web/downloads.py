"""Files for the browser to save."""

import re
import unicodedata

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def file_name(title: str, extension: str) -> str:
    """Letters and digits of any script. Nothing else is safe in a file name everywhere."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title))[:60].strip("-")
    return f"{stem or 'muster'}.{extension}"
