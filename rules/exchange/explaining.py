"""Says what was made of each line, and puts a note on whatever was guessed or fails the check."""

from itertools import groupby, islice

from django.utils.translation import gettext as _

from rules.common.text import times
from rules.differences.changes import described
from rules.exchange.check import Entry, Report
from rules.exchange.choosing import Decision
from rules.exchange.dialect import AnyDialect
from rules.exchange.line_rules import Rule
from rules.exchange.outline import Line, LineExplanation, Outline, Remark
from rules.exchange.tokens import exact_terms
from rules.sheet import Listing


def describe_listings(listings: list[Listing]) -> str:
    return " · ".join(times(len(list(alike)), text) for text, alike in groupby(map(described, listings)))


def explain_entries(
    outline: Outline, decisions: list[Decision], listings: list[Listing], dialect: AnyDialect
) -> list[Entry]:
    """Explain each line that bought something. Return its entries, at the prices of the finished list."""
    entries, remaining = [], iter(listings)
    for decision in decisions:
        bought = []
        for entry in decision.taken.entries:
            own = list(islice(remaining, len(entry.kits)))
            bought += own
            entries.append(entry._replace(costs=[listing.cost for listing in own] or entry.costs))
            for line in entry.lines[1:]:
                if line > decision.line:
                    meaning = _("Goes with line %(line)s") % {"line": decision.line}
                    outline.glosses.setdefault(line, LineExplanation(meaning, role="gear"))
        meaning = describe_listings(bought)
        cost, men = sum(listing.cost for listing in bought), decision.taken.readings[0].men
        if (earlier := outline.glosses.get(decision.line)) and earlier.cost is not None:
            meaning, cost = f"{earlier.meaning} · {meaning}", cost + earlier.cost
        if has_talk := decision.line in outline.chatty:
            meaning = _("%(meaning)s (the rest of the line is passed over)") % {"meaning": meaning}
        outline.glosses[decision.line] = LineExplanation(
            meaning, cost, has_talk, role="entry", count=men, others=decision.offer_others(dialect)
        )
    return entries


def word_guess(line: Line, rule: Rule, readings: dict[int, str]) -> Remark:
    terms = exact_terms(line.tokens) or [token for token in line.tokens if token.type == "term"]
    word = terms[0].text if terms else line.text
    reading = readings.get(line.number) or _("this adds nothing")
    return Remark(line.number, str(rule.note) % {"reading": reading, "word": word[:80]})


def count_figures(line: Line) -> int:
    """Count a line's numbers, but for the count of men that opens it."""
    return sum(bool(token.value) for place, token in enumerate(line.tokens) if place or token.type != "count")


def note_guesses(
    outline: Outline, rules: list[tuple[Line, Rule]], decisions: list[Decision], report: Report, *, by_total: bool
) -> None:
    """Put a note on each figure that disagrees, and on each guess or doubt that no figure confirms.

    A line gets one such note at most, and none once the player has said what it is.
    """
    for fault in report.faults:
        outline.remark(fault)
    readings = {
        line: outline.glosses[decision.line].meaning[:300]
        for decision in decisions
        for entry in decision.taken.entries
        for line in entry.lines
    }
    figures = {line.number: count_figures(line) for line, _rule in rules}
    doubts = []
    for decision in decisions:
        is_borne_out = decision.line in report.confirmed and (by_total or not decision.rivals)
        if decision.needs_two_figures and decision.line not in report.totalled:
            is_borne_out &= figures[decision.line] > 1
        if not decision.is_plain and not is_borne_out:
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            doubts.append(Remark(decision.line, message % {"reading": readings[decision.line]}))
    guesses = [word_guess(line, rule, readings) for line, rule in rules if rule.note]
    doubts += [doubt for doubt in (*guesses, *report.doubts) if doubt.line not in report.confirmed]
    noted = {remark.line for remark in outline.remarks if not remark.minor} | set(outline.choices)
    for doubt in doubts:
        if doubt.line not in noted:
            noted.add(doubt.line)
            outline.remark(doubt)
