"""A list as plain text, Markdown, BBCode or CSV."""

import csv
import io

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.exports.layouts import BBCODE, MARKDOWN, PLAIN, join_lines, lay_out
from builder.reading import Reading
from rules.exchange.formulas import escaped, guarded, is_risky
from rules.exchange.syntax import compact, is_quoted
from rules.exchange.words import labelled, labels
from rules.exchange.writing import Written, write
from rules.sheet import Sheet


def verdict_text(sheet: Sheet) -> str:
    head = sheet.heading
    grades = {"error": _("Error"), "warning": _("Warning"), "waived": _("Waived")}
    lines = [" - ".join([head.title, head.faction, *head.facts, head.points]), head.verdict]
    if packs := head.packs:
        lines.append(labelled("lines", "packs", ", ".join(packs)))
    if head.house_rules:
        lines.append(_("Rules waived: %(rules)s") % {"rules": ", ".join(head.house_rules)})
    return join_lines(lines + [f"[{grades[remark.severity]}] {remark.message}" for remark in head.remarks])


def write_words(reading: Reading) -> Written:
    return write(reading.document, reading.catalogue, reading.sheet)


def list_text(reading: Reading, link: str) -> str:
    return lay_out(write_words(reading), link, PLAIN)


def list_markdown(reading: Reading, link: str) -> str:
    return lay_out(write_words(reading), link, MARKDOWN)


def list_bbcode(reading: Reading, link: str) -> str:
    return lay_out(write_words(reading), link, BBCODE)


def name_cell(name: str) -> str:
    if not is_risky(name):
        return name
    return escaped(name if is_quoted(name) else compact(name))


def list_csv(reading: Reading, link: str) -> str:
    """Return the list as CSV.

    Excel needs the byte-order mark to read UTF-8, and splits on its language's own separator.
    """
    words, file = write(reading.document, reading.catalogue, reading.sheet, in_cells=True), io.StringIO()
    faction = reading.catalogue.faction_name(reading.document.faction)
    columns = ["faction", *words.dialect.COLUMNS, "roles", "points", "notes", "data"]
    table = [[labels("columns").name(column) for column in columns]]
    for row in words.rows:
        kind, goods, roles, data = map(
            escaped, (row.kind, ", ".join(row.goods), ", ".join(row.roles), compact(row.data) if row.data else "")
        )
        own = [kind, goods] if row.name is None else [name_cell(row.name), kind, goods]
        table.append([faction, *own, roles, str(row.cost), "\n".join(row.notes), data])
    about = ["", labelled("lines", "list", words.title), *words.preamble, *words.footer, link]
    table += [[line, *[""] * (len(columns) - 1)] for line in about]
    writer = csv.writer(file, delimiter=";" if get_language() == "fr" else ",")
    writer.writerows(map(guarded, cells) for cells in table)
    return f"\ufeff{file.getvalue()}"
