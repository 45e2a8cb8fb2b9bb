"""Quoting and splitting, shared by what writes a list and what reads it."""

import json
import re
from typing import Any

CLOSERS = {"(": ")", "[": "]", "{": "}"}
QUOTES = {'"': '"', "“": "”", "«": "»"}
PLAIN = re.compile(r"[^\W\d_][\w'’./×-]*(?: [\w'’./×][\w'’./×-]*)*")
LEADING_COUNT = re.compile(r"([0-9]{1,6})(?: ?[×*]| ?x |x| )(.+)", re.IGNORECASE)
TRAILING_COUNT = re.compile(r"(.+?)(?: \(?[x×*] ?|[×*]| \()([0-9]{1,6})\)?", re.IGNORECASE)
# Only straight quotation marks keep these from being taken for markup, or for the name's end.
NEEDS_ESCAPES = re.compile(r"[“”\\*_\[]")
EMPTY_SLOT = "—"
# As in "[12/03, 18:42] Ann: ", before a message that is copied from a chat.
TIME_STAMP = re.compile(r"^\W{0,2}[0-9][0-9/.,\s-]{0,16}:[0-9:]{2,5}[^:]{1,60}: ")
# The rules price each nation's men in its own money.
MONEY = re.compile(
    r"[$£€¥₽] ?([0-9]{1,5})\b"
    r"|\b([0-9]{1,5}) ?(?:[$£€¥₽]|(?:dollars?|pounds?|livres?|francs?|frs?|marks?|rm|(?<! )r|ro?ubles?|yens?)\b)",
    re.IGNORECASE,
)


def is_seen(character: str) -> bool:
    """Tell whether a character shows, if only by joining two emoji or parting two letters."""
    return character.isprintable() or character in "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def compact(value: Any) -> str:
    """JSON on one line, with nothing that tidying the line's spaces would change."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("  ", " \\u0020")
    return "".join(character if is_seen(character) else json.dumps(character)[1:-1] for character in text)


def in_quotes(text: str) -> str:
    """Put a text between quotation marks: curly ones, if that spares escaping its own."""
    if '"' in text and text == tidy(text) and all(map(is_seen, text)) and not NEEDS_ESCAPES.search(text):
        return f"“{text}”"
    return compact(text)


def quoted(text: str) -> str:
    return text if PLAIN.fullmatch(text) else in_quotes(text)


def is_quoted(text: str) -> bool:
    return len(text) > 1 and QUOTES.get(text[0]) == text[-1] and not masked(text)[1:].strip("\0")


def unquoted(text: str) -> str:
    if not is_quoted(text):
        return text
    try:
        # Encoding refuses a lone surrogate, which no message could quote.
        return str(json.loads(text)).encode().decode()
    except ValueError:
        return text[1:-1].strip()


def masked(text: str) -> str:
    """The text with all that follows an opening quote or bracket blanked, up to and with its closing one."""
    shown, open_at, quote, escaped = list(text), list[int](), -1, False
    for index, character in enumerate(text):
        start = -1
        if escaped:
            escaped = False
        elif quote >= 0:
            escaped = character == "\\"
            if character == QUOTES[text[quote]]:
                start, quote = quote, -1
        elif character in QUOTES:
            quote = index
        elif character in CLOSERS:
            open_at.append(index)
        elif open_at and character == CLOSERS[text[open_at[-1]]]:
            start = open_at.pop()
        if start >= 0 and not open_at:
            shown[start + 1 : index + 1] = "\0" * (index - start)
    return "".join(shown)


def split(text: str, separator: str, most: int = 0) -> list[str]:
    """Splits on a pattern, outside quotes and brackets."""
    parts, start = [], 0
    for match in re.finditer(separator, masked(text)):
        parts.append(text[start : match.start()].strip())
        start = match.end()
        if len(parts) == most:
            break
    return [*parts, text[start:].strip()]


def items(text: str) -> list[str]:
    return [part for part in split(text, r"[,;+&|\n]") if part]


def last_group(text: str, opener: str) -> tuple[str, str]:
    """Takes a bracketed group off the end: what is left, and the group with its brackets."""
    shown = masked(text).rstrip("\0")
    if len(shown) < len(text) and shown.endswith(opener):
        return text[: len(shown) - 1].strip(), text[len(shown) - 1 :]
    return text, ""


def counted(text: str) -> tuple[int, str]:
    """Reads “3 x rifle”, “3 rifles” and “rifle x3”."""
    if match := LEADING_COUNT.fullmatch(text):
        return int(match[1]), match[2].strip()
    if match := TRAILING_COUNT.fullmatch(text):
        return int(match[2]), match[1].strip()
    return 1, text


def tidy(text: str) -> str:
    return " ".join(text.split())


def in_points(text: str) -> str:
    return MONEY.sub(lambda found: f"{found[1] or found[2]} pts", text)
