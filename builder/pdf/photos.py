"""Puts photos inside a page, since the worker that makes PDFs fetches nothing."""

import base64
import io
import re

from PIL import Image

# Only an attribute can match, as the quotes in a player's text are escaped.
EMBEDDED = re.compile(r'src="data:image/jpeg;[^"]*"')


def embed_photo(jpeg: bytes) -> str:
    """Return a stored photo as a data address, at half its size. That is 250 dots an inch on a card."""
    with Image.open(io.BytesIO(jpeg)) as image:
        image.draft(None, (image.width // 2, image.height // 2))
        image.save(file := io.BytesIO(), "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def length_without_photos(html: str) -> int:
    """Count the characters of a page that have to be laid out."""
    return len(html) - sum(found.end() - found.start() for found in EMBEDDED.finditer(html))
