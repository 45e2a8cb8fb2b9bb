"""Writing cells that no spreadsheet takes for a formula, whichever separator it splits the file on."""

import re

from rules.exchange.syntax import compact

# A spreadsheet takes a cell that begins so for a formula. An apostrophe keeps it as text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# Split on another separator, a file's quotes no longer hold, so a cell may begin after any of these. After a mere
# space only "=" counts: "Shoot +1" and "Adler - Germany" must stay readable.
INNER_SIGN = re.compile(r'([,;|\t\r\n][^\S\t\r\n"]*(?:"[^\S\t\r\n"]*)*| "*(?==(?! )))([=+\-@])')
LAST_SEPARATOR = re.compile(r'[,;|](?= *"$)')
STRING_OR_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"|“[^”]*”|, (?=@")')


def is_risky(text: str) -> bool:
    """Tell whether a formula could begin inside a text."""
    return INNER_SIGN.search(text) is not None


def guarded(cell: str) -> str:
    """Put an apostrophe before each sign that could begin a formula. Importing takes off only a cell's first."""
    cell = INNER_SIGN.sub(r"\1'\2", cell)
    return f"'{cell}" if FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Take off the apostrophe that keeps a cell from being a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def code_of(character: str) -> str:
    """Return a character's escape in JSON."""
    return f"\\u{ord(character):04x}"


def escaped(text: str) -> str:
    """Respell the JSON strings in a text, so that it needs no inner apostrophe and reads back the same."""

    def respelt(found: re.Match[str]) -> str:
        if found[0] == ", ":
            return " & "
        straight = compact(found[0][1:-1]) if found[0].startswith("“") else found[0]
        # A separator may come before the string, and a sign after it.
        string = INNER_SIGN.sub(lambda sign: sign[1] + code_of(sign[2]), f",{straight}")[1:]
        return LAST_SEPARATOR.sub(lambda separator: code_of(separator[0]), string)

    return STRING_OR_LITERAL.sub(respelt, text)
