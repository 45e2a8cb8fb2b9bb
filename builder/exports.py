"""A sheet as plain text."""

import re
import unicodedata

from django.utils.translation import gettext as _

from rules.sheet import Sheet

# In a terminal these could move the cursor or rewrite a line.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def joined(lines: list[str]) -> str:
    return "\n".join(CONTROLS.sub(" ", line) for line in lines)


def title_line(sheet: Sheet) -> str:
    head = sheet.heading
    return " - ".join([head.title, head.faction, *head.facts, head.points])


def verdict_lines(sheet: Sheet) -> list[str]:
    head = sheet.heading
    grades = {"error": _("Error"), "warning": _("Warning"), "waived": _("Waived")}
    lines = [head.verdict]
    if head.house_rules:
        lines.append(_("Rules waived: %(rules)s") % {"rules": ", ".join(head.house_rules)})
    return lines + [f"[{grades[remark.severity]}] {remark.message}" for remark in head.remarks]


def verdict_text(sheet: Sheet) -> str:
    return joined([title_line(sheet), *verdict_lines(sheet)])


def list_text(sheet: Sheet, link: str) -> str:
    gauges = ", ".join(f"{gauge.label} {gauge.reading}" for gauge in sheet.heading.gauges)
    notes = ["", *sheet.heading.notes.splitlines()] if sheet.heading.notes else []
    return joined([title_line(sheet), "", *sheet.text_lines(), "", gauges, *verdict_lines(sheet), *notes, "", link, ""])


def file_name(title: str, extension: str) -> str:
    """Letters and digits of any script. Nothing else is safe in a file name everywhere."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title))[:60].strip("-")
    return f"{stem or 'muster'}.{extension}"
