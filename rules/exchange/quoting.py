"""A line that opens with ">" is a note on the one above, unless the writer uses that sign as his bullet."""

import re
from collections.abc import Iterable
from itertools import islice

from rules.exchange.clauses import is_good, is_kind
from rules.exchange.talk import idle_words
from rules.exchange.tokens import Token, scan
from rules.exchange.vocabulary import Vocabulary

MARKED, UNMARKED = (re.compile(rf"^[ \t]*{start}", re.MULTILINE) for start in (r">(.*\S)", r"([^>\s].*)"))
# How much of the text is read to tell.
SAMPLE_LINES, SAMPLE_LENGTH = 12, 100


def pieces_listed(text: str, vocabulary: Vocabulary) -> list[Token]:
    """None, if it only speaks of them."""
    tokens = scan(text[:SAMPLE_LENGTH], vocabulary)
    talks = idle_words(tokens) or any(token.sense in ("chatter", "maybe", "without") for token in tokens)
    return [] if talks else [token for token in tokens if token.type == "term" and not token.corrected]


def marks_are_bullets(text: str, vocabularies: Iterable[Vocabulary]) -> bool:
    marked, unmarked = ([line[1] for line in islice(one.finditer(text), SAMPLE_LINES)] for one in (MARKED, UNMARKED))
    for vocabulary in vocabularies if marked else ():
        # Under a list of its own, quoted members are someone else's, or an older list's.
        has_entries = any(is_kind(token) for line in unmarked for token in pieces_listed(line, vocabulary))
        listed = (pieces_listed(line, vocabulary) for line in marked)
        if 2 * sum(bool(own) and (not has_entries or all(map(is_good, own))) for own in listed) >= len(marked):
            return True
    return False
