"""A list as words that read back as the same list. Every text export is a layout of these."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.common.text import times
from rules.document import Document
from rules.exchange.dialect import Dialect, rest_of
from rules.exchange.formulas import escaped, is_risky
from rules.exchange.outline import Row
from rules.exchange.syntax import compact, quoted, tidy
from rules.exchange.words import labelled, labels
from rules.games import dialect_of, game_of
from rules.sheet import Sheet

# A spreadsheet's cell holds 32,767 characters.
LONGEST_LINE = 16_000
UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u200b]")


def note_lines(notes: str) -> list[str] | None:
    """None if lines of text would not give the notes back as they are."""
    lines = notes.split("\n") if notes else []
    return None if notes != notes.strip() or UNSEEN.search(notes) or any(s != s.strip() for s in lines) else lines


def data_lines(data: dict[str, Any], *, in_cells: bool) -> list[str]:
    text = compact(data) if data else ""
    if in_cells:
        # Any "=" could come to begin a line's text.
        text = escaped(text).replace("=", "\\u003d")
    if len(text) > LONGEST_LINE:
        # A space would be lost at the end of a line.
        text = text.replace(" ", "\\u0020")
    chunks = (text[start : start + LONGEST_LINE] for start in range(0, len(text), LONGEST_LINE))
    return [labelled("lines", "data", chunk) for chunk in chunks]


@dataclass(frozen=True)
class Written:
    dialect: Dialect[Any, Any]
    title: str
    preamble: list[str]
    rows: list[Row]
    footer: list[str]

    def merged_rows(self) -> list[Row]:
        """Only neighbours are merged, so that everyone keeps his number."""
        runs = ((row, len(list(alike))) for row, alike in groupby(self.rows))
        return [replace(row, count=count, cost=row.cost * count) for row, count in runs]

    def line(self, row: Row) -> str:
        who = times(row.count, self.dialect.head(row))
        who += f" ({', '.join(row.roles)})" if row.roles else ""
        text = _("%(who)s: %(gear)s") % {"who": who, "gear": ", ".join(row.goods)} if row.goods else who
        return f"{text} [{row.cost}]" + (f" {compact(row.data)}" if row.data else "")


def verdict_lines(sheet: Sheet) -> list[str]:
    head = sheet.heading
    gauges = ", ".join(f"{gauge.label} {gauge.text}" for gauge in head.gauges)
    said = [("totals", gauges), ("verdict", head.verdict), *((one.severity, one.message) for one in head.remarks)]
    return [labelled("lines", label, tidy(UNSEEN.sub(" ", text))) for label, text in said]


def write(document: Document, catalogue: Catalogue, sheet: Sheet, *, in_cells: bool = False) -> Written:
    """`in_cells` is for a spreadsheet, where notes that get an apostrophe are also kept exactly, as data."""
    game, head = game_of(document), sheet.heading
    dialect = dialect_of(game, catalogue, document.faction)
    facts, written = dialect.facts(document)
    options = [option for option in document.options if option in dialect.options.names]
    waived = [code for code in document.waive if (check := catalogue.check_by_code.get(code)) and check.waivable]
    notes = note_lines(document.notes)
    written |= {"format", "game", "faction", "name", "budget", document.ENTRIES}
    written |= {"options"} if len(options) == len(document.options) else set()
    written |= {"waive"} if len(waived) == len(document.waive) else set()
    note_rows = [labelled("lines", "notes", line).strip() for line in notes or ()]
    written |= {"notes"} if notes is not None and not (in_cells and any(map(is_risky, note_rows))) else set()
    data = rest_of(document, *written) | ({"budget": document.budget} if head.budget != document.budget else {})

    title = [quoted(document.name)] if document.name else []
    title += [dialect.factions.spelling(document.faction), *facts, *map(dialect.options.spelling, options), head.points]
    if head.budget is None:
        title.append(labels("facts").name("unlimited"))
    packs = tidy(UNSEEN.sub(" ", ", ".join(head.packs)))
    preamble = [labelled("lines", "packs", packs)] if packs else []
    preamble += dialect.preamble(document)

    rows = dialect.rows(document)
    costs = {listing.id: listing.cost for listing in sheet.listings()}
    for row, entry in zip(rows, document.entries, strict=True):
        row.cost = costs[entry.id]
        if (lines := note_lines(row.data.get("notes", ""))) is not None:
            row.notes = lines
            if not (in_cells and is_risky("\n".join(lines))):
                row.data.pop("notes", None)

    spelt = escaped if in_cells else str
    footer = verdict_lines(sheet)
    if waived:
        footer.append(spelt(labelled("lines", "waive", ", ".join(map(dialect.checks.spelling, waived)))))
    footer += [*note_rows, labelled("lines", "game", str(game.name)), *data_lines(data, in_cells=in_cells)]
    return Written(dialect, spelt(" - ".join(title)), list(map(spelt, preamble)), rows, footer)
