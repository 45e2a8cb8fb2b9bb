"""The words of a line that buy nothing: greetings, a sentence's joints, and second thoughts."""

import re
from bisect import bisect
from functools import cache
from itertools import groupby, pairwise

from rules.exchange.clauses import GRAMMAR, as_word, is_good, is_kind
from rules.exchange.outline import Line
from rules.exchange.tokens import FEW, Token
from rules.exchange.words import Lexicon, label_rows, labels

SENTENCE = 5
# No title ends with a comma. "Hi" cannot be a label, since it has the stem of "his".
GREETING = re.compile(r"^hi\b|,$", re.IGNORECASE)
TIME = re.compile(r"\b[0-2]?[0-9][:h][0-5][0-9]\b")
# The point of "Sgt. Klein" ends no sentence.
SENTENCE_END = re.compile(r"[!?…]+|(?:(?<=\w{4})|(?<=[0-9)])|(?<=pts))\.(?= [^a-z0-9])")
QUOTED_NAME = r"[\"“«]\s?[A-ZÀ-Þ0-9][^\"“”«»]{1,60}[\"”»]"
NAME_AFTER_A_WORD = re.compile(rf"(?<=\w)[ ,:(–—-]{{1,4}}({QUOTED_NAME})")
# A round figure, and the words on either side of it.
BETWEEN_WORDS = re.compile(r"(?:\b([^\W\d]{3,9}) (?:\w\w? |: )?)?\b([0-9]{1,3}0)(?: ?(?:pts?|points?))?\b(?: (\w+))?")


def field_of(text: str) -> str | None:
    """Which of a form's or a mail's own fields the line is, as in "Club: Le Mans"."""
    label, colon, _value = text.partition(":")
    # "A:" letters a line, though it has the stem of "À :".
    return labels("fields").one(label) if colon and label[:1].isalpha() and label.strip() not in "Aa" else None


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


def sentences(tokens: list[Token], text: str) -> list[tuple[list[Token], bool]]:
    """Each sentence's tokens, and whether it only asks or wonders."""
    ends = list(SENTENCE_END.finditer(text))
    starts = [end.start() for end in ends]
    parts = ((index, list(own)) for index, own in groupby(tokens, lambda token: bisect(starts, token.start)))
    return [(own, own[0].sense == "maybe" or (index < len(ends) and "?" in ends[index][0])) for index, own in parts]


def idle_words(tokens: list[Token]) -> int:
    return sum(token.type == "word" and not token.sense and not token.cased for token in tokens)


def is_prose(tokens: list[Token], line: Line) -> bool:
    words = [token for token in tokens if token.type == "word"]
    chatty = any(token.sense == "chatter" for token in words) or "?" in line.text
    if not any(token.type == "term" and not token.corrected for token in tokens):
        ends = line.text.endswith("!") or (len(words) > 1 and line.text.endswith((".", "…")))
        return chatty or len(words) >= SENTENCE or ends or TIME.search(line.text) is not None
    idle = idle_words(tokens)
    opener = next((token for token in tokens if token.sense != "noise"), tokens[0])
    if any(map(is_kind, tokens)):
        asks = line.text.endswith("?") and tokens[0].type == "word"
        opens = not asks and any(map(is_kind, tokens[:3])) and not any(token.sense == "chatter" for token in tokens[:3])
        return (not opens and (chatty or idle >= SENTENCE)) or idle > 2 * SENTENCE
    return (opener.type == "word" and chatty) or idle >= SENTENCE - 1


def without_questions(tokens: list[Token], text: str) -> list[Token]:
    """Drops "Can you bring the ruins?" from after the last member."""
    last = max((token.start for token in tokens if token.type == "term" or token.value), default=len(text))
    for own, asks in sentences(tokens, text):
        if asks and own[0].start > last and idle_words(own) > 1 and not is_hedge(own[0], own):
            return [token for token in tokens if token.start < own[0].start]
    return tokens


def without_talk(tokens: list[Token]) -> list[Token]:
    """Drops "Here is my list:" from before the first member, and "see you at 7" from after the last."""
    terms = [index for index, token in enumerate(tokens) if token.type == "term"]
    talk = [index for index, token in enumerate(tokens) if token.sense == "chatter" and token.bracket is None]
    if not any(map(is_kind, tokens)) or not talk:
        return tokens
    colons = [index for index, token in enumerate(tokens[: terms[0]]) if token.is_mark(":") and talk[0] < index]
    after = [index for index in talk if index > terms[-1] and not tokens[index].cased and is_good(tokens[terms[-1]])]
    return tokens[colons[-1] + 1 if colons else 0 : after[0] if after else None]


def hedge_in(tokens: list[Token], text: str) -> str:
    """The word that makes a line a mere idea or a choice, if there is one."""
    words = (token.text for token in tokens if is_hedge(token, tokens))
    return next(words, "?" if "?" in text else "")


def is_hedge(token: Token, tokens: list[Token]) -> bool:
    return token.sense == "maybe" and (not token.cased or token is tokens[0] or token.bracket is not None)


def without_hedges(tokens: list[Token]) -> list[Token]:
    return [Token("mark", ",", token.start, token.end) if is_hedge(token, tokens) else token for token in tokens]


def in_a_sentence(tokens: list[Token]) -> list[Token]:
    """What a sentence says of members, without the words that only join them. A name follows its profile."""
    kept = [Token("mark", ",", 0, 0)]
    first = next(token for token in tokens if token.type == "term" and not token.corrected)
    for token, after in pairwise([*tokens, kept[0]]):
        if token.corrected and token.start < first.start and kept[-1].type != "count":
            # "Première partie" is no private.
            continue
        may_be_a_name = is_kind(kept[-1]) or (kept[-1].type == "word" and not kept[-1].sense)
        if may_be_a_name and labels("particles").find(token.text) and after.type == "word" and after.cased:
            kept.append(as_word(token))
            continue
        is_name = token.cased and may_be_a_name
        counts = after.type == "term" or (token.type == "count" and token.value <= FEW and after.sense == "with")
        idle = token.type == "word" and not is_name and token.sense not in (*GRAMMAR, "noise")
        if idle or (token.type in ("count", "figure") and not counts) or token.is_mark(":"):
            kept.append(Token("mark", ",", token.start, token.end))
        elif token.sense != "noise":
            kept.append(token)
    return kept[1:]
