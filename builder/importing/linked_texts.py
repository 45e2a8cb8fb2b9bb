"""Reads one of Muster's texts that leaves something to its link: house pieces, a campaign's accounts, or its end."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from builder.reading import Reading
from builder.services import ledger
from rules.document import Document, NotAList
from rules.exchange.details import Detail
from rules.exchange.export_lines import NotAnExport, split_export
from rules.exchange.export_reader import read_own_export
from rules.exchange.outline import Imported, LineExplanation, Remark
from rules.exchange.reader.reading import CatalogueOf
from rules.exchange.writing import write

TOKEN = re.compile(r"/l/([A-Za-z0-9]{1,64})/")


def worded(document: Document) -> tuple[object, ...]:
    """Return what a text says of a list, less its findings."""
    reading = Reading(document).public
    words = write(reading.document, reading.catalogue, reading.sheet)
    return words.title, words.preamble, words.rows, words.notes, words.details


def read_shortened(text: str, mark: Detail, linked: Document | None) -> Imported:
    """Return the whole list that a shortened text links to. Its own lines would make a smaller one."""
    if linked is None:
        raise NotAList(_("This text is shortened, and its link opens no list on this site. Ask for the list’s PDF."))
    note = Remark(mark.line, _("This text is shortened. The whole list comes from its link, as it is today."))
    glosses = {number: LineExplanation(_("From the link")) for number in range(1, text.count("\n") + 2)}
    return Imported(linked, (note,), text, glosses)


def read_with_link(text: str, mark: Detail, linked: Document, catalogue_of: CatalogueOf) -> Imported | None:
    """Read a text with its link's house pieces. A campaign's accounts fit only the band that they were kept for."""
    packs = linked.model_dump(mode="json", include={"packs"}, exclude_unset=True)
    imported = read_own_export(text, catalogue_of=catalogue_of, linked=packs)
    if imported is None:
        return None
    document = imported.document
    if worded(ledger.with_campaign_of(document, linked)) == worded(linked):
        document = linked.read(linked.as_json() | document.belongings)
        message = _("Taken from the link, as it is today: %(what)s")
    else:
        message = _("The link’s list now differs from this text. Only its house pieces, if any, are taken from it.")
    remarks = (*imported.remarks, Remark(mark.line, message % {"what": mark.words[:200]}))
    return replace(imported, document=document, remarks=remarks)


def read_linked_text(
    text: str, list_at: Callable[[str], Document | None], catalogue_of: CatalogueOf
) -> Imported | None:
    """Return the list of a text that needs its link, or None if its words are all that there is to read."""
    try:
        export = split_export(text)
    except NotAnExport:
        return None
    marks = {detail.field: detail for detail in export.details}
    mark = marks.get("shortened") or marks.get("linked")
    if mark is None:
        return None
    token = TOKEN.search(export.link)
    found = list_at(token[1]) if token else None
    linked = found.keeping_photos(()).without_paint() if found else None
    if mark.field == "shortened":
        return read_shortened(text, mark, linked)
    return read_with_link(text, mark, linked, catalogue_of) if linked else None
