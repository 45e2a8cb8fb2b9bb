"""Tells talk from a list. Sentences are not interpreted, but one may give the budget or the list's name."""

import re
from dataclasses import replace
from functools import cache

from rules.exchange.reader.lines import Line
from rules.exchange.reader.tokens import (
    NUMBERS,
    PIECES,
    Is,
    Token,
    count_idle_words,
    exact_pieces,
    find,
    find_all,
    of_type,
)
from rules.exchange.syntax import is_quoted
from rules.exchange.words import Lexicon, label_rows, labels

SENTENCE = 5
AFTER_A_PRICE = "^price [comma stop] [^profile]*$"
TIME = re.compile(r"\b[0-2]?[0-9][:h][0-5][0-9]\b")
QUOTED_NAME = r"[\"“«]\s?[A-ZÀ-Þ0-9][^\"“”«»]{1,60}[\"”»]"
# A round figure, and the words on either side of it.
BETWEEN_WORDS = re.compile(r"(?:\b([^\W\d]{3,9}) (?:\w\w? |: )?)?\b([0-9]{1,3}0)(?: ?(?:pts?|points?))?\b(?: (\w+))?")


def is_prose(line: Line) -> bool:
    """Tell whether a line is a sentence, and no line of a list."""
    is_chatty, idle = line.has(Is.CHATTER) or "?" in line.text, count_idle_words(line.tokens)
    if not line.spells():
        others = (token.text for token in line.tokens if token.type not in (*PIECES, Is.FACTION))
        words = sum(len(text.split()) for text in others if text[:1].isalpha())
        has_stop = words > 1 and line.text.endswith((".", "…")) and not line.opens_with(Is.PRICE)
        return is_chatty or words >= SENTENCE or has_stop or line.text.endswith("!") or bool(TIME.search(line.text))
    # As in "Total 270. No mortar, sadly" and "245 pts, the Stuka hits very hard".
    if find(line.tokens, "^total [colon equals]? [number] stop") or (idle > 1 and find(line.tokens, AFTER_A_PRICE)):
        return True
    if not line.has(Is.PROFILE):
        return (is_chatty and not line.opens_with(Is.GEAR, Is.COUNT)) or idle >= SENTENCE - 1
    # A line that opens with its only member, and has his gear or a figure, may go on chatting for longer.
    asks = line.text.endswith("?") and line.tokens[0].type not in (Is.PROFILE, Is.COUNT)
    opens = exact_pieces(line.tokens[:3], Is.PROFILE) and not asks and not of_type(line.tokens[:3], Is.CHATTER)
    is_listed = line.has(Is.GEAR, *NUMBERS) and not find(line.tokens, "profile .* profile")
    most_idle = 2 * SENTENCE if opens and is_listed else SENTENCE
    return (is_chatty and not opens) or idle >= most_idle


def is_set_as_a_name(line: Line) -> bool:
    """Tell whether a line is in a banner, in quotation marks, in capitals or before a bracketed budget."""
    # A figure within it would be lost as a budget.
    has_talk = line.has(Is.CHATTER) or line.is_shaped(".* [number] .+") or TIME.search(line.text)
    if has_talk or line.text.endswith(tuple(":.!?,")):
        return is_quoted(line.text)
    has_budget = bool(find(line.tokens, "open price close $"))
    return line.announces or (not line.has(Is.COMMA) and (has_budget or not line.has(Is.UNKNOWN)))


def part_of(line: Line, tokens: list[Token], *, is_aside: bool) -> Line:
    text = line.text[tokens[0].start : tokens[-1].end]
    return replace(line, text=text, tokens=tokens, is_aside=is_aside, chosen=None if is_aside else line.chosen)


def split_off_talk(line: Line, *, is_first: bool) -> list[Line]:
    """Make lines of their own of "Here is my list:" before the first member, and of "See you at 7" after the last."""
    if (
        not line.spells(Is.PROFILE)
        or line.cells
        or line.names_the_faction
        or line.is_quoted
        or (line.opens_with(Is.CHATTER) and line.text.endswith(":"))
        or line.chosen in ("title", "nothing")
    ):
        return [line]
    tokens, pieces = line.tokens, exact_pieces(line.tokens)
    first, last = tokens.index(pieces[0]), tokens.index(pieces[-1])
    greeting = find(tokens[:first], "^.* [colon stop]") if is_first and not line.label else None
    before = tokens[: greeting.end()] if greeting else []
    before = before if of_type(before, Is.CHATTER, Is.FACTION) or count_idle_words(before) > 1 else []
    # After a full stop, a role or a price still belongs to the member.
    farewell = find(tokens[last:], "(?<=stop) [^stop role]* [word chatter count] | (?<=[gear comma close]) chatter")
    after = tokens[last + farewell.start() :] if farewell and not tokens[last + farewell.start()].in_brackets else []
    own = tokens[len(before) : len(tokens) - len(after)]
    if own == tokens:
        return [line]
    return [part_of(line, part, is_aside=part is not own) for part in (before, own, after) if part]


def without_prose(tokens: list[Token]) -> list[Token]:
    """Keep only a sentence's pieces, their counts and the words that join them. A name follows its profile."""
    grammar = "[piece role times with without each rest ditto and noise]"
    kept = {
        found.start() for found in find_all(tokens, f"count (?=noise* [piece with]) | (?<=profile) name | {grammar}")
    }
    # Unknown words with gear in brackets may be a tile.
    kept.update(place for found in find_all(tokens, "[word] open (?=count? gear)") for place in range(*found.span()))
    kept -= {found.start() for found in find_all(tokens, "(?<!count) [piece]") if tokens[found.start()].corrected}
    return [token if place in kept else Token(Is.COMMA, line=token.line) for place, token in enumerate(tokens)]


@cache
def naming() -> re.Pattern[str]:
    phrases = (phrase for row in label_rows()["namings"] for phrase in (row["en"], row["fr"], *row["also"]))
    patterns = (f"(?{'' if phrase[0].isupper() else 'i'}:{re.escape(phrase)})" for phrase in phrases)
    either = "|".join(patterns).replace("’", "['’]")
    return re.compile(rf"\b(?:{either})\s({QUOTED_NAME}|(?:the |les |la |le )?[A-ZÀ-Þ\"“«][^.,;:!?]{{1,60}})")


def name_in(line: Line, factions: Lexicon) -> str:
    """Return the name in "I'm calling them the Highlanders", or in quotation marks after a faction or "army"."""
    if (found := naming().search(line.text)) and not factions.find(found[1]):
        return found[1].strip()
    names = (
        line.tokens[found.end() - 1].text
        for found in find_all(line.tokens, "[faction heading] [comma colon open dash]? name")
    )
    return next(filter(is_quoted, names), "")


def limit_in(text: str) -> int | None:
    """Return the budget in "200 pts max" or "partie en 400"."""
    found = BETWEEN_WORDS.findall(text)
    return next(
        (int(figure) for before, figure, after in found if any(map(labels("limits").find, (before, after)))), None
    )
