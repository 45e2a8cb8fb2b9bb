"""The words of a line that buy nothing: greetings, a sentence's joints, and second thoughts."""

import re
from functools import cache
from itertools import pairwise

from rules.exchange.clauses import GRAMMAR
from rules.exchange.outline import Line
from rules.exchange.syntax import is_quoted
from rules.exchange.tokens import Token, exact_terms, is_good, is_kind
from rules.exchange.words import Lexicon, label_rows, labels

SENTENCE = 5
# No title ends with a comma. "Hi" cannot be a label, since it has the stem of "his".
GREETING = re.compile(r"^hi\b|,$", re.IGNORECASE)
TIME = re.compile(r"\b[0-2]?[0-9][:h][0-5][0-9]\b")
QUOTED_NAME = r"[\"“«]\s?[A-ZÀ-Þ0-9][^\"“”«»]{1,60}[\"”»]"
NAME_AFTER_A_WORD = re.compile(rf"(?<=\w)[ ,:(–—-]{{1,4}}({QUOTED_NAME})")
# A round figure, and the words on either side of it.
BETWEEN_WORDS = re.compile(r"(?:\b([^\W\d]{3,9}) (?:\w\w? |: )?)?\b([0-9]{1,3}0)(?: ?(?:pts?|points?))?\b(?: (\w+))?")


def field_of(text: str) -> str | None:
    """Which of a form's or a mail's own fields the line is, as in "Club: Le Mans"."""
    label, colon, _value = text.partition(":")
    # "A:" letters a line, though it has the stem of "À :".
    return (
        labels("fields").one(label.partition("(")[0])
        if colon and label[:1].isalpha() and label.strip() not in "Aa"
        else None
    )


@cache
def naming() -> re.Pattern[str]:
    phrases = (phrase for row in label_rows()["namings"] for phrase in (row["en"], row["fr"], *row["also"]))
    patterns = (f"(?{'' if phrase[0].isupper() else 'i'}:{re.escape(phrase)})" for phrase in phrases)
    either = "|".join(patterns).replace("’", "['’]")
    return re.compile(rf"\b(?:{either})\s({QUOTED_NAME}|(?:the |les |la |le )?[A-ZÀ-Þ\"“«][^.,;:!?]{{1,60}})")


def name_in(text: str, factions: Lexicon) -> str:
    """The list's name, as in "I'm calling them the Highlanders", or in quotation marks after its faction or "army"."""
    if (found := naming().search(text)) and not factions.find(found[1]):
        return found[1].strip()
    for found in NAME_AFTER_A_WORD.finditer(text):
        words = text[max(found.start() - 40, 0) : found.start()].split()
        if any(names.find(" ".join(words[-length:])) for names in (factions, labels("wholes")) for length in (1, 2, 3)):
            return found[1]
    return ""


def limit_in(text: str) -> int | None:
    """The budget, as in "200 pts max" or "partie en 400"."""
    figures = BETWEEN_WORDS.findall(text)
    return next(
        (int(figure) for before, figure, after in figures if any(map(labels("limits").find, (before, after)))), None
    )


def idle_words(tokens: list[Token]) -> int:
    return sum(token.type == "word" and not token.sense and not token.cased for token in tokens)


def is_prose(tokens: list[Token], line: Line) -> bool:
    """Tell whether a line is a sentence, and no line of a list."""
    words = [token for token in tokens if token.type == "word"]
    chatty = any(token.sense == "chatter" for token in words) or "?" in line.text
    if not exact_terms(tokens):
        ends = line.text.endswith("!") or (len(words) > 1 and line.text.endswith((".", "…")))
        return chatty or len(words) >= SENTENCE or ends or TIME.search(line.text) is not None
    idle = idle_words(tokens)
    opener = next((token for token in tokens if token.sense != "noise"), tokens[0])
    if not any(map(is_kind, tokens)):
        return (opener.type == "word" and chatty) or idle >= SENTENCE - 1
    asks = line.text.endswith("?") and tokens[0].type == "word"
    opens = not asks and any(map(is_kind, tokens[:3])) and not any(token.sense == "chatter" for token in tokens[:3])
    return (not opens and (chatty or idle >= SENTENCE)) or idle > 2 * SENTENCE


def is_set_as_a_name(tokens: list[Token], line: Line) -> bool:
    """Tell whether a line is in a banner, in quotation marks, in capitals or before a bracketed budget."""
    words = [token for token in tokens if token.type == "word" and token.bracket is None]
    if is_quoted(line.text):
        return True
    chatty = line.text.endswith(tuple(":.!?,")) or any(word.sense == "chatter" for word in words)
    # A figure within it would be lost as a budget.
    *inner, last = (token for token in tokens if token.type != "mark")
    if chatty or any(token.value for token in inner) or TIME.search(line.text):
        return False
    budgeted = last.type == "price" and last.bracket is not None and line.text[0].isupper()
    capitals = all(word.cased or word.sense == "noise" for word in words)
    return line.announces or ("," not in line.text and (capitals or budgeted))


def without_talk(tokens: list[Token], text: str) -> list[Token]:
    """Drop "Here is my list:" from before the first member, and "see you at 7" from after the last."""
    terms = [index for index, token in enumerate(tokens) if token.type == "term" and not token.corrected]
    if not terms or not any(map(is_kind, tokens)):
        return tokens
    talk = [index for index, token in enumerate(tokens) if token.sense == "chatter" and token.bracket is None]
    colons = [index for index in range(talk[0] if talk else terms[0], terms[0]) if tokens[index].is_mark(":")]
    # In "Edit: swapped the sniper", the talk goes on after the colon.
    colons = [index for index in colons if not idle_words(tokens[index + 1 : index + 2])]
    ends = [index for index in talk if index > terms[-1] and not tokens[index].cased and is_good(tokens[terms[-1]])]
    for index in range(terms[-1] + 1, len(tokens)):
        if tokens[index].type == "word" and re.match(r".*[.!] $", text[tokens[index - 1].end : tokens[index].start]):
            ends += [index] if idle_words(tokens[index:]) > 1 else []
            break
    return tokens[colons[-1] + 1 if colons else 0 : min(ends, default=None)]


def without_prose(tokens: list[Token]) -> list[Token]:
    """Keep only a sentence's pieces, their counts and the words that join them. A name follows its profile."""
    kept = [Token("mark", ",", 0, 0)]
    for token, after in pairwise([*tokens, kept[0]]):
        is_name = token.type == "word" and token.cased and not token.sense and is_kind(kept[-1])
        counts = token.type == "count" and (after.type == "term" or after.sense == "with")
        is_piece = token.type == "term" and (not token.corrected or kept[-1].type == "count")
        if is_piece or is_name or counts or token.type in ("role", "times") or token.sense in GRAMMAR:
            kept.append(token)
        elif token.sense != "noise":
            kept.append(Token("mark", ",", token.start, token.end))
    return kept[1:]


def hedge_in(tokens: list[Token], text: str) -> str:
    """The word that makes a line a mere idea or a choice, if there is one."""
    words = (token.text for token in tokens if is_hedge(token, tokens))
    return next(words, "?" if "?" in text else "")


def is_hedge(token: Token, tokens: list[Token]) -> bool:
    return token.sense == "maybe" and (not token.cased or token is tokens[0] or token.bracket is not None)


def without_hedges(tokens: list[Token]) -> list[Token]:
    return [Token("mark", ",", token.start, token.end) if is_hedge(token, tokens) else token for token in tokens]
