"""Tells a list that is quoted from another post from the text's own. A ">" may also be a bullet, or open a note."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from rules.exchange.talk import idle_words
from rules.exchange.tokens import Token, exact_terms, is_good, is_kind, scan
from rules.exchange.vocabulary import Vocabulary

QUOTE_TAG = re.compile(r"\[(/?)quote[^\]]{0,200}\]", re.IGNORECASE)
# How much of the text is read to tell.
SAMPLE_LINES, SAMPLE_LENGTH = 30, 100


class Quotes(NamedTuple):
    lines: frozenset[int] = frozenset()
    # Whether the text has a list of its own beside them.
    are_anothers: bool = False
    # Whether the lines that open with ">" and are not quoted are the list's, and no notes.
    are_bullets: bool = False


def pieces_listed(text: str, vocabulary: Vocabulary) -> list[Token]:
    """Return the pieces that a line lists, or none if it only speaks of them."""
    tokens = scan(text[:SAMPLE_LENGTH], vocabulary)
    talks = idle_words(tokens) > 1 or any(token.sense in ("chatter", "maybe", "without") for token in tokens)
    return [] if talks or "?" in text else exact_terms(tokens)


def lists_a_member(lines: Iterable[str], vocabularies: Sequence[Vocabulary]) -> bool:
    sample = islice(filter(str.strip, lines), SAMPLE_LINES)
    listed = (token for line in sample for vocabulary in vocabularies for token in pieces_listed(line, vocabulary))
    return any(is_kind(token) and not is_good(token) for token in listed)


def tagged_lines(lines: list[str]) -> set[int]:
    """Return the numbers of the lines that lie between a forum's quotation tags."""
    found, depth = set(), 0
    for number, line in enumerate(lines, 1):
        before = depth
        for closes in QUOTE_TAG.findall(line):
            depth = max(depth + (-1 if closes else 1), 0)
        if before or depth or line.rstrip().lower().endswith("[/quote]"):
            found.add(number)
    return found


def are_bullets(marked: list[str], vocabularies: Sequence[Vocabulary]) -> bool:
    """Tell whether half of the marked lines only list gear."""
    for vocabulary in vocabularies:
        scanned = [scan(line[:SAMPLE_LENGTH], vocabulary) for line in marked[:SAMPLE_LINES]]
        gear = sum(any(map(is_good, tokens)) and not idle_words(tokens) for tokens in scanned)
        if 2 * gear >= len(scanned):
            return True
    return False


def find_quotes(text: str, vocabularies: Sequence[Vocabulary]) -> Quotes:
    lines = dict(enumerate(text.split("\n"), 1))
    marked = {number: line for number, line in lines.items() if line.lstrip().startswith(">")}
    quoted = tagged_lines([*lines.values()]) if QUOTE_TAG.search(text) else set()
    if marked and (text.lstrip().startswith(">") or lists_a_member(marked.values(), vocabularies)):
        quoted |= set(marked)
    own = (line for number, line in lines.items() if number not in quoted)
    are_anothers = lists_a_member(own, vocabularies) or not lists_a_member(
        map(lines.__getitem__, sorted(quoted)), vocabularies
    )
    return Quotes(frozenset(quoted), are_anothers, bool(marked) and are_bullets([*marked.values()], vocabularies))
