"""Writes out what was read, says what was made of each line, and notes whatever was guessed or fails the check."""

from itertools import islice

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import LineExplanation, Outline, Remark, Row, describe_listings
from rules.exchange.reader.blocks import Block
from rules.exchange.reader.check import Entry, Report
from rules.exchange.reader.choosing import Decision, Reading
from rules.exchange.reader.forks import FORCED
from rules.exchange.reader.kits import Piece
from rules.exchange.reader.line_rules import Rule
from rules.exchange.reader.lines import Line
from rules.exchange.reader.tokens import PIECES, Is, exact_pieces, of_type
from rules.exchange.words import Lexicon
from rules.sheet import Listing

MOST_OWN = 6


def spell(outline: Outline, piece: Piece, lexicon: Lexicon, own_instead: list[str] | None) -> str:
    """Return the word that a dialect will read as this piece. A near miss gets a note, as does another army's piece."""
    token, name = piece.token, lexicon.name(piece.id or "")
    if piece.id is None or piece.id not in lexicon.names:
        return token.text
    if own_instead is not None:
        message = _("%(name)s belongs to another army.") % {"name": name}
        outline.remark(Remark(token.line, message, token.text, tuple(own_instead[: len(lexicon.own) or MOST_OWN])))
    elif token.corrected and token.text and token.text != token.corrected:
        message = _("“%(word)s” is read as %(name)s.") % {"word": token.text[:80], "name": name}
        matches = tuple(dict.fromkeys([name, *lexicon.nearest(token.text)]))[:3]
        outline.remark(Remark(token.line, message, token.text, matches, minor=True))
    return lexicon.spelling(piece.id, brackets=True)


def write_rows(outline: Outline, block: Block, reading: Reading, dialect: AnyDialect) -> None:
    """Put a block's men in the outline, with the remarks on their words."""
    line, kinds = block.line.number, dialect.kinds
    for remark in reading.remarks if not block.line.chosen else ():
        outline.remark(remark)
    if not reading.men:
        outline.note(line, _("The quantity is 0, so this line is left out."))
    for man in reading.men:
        kind, roles = man.profile.id or "", [role for group in man.groups for role in group.roles]
        # Another army's tile is no doubt where the list has allies.
        has_allies = not dialect.NAMED and bool(roles or outline.said("player")[1:])
        near = [*kinds.nearest(man.profile.token.text), *map(kinds.name, kinds.own)] if kind in kinds.foreign else []
        own = list(dict.fromkeys(filter(dialect.is_own, near))) if kind in kinds.foreign and not has_allies else None
        row = Row(spell(outline, man.profile, kinds, own), man.name, roles=roles, line=line)
        for piece in man.kit:
            row.goods.append(spell(outline, piece, dialect.goods_for(kind), dialect.own_instead(kind, piece.id or "")))
            outline.moved[line, row.goods[-1]] = piece.token.line
        row.notes = [note for group in man.groups for note in group.notes]
        row.notes += [note for source in block.lines for note in source.notes]
        row.data = {name: value for source in block.lines for name, value in source.data.items()}
        outline.rows.append(row)


def explain_entries(
    outline: Outline, lines: list[Line], decisions: list[Decision], listings: list[Listing], dialect: AnyDialect
) -> list[Entry]:
    """Explain each line that bought something. Return its entries, at the prices of the finished list."""
    entries, remaining = [], iter(listings)
    with_talk = {line.number: line.text for line in lines if line.is_aside}
    for decision in decisions:
        bought, men = [], decision.taken.men
        for entry in decision.taken.entries:
            bought += (own := list(islice(remaining, len(entry.kits))))
            entries.append(entry._replace(costs=[listing.cost for listing in own] or entry.costs))
            for line in entry.lines[1:]:
                meaning = _("Goes with line %(line)s") % {"line": decision.line}
                outline.glosses.setdefault(line, LineExplanation(meaning, role="gear"))
        meaning, cost = describe_listings(bought), sum(listing.cost for listing in bought)
        if has_talk := decision.line in with_talk:
            talk = Truncator(with_talk[decision.line]).chars(40)
            meaning = _("%(meaning)s (“%(talk)s” is passed over)") % {"meaning": meaning, "talk": talk}
        count = men[0].groups[0].men if men else 0
        others = decision.offer_others(dialect)
        outline.glosses[decision.line] = LineExplanation(meaning, cost, has_talk, "entry", count, others)
    return entries


def word_guess(line: Line, rule: Rule, readings: dict[int, str]) -> Remark:
    pieces = exact_pieces(line.tokens) or of_type(line.tokens, *PIECES)
    word = pieces[0].text if pieces else line.text
    reading = readings.get(line.number) or _("this adds nothing")
    return Remark(line.number, str(rule.note) % {"reading": reading, "word": word[:80]})


def is_doubtful(decision: Decision, line: Line, report: Report, *, by_total: bool) -> bool:
    """Tell whether a block could be read otherwise, and the figures do not settle it."""
    if not decision.taken.odd and not decision.rivals:
        return False
    is_borne_out = line.number in report.confirmed and (by_total or not decision.rivals)
    if decision.taken.odd == FORCED and line.number not in report.totalled:
        # Nothing in the words leads to this reading, so one price may fit it by a slip.
        is_borne_out &= sum(bool(token.value) for token in line.tokens[line.opens_with(Is.COUNT) :]) > 1
    return not is_borne_out


def note_guesses(
    outline: Outline, rules: list[tuple[Line, Rule]], decisions: list[Decision], report: Report, *, by_total: bool
) -> None:
    """Put a note on each figure that disagrees, and on each guess or doubt that no figure confirms.

    A line gets one such note at most, and none once the player has said what it is.
    """
    for fault in report.faults:
        outline.remark(fault)
    lines = {line.number: line for line, _rule in rules if not line.is_aside}
    readings, doubts = dict[int, str](), []
    for decision in decisions:
        meaning = outline.glosses[decision.line].meaning[:300]
        readings |= {line: meaning for entry in decision.taken.entries for line in entry.lines}
        if is_doubtful(decision, lines[decision.line], report, by_total=by_total):
            message = _("This can be read in more than one way. Muster took: %(reading)s.")
            doubts.append(Remark(decision.line, message % {"reading": meaning}))
    guesses = [word_guess(line, rule, readings) for line, rule in rules if rule.note]
    doubts += [doubt for doubt in (*guesses, *report.doubts) if doubt.line not in report.confirmed]
    noted = {remark.line for remark in outline.remarks if not remark.minor} | set(outline.choices)
    for doubt in doubts:
        if doubt.line not in noted:
            noted.add(doubt.line)
            outline.remark(doubt)
