"""Any file that Muster takes, as a list. The page, the API and the command line all come here."""

import re

from django.utils.translation import gettext as _

from builder.pdf.attachments import attached_list
from rules import store
from rules.document import MAX_BYTES, NotAList
from rules.exchange.decoding import text_of
from rules.exchange.outline import Imported
from rules.exchange.parsing import CatalogueOf, read_words
from rules.games import read_list

__all__ = ["MAX_UPLOAD", "Imported", "is_zip", "too_large", "understand"]

MAX_UPLOAD = 20 * 1024 * 1024
JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"0-9])')


def is_zip(raw: bytes) -> bool:
    """Whether this is a ZIP file, and not a typed list that begins with “PK”."""
    return raw.startswith(b"PK") and not raw[2:3].decode("latin-1").isprintable()


def too_large(raw: bytes) -> bool:
    return len(raw) > (MAX_UPLOAD if raw.startswith((b"%PDF", b"PK")) else MAX_BYTES)


def understand(raw: bytes, *, catalogue_of: CatalogueOf = store.current) -> Imported:
    """Reads a list from any file that Muster takes. Raises NotAList, with a message that names the cause."""
    if len(raw) > MAX_UPLOAD:
        raise NotAList(_("The file is too large: the limit is 20 MB."))
    if is_zip(raw):
        if b"[Content_Types].xml" in raw or b"opendocument" in raw[:200]:
            raise NotAList(_("This is an office document. Save it as CSV or plain text, or paste its text."))
        raise NotAList(_("This is a ZIP file, not a list. A Muster archive is loaded from the page at /account/."))
    text = text_of(attached_list(raw) if raw[:1024].lstrip().startswith(b"%PDF-") else raw)
    if JSON.match(text):
        return Imported(read_list(text.encode(), catalogue_of=catalogue_of))
    if text.lstrip().startswith(("<!", "<?", "<html")):
        raise NotAList(_("This is a web page, not a list. Download the list as JSON or text, and import that."))
    return read_words(text, catalogue_of=catalogue_of)
