"""An event's prints: all its lists in one PDF, and a round's tables with the standings."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from builder import links
from builder.events.access import for_anyone, for_organisers
from builder.events.board import Board
from builder.events.formats import Format
from builder.events.services import Refused, entries_of
from builder.models import Entry, Event
from builder.pdf.printing import Printable, PrintOptions
from builder.pdf.responses import pdf_download, pdf_in_advance, print_ready_page
from builder.web.requests import whole_number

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


def answer_with_pdf(request: HttpRequest, event: Event, answer: Callable[..., HttpResponse]) -> HttpResponse:
    """Call `pdf_download` or `pdf_in_advance` for all the lists, so that both name the same file in the cache."""
    entries, largest = to_print(terms := Format(event))
    content = (
        event.name,
        [(entry.player, entry.catalogue_id, entry.fingerprint, entry.band and entry.band.head_id) for entry in entries],
    )
    link = links.absolute(request, "event", event.token)
    named = Entry.objects.filter(pk__in=[entry.pk for entry in entries], event__deleted=None).exclude(player="")
    return answer(
        request, link, content, lambda: all_lists(terms, entries), lambda: named.count() == len(entries), largest
    )


@require_safe
@for_organisers
def pdf(request: HttpRequest, event: Event) -> HttpResponse:
    return answer_with_pdf(request, event, pdf_download)


@require_POST
@for_organisers
def prepare_pdf(request: HttpRequest, event: Event) -> HttpResponse:
    """Make the PDF before it is asked for. The desk calls this once the lists are in."""
    return answer_with_pdf(request, event, pdf_in_advance)


@require_safe
@for_organisers
def print_ready(request: HttpRequest, event: Event) -> HttpResponse:
    link = links.absolute(request, "event", event.token)
    entries, _largest = to_print(terms := Format(event))
    return print_ready_page(request, link, all_lists(terms, entries))


@require_safe
@for_anyone
def round_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    """Show a round's tables, by number and by name, and the standings, for the browser to print."""
    if event.is_league:
        return redirect("event", event.token)
    board = Board(event, whole_number(request.GET.get("round", "")))
    return render(request, "events/sheet.html", {"event": event, "board": board, "format": board.format})
