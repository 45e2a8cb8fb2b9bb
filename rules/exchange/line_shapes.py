"""Tells what a line looks like. Each function here is the condition of one of the `line_rules`."""

import re
from collections.abc import Callable
from itertools import pairwise

from rules.exchange.line_reader import FEWEST_POINTS, LineReader, unknown_head
from rules.exchange.outline import Line, Role
from rules.exchange.syntax import EMPTY_SLOT
from rules.exchange.talk import field_of, idle_words, is_prose
from rules.exchange.teams import names_a_team
from rules.exchange.titles import ROUND_BUDGET
from rules.exchange.tokens import Token, exact_terms, is_good, is_kind
from rules.exchange.words import key, labels

# The sure shapes, over a letter for each token: Profile, Gear, Name, Role, Heading; a count before (n) or after (x),
# a price ($), "each" (e) and "with" (w). Any other word is a "?", and separators are left out.
GEAR = r"(?:[w$]*n?G[x$eR]*)"
ENTRY = rf"[$R]*n?R?N{{0,4}}n?P[NRx$e]*{GEAR}*[$xeR]*"
PLAIN_ENTRIES = re.compile(rf"H*(?>{ENTRY})(?>(?=n){ENTRY})*")
PLAIN_GEAR = re.compile(rf"[$R]*(?>{GEAR})*")
LONGEST_SHAPE = 40
LETTERS = {"role": "R", "count": "n", "times": "x", "men": "x", "price": "$", "figure": "$", "mark": ""}
SENSES = {"noise": "", "and": "", "total": "", "with": "w", "each": "e", "heading": "H", "nothing": "G"}


def letter_of(token: Token, *, after_profile: bool, in_head: bool) -> str:
    if token.type == "term":
        return "P" if is_kind(token) and not (after_profile and is_good(token)) else "G"
    if token.type != "word":
        return LETTERS.get(token.type, "?")
    is_name = (token.cased or in_head) and token.sense in ("", "chatter")
    return "N" if is_name else "" if labels("particles").find(token.text) else SENSES.get(token.sense, "?")


def shape_of(line: Line, *, after_profile: bool = False) -> str:
    letters, has_one_case = "", line.text.isupper() or line.text.islower()
    for token in line.tokens:
        # Where capitals tell nothing, a name is the word between a profile and a colon or a bracket.
        ends_head = line.text[token.end :].lstrip().startswith((":", "(")) and letters.endswith("P")
        in_head = ends_head if has_one_case else token.text.isupper() and len(token.text) > 3
        letters += letter_of(token, after_profile=after_profile or "P" in letters, in_head=in_head)
    return letters


def chosen_as(role: Role) -> Callable[[LineReader, Line], bool]:
    return lambda reader, line: reader.outline.role_chosen(line.number) == role


def has_cells(_reader: LineReader, line: Line) -> bool:
    return bool(line.cells)


def is_struck_out(_reader: LineReader, line: Line) -> bool:
    return line.struck and bool(exact_terms(line.tokens))


def is_quoted(_reader: LineReader, line: Line) -> bool:
    return line.is_anothers


def is_quoted_member(_reader: LineReader, line: Line) -> bool:
    return line.is_anothers and any(map(is_kind, exact_terms(line.tokens)))


def opens_a_quoted_list(reader: LineReader, line: Line) -> bool:
    return line.quoted and not reader.begun and any(map(is_kind, line.tokens))


def is_title(_reader: LineReader, line: Line) -> bool:
    return line.is_title


def is_title_like_a_member(reader: LineReader, line: Line) -> bool:
    terms = exact_terms(line.tokens)
    return line.is_title and any(map(is_kind, terms)) and (reader.begun or len(terms) > 1 or shape_of(line)[0] == "n")


def may_be_a_name(reader: LineReader, line: Line) -> bool:
    """Tell whether a line above the list names one profile, and has no count, gear, role or price of its own."""
    terms = [token for token in line.tokens if token.type == "term"]
    if reader.begun or not terms or len(exact_terms(terms)) > 1 or ":" in line.text or is_prose(line.tokens, line):
        return False
    if any(token.type == "role" or token.value % ROUND_BUDGET for token in line.tokens if token.value < 1900):
        return False
    below = reader.line_below(line)
    if below is None or not all(map(is_kind, terms)) or is_plain_gear_shape(below):
        return False
    # A line with its own men under it is their heading.
    kind = reader.dialect.kinds.find(terms[0].text)
    has_another = any(reader.dialect.kinds.find(token.text) != kind for token in filter(is_kind, below.tokens))
    return below.is_title or has_another or not line.leads


def is_faction_and_plural(reader: LineReader, line: Line) -> bool:
    if not may_be_a_name(reader, line) or not any(reader.dialect.is_plural(token.text) for token in line.tokens):
        return False
    return any(reader.dialect.factions.find(token.text) for token in line.tokens)


def is_faction_like_a_profile(reader: LineReader, line: Line) -> bool:
    """Tell whether a line above the list only seems to name a piece, as "Resistance cell" seems to name a Résistant."""
    terms = [token for token in line.tokens if token.type == "term"]
    is_the_faction = (token.corrected and reader.dialect.factions.one(token.text) for token in terms)
    return line is reader.lines[0] and bool(terms) and terms[0] is line.tokens[0] and all(is_the_faction)


def is_name_with_a_profile(reader: LineReader, line: Line) -> bool:
    if not may_be_a_name(reader, line) or (is_above_the_title(reader, line) and not exact_terms(line.tokens)):
        return False
    term, dialect = next(filter(is_kind, line.tokens)), reader.dialect
    words = [token for token in line.tokens if token.type == "word" and token.sense != "noise"]
    words = [word for word in words if key(word.text) not in dialect.contents(term.corrected or term.text)]
    if is_above_the_title(reader, line) or not words:
        return bool(words) or dialect.is_plural(term.text)
    # "Medic Pohl" and "Lieutenant Adler" are men, but "Commando Kieffer" is likelier a name.
    is_a_man = line.tokens[0] is term and dialect.NAMED and dialect.kinds.one(term.text) not in dialect.kinds.usual
    is_a_man &= not any(word.sense for word in words)
    return not is_a_man and not reader.outline.said("name")


def is_name_with_gear(reader: LineReader, line: Line) -> bool:
    """Tell whether a line is as "Soviet Scouts" is, with no member above it to take that gear."""
    if reader.begun or ":" in line.text or any(map(is_kind, line.tokens)) or any(map(names_a_team, line.tokens)):
        return False
    has_words = any(token.type == "word" and token.cased and not token.sense for token in line.tokens)
    # "Captain Miller, Thompson" is a man of an unknown profile.
    is_joined = any(is_good(after) and before.type == "word" for before, after in pairwise(line.tokens))
    return has_words and is_joined and not is_prose(line.tokens, line) and "w" not in shape_of(line)


def is_faction_and_near_miss(reader: LineReader, line: Line) -> bool:
    """Tell whether a line only seems to name gear after its faction, as "Soviet assault" does."""
    if exact_terms(line.tokens) or not is_name_with_gear(reader, line):
        return False
    return any(reader.dialect.factions.find(token.text) for token in line.tokens)


def is_above_the_title(reader: LineReader, line: Line) -> bool:
    titles = reader.outline.said("list") + reader.outline.said("faction")
    return any(0 < number - line.number < 3 for number, _title in titles)


def label_and_value(line: Line) -> tuple[str, str]:
    label, _colon, value = line.text.partition(":")
    return label.strip(), value.strip()


def is_name_field(_reader: LineReader, line: Line) -> bool:
    label, value = label_and_value(line)
    return bool(value) and labels("lines").one(label) == "name"


def is_fact_field(reader: LineReader, line: Line) -> bool:
    label, value = label_and_value(line)
    if not value or labels("lines").one(label) != "facts" or any(map(is_good, line.tokens)):
        return False
    return not (reader.open and (reader.is_repeated(label) or line.tokens[-1].sense == "nothing"))


def is_subject(reader: LineReader, line: Line) -> bool:
    return field_of(line.text) == "subject" and not reader.begun


def is_event(_reader: LineReader, line: Line) -> bool:
    return field_of(line.text) == "event"


def is_declined(tokens: list[Token]) -> bool:
    if len(tokens) < 3 or not is_good(tokens[0]) or is_kind(tokens[0]) or not tokens[1].is_mark(":"):
        return False
    says_no = tokens[2].sense == "nothing" or labels("answers").one(tokens[2].text) == "no"
    return says_no and not any(token.type == "term" or token.value for token in tokens[3:])


def is_idle_field(reader: LineReader, line: Line) -> bool:
    field, value = field_of(line.text), label_and_value(line)[1]
    if field == "aside" or (field == "header" and not reader.begun) or is_declined(line.tokens):
        return True
    is_answer = reader.below_total and not value.isdigit() and labels("answers").one(value) is not None
    return (field == "figure" or is_answer) and not any(token.type == "term" for token in line.tokens)


def is_role_field(reader: LineReader, line: Line) -> bool:
    label, value = label_and_value(line)
    if reader.open is None or not value or exact_terms(line.tokens):
        return False
    is_answer = not value.isdigit() and labels("answers").one(value) is not None
    return field_of(line.text) == "role" or (labels("roles").one(label) == "leader" and is_answer)


def is_profile_field(reader: LineReader, line: Line) -> bool:
    is_bare = shape_of(line) in ("NP", "?P") and reader.dialect.NAMED
    return reader.open is not None and not line.stands_apart and field_of(line.text) == "role" and is_bare


def points_to_the_leader(reader: LineReader, line: Line) -> bool:
    """Tell whether "Leader: Adler" speaks of a man who has a line of his own."""
    label, value = label_and_value(line)
    after = [token for token in line.tokens[1:] if token.type != "mark"]
    if not value or labels("roles").one(label) != "leader" or any(token.value for token in after):
        return False
    if not exact_terms(after):
        return True
    if len(after) == 1 and not is_kind(after[0]):
        # A name may be a gun's, as Thompson is.
        return after[0].cased
    if not is_kind(after[0]) or not after[-1].cased or any(map(is_good, after)):
        return False
    kind = reader.dialect.kinds.find(after[0].text)
    others = (other for other in reader.lines if other is not line and after[-1].text in other.text)
    return any(reader.dialect.kinds.find(token.text) == kind for other in others for token in other.tokens)


def is_count_below(reader: LineReader, line: Line) -> bool:
    if reader.open is None or reader.open.draft.count is not None or line.stands_apart:
        return False
    label, value = label_and_value(line)
    if labels("columns").one(label) == "count" and re.fullmatch("x?[0-9]{1,2}", value):
        return reader.is_repeated(label)
    # One such line alone is likelier the list's total.
    return bool(re.fullmatch(r"x\$*", shape_of(line))) and (line.text[0] in "x×" or reader.lines_of_men > 1)


def is_head_count(reader: LineReader, line: Line) -> bool:
    label, value = label_and_value(line)
    return reader.below_total and labels("senses").one(label) == "men" and bool(re.fullmatch("[0-9]{1,3}", value))


def is_unknown_field(reader: LineReader, line: Line) -> bool:
    tokens = line.tokens
    if not reader.below_total or not label_and_value(line)[1] or not tokens or any(map(is_kind, tokens)):
        return False
    is_sum = any(token.sense in ("total", "left", "ditto") for token in tokens)
    return tokens[0].type == "word" and not tokens[0].sense and not is_sum and not is_prose(tokens, line)


def is_leader_heading(reader: LineReader, line: Line) -> bool:
    senses = [token.sense for token in line.tokens if token.type != "mark"]
    heads = line.text.endswith(":") or not reader.open or (line.stands_apart and not line.depth)
    return senses == ["leader"] and heads


def is_gear_heading(reader: LineReader, line: Line) -> bool:
    tokens = line.tokens
    if not reader.dialect.NAMED or not any(map(is_good, tokens)) or any(map(is_kind, tokens)) or ":" in line.text[:-1]:
        return False
    return (line.text.endswith(":") or any(map(names_a_team, tokens))) and not is_prose(tokens, line)


def is_gear_for_all(reader: LineReader, line: Line) -> bool:
    """Tell whether gear is said to be everyone's. Under a group, "all" is only that group."""
    tokens, above = line.tokens, reader.open
    if not reader.dialect.NAMED or any(map(is_kind, tokens)) or not exact_terms(tokens) or "?" in line.text:
        return False
    words = [token for token in tokens if token.sense == "each"]
    is_under_one = above is not None and above.draft.men == 1 and reader.has_one_entry_above() and not above.members
    is_plural = is_under_one and any(labels("alls").find(word.text) for word in words)
    is_everyone = is_plural or any(labels("alls").one(word.text) == "everyone" for word in words)
    return is_everyone and idle_words(tokens) < 2 and not reader.is_under_a_member(line)


def is_unknown_profile(reader: LineReader, line: Line) -> bool:
    """Tell whether a line opens with unknown words, and has a gun that is not for the man above it."""
    if not unknown_head(line.tokens):
        return False
    goods = reader.dialect.goods
    has_a_gun = any(reader.dialect.is_main(goods.one(token.text) or "") for token in line.tokens)
    if has_a_gun and (line.tokens[0].type == "count" or not reader.drafts):
        return not reader.is_under_a_plural(line)
    if reader.open is None or reader.is_under_a_member(line):
        return False
    above = reader.open.draft.goods
    pairs = ((goods.one(token.text), goods.one(good.word)) for token in line.tokens for good in above)
    return any(reader.dialect.excludes(one, other) for one, other in pairs if one and other)


def is_preamble(reader: LineReader, line: Line) -> bool:
    tokens = line.listed
    if reader.begun or not tokens or (tokens[0].type == "count" and tokens[0].value <= FEWEST_POINTS):
        return False
    words = [token for token in tokens if token.type == "word" and token.sense in ("", "chatter")]
    is_misspelt_member = any(token.corrected for token in tokens) and not is_above_the_title(reader, line)
    return bool(words) and not exact_terms(tokens) and not is_misspelt_member


def is_total(_reader: LineReader, line: Line) -> bool:
    tokens = line.listed
    if not tokens or exact_terms(tokens):
        return False
    is_labelled = any(token.sense in ("total", "left") for token in tokens) and any(token.value for token in tokens)
    # As in "250 exactly!"
    return is_labelled or (tokens[0].type == "count" and tokens[0].value > FEWEST_POINTS)


def has_a_gear_label(line: Line) -> bool:
    return labels("columns").one(label_and_value(line)[0]) in ("gear", "slots")


def is_label_above_gear(reader: LineReader, line: Line) -> bool:
    """Tell whether "Equipment:" stands alone between a member and his gear."""
    if reader.open is None or line.stands_apart or label_and_value(line)[1] or not has_a_gear_label(line):
        return False
    below = reader.line_below(line)
    return below is not None and is_plain_gear_shape(below) and not reader.reads_as_a_tile(below)


def is_cost_above_gear(reader: LineReader, line: Line) -> bool:
    """Tell whether a cost stands between a member and his gear, with no blank line among them."""
    if reader.open is None or line.stands_apart or not is_total(reader, line):
        return False
    below = reader.line_below(line)
    while below and not below.stands_apart and not is_total(reader, below):
        if has_a_gear_label(below):
            return True
        if exact_terms(below.tokens):
            return below.depth > reader.open.line.depth and is_plain_gear_shape(below)
        below = reader.line_below(below)
    return False


def is_talk(reader: LineReader, line: Line) -> bool:
    # Below the total, fewer words make a sentence, as in "need to paint mortars".
    return is_prose(line.listed, line) or (reader.below_total and idle_words(line.listed) > 2)


def is_talk_of_pieces(reader: LineReader, line: Line) -> bool:
    return bool(exact_terms(line.tokens)) and is_talk(reader, line)


def is_talk_like_a_member(reader: LineReader, line: Line) -> bool:
    counts = any(token.type == "count" and token.text.isdigit() and token.value < 10 for token in line.tokens[:1])
    is_bulleted = line.depth > 0 and reader.open is not None
    repeats = reader.begun and any(token.sense == "ditto" for token in line.tokens)
    hedges = reader.begun and line.announces and any(token.sense == "maybe" for token in line.tokens)
    return (counts or is_bulleted or repeats or hedges) and not reader.below_total and is_talk(reader, line)


def is_ditto(reader: LineReader, line: Line) -> bool:
    return reader.begun and any(token.sense == "ditto" for token in line.tokens) and not exact_terms(line.tokens)


def is_plain_ditto(reader: LineReader, line: Line) -> bool:
    return is_ditto(reader, line) and shape_of(line).strip("$") == "?" and reader.has_one_entry_above()


def is_plain_entry(reader: LineReader, line: Line) -> bool:
    shape = shape_of(line)
    if len(shape) > LONGEST_SHAPE or not PLAIN_ENTRIES.fullmatch(shape) or reader.below_total:
        return False
    before, after = line.tokens[0], next(token for token in line.tokens[1:] + line.tokens if token.sense != "noise")
    # "Dropped the sniper" and "Sniper Alley" only look as if they had a name.
    if "N" in shape and ((shape[0] == "N" and before.cased and is_kind(after)) or may_be_a_name(reader, line)):
        return False
    if not reader.dialect.NAMED:
        # A tile's second word may name a tile as well as an option.
        first, *others = filter(is_kind, line.tokens)
        above = reader.dialect.kinds.find(reader.open.draft.kind) if reader.open else []
        may_be_its_option = is_good(first) and above == reader.dialect.kinds.find(first.text) and "G" not in shape
        tiles = [token for token in others if "(" not in token.text]
        return reader.reads_as_a_tile(line) and not may_be_its_option and len(tiles) < shape.count("P")
    if re.search("P[^G]*P|n[^G]*P[^G]*x", shape):
        # The second profile's gear may be the first one's too. Of two counts, one may only number the line.
        return False
    # In "Schütze rifle grenade x2", the count may be of the men.
    last = next(reversed(exact_terms(line.tokens)), line.tokens[0])
    stacks = reader.dialect.stacks(reader.dialect.goods.one(last.text) or "") and not last.text.endswith("s")
    return not (stacks and re.fullmatch(r"[^nxN]*Gx\$*", shape))


def is_plain_gear_shape(line: Line) -> bool:
    shape = shape_of(line, after_profile=True)
    return ("G" in shape or "R" in shape) and len(shape) <= LONGEST_SHAPE and bool(PLAIN_GEAR.fullmatch(shape))


def is_plain_gear(reader: LineReader, line: Line) -> bool:
    if reader.open is None or not is_plain_gear_shape(line) or reader.reads_as_a_tile(line):
        return reader.open is not None and line.text == EMPTY_SLOT
    above = reader.open
    is_labelled = line.tokens[0].sense in ("noise", "with") or line.tokens[0].is_mark("+")
    # Beside an armed man, "Bazooka" may be another man.
    is_armed = any(good.line == above.line.number for good in above.draft.goods)
    is_next = not line.stands_apart and not is_armed
    return line.depth > above.line.depth or is_labelled or is_next or not reader.dialect.NAMED


def names_a_piece(_reader: LineReader, line: Line) -> bool:
    return line.text == EMPTY_SLOT or any(one.type in ("term", "role") or one.sense == "nothing" for one in line.listed)


def is_bare_figure(_reader: LineReader, line: Line) -> bool:
    return all(token.type != "word" or token.sense in ("noise", "each", "and", "points") for token in line.tokens)


def is_known_heading(reader: LineReader, line: Line) -> bool:
    senses = {token.sense for token in line.tokens if token.type == "word"}
    below = reader.line_below(line)
    is_clear = "" not in senses or (below is not None and any(map(is_kind, below.tokens)))
    return reader.is_heading(line) and is_clear and bool(senses & {"heading", "men", "rest"})


def is_signature(reader: LineReader, line: Line) -> bool:
    is_bare = not any(token.type in ("count", "price") or token.bracket for token in line.tokens)
    is_bare &= ":" not in line.text
    return reader.closing is not None and is_bare and not reader.is_under_a_member(line)
