"""Cuts a line into tokens. Nothing but decoration is dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import digits

from rules.common.text import searchable
from rules.exchange.reader.settling import join_unknown_words, settle_known_words, settle_numbers
from rules.exchange.reader.tokens import PIECES, Is, Token
from rules.exchange.syntax import unquoted
from rules.exchange.vocabulary import RARE_JOINTS, SHORTEST_MISSPELT, Vocabulary, number_words
from rules.exchange.words import key, labels, literal

QUOTED = r"""@?"(?:[^"\\]|\\.){0,1200}"|“[^“”]{0,200}”|«[^«»]{0,200}»"""
# The x of "3xSchütze" stands alone.
ATOM = re.compile(
    rf"(?P<quoted>{QUOTED})|(?P<digits>[0-9]{{1,9}})"
    r"|(?P<letters>(?<=[0-9])[xX](?=[A-ZÀ-Þ][a-z])|[^\W\d_]+)|(?P<mark>\t|[.!?](?= )(?<![.!?].)|[^\s.!?])"
)
WHOLE_WORD = re.compile(r"[0-9]{0,9}[^\W\d]\w*(?:[-'’]\w+)*")
# A plural, as in "221s", the stop of "Lt.", or a model's number, as in "PM38".
SUFFIX = re.compile(r"['’]?s\b|(?<![a-z]{4})\.|(?P<model>(?<=[A-Z])[0-9]{2}\b)")
# The number of "Type 100 SMG" counts nothing.
MODEL = re.compile(r"(?:type|mk|mod[eè]le?)\.? ?[0-9]{1,4}\b", re.IGNORECASE)
CALIBRE = re.compile(r"(?<=[ (])\.[0-9]{2,3}\b")
INITIAL = re.compile(r"(?<![0-9])(?<![0-9] )[A-Z]\.")
NUMERO = re.compile(r"[nN](?:°|o(?=\. ?[0-9]))")
ROMAN_NUMERAL = re.compile(r" [IV]{1,4}\b", re.IGNORECASE)
ROLE_VALUE = re.compile(rf"(?:{QUOTED}|(?! with | avec | and | et |\. | [-–—=/] )[^,;()\[\]|\t])*")
# A profile's figures as rosters print them, an hour, whose PM is no pistolet-mitrailleur, and a phone number.
IDLE = re.compile(
    r"\b[2-6]\+[ \t/|]+[2-6]\+(?:[ \t/|]+[0-9]\b){5,7}|\b[0-2]?[0-9]:[0-5][0-9]\b(?:\s?PM\b)?"
    r"|\b0[0-9](?:[ .]?[0-9]){8,9}\b",
    re.IGNORECASE,
)
MARKS = {",/•·": Is.COMMA, ":": Is.COLON, "-–—→": Is.DASH, "+;": Is.PLUS, "&": Is.AND, "=@": Is.EQUALS, "|\t": Is.BAR}
MARKS |= {".!?": Is.STOP, "([": Is.OPEN, ")]": Is.CLOSE, "×*": Is.TIMES_SIGN, "#°": Is.NUMBER_SIGN}
LONGEST_NAME, MOST_SMALL = 12, 9


def runs_from(atoms: list[re.Match[str]], vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    """Yield each run of words that begins with the first atom: where it ends, and its stem."""
    stem, joints, text = "", set[str](), atoms[0].string
    for atom in atoms:
        is_hyphen = atom[0] == "-" and " " not in text[atom.start() - 1 : atom.end() + 1]
        if atom.lastgroup == "quoted" or (atom.lastgroup == "mark" and atom[0] not in ".'’_(/×&" and not is_hyphen):
            return
        stem += key(atom[0])
        if atom.lastgroup == "mark":
            joints.add(atom[0])
        elif not joints & RARE_JOINTS or stem in vocabulary.jointed:
            yield atom.end() + ("(" in joints and text.startswith(")", atom.end())), stem


def plural(stem: str) -> str:
    """Return a word that has this stem. A stem such as "clas" would lose its last letter as a plural's."""
    return f"{stem}s"


def read_words(atoms: list[re.Match[str]], vocabulary: Vocabulary) -> Token | None:
    """Return the longest known name that these atoms begin with, or else a near miss."""
    text, start, senses = atoms[0].string, atoms[0].start(), vocabulary.senses
    runs = list(runs_from(atoms, vocabulary))
    # "A T-34" does not begin with "at".
    runs[1:] = [(end, stem) for end, stem in runs[1:] if text[end - 2] != " " or senses.get(stem) != "noise"]
    end, stem = next((run for run in reversed(runs) if run[1] in senses), (start, ""))
    # Two known words, as in "sans grenade", are no misspelling of a third.
    is_known = [run[1].removeprefix(before[1]) in senses for before, run in pairwise([(0, ""), *runs])]
    longer = [run for run, known in zip(runs, is_known, strict=True) if run[0] > end and not (known and is_known[0])]
    longer = [run for run in longer if text[run[0] - 1].isalpha()]
    near_end, near = vocabulary.near_miss(longer[:4], runs[0][0]) if atoms[0].lastgroup == "letters" else (0, "")
    # "Schütze Hans" is no misspelling of "Schützen", nor "Panzer IV" of "Panzer I".
    is_another_model = near.endswith(("i", *digits)) and ROMAN_NUMERAL.match(text, near_end)
    is_a_little_word = len(stem) < SHORTEST_MISSPELT and senses.get(stem) in ("and", "with", "noise")
    if len(near) > len(stem) + 2 and not is_a_little_word and not is_another_model:
        return Token(Is[senses[near].upper()], text[start:near_end], start, near_end, corrected=plural(near))
    if not stem or (senses[stem] == "points" and text.startswith(("'", "’"), end)):
        return None
    token = Token(Is[senses[stem].upper()], text[start:end], start, end)
    if token.type in PIECES and (suffix := SUFFIX.match(text, end)):
        token.end = suffix.end()
        if suffix["model"]:
            token.text, token.corrected = text[start : token.end], plural(stem)
    return token


def read_quoted(atom: re.Match[str], vocabulary: Vocabulary) -> Token:
    """Read what stands in quotation marks. It is a name, unless it is an id or known gear."""
    sense = vocabulary.senses.get(key(literal(atom[0]) or unquoted(atom[0])))
    opens = not atom.string[: atom.start()].strip()
    if (sense == "profile" and (opens or literal(atom[0]))) or (opens and literal(atom[0]) and sense != "gear"):
        return Token(Is.PROFILE, atom[0], *atom.span())
    return Token(Is.GEAR if sense == "gear" or literal(atom[0]) else Is.NAME, atom[0], *atom.span())


def read_token(atoms: list[re.Match[str]], vocabulary: Vocabulary) -> Token | None:
    """Read the token that begins with the first atom. Decoration gives None."""
    atom, text = atoms[0], atoms[0].string
    if atom.lastgroup == "mark":
        return next((Token(found, atom[0], *atom.span()) for marks, found in MARKS.items() if atom[0] in marks), None)
    if atom.lastgroup == "quoted":
        return read_quoted(atom, vocabulary)
    known, spelt = read_words(atoms, vocabulary), number_words().get(searchable(atom[0]))
    if INITIAL.match(text, atom.start()) and (known is None or known.end == atom.end()):
        return Token(Is.UNKNOWN, f"{atom[0]}.", atom.start(), atom.end() + 1)
    if atom[0] in "xX" or NUMERO.match(text, atom.start()):
        return Token(Is.TIMES_SIGN if atom[0] in "xX" else Is.NUMBER_SIGN, atom[0], *atom.span())
    if spelt and (known is None or known.end == atom.end() or known.corrected):
        return Token(Is.SPELT, atom[0], *atom.span(), value=spelt)
    if (model := MODEL.match(text, atom.start())) and (known is None or known.type not in PIECES):
        return Token(Is.NOISE, model[0], *model.span())
    if known is None and (calibre := CALIBRE.match(text, max(atom.start() - 1, 0))):
        return Token(Is.UNKNOWN, calibre[0], *calibre.span())
    word = WHOLE_WORD.match(text, atom.start()) or atom
    # As in "101st" and "2IC", but not "38pts" or "3x".
    is_glued = (
        re.fullmatch(r"[0-9]+(?:[a-wyzè]{1,4}|[A-W]{2,4})", word[0]) and key(atoms[1][0]) not in vocabulary.senses
    )
    if known is None and atom.lastgroup == "digits" and not is_glued:
        return Token(Is.SMALL if int(atom[0]) <= MOST_SMALL else Is.LARGE, atom[0], *atom.span(), value=int(atom[0]))
    return known or Token(Is.UNKNOWN, word[0], *word.span())


def read_role(token: Token, text: str, vocabulary: Vocabulary) -> None:
    """Let a role take in its value, as in "loader: Klein" and "loads for Weber"."""
    role, after = labels("roles").one(token.text), ROLE_VALUE.match(text, token.end)
    value = after[0] if after and role != "leader" else ""
    if not token.in_brackets and role == "serves":
        # In "Schütze, loads for Weber: rifle", the colon opens his gear.
        value = value.partition(":")[0]
    elif not token.in_brackets:
        starts = (key(" ".join(value.strip(": ").split()[:length])) for length in (1, 2, 3))
        is_a_name = re.match(r" ?: ?[^\s0-9]", value) and not any(start in vocabulary.senses for start in starts)
        value = value if is_a_name else ""
        token.type = Is.ROLE if role in ("leader", "loader") else Is.UNKNOWN
    token.end += len(value) if token.type == Is.ROLE else 0
    token.text = text[token.start : token.end].strip(" .")


def cut(text: str, vocabulary: Vocabulary) -> Iterator[Token]:
    atoms, done, brackets = list(ATOM.finditer(text)), 0, 0
    for index, atom in enumerate(atoms):
        if atom.start() >= done and (token := read_token(atoms[index : index + LONGEST_NAME], vocabulary)):
            brackets += token.type == Is.OPEN
            token.in_brackets = brackets > 0
            brackets -= token.type == Is.CLOSE and brackets > 0
            if token.type == Is.ROLE:
                read_role(token, text, vocabulary)
            done = token.end
            yield token


def scan(text: str, vocabulary: Vocabulary) -> list[Token]:
    # This keeps the line's length, since tokens point into it.
    text = IDLE.sub(lambda found: " " * len(found[0]), text)
    tokens = settle_numbers(list(cut(text, vocabulary)))
    settle_known_words(tokens, vocabulary)
    join_unknown_words(tokens, text)
    return tokens
