"""The parts of a line, and patterns over them.

A pattern is a regular expression whose letters are the names of token types. "2 Schützen with rifles, 36 pts" fits
"count? profile with gear+ comma price". Between square brackets, the names in `SETS` stand for several types.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Is(StrEnum):
    """A token's type. Each value is one letter, so that a line's types make a string."""

    PROFILE = "P"  # Or a tile.
    GEAR = "G"  # Or an option.
    ROLE = "R"
    FACTION = "F"
    NAME = "N"  # Unknown words with capitals.
    GIVEN_NAME = "Q"  # What a label or a column calls a name.
    UNKNOWN = "u"
    ASIDE = "a"  # A remark in brackets.
    COUNT = "n"  # A number of what follows it.
    TIMES = "x"  # A number of what came before it.
    HEAD_COUNT = "m"
    PRICE = "p"
    FIGURE = "f"  # It may be a price or a count.
    # The `senses` of fixtures/labels.yaml.
    WITH, WITHOUT, EACH, REST, DITTO, NOTHING, MAYBE, CHATTER = "w", "o", "e", "r", "d", "z", "y", "c"
    HEADING, TEAM, MEN, TOTAL, LEFT, NOISE, AND, POINTS, GENERIC = "H", "K", "M", "T", "L", "_", "A", "S", "g"
    # Punctuation. A bar parts cells, and a new line's value is its indent.
    COMMA, COLON, DASH, PLUS, EQUALS, BAR, STOP, OPEN, CLOSE, NEW_LINE = (
        "C",
        "D",
        "h",
        "U",
        "E",
        "B",
        "s",
        "O",
        "Z",
        "l",
    )
    # These last only until the line's numbers are settled.
    SMALL, LARGE, SPELT, REPEATED, TIMES_SIGN, NUMBER_SIGN = "i", "I", "t", "j", "X", "Y"


PIECES = (Is.PROFILE, Is.GEAR)
WORDS = (Is.NAME, Is.UNKNOWN)
AMOUNTS = (Is.PRICE, Is.FIGURE)
NUMBERS = (Is.COUNT, Is.TIMES, Is.HEAD_COUNT, *AMOUNTS)
JOINTS = (Is.NOISE, Is.AND, Is.COMMA, Is.COLON, Is.DASH, Is.PLUS, Is.EQUALS, Is.BAR, Is.STOP, Is.OPEN, Is.CLOSE)
SETS = {"piece": PIECES, "word": WORDS, "amount": AMOUNTS, "number": NUMBERS, "digits": (Is.SMALL, Is.LARGE)}


@dataclass(eq=False)
class Token:
    type: Is
    text: str = ""
    start: int = 0
    end: int = 0
    value: int = 0
    # For a near miss, a spelling of the known word.
    corrected: str = ""
    in_brackets: bool = False
    line: int = 0

    @property
    def word(self) -> str:
        """What to look it up by."""
        return self.corrected or self.text

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper() and not self.text.isupper()


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    spelt = re.sub("[a-z_]+", lambda name: "".join(SETS.get(name[0]) or Is[name[0].upper()]), pattern)
    return re.compile(spelt.replace(" ", ""))


def letters(tokens: Iterable[Token]) -> str:
    return "".join([token.type for token in tokens])


def find(tokens: Iterable[Token], pattern: str) -> re.Match[str] | None:
    """Return the first run of tokens that fits a pattern. Its positions are those of the tokens."""
    return compiled(pattern).search(letters(tokens))


def find_all(tokens: Iterable[Token], pattern: str) -> Iterator[re.Match[str]]:
    return compiled(pattern).finditer(letters(tokens))


def of_type(tokens: Iterable[Token], *types: Is) -> list[Token]:
    return [token for token in tokens if token.type in types]


def exact_pieces(tokens: Iterable[Token], *types: Is) -> list[Token]:
    """Return the pieces that are named with no misspelling."""
    return [token for token in of_type(tokens, *(types or PIECES)) if not token.corrected]


def count_idle_words(tokens: Iterable[Token]) -> int:
    """Count the unknown words that have no capital. Sentences are made of these."""
    return sum(token.text.count(" ") + 1 for token in of_type(tokens, Is.UNKNOWN))
