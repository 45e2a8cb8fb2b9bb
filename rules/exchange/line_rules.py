"""The rules that say what each line of a text is. The first that applies reads the line.

A rule is sure, or it is a guess. A guess gets a note on its line unless the stated figures confirm it.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import NotAList
from rules.exchange import line_shapes as shape
from rules.exchange.line_reader import LineReader as Reader
from rules.exchange.outline import Line, on_line
from rules.exchange.talk import without_talk
from rules.exchange.tokens import Token, is_kind, scan

# Reading word by word is slow.
MAX_SCANNED = 40_000

TAKEN_AS = gettext_lazy("Muster’s guess: %(reading)s.")
MENTIONS = gettext_lazy("This is passed over, though it mentions “%(word)s”.")
A_TITLE = gettext_lazy("This is taken as the title, though it mentions “%(word)s”.")
STRUCK_OUT = gettext_lazy("This line is struck out, so it is left out.")
QUOTED = gettext_lazy("This is quoted from another post, so it is left out.")
COUNTED_THOUGH_QUOTED = gettext_lazy("This is quoted, but it is counted.")
ARMS_THOSE_BELOW = gettext_lazy("Muster’s guess: “%(word)s” is for the men below.")
ARMS_EVERYONE = gettext_lazy("Muster’s guess: “%(word)s” is for every man who can carry it.")


class Rule(NamedTuple):
    name: str
    applies: Callable[[Reader, Line], object]
    read: Callable[[Reader, Line], None]
    # What a guess says on its line. A sure rule has nothing to say.
    note: Promise | None


def sure(name: str, applies: Callable[[Reader, Line], object], read: Callable[[Reader, Line], None]) -> Rule:
    return Rule(name, applies, read, None)


def guess(
    name: str, applies: Callable[[Reader, Line], object], read: Callable[[Reader, Line], None], note: Promise = TAKEN_AS
) -> Rule:
    return Rule(name, applies, read, note)


RULES = (
    # What the player has said.
    sure("chosen as nothing", shape.chosen_as("nothing"), Reader.pass_over),
    sure("chosen as the title", shape.chosen_as("title"), Reader.read_title),
    sure("chosen as a member or a tile", shape.chosen_as("entry"), Reader.read_as_entry),
    sure("chosen as gear", shape.chosen_as("gear"), Reader.read_as_gear),
    # What the line's markup says.
    sure("a table's row", shape.has_cells, Reader.read_cells),
    guess("struck out", shape.is_struck_out, Reader.pass_over, STRUCK_OUT),
    guess("another post's member", shape.is_quoted_member, Reader.pass_over, QUOTED),
    sure("another post's talk", shape.is_quoted, Reader.pass_over),
    # The title.
    guess("a title that could be a member", shape.is_title_like_a_member, Reader.read_title, A_TITLE),
    sure("a title with the faction", shape.is_title, Reader.read_title),
    sure("“British Commandos” on the first line", shape.is_faction_and_plural, Reader.read_title),
    sure("“Resistance cell” on the first line", shape.is_faction_like_a_profile, Reader.read_title),
    sure("“Soviet assault” above the list", shape.is_faction_and_near_miss, Reader.read_title),
    guess("“Commando Kieffer” above the list", shape.is_name_with_a_profile, Reader.read_title, A_TITLE),
    guess("“Soviet Scouts” above the list", shape.is_name_with_gear, Reader.read_title, A_TITLE),
    # Labels and their values.
    sure("“Name: Klein”", shape.is_name_field, Reader.read_name),
    sure("“Budget: 200”", shape.is_fact_field, Reader.read_facts),
    sure("a mail's subject", shape.is_subject, Reader.read_subject),
    sure("“Event: Winter Cup”", shape.is_event, Reader.read_event),
    sure("“Club: Le Mans”, “Grenades: none”", shape.is_idle_field, Reader.pass_over_field),
    sure("“Leader: yes”, “Role: Hero”", shape.is_role_field, Reader.read_role),
    guess("“Role: Medic” under a member", shape.is_profile_field, Reader.read_profile),
    sure("“Leader: Adler”", shape.points_to_the_leader, Reader.read_leader),
    sure("“3 models” under each member", shape.is_count_below, Reader.read_count),
    sure("“Models: 9” below the total", shape.is_head_count, Reader.read_head_count),
    guess("an unknown label below the total", shape.is_unknown_field, Reader.leave_out_field),
    # Headings, totals and talk.
    sure("“Leader” above a member", shape.is_leader_heading, Reader.read_leader_heading),
    guess("“Everyone has a bayonet”", shape.is_gear_for_all, Reader.read_gear_for_all, ARMS_EVERYONE),
    guess("“Rifles:” above members", shape.is_gear_heading, Reader.read_heading, ARMS_THOSE_BELOW),
    sure("a line above the list that names no piece", shape.is_preamble, Reader.read_preamble),
    sure("“Cost: 38” between a member and his gear", shape.is_cost_above_gear, Reader.read_within_entry),
    sure("“Equipment:” between a member and his gear", shape.is_label_above_gear, Reader.read_within_entry),
    sure("a total", shape.is_total, Reader.read_total),
    guess("talk that names a piece", shape.is_talk_of_pieces, Reader.read_talk, MENTIONS),
    guess("talk that is set like a member", shape.is_talk_like_a_member, Reader.read_talk),
    sure("talk that names no piece", shape.is_talk, Reader.read_talk),
    # Members, tiles and gear.
    guess(
        "a member of a list that is all quoted", shape.opens_a_quoted_list, Reader.read_entries, COUNTED_THOUGH_QUOTED
    ),
    sure("“ditto” under one member", shape.is_plain_ditto, Reader.read_ditto),
    guess("“Squad 2: same”", shape.is_ditto, Reader.read_ditto),
    sure("a count, a profile, names, then gear", shape.is_plain_entry, Reader.read_entries),
    sure("gear under its member", shape.is_plain_gear, Reader.read_entries),
    guess("“capo, rifle” beside an armed man", shape.is_unknown_profile, Reader.read_unknown_profile),
    guess("any other line that names a piece", shape.names_a_piece, Reader.read_entries),
    # Lines with no known piece.
    sure("a figure alone", shape.is_bare_figure, Reader.read_bare_figure),
    sure("a heading in known words", shape.is_known_heading, Reader.read_heading),
    guess("a line that is set like a heading", Reader.is_heading, Reader.read_heading),
    sure("a signature", shape.is_signature, Reader.read_signature),
    guess("unknown words", lambda _reader, _line: True, Reader.read_unknown),
)


def count_places(line: Line) -> None:
    """Make "3-5) Schütze" three men, unless the line counts its men itself."""
    kinds = [place for place, token in enumerate(line.tokens) if is_kind(token)]
    if len(line.places) > 1 and len(kinds) == 1:
        before, after = line.tokens[: kinds[0]], line.tokens[kinds[0] :]
        has_times = any(token.type == "times" and token.value == len(line.places) for token in after)
        if not has_times and not any(token.type in ("count", "times") for token in (*before, *after[1:2])):
            line.tokens.insert(0, Token("count", str(len(line.places)), 0, 0, value=len(line.places)))


def scan_lines(reader: Reader, lines: list[Line]) -> None:
    scanned = 0
    for line in lines:
        scanned += len(line.text) + sum(len(cell.text) for cell in line.cells)
        if scanned > MAX_SCANNED:
            raise NotAList(on_line(line.number, _("This has too many words to be a list.")))
        line.tokens = scan(line.text, reader.dialect.vocabulary)
        count_places(line)
        line.listed = without_talk(line.tokens, line.text)


def apply_rules(reader: Reader) -> list[tuple[Line, Rule]]:
    """Read every line. Return the rule that read each."""
    scan_lines(reader, reader.lines)
    applied = []
    for line in reader.lines:
        rule = next(rule for rule in RULES if rule.applies(reader, line))
        rule.read(reader, line)
        applied.append((line, rule))
    reader.finish()
    return applied
