"""The conditions of the `line_rules`."""

import re
from collections.abc import Callable

from rules.exchange.outline import Role
from rules.exchange.reader.line_reader import LineReader
from rules.exchange.reader.lines import HIGHEST_PRICE, Line
from rules.exchange.reader.talk import is_prose, is_set_as_a_name
from rules.exchange.reader.titles import FEWEST_POINTS, ROUND_BUDGET
from rules.exchange.reader.tokens import NUMBERS, PIECES, WORDS, Is, count_idle_words, exact_pieces, find, of_type
from rules.exchange.words import key, labels

Condition = Callable[[LineReader, Line], object]
# The sure shapes. An entry is "3 Schützen Otto (leader) 36", then any gear, such as "with 2 grenades (4) each".
GEAR = "([with amount total]* [count without]? [gear nothing] [times amount each role total]*)"
ENTRY = f"[amount role]* count? role? name{{0,4}} count? profile [name role times amount each total]* {GEAR}*"
PLAIN_ENTRIES = f"[heading team faction]* (?>{ENTRY}) (?>(?=count) {ENTRY})*"
PLAIN_GEAR = f"(?=.* [gear role nothing]) [amount role]* (?>{GEAR})*"
GEAR_ALONE = "[^piece]* gear [^profile]*"


def chosen_as(role: Role) -> Condition:
    return lambda _reader, line: line.chosen == role


def is_chosen_for_all(reader: LineReader, line: Line) -> bool:
    return line.chosen == "gear" and reader.dialect.NAMED and line.has(Is.EACH) and line.is_shaped(GEAR_ALONE)


def labelled(label: str) -> Condition:
    return lambda _reader, line: line.label == label and line.value


def shaped(pattern: str) -> Condition:
    return lambda _reader, line: line.is_shaped(pattern)


def above(condition: Condition) -> Condition:
    """Narrow a condition to the lines above the first member or tile."""
    return lambda reader, line: not reader.blocks and condition(reader, line)


def have_one_profile(reader: LineReader, line: Line, other: Line) -> bool:
    profiles = of_type(line.tokens + other.tokens, Is.PROFILE)
    return len({tuple(reader.dialect.kinds.find(token.word)) for token in profiles}) == 1


def repeats_a_named_row(reader: LineReader, line: Line) -> bool:
    """Tell whether a table has a row for each weapon or option, with the man's name or the tile on every one."""
    is_named = line.has(Is.GIVEN_NAME) if reader.dialect.NAMED else line.has(Is.PROFILE) and line.has(Is.GEAR)
    if not (line.cells and reader.open and is_named) or any(one.value > 1 for one in line.tokens[:1]):
        return False
    his, own = (of_type(one.tokens, Is.PROFILE, Is.GIVEN_NAME) for one in (reader.open.line, line))
    return [token.text for token in his] == [token.text for token in own]


def is_quoted_member(reader: LineReader, line: Line) -> bool:
    return line.is_quoted and line.spells(Is.PROFILE) and reader.opens_an_entry(line)


def is_quoted_talk(reader: LineReader, line: Line) -> bool:
    is_a_bullet = line.marked and reader.marks_are_bullets and (reader.open or line.is_shaped(PLAIN_GEAR))
    return line.is_quoted and not is_a_bullet


def is_note(reader: LineReader, line: Line) -> bool:
    return bool(line.marked and reader.open) and not reader.marks_are_bullets


def is_title_like_a_member(reader: LineReader, line: Line) -> bool:
    is_set_so = bool(reader.blocks) or len(exact_pieces(line.tokens)) > 1 or line.opens_with(Is.COUNT)
    return line.names_the_faction and line.spells(Is.PROFILE) and is_set_so


def may_be_a_name(reader: LineReader, line: Line) -> bool:
    """Tell whether a line above the list names one profile, and has no count, gear, role or price of its own."""
    if reader.blocks or not line.is_shaped("[^piece role]* profile [^piece role]*") or ":" in line.text:
        return False
    has_figure = any(token.value % ROUND_BUDGET for token in line.tokens if token.value < 1900)
    if has_figure or is_prose(line) or line.below is None or line.below.is_shaped(PLAIN_GEAR):
        return False
    has_its_men_below = line.below.depth > line.depth and have_one_profile(reader, line, line.below)
    return line.below.names_the_faction or not has_its_men_below


def is_faction_and_plural(reader: LineReader, line: Line) -> bool:
    is_plural = line.has(Is.FACTION) and any(reader.dialect.is_plural(token.text) for token in line.tokens)
    return is_plural and may_be_a_name(reader, line)


def is_name_with_a_profile(reader: LineReader, line: Line) -> bool:
    if not may_be_a_name(reader, line):
        return False
    (profile,), dialect = of_type(line.tokens, Is.PROFILE), reader.dialect
    words = of_type(line.tokens, *WORDS, Is.FACTION, Is.HEADING, Is.TEAM)
    # The number of "No. 4 Commando" is a word of its name.
    words += [token for token in of_type(line.tokens[: line.tokens.index(profile)], Is.NOISE) if token.text.isdigit()]
    if all(key(word.text) in dialect.contents(profile.word) for word in words):
        return dialect.is_plural(profile.text)
    if reader.is_above_the_title(line):
        return not profile.corrected
    # "Medic Pohl" and "Lieutenant Adler" are men, but "Commando Kieffer" is likelier a name.
    has_a_rank = dialect.NAMED and dialect.kinds.one(profile.word) not in dialect.kinds.usual
    return not (has_a_rank and line.is_shaped("profile [word]")) and not reader.outline.said("name")


def is_name_with_gear(_reader: LineReader, line: Line) -> bool:
    """Tell whether a line is as "Soviet Scouts" is. "Captain Miller, Thompson" is a man of an unknown profile."""
    is_joined = bool(find(line.tokens, "[name faction] gear")) and line.spells()
    return is_joined and not line.has(Is.PROFILE, Is.TEAM, Is.WITH, Is.COLON) and not line.opens_with(Is.COUNT)


def is_unknown_over_gear(reader: LineReader, line: Line) -> bool:
    """Tell whether unknown words have gear indented under them, as a profile or a tile has."""
    below = line.below
    has_gear_below = below and below.depth > line.depth and below.is_shaped(PLAIN_GEAR) and below.spells(Is.GEAR)
    return (
        bool(has_gear_below)
        and line.is_shaped("count? [heading team]* [word]+ [amount]*")
        and not reader.is_under_a_member(line)
    )


def is_about_the_list(reader: LineReader, line: Line) -> bool:
    """Tell "Points: 200" and "Options: tournament" from a member's points and a tile's options."""
    is_a_members = reader.open and (reader.repeats(line) or line.has(Is.NOTHING))
    return line.label == "facts" and bool(line.value) and not line.has(*PIECES) and not is_a_members


def is_idle_field(reader: LineReader, line: Line) -> bool:
    if line.label == "aside" or (line.label == "header" and not reader.blocks):
        return True
    is_answer = reader.is_below_total and labels("answers").one(line.value) and not line.value.isdigit()
    return bool(line.label == "figure" or is_answer) and not line.has(*PIECES)


def is_declined_gear(_reader: LineReader, line: Line) -> bool:
    says_no = labels("answers").one(line.value) == "no" or line.is_shaped("gear nothing [^piece number]*")
    return says_no and bool(find(line.tokens, "^gear colon"))


def is_role_field(reader: LineReader, line: Line) -> bool:
    is_role = line.label == "role" or (line.label == "leader" and labels("answers").one(line.value))
    return bool(reader.open and is_role and line.value) and not line.spells()


def is_profile_field(reader: LineReader, line: Line) -> bool:
    return line.label == "role" and bool(reader.open) and not line.stands_apart and line.is_shaped("[word] profile")


def points_to_the_leader(reader: LineReader, line: Line) -> bool:
    """Tell whether "Leader: Adler" speaks of a man who has a line of his own. His name may be a gun's."""
    if line.label != "leader" or not line.is_shaped("role ([word gear] | profile name?)"):
        return False
    others = (other.text for other in reader.lines if other is not line and other.has(Is.PROFILE))
    return not line.has(Is.PROFILE) or any(line.tokens[-1].text in other for other in others)


def is_count_below(reader: LineReader, line: Line) -> bool:
    """Tell whether a count is of the member above. One such line alone is likelier the list's total."""
    if not reader.open or line.stands_apart or not line.is_shaped("[name heading]? [number] men? [amount]*"):
        return False
    is_a_count = line.label == "count" or line.opens_with(Is.HEAD_COUNT)
    return line.opens_with(Is.TIMES) or (is_a_count and reader.repeats(line))


def is_count_among_fields(reader: LineReader, line: Line) -> bool:
    is_among_fields = reader.open and not line.stands_apart and any(other.label for other in reader.open.lines)
    return line.label == "count" and bool(is_among_fields) and line.is_shaped("[name heading]? [number]")


def is_small_figure_below(reader: LineReader, line: Line) -> bool:
    return bool(reader.open) and not line.stands_apart and bool(re.fullmatch("[1-9]", line.text))


def is_unknown_field(reader: LineReader, line: Line) -> bool:
    is_unknown = line.opens_with(*WORDS) and not line.has(Is.PROFILE, Is.TOTAL, Is.LEFT, Is.DITTO, Is.HEAD_COUNT)
    return reader.is_below_total and bool(line.value) and is_unknown and not is_prose(line)


def is_leader_heading(reader: LineReader, line: Line) -> bool:
    heads = line.text.endswith(":") or not reader.open or (line.stands_apart and not line.depth)
    return heads and line.is_shaped("role") and labels("roles").one(line.text) == "leader"


def is_gear_for_all(reader: LineReader, line: Line) -> bool:
    """Tell whether gear is said to be everyone's. Under a group, "all" is only that group."""
    said = {labels("alls").one(token.text) for token in of_type(line.tokens, Is.EACH)}
    is_under_one_man = reader.open and not find(reader.open.tokens, "^[^gear]* [count times] | profile .* profile")
    is_for_all = "everyone" in said or bool("all" in said and is_under_one_man)
    is_plain = line.is_shaped(GEAR_ALONE) and count_idle_words(line.tokens) < 2
    return is_for_all and is_plain and reader.dialect.NAMED and not reader.is_under_a_member(line)


def is_gear_heading(reader: LineReader, line: Line) -> bool:
    is_set_so = (line.text.endswith(":") or line.has(Is.TEAM)) and not line.value
    return reader.dialect.NAMED and is_set_so and line.is_shaped(GEAR_ALONE) and not is_prose(line)


def is_wording(reader: LineReader, line: Line) -> bool:
    """Tell whether a line has words, but no piece and no total. A near miss may be a member, unless a title follows."""
    is_member = line.opens_with(Is.COUNT) and line.tokens[0].value <= FEWEST_POINTS
    is_member |= line.has(Is.PROFILE) and not line.has(Is.FACTION) and not reader.is_above_the_title(line)
    return line.has(*WORDS, Is.CHATTER, Is.FACTION, Is.PROFILE) and not line.spells() and not is_member


def is_greeting(reader: LineReader, line: Line) -> bool:
    # No title ends with a comma. "Hi" cannot be a label, since it has the stem of "his".
    greets = re.search(r"^hi\b|,$", line.text, re.IGNORECASE) or line.opens_with(Is.COUNT)
    ends_a_line = line.is_aside and (line.below is None or line.below.number > line.number)
    return is_wording(reader, line) and bool(greets or ends_a_line or (is_prose(line) and not is_set_as_a_name(line)))


def is_first_heading(reader: LineReader, line: Line) -> bool:
    # Under the faction, "Section Kervella" is likelier the list's name.
    is_named = bool(reader.outline.said("name") or (reader.outline.said("title") and not line.is_shaped("team name")))
    # "British Army, 200 points" is more of the title.
    is_of_the_list = line.has(Is.FACTION) and any(labels("wholes").find(token.text) for token in line.tokens)
    is_known = is_named and not is_of_the_list and is_known_heading(reader, line)
    return is_wording(reader, line) and (line.text.endswith(":") or is_known)


def is_total(_reader: LineReader, line: Line) -> bool:
    is_labelled = (line.has(Is.TOTAL, Is.LEFT) and line.has(*NUMBERS)) or line.label == "count"
    # As in "250 exactly!"
    is_large = line.opens_with(Is.COUNT) and of_type(line.tokens, Is.COUNT)[0].value > FEWEST_POINTS
    is_a_sum = bool(find(line.tokens, "^equals price"))
    return (is_labelled or is_large or is_a_sum) and not line.spells()


def is_talk(reader: LineReader, line: Line) -> bool:
    # Below the total, fewer words make a sentence, as in "need to paint mortars".
    return is_prose(line) or (reader.is_below_total and count_idle_words(line.tokens) > 2)


def is_the_only_list(reader: LineReader, line: Line) -> bool:
    return not reader.last_listed and line.spells(Is.PROFILE) and is_prose(line)


def is_talk_of_pieces(reader: LineReader, line: Line) -> bool:
    return line.spells() and is_talk(reader, line)


def is_talk_like_a_member(reader: LineReader, line: Line) -> bool:
    is_counted = re.match(r"[1-9]\b", line.text)
    is_set_so = is_counted or line.depth or line.has(Is.DITTO) or (line.announces and line.has(Is.MAYBE))
    return bool(is_set_so and reader.blocks) and not reader.is_below_total and is_talk(reader, line)


def is_ditto(reader: LineReader, line: Line) -> bool:
    return bool(reader.blocks) and line.has(Is.DITTO) and not line.has(Is.GEAR)


def is_plain_ditto(reader: LineReader, line: Line) -> bool:
    return line.is_shaped("ditto [amount]*") and bool(
        reader.open and not find(reader.open.tokens, "profile .* profile | name .* name")
    )


def is_gear_for_those_above(reader: LineReader, line: Line) -> bool:
    is_set_so = line.is_shaped(f"each profile+ {GEAR_ALONE} | (count? gear)+ name [amount]*")
    return is_set_so and bool(reader.blocks_named_in(line))


def is_some_of_a_group(reader: LineReader, line: Line) -> bool:
    """Tell whether a line is indented under men of the same profile, or names one of them."""
    if not reader.dialect.NAMED or reader.open is None or not reader.is_under_a_member(line):
        return False
    is_group = reader.open.line.is_shaped("[^gear name]* | count .* | [^gear]* times .*")
    is_one_of_them = line.is_shaped("[^profile]* profile [^profile]* | name .* gear .*")
    return is_group and is_one_of_them and have_one_profile(reader, line, reader.open.line)


def is_plain_entry(reader: LineReader, line: Line) -> bool:
    dialect = reader.dialect
    if reader.is_below_total or not line.is_shaped(PLAIN_ENTRIES) or not reader.opens_an_entry(line):
        return False
    # "Dropped the sniper" and "Sniper Alley" only look as if they had a name.
    if find(line.tokens, "^name noise* profile") or (line.has(Is.NAME) and may_be_a_name(reader, line)):
        return False
    # The second profile's gear may be the first one's too. Of two counts, one may only number the line.
    if dialect.NAMED and find(line.tokens, "profile [^gear]* profile | count [^gear]* profile [^gear]* times"):
        return False
    # In "Schütze rifle grenade x2", the count may be of the men.
    last = of_type(line.tokens, *PIECES)[-1]
    stacks = dialect.NAMED and dialect.stacks(dialect.goods.one(last.word) or "") and not last.text.endswith("s")
    return not (stacks and line.is_shaped("[^count times name]* gear times [amount]*"))


def is_plain_gear(reader: LineReader, line: Line) -> bool:
    if not reader.open or reader.opens_an_entry(line) or not line.is_shaped(PLAIN_GEAR.replace("gear", "piece")):
        return False
    # Beside an armed man, "Bazooka" may be another man.
    is_next = not line.stands_apart and not reader.open.line.has(Is.GEAR)
    is_labelled = line.tokens[0].type in (Is.NOISE, Is.WITH, Is.PLUS)
    return line.depth > reader.open.line.depth or is_labelled or is_next or not reader.dialect.NAMED


def is_unknown_profile(reader: LineReader, line: Line) -> bool:
    """Tell whether a line opens with unknown words, and has a gun that cannot be for the man above it."""
    dialect, is_under = reader.dialect, reader.is_under_a_member(line)
    if reader.is_below_total or not line.is_shaped(f"[count role]? [word heading men] {GEAR_ALONE}"):
        return False
    if not dialect.NAMED:
        return bool(find(line.tokens, "^count [word] colon"))
    own = {found for token in of_type(line.tokens, Is.GEAR) for found in dialect.goods.find(token.word)}
    if line.opens_with(Is.COUNT) or reader.open is None:
        is_of_a_group = is_under and reader.open and reader.open.line.has(Is.COUNT, Is.TIMES)
        return (line.has(Is.WITH) or any(map(dialect.is_main, own))) and not is_of_a_group
    if find(line.tokens, "^name (colon | comma? heading)") and not line.label:
        return not is_under
    return not is_under and any(
        dialect.excludes(one, his) for one in own for his in reader.gear_ids(reader.open.tokens)
    )


def is_without_profile(reader: LineReader, line: Line) -> bool:
    """Tell whether such a line has no word that could be a profile: only a name, or a word for any soldier."""
    is_a_name = line.is_shaped("role? name [^word]*") and " " not in of_type(line.tokens, Is.NAME)[0].text
    is_any_soldier = line.is_shaped("[count name]? [heading men] [^unknown]*")
    return reader.dialect.NAMED and (is_a_name or is_any_soldier) and is_unknown_profile(reader, line)


def is_heading(reader: LineReader, line: Line) -> bool:
    if line.announces or (line.has(Is.HEADING, Is.TEAM, Is.MEN, Is.REST) and not line.has(*WORDS)):
        return True
    # In an army, "Groupe antichar" is likelier an option that Muster does not know.
    is_named = reader.dialect.NAMED and line.has(Is.HEADING, Is.TEAM)
    leads = line.below is not None and line.below.depth > line.depth
    # "KV-1" is no heading.
    is_shouted = line.text.isupper() and not re.search("[0-9]", line.text)
    is_bare = line.is_shaped("[^count amount] [^amount]*") and not reader.is_under_a_member(line)
    return is_bare and (is_shouted or leads or is_named)


def is_known_heading(reader: LineReader, line: Line) -> bool:
    is_clear = not line.has(*WORDS) or (line.below is not None and line.below.has(Is.PROFILE))
    return is_clear and line.has(Is.HEADING, Is.TEAM, Is.MEN, Is.REST) and is_heading(reader, line)


def is_signature(reader: LineReader, line: Line) -> bool:
    """Tell whether bare words stand below the last member, after a total or some talk."""
    is_bare = not find(line.tokens, "^count | [price open colon]") and not reader.is_under_a_member(line)
    return is_bare and reader.is_closing and line.number > reader.last_listed


def is_of_the_member_above(reader: LineReader, line: Line) -> bool:
    return reader.is_under_a_member(line) or bool(reader.open and line.label == "gear")


def is_unknown_total(reader: LineReader, line: Line) -> bool:
    is_last = bool(reader.blocks) and line.number > reader.last_listed
    return is_last and line.is_shaped("[word] [amount]") and max(token.value for token in line.tokens) > HIGHEST_PRICE


def is_set_as_a_member(reader: LineReader, line: Line) -> bool:
    return not reader.is_below_total and bool(find(line.tokens, "^count | [price times open colon]"))
