"""Cuts a line into profiles, goods, roles, numbers, separators and unknown words. Nothing but decoration is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import digits
from typing import Literal

from rules.common.text import searchable
from rules.exchange.syntax import unquoted
from rules.exchange.vocabulary import RARE_JOINTS, Meaning, Vocabulary, number_words
from rules.exchange.words import key, labels, literal

ATOM = re.compile(
    r"""(?P<quoted>@?"(?:[^"\\]|\\.){0,1200}"|“[^“”]{0,200}”|«[^«»]{0,200}»)"""
    r"|(?P<digits>[0-9]{1,9})"
    # The x of "3xSchütze" stands alone.
    r"|(?P<letters>(?<=[0-9])[xX](?=[A-ZÀ-Þ][a-z])|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*)"
    r"|(?P<mark>\t|\S)"
)
# As in "PM38": part of a weapon's name, and no price.
MODEL_NUMBER = re.compile(r"(?<=[A-Z])[0-9]{2}\b")
ROMAN_NUMERAL = re.compile(r" [IV]{1,4}\b", re.IGNORECASE)
# A profile's figures, as rosters print them: "4+ 5+ 3 3 1 1 3".
STATS = re.compile(r"\b[2-6]\+[ \t/|]+[2-6]\+(?:[ \t/|]+[0-9]\b){5}(?:(?:[ \t/|]+[0-9]\b){2})?")
# After an hour, this is no pistolet-mitrailleur.
AFTERNOON = re.compile(r"(?<=[0-9]:[0-9]{2})\s?PM\b", re.IGNORECASE)
# As in "Schützen 1-4" and "n° 1 à 4".
RANGE = re.compile(r"(?<=[^\W\d] )(?:#|n° ?)?([0-9]{1,2})(?:[-–]| (?:à|to) )([0-9]{1,2})(?= ?[:,(]|$)")
LONGEST_TERM = 12
# How alike a near miss must be, for one word and for several.
ALIKE, ALIKE_OF_SEVERAL = 0.78, 0.85
SEPARATORS = ",;|\t+&/:=@→•·–—-()[]"
TIMES = ("x", "X", "×", "*")
# Bare numbers up to this are counts, unless the line prices its goods.
FEW = 9
UNKNOWN = Meaning()
TokenType = Literal["term", "word", "role", "mark", "number", "count", "times", "price", "figure", "men"]


@dataclass
class Token:
    """A `count` goes with what follows it, and `times` with what came before. A `figure` may be a count or a price."""

    type: TokenType
    text: str
    start: int
    end: int
    meaning: Meaning = UNKNOWN
    value: int = 0
    # For a near miss, the known word's stem.
    corrected: str = ""
    # Where the bracket that holds it opens.
    bracket: int | None = None

    @property
    def sense(self) -> str:
        return self.meaning.sense

    @property
    def cased(self) -> bool:
        """Whether it is written as a name is."""
        return self.text[0] in '"“«' or (self.text[0].isupper() and not self.text.isupper())

    def is_mark(self, marks: str) -> bool:
        return self.type == "mark" and self.text in marks


def is_kind(token: Token) -> bool:
    return token.type == "term" and token.meaning.kind


def is_good(token: Token) -> bool:
    return token.type == "term" and token.meaning.good


def exact_terms(tokens: list[Token]) -> list[Token]:
    """Return the pieces that are named with no misspelling."""
    return [token for token in tokens if token.type == "term" and not token.corrected]


def glued(text: str, start: int, end: int) -> bool:
    return start > 0 and text[start - 1].isalnum() and text[end : end + 1].isalnum()


def spans(text: str, atoms: list[re.Match[str]], first: int, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    """Each run of words from an atom on: the index after it, and its stem."""
    stem, joints = "", set[str]()
    for index, atom in enumerate(atoms[first : first + LONGEST_TERM], first):
        if atom.lastgroup in ("letters", "digits"):
            stem += key(atom[0])
            closes = "(" in joints and text[atom.end() : atom.end() + 1] == ")"
            if not joints & RARE_JOINTS or stem in vocabulary.jointed:
                yield index + 1 + closes, stem
        elif index > first and (atom[0] in ".'’_(/×&" or (atom[0] == "-" and glued(text, *atom.span()))):
            stem += key(atom[0])
            joints.add(atom[0])
        else:
            return


def near_miss(
    atoms: list[re.Match[str]], first: int, runs: list[tuple[int, str]], vocabulary: Vocabulary
) -> tuple[int, str] | None:
    def unknown(atom: re.Match[str]) -> bool:
        return atom.lastgroup == "letters" and key(atom[0]) not in vocabulary.meanings

    guesses = []
    opener = atoms[first][0]
    if opener in TIMES or vocabulary.meanings.get(key(opener), UNKNOWN).sense in ("and", "with", "noise"):
        return None
    for end, stem in runs[:4]:
        several = end > first + 1
        if (
            len(stem) > 3
            and atoms[end - 1].lastgroup == "letters"
            and (unknown(atoms[first]) or unknown(atoms[end - 1]))
        ):
            ratio, known = vocabulary.nearest(stem)
            # A known word beside a short name is no misspelling.
            if ratio >= (ALIKE_OF_SEVERAL if several else ALIKE) and not (several and known in stem):
                guesses.append((ratio, end, known))
    return max(guesses)[1:] if guesses else None


def is_another_mark(stem: str, rest: str) -> bool:
    """Tell whether a near miss goes on with a numeral of its own: "Panzer IV" is no misspelling of "Panzer I"."""
    return stem.endswith(("i", *digits)) and bool(ROMAN_NUMERAL.match(rest))


def is_number(atom: re.Match[str]) -> bool:
    return atom.lastgroup == "digits" or searchable(atom[0]) in number_words()


def token_at(text: str, atoms: list[re.Match[str]], first: int, vocabulary: Vocabulary) -> tuple[Token, int]:
    atom = atoms[first]
    if atom.lastgroup == "mark":
        return Token("mark", atom[0], *atom.span()), first + 1
    if atom.lastgroup == "quoted":
        known = vocabulary.meanings.get(key(literal(atom[0]) or unquoted(atom[0])), Meaning())
        is_term = literal(atom[0]) is not None or known.good or (known.kind and first == 0)
        meaning = (
            Meaning(known.kind or (first == 0 and not known.good), known.good or not known.kind)
            if is_term
            else Meaning()
        )
        return Token("term" if is_term else "word", atom[0], *atom.span(), meaning), first + 1
    runs = list(spans(text, atoms, first, vocabulary))
    if first and is_number(atoms[first - 1]) and labels("teams").find(atom[0]):
        # "2 équipes de" is not "équipé de".
        runs = [run for run in runs if vocabulary.meanings.get(run[1], UNKNOWN).sense != "with"]
    # "A T-34" does not begin with "at", nor "son T34" with "sont".
    runs = runs[:1] + [
        run
        for run in runs[1:]
        if len(atoms[run[0] - 1][0]) > 1 or vocabulary.meanings.get(run[1], UNKNOWN).sense != "noise"
    ]
    end, stem = next((run for run in reversed(runs) if run[1] in vocabulary.meanings), (first, ""))
    corrected = ""
    if atom.lastgroup == "letters" and searchable(atom[0]) in number_words() and end <= first + 1:
        return Token("number", atom[0], *atom.span(), value=number_words()[searchable(atom[0])]), first + 1
    longer = [run for run in runs if run[0] > end]
    guess = near_miss(atoms, first, longer, vocabulary) if atom.lastgroup == "letters" else None
    # "Schütze Hans" is no misspelling of "Schützen".
    if guess and len(guess[1]) > len(stem) + 2 and not is_another_mark(guess[1], text[atoms[guess[0] - 1].end() :]):
        end, stem = guess
        corrected = stem
    if stem:
        meaning, stop = vocabulary.meanings[stem], atoms[end - 1].end()
        if meaning.good and MODEL_NUMBER.match(text, stop):
            end, stop, corrected = end + 1, atoms[end].end(), stem
        kind: TokenType = "word" if meaning.sense else "term"
        return Token(kind, text[atom.start() : stop], atom.start(), stop, meaning, corrected=corrected), end
    if atom.lastgroup == "digits":
        return Token("number", atom[0], *atom.span(), value=int(atom[0])), first + 1
    return Token("word", atom[0], *atom.span()), first + 1


def is_inside_a_word(token: Token, before: Token, text: str) -> bool:
    """Such as the end of "Jean-Colt", of "R2" or of "101st"."""
    if before.type == "number":
        return before.end == token.start and token.type == "word" and not token.sense and token.text not in TIMES
    between = text[before.end : token.start]
    unknown = before.type == "word" and not before.sense and before.text not in TIMES
    return unknown and token.type != "mark" and between in ("", "-") and before.text[-1].isalnum()


def pieces(text: str, vocabulary: Vocabulary) -> list[Token]:
    atoms, tokens, index, brackets = list(ATOM.finditer(text)), list[Token](), 0, list[int]()
    while index < len(atoms):
        token, index = token_at(text, atoms, index, vocabulary)
        if token.type == "mark":
            signs_a_number = token.text in ("#", "°", "*", "×")
            if (token.text not in SEPARATORS and not signs_a_number) or (
                token.text == "-" and glued(text, token.start, token.end) and not text[token.end].isdigit()
            ):
                continue
            if token.text in "([":
                brackets.append(token.start)
        token.bracket = brackets[0] if brackets else None
        if token.is_mark(")]") and brackets:
            brackets.pop()
        if tokens and token.text == "s" and text[tokens[-1].end : token.start] in ("", "'", "’"):
            # A plural after a number, or a possessive.
            continue
        if tokens and is_inside_a_word(token, tokens[-1], text):
            start = tokens.pop().start
            token = Token("word", text[start : token.end], start, token.end, bracket=token.bracket)
        tokens.append(token)
    return tokens


def without_generics(tokens: list[Token]) -> list[Token]:
    """Beside a model's name, "AT gun" only says what it is. Anywhere else it is an unknown word."""
    models = {
        index
        for index, token in enumerate(tokens)
        if token.type == "term" and token.meaning.good and any(map(str.isdigit, token.text))
    }
    return [
        replace(token, meaning=UNKNOWN) if token.sense == "generic" else token
        for index, token in enumerate(tokens)
        if token.sense != "generic" or models.isdisjoint((index - 1, index + 1))
    ]


def with_roles(tokens: list[Token], text: str) -> list[Token]:
    """Joins a role to its value, as in "loader: Klein"."""
    joined, index = list[Token](), 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        takes_value = token.sense in ("loader", "serves") or (token.bracket is not None and token.sense != "leader")
        if token.sense in labels("roles").names and (takes_value or token.sense == "leader"):
            while takes_value and end < len(tokens) and not tokens[end].is_mark(",;()[]|\t"):
                if token.bracket is None and (
                    ". " in text[tokens[end - 1].end : tokens[end].start]
                    or (tokens[end].type == "term" and token.sense != "serves")
                    or tokens[end].sense in ("with", "and")
                    or (tokens[end].is_mark(":") and token.sense == "serves")
                ):
                    break
                end += 1
            while end > index + 1 and tokens[end - 1].type == "mark":
                end -= 1
            stop = tokens[end - 1].end
            token = Token("role", text[token.start : stop], token.start, stop, token.meaning, bracket=token.bracket)
            if joined and token.sense == "loader" and text[joined[-1].end : token.start] in ("'s ", "’s "):
                token.text = f"{labels('roles').name('serves')} {joined.pop().text}"
        joined.append(token)
        index = end
    return joined


def with_numbers(tokens: list[Token]) -> list[Token]:
    """Says what each number is, as far as its neighbours tell, and drops the signs that told."""
    edge = Token("mark", ",", 0, 0)
    padded, spent = [edge, edge, *tokens, edge, edge], set[int]()
    prices_goods = len(tokens) > 1 and tokens[-1].type == "number" and tokens[-2].type == "term"
    for index, token in enumerate(padded):
        if token.type != "number":
            continue
        before, after = padded[index - 1], padded[index + 1]
        following = next((one for one in padded[index + 1 :] if one.sense != "noise" and one.text not in TIMES), edge)
        leads = following.type in ("term", "role") or (
            following.type == "word" and following.sense in ("", "with", "heading")
        )
        ends_a_piece = before.is_mark(")]") and any(one.type == "term" for one in padded[:index])
        if before.is_mark("#°"):
            spent |= {index, index - 1, *([index - 2] if padded[index - 2].text in ("n", "N") else [])}
        elif before.sense == "heading" and after.is_mark(":"):
            # As in "Team 1:".
            spent.add(index)
        elif (
            before.sense == "noise"
            and token.value < 100
            and (after.is_mark(":") or not (token.text.isdigit() or leads))
        ):
            # As in "Tile 1:" and "les deux".
            spent |= {index, index + 1} if after.is_mark(":") else {index}
        elif after.text in TIMES and following.type == "number":
            # Of "3 x 18" or "18 x 3", one is a price. The other is a count, which may have been given already.
            counted = any(one.type in ("count", "times", "men") for one in padded[:index])
            is_set_as_times = token.end < after.start and after.end == following.start
            price_is_first = following.value <= FEW and (token.value > 12 or (is_set_as_times and token.value > FEW))
            factor, price = (following, token) if price_is_first else (token, following)
            factor.type, price.type = "times", "price"
            spent |= {index + 1, *([padded.index(factor)] if counted else [])}
        elif after.text in TIMES:
            token.type = "count" if leads else "times"
            spent.add(index + 1)
        elif before.text in TIMES and index - 1 not in spent:
            token.type = (
                "count"
                if leads and padded[index - 2].type == "mark" and not padded[index - 2].is_mark("([)]")
                else "times"
            )
            spent.add(index - 1)
        elif before.type == "term" and before.meaning.kind and after.sense == "with" and token.text.isdigit():
            token.type = "figure"
        elif after.sense == "men":
            token.type = "count" if any(one.type == "term" for one in padded[index:]) else "men"
            spent.add(index + 1)
        elif after.sense == "points":
            token.type = "price"
            spent.add(index + 1)
        elif before.is_mark("=@") or before.sense == "total" or (before.is_mark("[") and not leads):
            token.type = "price"
        elif leads and not ends_a_piece and (before.type != "term" or (token.value <= FEW and not prices_goods)):
            token.type = "count"
        elif not token.text.isdigit():
            token.type = "count" if leads else "word"
        else:
            token.type = "price" if before.is_mark("+") else "figure"
    kept = (token for index, token in enumerate(padded[:-2]) if index > 1 and index not in spent)
    return [token for token in kept if not token.is_mark("#°*×") and (token.sense != "points" or token.text == "P")]


def as_a_count(run: re.Match[str]) -> str:
    men = int(run[2]) - int(run[1]) + 1
    return f"x{men}".ljust(len(run[0])) if 1 < men <= FEW else run[0]


def scan(text: str, vocabulary: Vocabulary) -> list[Token]:
    # Each keeps the line's length, since tokens point into it.
    for idle in (STATS, AFTERNOON):
        text = idle.sub(lambda found: " " * len(found[0]), text)
    text = RANGE.sub(as_a_count, text)
    return with_numbers(with_roles(without_generics(pieces(text, vocabulary)), text))
