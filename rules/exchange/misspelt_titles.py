"""A faction that is misspelt in a list's title, where it would pass for part of the name or for a member."""

import re
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Outline
from rules.exchange.syntax import masked, tidy
from rules.exchange.titles import is_title
from rules.exchange.tokens import ALIKE, scan
from rules.exchange.vocabulary import SHORTEST_MISSPELT
from rules.exchange.words import key

WORD = re.compile(r"[^\W\d_]+")
# Each word is compared with every known one, so a paragraph is not searched.
LONGEST_TITLE = 200


def is_misspelt_faction(word: str, dialect: AnyDialect) -> bool:
    """Whether it is as like the list's faction as any piece, as "Résistanse" is and "Résistent" is not."""
    stem = key(word)
    if len(stem) < SHORTEST_MISSPELT or stem in dialect.vocabulary.meanings:
        return False
    # The first letter tells "Germny" from "Herman".
    own = (one for one, found in dialect.factions.spellings.items() if dialect.faction in found and one[0] == stem[0])
    ratio = max((SequenceMatcher(None, stem, spelling).ratio() for spelling in own), default=0)
    return ratio >= ALIKE and ratio >= dialect.vocabulary.nearest(stem)[0]


def has_a_piece(text: str, dialect: AnyDialect) -> bool:
    return any(token.meaning.kind or token.meaning.good for token in scan(text, dialect.vocabulary))


def mended(title: str, dialect: AnyDialect) -> tuple[str, str] | None:
    """The misspelt word, and the title with the faction in its place."""
    for word in reversed(list(WORD.finditer(masked(title.replace("(", " "))))):
        if not is_misspelt_faction(word[0], dialect):
            continue
        before, after = title[: word.start()], title[word.end() :]
        right = before + dialect.factions.name(dialect.faction) + after
        # A first word such as "Germania" is the list's name, unless it would be read as a member.
        is_name = not WORD.search(before) and not has_a_piece(word[0], dialect)
        if not is_name and is_title(right, dialect.factions, first=False) and not has_a_piece(before + after, dialect):
            return word[0], right
    return None


def mend_title(outline: Outline, dialect: AnyDialect) -> bool:
    """For a list that names no faction. Whether its title turns out to name the one that fits its lines best."""
    titles = outline.said("list")
    number, title = titles[0] if titles else (outline.lines[0].number, tidy(outline.lines[0].text))
    if number in outline.explicit or len(title) > LONGEST_TITLE or not (found := mended(title, dialect)):
        return False
    (titles or outline.lines).pop(0)
    outline.say("list", number, found[1])
    values = {"word": found[0], "name": dialect.factions.name(dialect.faction)}
    outline.note(number, _("“%(word)s” is read as %(name)s.") % values)
    return True
