"""The rules that say what each line of a text is. The first that applies reads the line.

A rule is sure, or it is a guess. A guess gets a note on its line unless the stated figures confirm it.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from rules.exchange.reader import line_shapes as shape
from rules.exchange.reader.line_reader import LineReader as Reader
from rules.exchange.reader.line_shapes import above, chosen_as, labelled, shaped
from rules.exchange.reader.lines import Line

TAKEN_AS = gettext_lazy("Muster’s guess: %(reading)s.")
MENTIONS = gettext_lazy("This is passed over, though it mentions “%(word)s”.")
A_TITLE = gettext_lazy("This is taken as the title, though it mentions “%(word)s”.")
STRUCK_OUT = gettext_lazy("This line is struck out, so it is left out.")
QUOTED = gettext_lazy("This is quoted from another post, so it is left out.")
ARMS_THOSE_BELOW = gettext_lazy("Muster’s guess: “%(word)s” is for the men below.")
ARMS_EVERYONE = gettext_lazy("Muster’s guess: “%(word)s” is for every man who can carry it.")
Read = Callable[[Reader, Line], None]


class Rule(NamedTuple):
    name: str
    applies: shape.Condition
    read: Read
    # What a guess says on its line. A sure rule has nothing to say.
    note: Promise | None


def sure(name: str, applies: shape.Condition, read: Read) -> Rule:
    return Rule(name, applies, read, None)


def guess(name: str, applies: shape.Condition, read: Read, note: Promise = TAKEN_AS) -> Rule:
    return Rule(name, applies, read, note)


RULES = (
    # What the player has said.
    sure("chosen as nothing", chosen_as("nothing"), Reader.pass_over),
    sure("chosen as the title", chosen_as("title"), Reader.read_title),
    sure("chosen as a member or a tile", chosen_as("entry"), Reader.read_as_entry),
    sure("chosen as gear, above the list", above(shape.is_chosen_for_all), Reader.read_gear_for_all),
    sure("chosen as gear", chosen_as("gear"), Reader.read_as_gear),
    # What the line's markup says.
    guess("a row that repeats the name or the tile above", shape.repeats_a_named_row, Reader.read_more_of_a_row),
    sure("a table's row", lambda _reader, line: line.cells, Reader.read_row),
    guess("struck out", lambda _reader, line: line.is_struck, Reader.pass_over, STRUCK_OUT),
    guess("another post's member", shape.is_quoted_member, Reader.pass_over, QUOTED),
    sure("“> a note” under a member", shape.is_note, Reader.read_note),
    sure("another post's talk", shape.is_quoted_talk, Reader.pass_over),
    # The title.
    guess("a title that could be a member", shape.is_title_like_a_member, Reader.read_title, A_TITLE),
    sure("a title with the faction", lambda _reader, line: line.names_the_faction, Reader.read_title),
    sure("“British Commandos” above the list", shape.is_faction_and_plural, Reader.read_title),
    guess("“Commando Kieffer” above the list", shape.is_name_with_a_profile, Reader.read_title, A_TITLE),
    guess("“Soviet Scouts” above the list", above(shape.is_name_with_gear), Reader.read_title, A_TITLE),
    # Labels and their values.
    sure("“Name: Klein”", labelled("name"), Reader.read_name),
    sure("“Budget: 200”", shape.is_about_the_list, Reader.read_facts),
    sure("a mail's subject", above(labelled("subject")), Reader.read_subject),
    sure("“Event: Winter Cup”", labelled("event"), Reader.read_event),
    sure("“Club: Le Mans”", shape.is_idle_field, Reader.pass_over),
    sure("“Grenades: none”", shape.is_declined_gear, Reader.pass_over),
    sure("“Leader: yes”, “Role: Hero”", shape.is_role_field, Reader.read_role),
    guess("“Role: Medic” under a member", shape.is_profile_field, Reader.read_profile),
    sure("“Leader: Adler”", shape.points_to_the_leader, Reader.read_leader),
    sure("“3 models” under each member", shape.is_count_below, Reader.read_count),
    guess("“Quantity: 6” among one member's fields", shape.is_count_among_fields, Reader.read_count),
    guess("“3” alone under a member", shape.is_small_figure_below, Reader.read_count),
    guess("an unknown label below the total", shape.is_unknown_field, Reader.leave_out_field),
    guess("unknown words with gear under them", shape.is_unknown_over_gear, Reader.read_unknown_profile),
    # Headings, totals and talk.
    sure("“Leader” above a member", shape.is_leader_heading, Reader.read_leader_heading),
    guess("“Everyone has a bayonet”", shape.is_gear_for_all, Reader.read_gear_for_all, ARMS_EVERYONE),
    guess("“Rifles:” above members", shape.is_gear_heading, Reader.read_heading, ARMS_THOSE_BELOW),
    sure("a greeting above the list", above(shape.is_greeting), Reader.read_talk),
    sure("a heading above the list", above(shape.is_first_heading), Reader.read_heading),
    sure("any other words above the list", above(shape.is_wording), Reader.read_title),
    sure("a total", shape.is_total, Reader.read_total),
    guess("a list that is only sentences", shape.is_the_only_list, Reader.read_as_entry),
    guess("talk that names a piece", shape.is_talk_of_pieces, Reader.read_talk, MENTIONS),
    guess("talk that is set like a member", shape.is_talk_like_a_member, Reader.read_talk),
    sure("talk that names no piece", shape.is_talk, Reader.read_talk),
    # Members, tiles and gear.
    sure("“ditto” under one member", shape.is_plain_ditto, Reader.read_ditto),
    guess("“Squad 2: same”, “Gefreiter, same”", shape.is_ditto, Reader.read_ditto),
    guess("“A knife for Weber”, “All Schützen have rifles”", shape.is_gear_for_those_above, Reader.read_later_gear),
    guess("“Klein: rifle” under “Schützen:”", shape.is_some_of_a_group, Reader.read_some_of_a_group),
    sure("a count, a profile, names, then gear", shape.is_plain_entry, Reader.read_entry),
    sure("gear under its member", shape.is_plain_gear, Reader.read_gear),
    guess("“5 soldiers with rifles”, “Petrov: rifle”", shape.is_without_profile, Reader.read_without_profile),
    guess("“capo, rifle” beside an armed man", shape.is_unknown_profile, Reader.read_unknown_profile),
    guess("any other line with a profile or a tile", Reader.opens_an_entry, Reader.read_entry),
    guess("any other line with gear or a role", shaped(".* [piece role nothing] .*"), Reader.read_gear),
    # Lines with no known piece.
    sure("“Tiles and options:”", shaped(""), Reader.pass_over),
    sure("a figure alone", shaped("[amount head_count times each men]+"), Reader.read_total),
    sure("a heading in known words", shape.is_known_heading, Reader.read_heading),
    guess("a line that is set like a heading", shape.is_heading, Reader.read_heading),
    sure("a signature", shape.is_signature, Reader.read_talk),
    guess("unknown words under a member", shape.is_of_the_member_above, Reader.read_gear),
    guess("“Used = 245” below the list", shape.is_unknown_total, Reader.read_total),
    guess("unknown words with a count or a price", shape.is_set_as_a_member, Reader.read_unknown_profile),
    guess("unknown words", lambda _reader, _line: True, Reader.leave_out),
)


def apply_rules(reader: Reader) -> list[tuple[Line, Rule]]:
    """Read every line. Return the rule that read each."""
    applied = []
    for line in reader.lines:
        rule = next(rule for rule in RULES if rule.applies(reader, line))
        rule.read(reader, line)
        applied.append((line, rule))
    reader.finish()
    return applied
