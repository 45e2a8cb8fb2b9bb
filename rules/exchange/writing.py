"""A list as words that read back as the same list. Every text export is a layout of these."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.common.text import times
from rules.document import Document, Part
from rules.exchange.details import detail_line, entry_model, write_details
from rules.exchange.dialect import Dialect, rest_of
from rules.exchange.formulas import escaped, is_risky
from rules.exchange.outline import Row
from rules.exchange.syntax import compact, is_seen, quoted, tidy
from rules.exchange.words import labelled, labels
from rules.games import dialect_of, game_of
from rules.sheet import Sheet

# A spreadsheet's cell holds 32,767 characters.
LONGEST_LINE = 16_000
UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u200b\u2060]")
P = TypeVar("P", bound=Part)


def tidied(part: P) -> P:
    """Return a list or an entry without the odd spaces in its names and notes, which only codes could show."""
    changes: dict[str, Any] = {}
    for field, value in part:
        if field in ("name", "unit"):
            changes[field] = tidy("".join(character if is_seen(character) else " " for character in value))
        elif field == "notes":
            changes[field] = "\n".join(line.strip() for line in UNSEEN.sub(" ", value).split("\n")).strip()
        elif field != "packs" and isinstance(value, tuple) and value and isinstance(value[0], Part):
            changes[field] = tuple(map(tidied, value))
    return part.but(**changes)


def note_lines(notes: str) -> list[str] | None:
    """None if lines of text would not give the notes back as they are."""
    lines = notes.split("\n") if notes else []
    return None if notes != notes.strip() or UNSEEN.search(notes) or any(s != s.strip() for s in lines) else lines


def data_lines(data: dict[str, Any]) -> list[str]:
    """Write a list's other fields as JSON, for a spreadsheet."""
    # Any "=" could come to begin a line's text.
    text = escaped(compact(data) if data else "").replace("=", "\\u003d")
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
    entry_model: type[Part]
    verdict: list[str]
    findings: list[str]
    # The rules waived, and the player's notes.
    notes: list[str]
    details: list[str]
    # The game, and what is left to the link.
    closing: list[str]

    @property
    def footer(self) -> list[str]:
        return [*self.verdict, *self.findings, *self.notes, *self.details, *self.closing]

    def row_details(self, row: Row) -> list[str]:
        return write_details(row.data, self.entry_model, self.dialect)

    def merged_rows(self) -> list[Row]:
        """Only neighbours are merged, so that everyone keeps his number."""
        runs = ((row, len(list(alike))) for row, alike in groupby(self.rows))
        return [replace(row, count=count, cost=row.cost * count) for row, count in runs]

    def line(self, row: Row) -> str:
        who = times(row.count, self.dialect.head(row))
        who += f" ({', '.join(row.roles)})" if row.roles else ""
        text = _("%(who)s: %(gear)s") % {"who": who, "gear": ", ".join(row.goods)} if row.goods else who
        return f"{text} [{row.cost}]"


def verdict_lines(sheet: Sheet) -> list[str]:
    head = sheet.heading
    gauges = ", ".join(head.totals)
    said = [("totals", gauges), ("verdict", head.verdict), *((one.severity, one.message) for one in head.remarks)]
    return [labelled("lines", label, tidy(UNSEEN.sub(" ", text))) for label, text in said]


def write(document: Document, catalogue: Catalogue, sheet: Sheet, *, in_cells: bool = False) -> Written:
    """`in_cells` is for a spreadsheet, which keeps all else as JSON, even notes that get an apostrophe."""
    game, head = game_of(document), sheet.heading
    dialect = dialect_of(game, catalogue, document.faction)
    document = dialect.renumbered(document if in_cells else tidied(document))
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
    totals, verdict, *findings = verdict_lines(sheet)
    if waived:
        note_rows.insert(0, spelt(labelled("lines", "waive", ", ".join(map(dialect.checks.spelling, waived)))))
    closing = [labelled("lines", "game", str(game.name))]
    if not in_cells and (linked := [field for field in dialect.LINKED if data.pop(field, None)]):
        closing.append(detail_line("linked", ", ".join(map(labels("details").name, linked))))
    return Written(
        dialect=dialect,
        title=spelt(" - ".join(title)),
        preamble=list(map(spelt, preamble)),
        rows=rows,
        entry_model=entry_model(type(document)),
        verdict=[totals, verdict],
        findings=findings,
        notes=note_rows,
        details=data_lines(data) if in_cells else write_details(data, type(document), dialect),
        closing=closing,
    )
