"""Any file that Muster takes, as a list. The page, the API and the command line all come here."""

import contextlib
import re
from collections.abc import Callable

from django.http import Http404
from django.utils.translation import gettext as _

from builder import links
from builder.importing.linked_texts import read_linked_text
from builder.importing.refusals import foreign_roster, in_players_words, is_zipped_roster, refuse_other_formats
from builder.importing.workbooks import OLD_OFFICE, is_office_file, read_workbook
from builder.pdf.attachments import attached_list
from builder.reading import shown
from builder.services import ledger
from rules import store
from rules.document import MAX_BYTES, Document, NotAList
from rules.exchange.decoding import plain_lines, text_of
from rules.exchange.export_reader import read_own_export
from rules.exchange.markup import unfenced
from rules.exchange.outline import Choices, Imported
from rules.exchange.reader.reading import CatalogueOf, read_words
from rules.games import GAMES, read_list
from rules.sizes import require_within_limits

__all__ = ["MAX_UPLOAD", "Imported", "is_zip", "too_large", "understand", "understand_text"]

MAX_UPLOAD = 20 * 1024 * 1024
JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
ADDRESS = re.compile(r"(?:https?://\S*?)?/l/([A-Za-z0-9]{1,64})(?!\w)|https?://")
SHARE_LINK = re.compile(r"/l/[A-Za-z0-9]{23}/")
# A link may come with a few words around it.
LONGEST_LINK = 500


def is_zip(raw: bytes) -> bool:
    """Whether this is a ZIP file, and not a typed list that begins with “PK”."""
    return raw.startswith(b"PK") and not raw[2:3].decode("latin-1").isprintable()


def too_large(raw: bytes) -> bool:
    return len(raw) > (MAX_UPLOAD if raw.startswith((b"%PDF", b"PK", OLD_OFFICE)) else MAX_BYTES)


def shared_list(token: str) -> Document | None:
    """Return the list behind one of this site's share or frozen links, without its owner's miniatures."""
    try:
        return shown(links.find_readable(token)).document
    except Http404:
        return None


def read_link(text: str, list_at: Callable[[str], Document | None]) -> Imported | None:
    """Return the list that a pasted link opens, or None if the text is no link.

    Only the token counts, since one site has several addresses. No host is ever asked.
    """
    if len(text) > LONGEST_LINK or (address := ADDRESS.search(text)) is None:
        return None
    if address[1] and (document := list_at(address[1])):
        return Imported(ledger.with_campaign_of(document, None))
    raise NotAList(_("This link opens no list on this site. Open it, then paste the list’s text or choose its PDF."))


def check_size(imported: Imported) -> Imported:
    """Refuse words that make too large a list. Muster's own exports, which end with a share link, always load."""
    if not SHARE_LINK.search(imported.text):
        require_within_limits(imported.document)
    return imported


@in_players_words()
def understand(raw: bytes, *, catalogue_of: CatalogueOf = store.current) -> Imported:
    """Reads a list from any file that Muster takes. Raises NotAList, with a message that names the cause."""
    if len(raw) > MAX_UPLOAD:
        raise NotAList(_("The file is too large: the limit is 20 MB."))
    if is_zipped_roster(raw):
        raise foreign_roster()
    if is_office_file(raw):
        return check_size(read_workbook(raw, catalogue_of))
    if is_zip(raw):
        raise NotAList(_("This is a ZIP file, not a list. A Muster archive is loaded from the page at /account/."))
    if raw[:1024].lstrip().startswith(b"%PDF-"):
        raw = attached_list(raw)
    # A file in the list format is taken as it stands. Any other is read as if its text had been pasted.
    with contextlib.suppress(NotAList):
        return Imported(read_list(raw, catalogue_of=catalogue_of))
    return understand_text(text_of(raw), catalogue_of=catalogue_of)


@in_players_words()
def understand_text(
    text: str, *, catalogue_of: CatalogueOf = store.current, choices: Choices | None = None
) -> Imported:
    """Read a pasted text. `choices` holds what the player said of some of its lines."""
    text = unfenced(plain_lines(text))
    refuse_other_formats(text)
    for game in GAMES.values():
        if game.as_typed and (typed := game.as_typed(text, catalogue_of(game))):
            return check_size(read_words(typed, catalogue_of=catalogue_of, choices=choices))
    if JSON.match(text):
        return Imported(read_list(text.encode(), catalogue_of=catalogue_of))
    # With other catalogues than the store's, as on the command line, there is no database to look in.
    list_at = shared_list if catalogue_of is store.current else lambda _token: None
    if own := read_linked_text(text, list_at, catalogue_of) or read_own_export(text, catalogue_of=catalogue_of):
        return check_size(own)
    try:
        imported = read_words(text, catalogue_of=catalogue_of, choices=choices)
    except NotAList:
        if shared := read_link(text, list_at):
            return shared
        raise
    return check_size(imported)
