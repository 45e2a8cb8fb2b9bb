"""All of an event's lists in one print."""

import io
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from builder.events.formats import Format
from builder.events.services import Refused, entries_of
from builder.models import Entry
from builder.pdf.printing import Printable, PrintOptions

# Men, gear, tiles and options: twice what a hundred usual bands have.
MOST_PIECES_IN_ALL = 10_000


def to_print(terms: Format) -> tuple[list[Entry], int]:
    """Return the entries that have a list, and the number of pieces in the largest list."""
    if not (entries := [entry for entry in entries_of(terms.event) if entry.has_list]):
        raise Refused(_("No list has been handed in yet."))
    pieces = []
    for entry in entries:
        pieces.append(terms.reading_of(entry).document.pieces)
        if sum(pieces) > MOST_PIECES_IN_ALL:
            raise Refused(
                _("These lists are too large to print together: the limit is 10,000 men, tiles and pieces of gear.")
            )
    return entries, max(pieces)


@dataclass(frozen=True)
class AllLists(Printable):
    def pdf(self, options: PrintOptions, *, link: str | None) -> bytes:
        """Print each list by itself and join the PDFs, so that a worker never holds more than one list."""
        from pypdf import PdfReader, PdfWriter

        joined = PdfWriter()
        for entry in self.context["entries"]:
            one = self.context["format"].reading_of(entry).printable
            one = replace(one, context={**one.context, "side": entry.name})
            with PdfReader(io.BytesIO(one.pdf(options, link=link))) as pdf:
                joined.append(pdf, outline_item=entry.name, import_outline=False)
        joined.add_metadata({"/Title": self.title})
        joined.write(file := io.BytesIO())
        return file.getvalue()


def all_lists(terms: Format, entries: list[Entry]) -> Printable:
    """Return the print of these entries' lists, each under its player's name."""

    def sheets() -> list[tuple[Entry, object]]:
        return [(entry, terms.reading_of(entry).sheet) for entry in entries]

    context = {"format": terms, "game": terms.game, "entries": entries, "sheets": sheets}
    return AllLists(terms.event.name, "events/print.html", context, has_rosters=True)
