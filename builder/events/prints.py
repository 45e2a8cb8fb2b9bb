"""All of an event's lists in one print."""

import io
from dataclasses import dataclass, replace

from builder.events.formats import Format
from builder.models import Entry
from builder.pdf.printing import POOL, Printable, PrintOptions


@dataclass(frozen=True)
class AllLists(Printable):
    def pdf(self, options: PrintOptions, *, link: str | None) -> bytes:
        """Each list takes its own turn, so that other people's prints pass in between."""
        from pypdf import PdfWriter

        joined = PdfWriter()
        for entry in self.context["entries"]:
            with POOL.drawing.turn():
                one = self.context["format"].reading_of(entry).printable
            one = replace(one, context={**one.context, "side": entry.name})
            joined.append(io.BytesIO(one.pdf(options, link=link)), outline_item=entry.name, import_outline=False)
        joined.add_metadata({"/Title": self.title})
        joined.write(file := io.BytesIO())
        return file.getvalue()


def all_lists(terms: Format, entries: list[Entry]) -> Printable:
    def sheets() -> list[tuple[Entry, object]]:
        return [(entry, terms.reading_of(entry).sheet) for entry in entries]

    context = {"format": terms, "game": terms.game, "entries": entries, "sheets": sheets}
    return AllLists(terms.event.name, "events/print.html", context)
